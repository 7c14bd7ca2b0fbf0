"""`/sheet` and `/stat`: reading a character."""

from collections.abc import Iterator

from rules.cards.hand import card_sections
from rules.errors import Refusal
from rules.names import Catalog
from rules.plugin.contract.game import Game
from rules.plugin.contract.stats import Derived, Stat
from rules.plugin.model.sheet import Item, ItemKind, Sheet
from rules.plugin.model.stat_values import StatValue
from rules.referee.core.actions import ActionName
from rules.referee.core.pages import page_of
from rules.referee.core.records import Character
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.core.suggestions import Options, accepted, names
from rules.referee.display.terms import with_terms
from rules.referee.story.people import is_met
from rules.report import Report
from rules.text import code, for_gm, mention

_TURN = ActionName("sheet")
_FIELD, _PAGE, _FIELDS_A_PAGE, _PHONE = 900, 3200, 16, 36
_HEADINGS: dict[ItemKind, str] = {"weapon": "Weapons", "armour": "Armour", "gear": "Gear"}


def figures(game: Game, sheet: Sheet) -> Catalog[Stat | Derived]:
    """All that `/stat` can find."""
    return Catalog("stat", [*game.sheet.derived, *game.sheet.known(sheet)])


def figure_of(game: Game, sheet: Sheet, figure: Stat | Derived) -> StatValue:
    return figure.figure(sheet) if isinstance(figure, Derived) else game.sheet.figure(sheet, figure.name)


def value_of(game: Game, sheet: Sheet, figure: Stat | Derived) -> int:
    """A figure's number, for dice."""
    value = figure_of(game, sheet, figure).value
    if not isinstance(value, int):
        raise Refusal(f"{figure.name} is not a whole number, so it cannot go in a roll.")
    return value


def show_stat(session: Session, name: str, character: str | None, *, share: bool) -> Reply:
    sheet = readable(session, character)
    game = session.game(sheet=sheet)
    figure = figures(game, sheet).find(name, f"See them all with {code('/sheet')}.")
    report = Report(f"{sheet.name}: {figure.name}", footer=figure.about)
    report.show("Value", for_gm(str(figure_of(game, sheet, figure))))
    return Reply(with_terms(report, game), private=not share)


def stat_names(session: Session, text: str, options: Options) -> Iterator[str]:
    sheet = readable(session, options.get("character"))
    game = session.game(sheet=sheet)
    catalog = figures(game, sheet)
    held = [each.name for each in catalog.matches(text) if isinstance(each, Derived) or each.name in sheet.stats]
    found = dict.fromkeys([*held, *names(catalog, text)])
    return accepted(found, lambda name: figure_of(game, sheet, catalog.find(name)))


def readable_names(session: Session, text: str, options: Options) -> list[str]:
    return session.characters.suggest_readable(text, met=False)


def sheet_names(session: Session, text: str, options: Options) -> list[str]:
    return session.characters.suggest_readable(text, met=True)


def sheet_reply(session: Session, sheet: Character, *, private: bool, page: int = 0) -> Reply:
    """A gamemaster who shares an NPC's sheet means it to be read, so nothing is veiled, but its notes are left out."""
    game = session.game(sheet=sheet)
    told = sheet.model_copy(update={"notes": ""}) if sheet.npc and not private else sheet
    shown = page_of(_paged(sheet_fields(game, told)), page, 1)
    whose = "NPC" if sheet.npc else f"Played by {mention(sheet.owner)}" if sheet.owner else "Waiting for a player"
    report = Report(sheet.name, [whose], shown.items[0], shown.footer(game.name), thumbnail=sheet.portrait)
    report.say(*sheet.description.splitlines())
    return Reply(
        with_terms(report.reworded(for_gm), game),
        private,
        shown.buttons(_TURN, session.ledger.key(sheet), int(private)),
    )


def side_by_side(lines: list[str]) -> list[str]:
    """Short lines joined, as far as a phone shows them without breaking one."""
    return _packed(lines, " · ", _PHONE)


def item_line(game: Game, item: Item) -> str:
    numbers = game.sheet.describe(item)
    return item.name + (f" ×{item.count}" if item.count != 1 else "") + (f": {numbers}" if numbers else "")


def met_npc(session: Session, name: str) -> Character | None:
    """For a player, an NPC who has been introduced."""
    sheet = session.characters.find(name)
    return sheet if sheet.npc and not session.gm and is_met(session, sheet) else None


def readable(session: Session, name: str | None) -> Character:
    roster = session.characters
    sheet = roster.find(name) if name else roster.actor(None)
    if sheet.npc and not session.gm:
        raise Refusal(f"{sheet.name}'s figures are the gamemaster's alone. Look up a player's character.")
    return sheet


def sheet_fields(game: Game, sheet: Sheet) -> Iterator[tuple[str, str]]:
    sections = {"Status": [game.sheet.status_text(sheet)]}
    sections["Conditions"] = [f"{each.kind}: {each.note}" if each.note else each.kind for each in sheet.conditions]
    sections |= game.sheet.sections(sheet) | card_sections(sheet)
    for kind, heading in _HEADINGS.items():
        sections[heading] = [*sections.get(heading, ()), *(item_line(game, item) for item in sheet.carried(kind))]
    sections["Saved rolls"] = [f"{name}: {dice}" for name, dice in sheet.rolls.items()]
    sections["Notes"] = [
        line[at : at + _FIELD] for line in sheet.notes.splitlines() for at in range(0, len(line), _FIELD)
    ]
    for heading, lines in sections.items():
        worded = heading in ("Notes", "Saved rolls", *_HEADINGS.values()) or any(" · " in line for line in lines)
        for index, value in enumerate(_packed(lines if worded else side_by_side(lines), "\n", _FIELD)):
            yield f"{heading} ({index + 1})" if index else heading, value


def _packed(lines: list[str], between: str, room: int) -> list[str]:
    values: list[str] = []
    for line in lines:
        if values and len(values[-1] + between + line) <= room:
            values[-1] += between + line
        else:
            values.append(line)
    return values


def _paged(fields: Iterator[tuple[str, str]]) -> list[dict[str, str]]:
    pages: list[dict[str, str]] = [{}]
    for heading, value in fields:
        if len(pages[-1]) == _FIELDS_A_PAGE or sum(map(len, pages[-1].values())) + len(value) > _PAGE:
            pages.append({})
        pages[-1][heading] = value
    return pages
