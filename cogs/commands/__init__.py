"""One module per family of commands. Every top-level command found here joins the tree."""
