"""The chances of one die of a pool, after its rerolls and limits."""

from collections import Counter

from rules.dice.tree import Pool

Ways = dict[int, int]
"""How many ways there are to each total."""


def face_ways(pool: Pool) -> Ways:
    """The ways to each face that a die is left showing."""
    reroll, faces = pool.reroll, pool.faces
    if reroll is None:
        return dict.fromkeys(faces, 1)
    if not pool.reroll_once:
        return {face: 1 for face in faces if not reroll.holds(face)}
    second_tries = reroll.count_among(faces)
    return {face: second_tries + (0 if reroll.holds(face) else len(faces)) for face in faces}


def value_ways(pool: Pool, faces: Ways, *, scored: bool) -> Ways:
    """The ways to what each of these faces is worth: its value, or if `scored` what it adds to the total."""
    found: Ways = Counter()
    for face, ways in faces.items():
        value = pool.clamped(face)
        found[pool.score(value) if scored else value] += ways
    return found
