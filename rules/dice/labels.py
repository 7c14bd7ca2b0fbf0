"""The words after the dice. A label never swallows arithmetic."""

import re

from rules.errors import Refusal
from rules.text import code, quote

_ARITHMETIC = re.compile(
    r"""
      ^[.,;:]?\s*\d(?!\d*(?:st|nd|rd|th)\b)   # a number straight after the dice, unless an ordinal
    | ^[(\[][\s\d+*/x-]+[)\]]                 # or one in brackets
    | ^[!%^]
    | ^(?:r[ora]?|i?e|ir|[tfb]|m[ia]|c[sf]|[pd][hl]?|k[hlm]?)[<>=]*\d   # other bots' operators
    | \b(?:keep|drop)\s+(?:the\s+)?(?:\d|high|low|best|worst|middle)
    | ^re-?roll(?:ing)?\s+(?:ones|twos|\d|low)
    | \b\d*d(?:\d|%)                          # more dice
    | \+\s*[\w(]
    | (?:[*/^<>=]|\bx|\b(?:plus|minus|times))[\s(-]*\d
    | (?:^|\W|\w\w)-[\s(]*\d                  # but K-9 is a name
    """,
    re.IGNORECASE | re.VERBOSE,
)
_LINK = re.compile(r"https?://\S+")


def check_label(rest: str) -> None:
    """Refuse what follows the dice if it could have been meant as part of them."""
    words = rest.strip()
    if not words:
        return
    if re.match(r"[.,]\d", rest):
        raise Refusal(f"Dice take whole numbers and one sum. For one and a half times, write {code('*3/2')}.")
    if words.startswith(")"):
        raise Refusal("A bracket is closed but never opened. Add the ( or remove the ).")
    if rest[0].isalnum() or _ARITHMETIC.search(_LINK.sub("link", words)):
        raise Refusal(
            f"{quote(words)} is neither dice nor a plain label. Join all the dice and numbers with + - * or /, "
            f"then put the label last: {code('1d20+4 stealth')}. A label after # may hold anything."
        )
