"""The game's slots, as turns: sorted, with a group's merged."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator

from rules.plugin.model.fight import Fighter, Slot
from rules.referee.core.session import Session
from rules.referee.encounters.lookup import character_of, is_out
from rules.referee.encounters.records import Encounter


def slots(session: Session, fight: Encounter) -> list[Slot]:
    return sorted(session.game().turns.slots(fight), key=lambda slot: slot.rank)


def next_turn(session: Session, fight: Encounter) -> list[Slot]:
    """The slots that make up this round's next turn, or none if the round is over."""
    return next(turns_ahead(session, fight), [])


def turns_ahead(session: Session, fight: Encounter) -> Iterator[list[Slot]]:
    """The turns that are left in this round, as things now stand."""
    ahead = (slot for slot in slots(session, fight) if slot.key not in fight.past and slot.rank >= fight.turn.rank)
    for turn in _merged(fight, ahead):
        if not turn[0].fighters or standing(session, fight, turn):
            yield turn


def standing(session: Session, fight: Encounter, turn: Iterable[Slot]) -> list[Fighter]:
    ids = dict.fromkeys(each for slot in turn for each in slot.fighters)
    return [fighter for fighter in fight.among(ids) if not is_out(session, fighter)]


def line_up(session: Session, fight: Encounter) -> list[Fighter]:
    """Everyone, once, in the order in which they first come up. Those with no turn this round are last."""
    turns = _merged(fight, slots(session, fight))
    ids = [each for turn in turns for slot in turn for each in slot.fighters]
    return fight.among(dict.fromkeys([*ids, *(fighter.id for fighter in fight.fighters)]))


def is_declaring(fight: Encounter) -> bool:
    return fight.turn.declaring or (fight.pace == "post" and not fight.round)


def hidden_run(fight: Encounter) -> int:
    """The round, if the turn rests with hidden combatants alone; otherwise 0."""
    waiting = [fighter for fighter in fight.among(fight.turn.up) if fighter.id not in fight.turn.finished]
    return fight.round if waiting and all(fighter.hidden for fighter in waiting) else 0


def awaited(session: Session, fight: Encounter) -> list[Fighter]:
    """Those who hold up play: players yet to declare, or whoever is up and has not finished."""
    if not is_declaring(fight):
        return [fighter for fighter in fight.among(fight.turn.up) if fighter.id not in fight.turn.finished]
    silent = (fighter for fighter in fight.fighters if character_of(fighter).owner and not fighter.declared)
    return [fighter for fighter in silent if not is_out(session, fighter)]


def _merged(fight: Encounter, in_order: Iterable[Slot]) -> list[list[Slot]]:
    """A group's slots with one label are one turn, taken when the first of them comes."""
    groups = {fighter.id: fighter.group for fighter in fight.fighters}
    turns: dict[Hashable, list[Slot]] = {}
    seen: Counter[Hashable] = Counter()
    for slot in in_order:
        its_groups = {groups.get(each, "") for each in slot.fighters}
        seen[slot.fighters, slot.label] += 1
        occurrence = seen[slot.fighters, slot.label]
        of_one_group = len(its_groups) == 1 and "" not in its_groups
        name = (*its_groups, slot.label, occurrence) if of_one_group else slot.key
        turns.setdefault(name, []).append(slot)
    return list(turns.values())
