"""The one way that anything is turned down."""


class Refusal(Exception):
    """A request that cannot be met. The message names the cause and a fix, and nothing has changed."""
