"""Reads dice notation.

rolls   = request {(";" | ",") request}
request = [count "#"] sum [rules] [("<" | "<=" | "=" | ">=" | ">") sum] [label]
sum     = product {("+" | "-") product}
product = signed {("*" | "x" | "/") signed}
signed  = {"+" | "-"} (pool [rules] | number | stat | "(" sum ")") ["[" tag "]"]

`rules.dice.pools` reads a pool and its rules.
"""

import re
from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache

from rules.dice.labels import check_label
from rules.dice.pools import MAX_DICE, POOL, read_pool, read_rules, with_advantage
from rules.dice.tree import MAX_TOTAL, Brackets, Chain, Expression, Negative, Node, Number, Pool, with_pool
from rules.errors import Refusal
from rules.text import clean, code, quote

MAX_LENGTH = 500
MAX_DEPTH = 20
MAX_REPEATS = 100
MAX_ROLLS = 20

Lookup = Callable[[str], int | None]
"""The value of a stat, or None if there is none of that name."""

NARROW = {wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)}
"""For `str.translate`: full-width digits, letters and signs as ordinary ones."""
# One character for one, so that a place in the plain text is the same place in the typed text.
_PLAIN = str.maketrans("−–—‐‑×✕·∗÷", "-----****/") | NARROW

_OTHER_BOTS = re.compile(r"^[/!](?:roll|r)\s+(.+)|^\[\[(.+)\]\]$", re.IGNORECASE)
_NEXT_ROLL = re.compile(r"[;,]\s*(?=[(\s]*(?:[0-9]+\s*#\s*)?(?:[0-9]*d|[0-9]+w)(?:[0-9%]|f\b))", re.IGNORECASE)
_FREE_LABEL = re.compile(r"#(?![\s(]*[0-9]*d[0-9%f])", re.IGNORECASE)
_REPEATS = re.compile(r"([0-9]+)(?:\s*#|\s+(?=[0-9]+d[0-9%f]))", re.IGNORECASE)
_SPACED_COUNT = re.compile(r"^([0-9]+) +(?=[dw][0-9%])", re.IGNORECASE)
_COMPARISON = re.compile(r"\s*(<=|>=|==?|≤|≥|<(?![@#:a-z])|>)")
_TAG = re.compile(r"\s*\[(?=[^\]]*[^\W\dx])(?![^\]]*\b[0-9]*d[0-9])([^\[\]]{1,40})\](?!\()")
_ADVANTAGE = r"(?:with |at )?(adv|dis|advantage|disadv|disadvantage)"
_ADVANTAGE_NEXT = re.compile(rf"\s*{_ADVANTAGE}(?![\w'’-])", re.IGNORECASE)
_ADVANTAGE_LAST = re.compile(rf"\s(?<!take ){_ADVANTAGE}$", re.IGNORECASE)
_X_BEFORE_SIGN = re.compile(r"x[+-]", re.IGNORECASE)
_SIGNS = re.compile(r"[\s+-]*")
_ADD = re.compile(r"\s*([+-])")
_EMPHASIS = r"\s+\*+[^\s*0-9(][^*]*\*"
_MULTIPLY = re.compile(rf"(?!{_EMPHASIS})\s*(\*|/|x(?=[\s+-]*(?:[0-9(]|d[0-9%]|$))|x(?=\s))", re.IGNORECASE)
_CLOSE = re.compile(r"\s*\)")
_NUMBER = re.compile("[0-9]+")
_STAT = re.compile(r"[^\W\d]\w*(?:[ '’/-][^\W\d]\w*){0,5}")
_WORD = re.compile(r"\w+")


def parse(text: str, lookup: Lookup | None = None, *, digit_dice: bool = True) -> Expression:
    """One roll. Without `digit_dice`, a d66 has sixty-six sides."""
    return _parsed(_tidied(text), lookup, digit_dice)


def parse_several(text: str, lookup: Lookup | None = None) -> list[Expression]:
    """Rolls with semicolons or commas between them."""
    text = _tidied(text)
    if ";" not in text and "," not in text:
        return [_parsed(text, lookup, True)]
    label_at = free.start() if (free := _FREE_LABEL.search(text)) else len(text)
    pieces = _NEXT_ROLL.split(text[:label_at])
    pieces[-1] += text[label_at:]
    if len(pieces) > MAX_ROLLS:
        raise Refusal(f"That is {len(pieces)} rolls. Make {MAX_ROLLS} or fewer at once.")
    expressions = [parse(piece, lookup) for piece in pieces]
    _check_dice(sum(expression.dice for expression in expressions))
    return expressions


def _parsed(text: str, lookup: Lookup | None, digit_dice: bool) -> Expression:
    return _without_stats(text, digit_dice) or _Parser(text, lookup, digit_dice).request()


@lru_cache(maxsize=256)
def _without_stats(text: str, digit_dice: bool) -> Expression | None:
    """People roll the same few dice again and again. None for dice that name a stat, or make no sense."""
    try:
        return _Parser(text, None, digit_dice).request()
    except Refusal:
        return None


def _tidied(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise Refusal(f"Those dice run to {len(text):,} characters. Keep them to {MAX_LENGTH}.")
    text = clean(text).strip()
    if wrapped := _OTHER_BOTS.match(text):
        text = (wrapped[1] or wrapped[2]).strip()
    return _SPACED_COUNT.sub(r"\1", text) if " " in text else text


def _check_dice(count: int) -> None:
    if count > MAX_DICE:
        raise Refusal(f"That is too many dice. Roll {MAX_DICE:,} or fewer at once.")


class _Parser:
    def __init__(self, typed: str, lookup: Lookup | None, digit_dice: bool) -> None:
        self.typed = typed
        self.text = typed if typed.isascii() else typed.translate(_PLAIN)
        self.lookup = lookup
        self.digit_dice = digit_dice
        self.at = self.depth = 0
        self.pools: list[Pool] = []

    def take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if match := pattern.match(self.text, self.at):
            self.at = match.end()
        return match

    def request(self) -> Expression:
        repeats = int(match[1]) if (match := self.take(_REPEATS)) else 1
        if not 1 <= repeats <= MAX_REPEATS:
            raise Refusal(f"A roll can be repeated 1 to {MAX_REPEATS} times. Change the number before the #.")
        tree, comparison = self.sum(), None
        if self.at < len(self.text):
            tree = self.late_rules(tree)
            if sign := self.take(_COMPARISON):
                comparison = {"==": "=", "≤": "<=", "≥": ">="}.get(sign[1], sign[1]), self.sum()
            tree = self.advantage(tree)
        expression = Expression(tree, self.typed[: self.at], self.label(), repeats, tuple(self.pools), comparison)
        _check_dice(expression.dice)
        return expression

    def late_rules(self, tree: Node) -> Node:
        """Rules after the whole sum, as in `4d6+2 drop lowest`, are for its one pool."""
        if not self.pools or not self.text[self.at].isspace():
            return tree
        pool, at = read_rules(self.pools[0], self.text, self.at)
        if at == self.at:
            return tree
        if len(self.pools) > 1 or POOL.match(self.text[self.at :].lstrip()):
            rule = quote(self.typed[self.at : at].strip())
            raise Refusal(f"It is not clear which dice {rule} is for. Put it straight after them, or add a +.")
        self.at = at
        return self.changed(tree, self.pools[0], pool)

    def advantage(self, tree: Node) -> Node:
        """`adv` or `dis`, before the label or after it, is for the first d20 or else the first dice."""
        word = self.take(_ADVANTAGE_NEXT)
        if word is None and "#" not in self.text[self.at :]:
            word = _ADVANTAGE_LAST.search(self.text, self.at)
        if word is None or not self.pools:
            return tree
        pool = next((each for each in self.pools if each.sides == 20), self.pools[0])
        if pool.sides == 100:
            raise Refusal(f"On a d100 either end may be better. Write {code('2d100kl1')} or {code('2d100kh1')}.")
        return self.changed(tree, pool, with_advantage(pool, highest=word[1].lower().startswith("a")))

    def changed(self, tree: Node, old: Pool, new: Pool) -> Node:
        self.pools = [new if pool is old else pool for pool in self.pools]
        return with_pool(tree, old, new)

    def label(self) -> str:
        rest, label = self.text[self.at :], self.typed[self.at :].strip()
        if rest.lstrip().startswith("#") and not POOL.match(rest.lstrip("# ")):
            return label[1:].strip()
        check_label(rest)
        return label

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
        if match := self.take(POOL):
            return self.pool(match)
        if match := self.take(_NUMBER):
            if int(match[0]) >= MAX_TOTAL:
                raise Refusal(f"{quote(match[0])} runs past 15 digits. Use a smaller number.")
            return Number(int(match[0]), self.tag())
        if self.text.startswith("(", self.at):
            return self.brackets()
        if match := _STAT.match(self.text, self.at):
            return self.stat(match[0])
        if rest := self.typed[self.at :]:
            raise Refusal(f"Dice or a number should stand at {quote(rest)}. Write them like {code('2d6+3')}.")
        if self.typed:
            raise Refusal(f"{quote(self.typed)} stops short. Put dice or a number after the {self.typed[-1]}.")
        raise Refusal(f"There are no dice to roll. Write them like {code('2d6+3')}.")

    def pool(self, match: re.Match[str]) -> Pool:
        pool = read_pool(match, digit_dice=self.digit_dice)
        pool, self.at = read_rules(pool, self.text, self.at)
        if _X_BEFORE_SIGN.match(self.text, self.at):
            raise Refusal(f"That x could explode or multiply. Write {code('!')} to explode, or {code('*')}.")
        if tag := self.tag():
            pool = replace(pool, tag=tag)
        self.pools.append(pool)
        return pool

    def tag(self) -> str:
        match = self.take(_TAG)
        return self.typed[match.start(1) : match.end(1)].strip() if match else ""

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
