"""The operator's commands: `backup`, `restore` and `doctor`."""
