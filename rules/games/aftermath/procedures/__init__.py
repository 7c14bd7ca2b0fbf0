"""The subcommands of `/aftermath`."""
