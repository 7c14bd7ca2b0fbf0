"""What stops a `cloister` command."""


class SetupError(Exception):
    """Something that the operator must put right. The message is one line, with the cause and a fix."""
