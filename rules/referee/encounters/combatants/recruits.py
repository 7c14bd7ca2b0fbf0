"""Where `/encounter add` gets its sheets: the campaign, the server's saved NPCs, the book, or typed stats."""

import re
from collections.abc import Callable
from itertools import islice
from typing import NamedTuple

from rules.errors import Refusal
from rules.names import Catalog, Named, checked_name, fold
from rules.plugin.contract.changes import set_or_change
from rules.plugin.contract.stats import Stock
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.counted import pieces_of, spellings, with_own_count
from rules.referee.core.records import Character
from rules.referee.core.session import Session
from rules.referee.core.store import Label
from rules.referee.encounters.combatants.numbering import free_names
from rules.referee.encounters.combatants.saved import load_saved, saved_labels
from rules.text import code, listing

SURE_PREFIX, NEAR_MISS = 4, 80
OURS = "our own figures"
PARTLY_OURS = "some figures our own"


class Source(NamedTuple):
    name: str
    origin: str
    make: Callable[[], Sheet]
    aliases: tuple[str, ...] = ()


def sources(session: Session) -> Catalog[Source]:
    """Of two with one name, the campaign's comes before the saved one, and that before the book's."""
    game = session.game()

    def own(label: Label) -> Source:
        return Source(label.name, "campaign", lambda: session.characters.find(label.name))

    def saved(label: Label) -> Source:
        return Source(label.name, "saved", lambda: load_saved(session, label).sheet)

    def stock(row: Stock) -> Source:
        from_the_book = PARTLY_OURS if row.partly_ours else "book"
        origin = OURS if row.ours else from_the_book
        return Source(row.name, origin, lambda: game.sheet.build(row, game.id, session.dice), row.aliases)

    found = (
        *map(own, session.ledger.labels(Character, session.campaign_key)),
        *map(saved, saved_labels(session)),
        *map(stock, game.sheet.stock),
    )
    first: dict[str, Source] = {}
    for source in found:
        first.setdefault(fold(source.name), source)
    return Catalog("character", first.values())


def kinds_named(session: Session, text: str, count: int) -> list[tuple[str, int]]:
    """`Dalek, 2 Cybermen`: each name with how many, unless something has the whole name."""
    known = sources(session)

    def is_known(name: str) -> object:
        return known.exact(name) or session.characters.exact(name)

    return [
        (piece, count) if is_known(piece) or count > 1 else _with_count(known, piece)
        for piece in pieces_of(text, is_known)
    ]


def recruit(
    session: Session,
    name: str,
    count: int,
    stats: str | None = None,
    like: str | None = None,
    *,
    placeholder: bool = False,
    hidden: bool = False,
) -> list[Character]:
    """Sheets for the encounter. One of the campaign's comes as itself; anything else is made afresh."""
    name, game = checked_name(name), session.game()
    source = sources(session).find(like) if like else None if stats else _meant(sources(session), name, placeholder)
    if source and not like:
        if source.origin == "campaign" and count == 1:
            return [session.characters.find(source.name)]
        name = _as_written(source.name, name)
    session.characters.check_room(count)
    sheets = []
    for each in free_names(session, name, count, hidden=hidden):
        sheet = Character.of(source.make() if source else Sheet(name=each, game=game.id), 0)
        sheet.name, sheet.npc = each, True
        set_or_change(game.sheet, sheet, stats)
        sheets.append(session.ledger.put(sheet, session.encounter_scope))
    return sheets


def whose_figures(session: Session, name: str) -> str:
    """A note for a stock character that is not wholly the book's."""
    source = sources(session).get(name)
    notes = {
        OURS: "Its figures are our own, not the book's.",
        PARTLY_OURS: "The book gives only some of its figures. Its sheet says which are ours.",
    }
    return notes.get(source.origin, "") if source else ""


def placeholder_notes(session: Session, name: str) -> list[str]:
    notes = [f"A place in the order only. Give figures with {code('/character set')} before a roll needs them."]
    if alike := [each.name for each in islice(session.game().sheet.stock.matches(name), 5)]:
        notes.append(f"For figures ready made, {code('/undo')} and add {listing(alike, 'or')}.")
    return notes


def arm(session: Session, sheet: Sheet, weapon: str | None) -> str:
    """Put a weapon in a newcomer's hand, and give its name. An unarmed NPC gets the one that its skills are for."""
    game = session.game()
    if weapon:
        in_the_book = (row for row in game.sheet.gear if row.kind == "weapon")
        listed = Catalog[Named]("weapon", [*sheet.carried("weapon"), *in_the_book])
        name = listed.find(weapon, f"Give one of your own with {code('/character equip')}.").name
    elif sheet.npc and not sheet.in_hand():
        name = game.offers.weapon_for(sheet) or ""
    else:
        name = ""
    if name:
        item = sheet.item(name) or game.sheet.equip(name, "weapon", {})
        sheet.gear = [item, *(each for each in sheet.gear if each is not item)]
    return name


def _with_count(known: Catalog[Source], piece: str) -> tuple[str, int]:
    """A number in front counts a plural or someone known. Otherwise it is part of the name, as in 7 of Nine."""
    name, count = with_own_count(piece) or ("", 0)
    if count < 1:
        return piece, 1
    if source := next(filter(None, map(known.exact, spellings(name))), None):
        return source.name, count
    if piece.startswith(name) or count == 1:
        return name, count
    if name.endswith(("s", "men")) or known.get(name):
        return re.sub("men$", "man", re.sub("(?<!s)s$", "", name)), count
    return piece, 1


def _meant(known: Catalog[Source], name: str, placeholder: bool) -> Source | None:
    """None is a bare place in the order, which a name that looks like a slip gets only along with an initiative."""
    if placeholder:
        return known.get(name) if len(name) >= SURE_PREFIX else known.exact(name)
    matches = list(known.matches(name))
    if not matches and not known.nearest(name, cutoff=NEAR_MISS):
        return None
    stock = all(each.origin not in ("campaign", "saved") for each in matches)
    if stock and not known.get(name) and any(_whole_words(each.name, name) for each in matches):
        return None  # Guard is a name in its own right, though the book has several kinds of guard
    try:
        return known.find(name)
    except Refusal as reason:
        raise Refusal(f"{reason} For someone new, add {code('stats:')} or {code('initiative:')}.") from None


def _as_written(full: str, typed: str) -> str:
    """Whole words of a longer name are enough to call them by: `guard` makes a Palace Guard called Guard."""
    words = _whole_words(full, typed)
    return words[0].upper() + words[1:] if words and words != full else full


def _whole_words(full: str, typed: str) -> str:
    found = re.search(rf"(?<!\S){re.escape(typed)}(?!\S)", full, re.IGNORECASE)
    return found[0] if found else ""
