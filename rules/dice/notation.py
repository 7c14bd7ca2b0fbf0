"""Reads dice notation.

request = [count "#"] sum [label]
sum     = product {("+" | "-") product}
product = signed {("*" | "x" | "/") signed}
signed  = {"+" | "-"} (pool | number | stat | "(" sum ")")
pool    = [count] "d" (sides | "%") ["!"] [("kh" | "kl" | "dh" | "dl") [count]]
"""

import re
from collections.abc import Callable

from rules.dice.labels import check_label
from rules.dice.tree import MAX_TOTAL, Brackets, Chain, Expression, Negative, Node, Number, Pool
from rules.errors import Refusal
from rules.text import clean, code, plural, quote

MAX_LENGTH = 500
MAX_DICE = 1000
MAX_SIDES = 1_000_000
MAX_DEPTH = 20
MAX_REPEATS = 100

Lookup = Callable[[str], int | None]
"""The value of a stat, or None if there is none of that name."""

NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
"""For `str.translate`: full-width digits, letters and signs as ordinary ones."""
# One character for one, so that a place in the plain text is the same place in the typed text.
_PLAIN = str.maketrans("−–—‐‑×✕·∗÷", "-----****/") | NARROW

_REPEATS = re.compile(r"([0-9]+)\s*#")
_SIGNS = re.compile(r"[\s+-]*")
_ADD = re.compile(r"\s*([+-])")
_EMPHASIS = r"\s+\*+[^\s*0-9(][^*]*\*"
_MULTIPLY = re.compile(rf"(?!{_EMPHASIS})\s*(\*|/|x(?=[\s+-]*(?:[0-9(]|d[0-9%]|$))|x(?=\s))", re.IGNORECASE)
_CLOSE = re.compile(r"\s*\)")
_NUMBER = re.compile("[0-9]+")
_POOL = re.compile(
    r"([0-9]+)?d([0-9]+|%)(\s*!)?(?:\s*(kh|kl|dh|dl|k(?= ?[0-9]))(?: ?([0-9]+)|(?![^\W\dx])))?", re.IGNORECASE
)
_STAT = re.compile(r"[^\W\d]\w*(?:[ '’/-][^\W\d]\w*){0,5}")
_WORD = re.compile(r"\w+")


def parse(text: str, lookup: Lookup | None = None) -> Expression:
    if len(text) > MAX_LENGTH:
        raise Refusal(f"Those dice run to {len(text):,} characters. Keep them to {MAX_LENGTH}.")
    return _Parser(clean(text).strip(), lookup).request()


class _Parser:
    def __init__(self, typed: str, lookup: Lookup | None) -> None:
        self.typed = typed
        self.text = typed if typed.isascii() else typed.translate(_PLAIN)
        self.lookup = lookup
        self.at = self.depth = self.dice = 0

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.at):
            self.at = match.end()
        return match

    def request(self) -> Expression:
        repeats = int(match[1]) if (match := self.take(_REPEATS)) else 1
        if not 1 <= repeats <= MAX_REPEATS:
            raise Refusal(f"A roll can be repeated 1 to {MAX_REPEATS} times. Change the number before the #.")
        tree = self.sum()
        if self.dice * repeats > MAX_DICE:
            raise Refusal(f"That is too many dice. Roll {MAX_DICE:,} or fewer at once.")
        rest, label = self.text[self.at :], self.typed[self.at :].strip()
        if rest.lstrip().startswith("#") and not _POOL.match(rest.lstrip("# ")):
            label = label[1:].strip()
        else:
            check_label(rest)
        return Expression(tree, self.typed[: self.at], label, repeats, self.dice * repeats)

    def sum(self) -> Node:
        first, rest = self.product(), []
        while match := self.take(_ADD):
            rest.append((match[1], self.product()))
        return Chain(first, tuple(rest)) if rest else first

    def product(self) -> Node:
        first, rest = self.signed(), []
        while match := self.take(_MULTIPLY):
            rest.append(("/" if match[1] == "/" else "×", self.signed()))
        return Chain(first, tuple(rest)) if rest else first

    def signed(self) -> Node:
        signs = self.take(_SIGNS)
        return Negative(self.atom()) if signs and signs[0].count("-") % 2 else self.atom()

    def atom(self) -> Node:
        if match := self.take(_POOL):
            pool = _pool(match)
            self.dice += pool.count
            return pool
        if match := self.take(_NUMBER):
            if int(match[0]) >= MAX_TOTAL:
                raise Refusal(f"{quote(match[0])} runs past 15 digits. Use a smaller number.")
            return Number(int(match[0]))
        if self.text.startswith("(", self.at):
            return self.brackets()
        if match := _STAT.match(self.text, self.at):
            return self.stat(match[0])
        if rest := self.typed[self.at :]:
            raise Refusal(f"Dice or a number should stand at {quote(rest)}. Write them like {code('2d6+3')}.")
        if self.typed:
            raise Refusal(f"{quote(self.typed)} stops short. Put dice or a number after the {self.typed[-1]}.")
        raise Refusal(f"There are no dice to roll. Write them like {code('2d6+3')}.")

    def brackets(self) -> Node:
        self.at += 1
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise Refusal(f"Those brackets are nested too deeply. Keep them to {MAX_DEPTH} levels.")
        inner = self.sum()
        if not self.take(_CLOSE):
            raise Refusal("A bracket is opened but not closed after its dice. Add the ), and put any label last.")
        self.depth -= 1
        return Brackets(inner)

    def stat(self, words: str) -> Node:
        """The longest run of words that names a stat. The rest may be a label."""
        for word in reversed(list(_WORD.finditer(words))):
            name = words[: word.end()]
            if self.lookup and (value := self.lookup(name)) is not None:
                self.at += len(name)
                return Number(value, name)
        known = "dice, a number or a stat on the sheet" if self.lookup else "dice or a number"
        raise Refusal(
            f"{quote(words)} is not {known}. Put the dice first and any label last: {code('1d20+4 stealth')}."
        )


def _pool(match: re.Match[str]) -> Pool:
    count, sides = int(match[1] or 1), 100 if match[2] == "%" else int(match[2])
    if match[2] == "00":
        sides = 100
    text = "".join(match[0].lower().split())
    if count > MAX_DICE:
        raise Refusal(f"{quote(text)} is too many dice. Roll {MAX_DICE:,} or fewer at once.")
    if count == 0 or sides == 0:
        raise Refusal(f"{quote(text)} has nothing to roll. Use at least one die, with at least one side.")
    if sides > MAX_SIDES:
        raise Refusal(f"{quote(text)} has too many sides. A die may have up to {MAX_SIDES:,}.")
    if match[3] and sides == 1:
        raise Refusal(f"{quote(text)} would explode for ever. Give it two sides or more, or remove the !.")
    if not match[4]:
        return Pool(text, count, sides, bool(match[3]))
    rule, number = match[4].lower(), int(match[5] or 1)
    drops = rule in ("dh", "dl")
    if not 1 <= number <= count - drops:
        verb = "drop" if drops else "keep"
        raise Refusal(f"{quote(text)} cannot {verb} {number} of {plural(count, 'die', 'dice')}. Change either number.")
    return Pool(text, count, sides, bool(match[3]), -number if drops else number, rule not in ("kl", "dh"))
