"""The words after the dice. A label never swallows arithmetic."""

import re

from rules.errors import Refusal
from rules.text import code, quote

_ARITHMETIC = re.compile(
    r"""
      ^[.,;:]?\s*\d(?!\d*(?:st|nd|rd|th)\b)   # a number straight after the dice, unless an ordinal
    | ^[(\[][\s\d+*/x-]+[)\]]                 # or one in brackets
    | ^[!%^]
    | ^(?:rr?|ro|e|mi|ma|cs|cf|[pd][hl]?|k[hl]?)[<>=]?\d   # other bots' operators
    | \b\d*d(?:\d|%)                          # more dice
    | \+\s*[\w(]
    | (?:[*/^<>=]|\bx|\b(?:plus|minus|times))[\s(-]*\d
    | (?:^|\W|\w\w)-[\s(]*\d                  # but K-9 is a name
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LINK = re.compile(r"https?://\S+")
_ADVANTAGE = re.compile(r"adv|dis|(?:dis)?advantage", re.IGNORECASE)


def check_label(rest: str) -> None:
    """Refuse what follows the dice if it could have been meant as part of them."""
    words = rest.strip()
    if not words:
        return
    if re.match(r"[.,]\d", rest):
        raise Refusal(f"Dice take whole numbers and one sum. For one and a half times, write {code('*3/2')}.")
    if words.startswith(")"):
        raise Refusal("A bracket is closed but never opened. Add the ( or remove the ).")
    if _ADVANTAGE.fullmatch(words):
        raise Refusal(f"To keep the better of two dice write {code('2d20kh1')}; for the worse, {code('2d20kl1')}.")
    if rest[0].isalnum() or _ARITHMETIC.search(_LINK.sub("link", words)):
        raise Refusal(
            f"{quote(words)} is neither dice nor a plain label. Join all the dice and numbers with + - * or /, "
            f"then put the label last: {code('1d20+4 stealth')}. A label after # may hold anything."
        )
