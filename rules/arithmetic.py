"""Sums on whole numbers that several books share."""


def clamp(value: int, low: int, high: int) -> int:
    return max(low, min(high, value))


def divided_up(total: int, by: int) -> int:
    """A part counts as a whole."""
    return -(-total // by)
