"""The subcommands of `/timemaster`."""
