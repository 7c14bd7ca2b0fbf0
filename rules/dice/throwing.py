"""Throws one pool of dice, and shows its faces."""

from rules.dice.source import Dice
from rules.dice.tree import Pool
from rules.text import bold, strike


def throw_pool(pool: Pool, dice: Dice, most_shown: int) -> tuple[int, str]:
    """The pool's value, and its working: `7 [2d6: 3, 4]`. Faces that do not count are struck through."""
    if pool.is_plain:
        values = [dice.die(pool.sides) for _ in range(pool.count)]
        rerolled: dict[int, list[int]] = {}
    else:
        values, rerolled = _thrown(pool, dice)
    dropped: set[int] = set()
    if pool.keep is not None:
        dropped = set(sorted(range(len(values)), key=values.__getitem__, reverse=pool.highest)[pool.keep :])
    total = sum(pool.score(value) for at, value in enumerate(values) if at not in dropped)
    name = f"{pool.text} {pool.tag}" if pool.tag else pool.text
    if values == [total] and not rerolled and pool.success is None:
        return total, f"{total} [{name}]"
    shown: list[str] = []
    for at, value in enumerate(values[:most_shown]):
        shown += map(strike, rerolled.get(at, [])[:most_shown])
        shown.append(strike(value) if at in dropped else _marked(pool, value))
    if len(values) > most_shown:
        shown.append(f"and {len(values) - most_shown} more")
    return total, f"{total} [{name}: {', '.join(shown)}]"


def _thrown(pool: Pool, dice: Dice) -> tuple[list[int], dict[int, list[int]]]:
    """Each die's value, and by its place the faces that it replaced. An extra die comes straight after its cause."""
    values: list[int] = []
    rerolled: dict[int, list[int]] = {}

    def throw_one() -> int:
        face = _face(pool, dice)
        while pool.reroll and pool.reroll.holds(face):
            rerolled.setdefault(len(values), []).append(face)
            face = _face(pool, dice)
            if pool.reroll_once:
                break
        return face

    for _ in range(pool.count):
        face = throw_one()
        values.append(pool.clamped(face))
        while pool.explode and pool.explode.holds(face):
            face = throw_one()
            if pool.compounds:
                values[-1] += pool.clamped(face)
            else:
                values.append(pool.clamped(face))
            if pool.explode_once:
                break
    return values, rerolled


def _face(pool: Pool, dice: Dice) -> int:
    if pool.fudge:
        return dice.die(3) - 2
    if pool.digits:
        return int("".join(map(str, dice.roll(pool.digits, pool.sides))))
    return dice.die(pool.sides)


def _marked(pool: Pool, value: int) -> str:
    return bold(value) if pool.success and pool.success.holds(value) else str(value)


def in_words(pool: Pool) -> str:
    """What a pool's rules were taken to mean, since bots read them differently. Empty where the faces show it."""
    rules = []
    if pool.digits:
        rules.append("six-sided dice read as digits")
    if pool.reroll:
        rules.append(f"reroll {pool.reroll}{' once' if pool.reroll_once else ' until it stops'}")
    if pool.least is not None:
        rules.append(f"no die counts under {pool.least}")
    if pool.most is not None:
        rules.append(f"no die counts over {pool.most}")
    if pool.explode:
        rules.append(f"{pool.explode} adds another die{' once' if pool.explode_once else ''}")
    if pool.success:
        rules.append(f"{pool.success} is a success")
    if pool.failure:
        rules.append(f"{pool.failure} takes one away")
    return f"{pool.text}: {'; '.join(rules)}." if rules else ""
