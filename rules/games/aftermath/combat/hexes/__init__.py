"""The hex display: zones of influence, facing, and moving phase by phase."""
