"""The services that cogs call. Each runs in one transaction and returns a reply."""
