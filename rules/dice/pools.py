"""Reads a pool of dice, and the rules that follow it, in the spellings of the usual dice bots.

Where bots differ, a rule joined to its dice (`4d6r2`) names one face, as in Avrae and Foundry. One set apart by
a space (`4d6 r2`) names that face and those beyond it, as in Dice Maiden.
"""

import re
from collections.abc import Callable
from dataclasses import replace

from rules.dice.tree import Pool, Test
from rules.errors import Refusal
from rules.text import plural, quote

MAX_DICE = 1000
MAX_SIDES = 1_000_000
MOST_THROWN = 10 * MAX_DICE
"""How many dice a pool may be expected to throw, with its rerolls and explosions."""

POOL = re.compile(r"([0-9]+)?(?:d|(?<=[0-9])w)([0-9]+|%|f(?![^\W\d]{3}))", re.IGNORECASE)

_TEST = r"(?:(?P<sign>[<>]=?|=)?(?P<face>[0-9]{1,7}))"
_END = r"(?![^\W\dx])"
"""Not the start of a word, which would be a label."""
_AMOUNTS = {"one": 1, "two": 2, "three": 3, "four": 4}
_AMOUNT = rf"[0-9]+|{'|'.join(_AMOUNTS)}"

Reader = Callable[[Pool, re.Match[str]], Pool]


def read_pool(match: re.Match[str], *, digit_dice: bool) -> Pool:
    """The dice that `POOL` matched. With `digit_dice`, a d66 is two six-sided dice read as tens and units."""
    count, sides = int(match[1] or 1), match[2].lower()
    text = match[0].lower().replace("w", "d")
    if count > MAX_DICE:
        raise Refusal(f"{quote(text)} is too many dice. Roll {MAX_DICE:,} or fewer at once.")
    if sides == "f":
        pool = Pool(text.replace("f", "F"), count, 3, fudge=True)
    elif digit_dice and sides in ("66", "666"):
        pool = Pool(text, count, 6, digits=len(sides))
    else:
        pool = Pool(text, count, 100 if sides in ("%", "00") else int(sides))
    if count == 0 or pool.sides == 0:
        raise Refusal(f"{quote(text)} has nothing to roll. Use at least one die, with at least one side.")
    if pool.sides > MAX_SIDES:
        raise Refusal(f"{quote(text)} has too many sides. A die may have up to {MAX_SIDES:,}.")
    return pool


def read_rules(pool: Pool, text: str, at: int) -> tuple[Pool, int]:
    """The pool with every rule that stands at this place in the text, and the place after them."""
    while _MAY_BE_RULE.match(text, at):
        found = ((match, read) for pattern, read in _RULES if (match := pattern.match(text, at)))
        if (rule := next(found, None)) is None:
            break
        match, read = rule
        spelt = match[0].lower() if " " in match[0].strip() else match[0].lower().strip()
        pool = read(replace(pool, text=pool.text + spelt), match)
        at = match.end()
    return pool, at


def with_advantage(pool: Pool, *, highest: bool) -> Pool:
    """One die as the better, or the worse, of two."""
    if pool.count > 2 or pool.keep is not None:
        raise Refusal(f"Advantage is for one die, not {quote(pool.text)}. Say which to keep, as in 4d6kh3.")
    text = f"2{pool.text.lstrip('12')}{'kh1' if highest else 'kl1'}"
    return replace(pool, text=text, count=2, keep=1, highest=highest)


def _keep(pool: Pool, match: re.Match[str]) -> Pool:
    words = match.groupdict()
    amount = (words.get("before") or words["amount"] or "1").lower()
    number = _AMOUNTS.get(amount) or int(amount)
    drops = match["verb"].lower() in ("d", "p", "drop")
    end = (words.get("end") or ("l" if drops else "h")).lower()
    _need_unset(pool, pool.keep)
    if not 1 <= number <= pool.count - drops:
        verb, dice = "drop" if drops else "keep", plural(pool.count, "die", "dice")
        raise Refusal(f"{quote(pool.text)} cannot {verb} {number} of {dice}. Change either number.")
    names_highest = end[0] in "hb"  # highest or best
    return replace(pool, keep=-number if drops else number, highest=names_highest != drops)


def _explode(pool: Pool, match: re.Match[str]) -> Pool:
    _need_unset(pool, pool.explode)
    test = _test(match, apart=">=") or Test("=", pool.faces[-1])
    verb = match["verb"].lower()
    if verb != "xo":
        _need_an_end(pool, test, "explode")
    return replace(pool, explode=test, explode_once=verb == "xo", compounds=verb == "!!")


def _reroll(pool: Pool, match: re.Match[str]) -> Pool:
    _need_unset(pool, pool.reroll)
    test = _test(match, apart="=" if len(match["verb"]) > 2 else "<=") or Test("=", pool.faces[0])
    once = match["verb"].lower() not in ("rr", "ir")
    if not once:
        _need_an_end(pool, test, "reroll")
    return replace(pool, reroll=test, reroll_once=once)


def _count(pool: Pool, match: re.Match[str]) -> Pool:
    _need_unset(pool, pool.success)
    usual = {"t": ">=", "cs": "=", "cf": "="}[match["verb"].lower()]
    return replace(pool, success=Test(match["sign"] or usual, int(match["face"])))


def _subtract(pool: Pool, match: re.Match[str]) -> Pool:
    if pool.success is None:
        raise Refusal(f"{quote(pool.text)} takes failures from no successes. Count them first, as in 6d10 t7 f1.")
    _need_unset(pool, pool.failure)
    return replace(pool, failure=Test(match["sign"] or "<=", int(match["face"])))


def _clamp(pool: Pool, match: re.Match[str]) -> Pool:
    if match["verb"].lower().startswith("mi"):
        return replace(pool, least=int(match["face"]))
    return replace(pool, most=int(match["face"]))


def _sort(pool: Pool, match: re.Match[str]) -> Pool:
    """Sorting changes no total."""
    return pool


def _test(match: re.Match[str], *, apart: str) -> Test | None:
    """`apart` is the comparison that a bare face means where a space comes before the rule."""
    if match["face"] is None:
        return None
    return Test(match["sign"] or (apart if match[0][0].isspace() else "="), int(match["face"]))


def _need_unset(pool: Pool, rule: object) -> None:
    if rule is not None:
        raise Refusal(f"{quote(pool.text)} has two rules of one kind. Keep one; a rule may name a range, as in r<3.")


def _need_an_end(pool: Pool, test: Test, verb: str) -> None:
    others = len(pool.faces) - test.count_among(pool.faces)
    if not others:
        raise Refusal(f"{quote(pool.text)} would {verb} for ever. Leave it a face on which to stop.")
    if pool.count * len(pool.faces) > others * MOST_THROWN:
        raise Refusal(f"{quote(pool.text)} would {verb} too many dice. Name fewer faces.")


def _rule(pattern: str, read: Reader) -> tuple[re.Pattern[str], Reader]:
    return re.compile(pattern, re.IGNORECASE), read


_MAY_BE_RULE = re.compile(r"\s*[!a-z]", re.IGNORECASE)
_RULES = (
    _rule(rf"\s*(?P<verb>[kdp])(?P<end>[hl])(?: ?(?P<amount>[0-9]+)|{_END})", _keep),
    _rule(r"\s*(?P<verb>k(?= ?[0-9])|d(?=[0-9]))(?P<amount> ?[0-9]+)", _keep),
    _rule(rf"(?P<verb>k)(?P<amount>){_END}", _keep),
    _rule(
        rf"\s*(?P<verb>keep|drop)(?: the)?(?: (?P<before>{_AMOUNT}))? (?P<end>high|low|best|worst)(?:est)?"
        rf"(?: (?P<amount>{_AMOUNT}))?\b",
        _keep,
    ),
    _rule(
        rf"\s+(?P<verb>(?:take |use )?)(?:the )?(?P<end>highest|lowest|best|worst)(?: (?P<amount>{_AMOUNT}))?$", _keep
    ),
    _rule(r"\s*(?P<verb>keep|drop) (?P<amount>[0-9]+)\b", _keep),
    _rule(rf"\s*(?P<verb>!!?)(?!p){_TEST}?", _explode),
    _rule(rf"\s*(?P<verb>i?e|explod(?:e|es|ing)(?: on)? ?)(?:{_TEST}|(?![\w'’-]))", _explode),
    _rule(rf"(?P<verb>xo|x(?=[<>=]|$)){_TEST}?", _explode),
    _rule(rf"\s*(?P<verb>r[ro]?|ir){_TEST}", _reroll),
    _rule(rf"(?P<verb>r[ro]?){_TEST}?{_END}", _reroll),
    _rule(rf"\s*(?P<verb>re-?roll) {_TEST}(?:'?s)?\b", _reroll),
    _rule(rf"\s*(?P<verb>t|c[sf]){_TEST}", _count),
    _rule(rf"\s*(?P<verb>d?f){_TEST}", _subtract),
    _rule(r"\s*(?P<verb>min?|max?)(?P<face>[0-9]{1,7})", _clamp),
    _rule(rf"s[ad]?{_END}", _sort),
)
