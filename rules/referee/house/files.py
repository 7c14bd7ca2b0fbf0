"""House rules read from a spreadsheet, and written to one."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from decimal import Decimal

from rules.errors import Refusal
from rules.names import amended, fold
from rules.pacing import paced
from rules.plugin.contract.game import Game
from rules.plugin.model.sheet import Item, Sheet, Value
from rules.plugin.parsing.pairs import write_pairs
from rules.referee.house import columns
from rules.referee.house.bestiary import GEAR, is_bestiary, read_bestiary, write_figures, write_gear
from rules.referee.house.columns import ABOUT, KIND, MODIFIER, NAME, NPC, NUMBERS, UP_TO, Headings
from rules.referee.house.compiled import Compiled, compile_rules
from rules.referee.house.drafting import by_field, draft, read_numbers, standing_alone
from rules.referee.house.ranges import add_step
from rules.referee.house.records import KINDS, MAX_RULES, Kind, Rule
from rules.referee.transfer.documents import blaming
from rules.referee.transfer.sheet_grid import EMPTY
from rules.text import code, listing, quote
from rules.uploads.grid import Grid, looks_like_date, read_grid, write_csv

_DECIMAL_COMMA = re.compile(r"([0-9]{1,6}),([0-9]{1,2})")
_EXPONENT = re.compile(r"[+-]?[0-9](?:\.[0-9]{1,15})?[Ee][+-][0-9]{1,2}")
_START = f"Start from the file that {code('/house export')} gives."


@dataclass
class Reading:
    game: str
    rules: dict[str, Rule] = field(default_factory=dict)
    npcs: list[Sheet] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)


def write_rules(game: Game, rules: Iterable[Rule], npcs: Sequence[Sheet] = ()) -> bytes:
    """With no rules or NPCs it is the game's headings alone. The rules must be in force."""
    headings = columns.template(game)
    rows = [cells for rule in rules for cells in _cells_of(rule, headings)]
    for npc in npcs:
        figures = {NUMBERS: write_figures(npc.stats), GEAR: write_gear(game, npc.gear)}
        rows.append({KIND: NPC, NAME: npc.name, ABOUT: npc.notes, **figures})
    headings += [GEAR] if npcs else []
    return write_csv([headings, *([cells.get(heading, "") for heading in headings] for cells in rows)])


def _cells_of(rule: Rule, headings: list[str]) -> Iterator[dict[str, Value]]:
    """A range table takes a row for each range. Numbers that have no column share one."""
    own: dict[str, Value] = {KIND: rule.kind, NAME: rule.name, ABOUT: rule.about}
    if rule.kind == "range":
        yield from (own | {UP_TO: furthest, MODIFIER: value} for furthest, value in rule.numbers.items())
        return
    numbers = {name.replace("_", " "): value for name, value in rule.numbers.items()}
    is_preset = rule.kind == "condition" and "like" in numbers
    listed = ["like"] if is_preset else [each for each in headings if each not in (*own, NUMBERS, UP_TO)]
    rest = {name: value for name, value in numbers.items() if name not in listed}
    yield numbers | own | {NUMBERS: write_pairs(rest)} | {name: "" for name in rest if name not in (*own, NUMBERS)}


def read_rules(data: bytes, game: Game, present: Compiled) -> Reading:
    """All that a file holds, checked against the rules that the campaign has. It is refused at its first fault."""
    grid, reading = read_grid(data), Reading(game.id)
    headings = columns.find_headings(game, grid)
    amendments = present.amendments
    if headings and (KIND in headings.names or not is_bestiary(game, grid, headings.names)):
        reader = _Reader(game, headings, reading, present.rules)
        grid = reader.read(grid)
        amendments = reader.compiled().amendments
    elif not is_bestiary(game, grid, []):
        raise Refusal(f"No row has the headings of house rules or of a bestiary. {_START}")
    if grid:
        with amended(amendments):
            reading.npcs, ignored = read_bestiary(game, grid)
        reading.ignored += ignored
    if not (reading.rules or reading.npcs):
        raise Refusal("That file has headings and nothing under them. Add a row for each rule.")
    return reading


class _Reader:
    def __init__(self, game: Game, headings: Headings, reading: Reading, present: Mapping[str, Rule]) -> None:
        self._game = game
        self._headings = headings
        self._reading = reading
        self._present = present
        self._rows: dict[str, int] = {}
        self._last: Rule | None = None

    def read(self, grid: Grid) -> Grid:
        """Read the rules. If any rows are NPCs, give back a grid of those alone, each in its place."""
        top = self._headings.row
        with blaming(f"Row {top + 1}"):
            columns.check_headings(self._game, self._headings, grid[top])
        npcs = set()
        for at, row in enumerate(paced(grid[top + 1 :]), top + 1):
            with blaming(f"Row {at + 1}"):
                if columns.kind_called(self._cells(row).get(KIND, "")) == NPC:
                    npcs.add(at)
                elif any(row) and row != grid[top]:
                    self._read_row(at + 1, grid[top], row)
        self._reading.ignored += [f"row {at + 1}" for at in range(top) if any(grid[at])]
        if not npcs:
            return []
        kept = [row if at in npcs else [""] * len(row) for at, row in enumerate(grid)]
        kept[top] = [
            heading if any(grid[at][column] for at in npcs) else "" for column, heading in enumerate(grid[top])
        ]
        return kept

    def compiled(self) -> Compiled:
        rules = self._reading.rules
        for key, rule in rules.items():
            rules[key] = standing_alone(self._game, rule, {**self._present, **rules})
        compiled = compile_rules(self._game, {**self._present, **rules}.values())
        for key, number in self._rows.items():
            if key in compiled.faults:
                raise Refusal(f"Row {number}: {compiled.faults[key]}")
        return compiled

    def _cells(self, row: list[str]) -> dict[str, str]:
        pairs = zip(self._headings.names, row, strict=True)
        return {name: cell for name, cell in pairs if name and cell and (name == NAME or cell.lower() not in EMPTY)}

    def _read_row(self, number: int, header: list[str], row: list[str]) -> None:
        first = self._headings.names.index(NAME)
        for column, (heading, cell) in enumerate(zip(header, row, strict=True)):
            if cell and not heading and column > first:
                raise Refusal(f"{quote(cell)} is under no heading. Head that column, or clear the cell.")
            if cell and heading and not self._headings.names[column]:
                self._reading.ignored.append(f"column {quote(heading)}")
        if not (cells := self._cells(row)):
            return
        if NAME not in cells and UP_TO in cells and self._last and self._last.kind == "range":
            cells[NAME] = self._last.name  # a table's name may stand on its first row alone
        kind = self._kind(cells)
        name, about, typed = (cells.pop(each, "") for each in (NAME, ABOUT, NUMBERS))
        self._last = rule = draft(self._game, kind, name, self._numbers(kind, name, cells, typed), about)
        earlier = self._reading.rules.get(rule.key)
        if earlier and kind != "range":
            raise Refusal(f"{rule.name} is in row {self._rows[rule.key]} too. Rename or remove one.")
        if earlier:
            for furthest, value in rule.numbers.items():
                add_step(self._game.combat.scale, earlier.numbers, furthest, value)
        elif len(self._rows) >= MAX_RULES:
            raise Refusal(f"A campaign holds {MAX_RULES} house rules. Remove some rows.")
        else:
            self._reading.rules[rule.key] = rule
            self._rows[rule.key] = number

    def _kind(self, cells: dict[str, str]) -> Kind:
        """The one that the row gives, or else the one that its numbers show."""
        word = cells.pop(KIND, "") or self._headings.usual_kind or self._shown_kind(cells)
        for kind in KINDS:
            if kind == columns.kind_called(word):
                return kind
        problem = f"{quote(word)} is not a kind of rule" if word else "Nothing says what kind of rule it is"
        raise Refusal(f"{problem}. Under kind, put {listing([*columns.kinds_of(self._game), NPC], 'or')}.")

    def _shown_kind(self, cells: dict[str, str]) -> str:
        if UP_TO in cells:
            return "range"
        if cells.keys() - {NAME, ABOUT} == {MODIFIER}:
            return "modifier"
        item = Item(name="", numbers=dict(cells))
        return next((armoury.kind for armoury in self._game.sheet.armouries if armoury.defines(item)), "")

    def _numbers(self, kind: Kind, name: str, cells: dict[str, str], typed: str) -> dict[str, Value]:
        for heading, cell in cells.items():
            if not columns.takes(self._game, kind, heading) and not (kind == "condition" and "like" in cells):
                raise Refusal(f"The {kind} {name} has no use for {heading}. Clear {quote(cell)}, or change its kind.")
            if looks_like_date(cell) and not re.fullmatch("[0-9]+/[0-9]+", cell):
                raise Refusal(f"{quote(cell)} looks like a date. Format the column {heading} as text, and retype it.")
        numbers = read_numbers(self._game, kind, typed) if typed else {}
        if kind == "range":
            if cells:
                self._add_step(numbers, cells)
            return numbers
        given = {heading: _with_point(cell) for heading, cell in cells.items()}
        numbers, given_numbers = by_field(self._game, kind, numbers), by_field(self._game, kind, given)
        if twice := [each for each in given_numbers if numbers.get(each, given_numbers[each]) != given_numbers[each]]:
            raise Refusal(f"The {fold(twice[0])} is given twice, with different values. Keep one.")
        return given_numbers | numbers

    def _add_step(self, steps: dict[str, Value], cells: dict[str, str]) -> None:
        if len(cells) < 2:
            raise Refusal(f"A range needs both {UP_TO} and {MODIFIER}. Fill in the other.")
        unit = self._headings.unit if cells[UP_TO][-1].isdigit() else ""
        add_step(self._game.combat.scale, steps, f"{cells[UP_TO]} {unit}".strip(), cells[MODIFIER])


def _with_point(cell: str) -> str:
    """A decimal as the games read it, from `1,5` or a spreadsheet's `1.5E+00`."""
    if _EXPONENT.fullmatch(cell):
        return f"{Decimal(cell).normalize():f}"
    return f"{decimal[1]}.{decimal[2]}" if (decimal := _DECIMAL_COMMA.fullmatch(cell)) else cell
