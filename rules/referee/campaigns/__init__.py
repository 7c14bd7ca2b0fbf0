"""Starting, running and ending a campaign."""
