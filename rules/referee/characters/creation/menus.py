"""The menus of each kind of step, kept within Discord's 25 options and five rows."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from rules.plugin.contract.creation import Entry, Rating, Ratings, Scores, Skills
from rules.plugin.contract.creation.steps import NOTHING
from rules.plugin.model.sheet import Value
from rules.referee.characters.creation import names
from rules.referee.core.replies import MENU_OPTIONS, Menu
from rules.text import plural

E = TypeVar("E", bound=Entry)
At = tuple[str, int]

_ROWS = 4


@dataclass(frozen=True)
class Focus:
    """The part of a long step that is open."""

    group: int | None = None
    row: str = ""


def grouped(entries: Sequence[E]) -> dict[str, list[E]]:
    """Entries under their headings. A heading with too many for one menu is cut into runs."""
    groups: dict[str, list[E]] = {}
    for entry in entries:
        groups.setdefault(entry.group, []).append(entry)
    runs: dict[str, list[E]] = {}
    for heading, members in groups.items():
        for start in range(0, len(members), MENU_OPTIONS):
            run = members[start : start + MENU_OPTIONS]
            span = f"{run[0].name} to {run[-1].name}" if len(members) > MENU_OPTIONS else ""
            runs[": ".join(filter(None, (heading, span)))] = run
    return runs


def choice_menus(at: At, prompt: str, options: Sequence[Entry], chosen: Sequence[str], focus: Focus) -> list[Menu]:
    """A menu for each group, or if there are many a menu of groups and the one that is open."""
    groups = grouped([each for each in options if not each.barred])

    def menu(index: int) -> Menu:
        heading, entries = list(groups.items())[index]
        listed = [(f"{each.name} ✓" if each.name in chosen else each.name, each.name) for each in entries]
        notes = {each.name: each.about for each in entries}
        return Menu(f"{heading or prompt}…", names.CHOOSE.call(*at, index), listed, notes)

    if len(groups) <= _ROWS:
        return [menu(index) for index in range(len(groups))]
    return _opened(at, "Choose from a group…", groups, focus, menu)


def score_menus(at: At, step: Scores, scores: Ratings, focus: Focus) -> list[Menu]:
    """Pick a group if the list is long, then a row, then its score. What is held comes first, as a group."""
    long = len(step.rows) > MENU_OPTIONS
    held = [step.row(name) for name in scores]
    groups = {"": [*step.rows, *(row for row in held if row not in step.rows)][:MENU_OPTIONS]}
    if long:
        groups = ({"Those you have": held[:MENU_OPTIONS]} if held else {}) | grouped(step.rows)

    def menu(index: int) -> Menu:
        heading, rows = list(groups.items())[index]
        listed = [(f"{row.label}: {scores[row.name]}" if row.name in scores else row.label, row.name) for row in rows]
        prompt = (
            f"{heading}: pick one…" if heading else "Add or change one…" if isinstance(step, Skills) else "Change one…"
        )
        return Menu(prompt, names.LOOK.call(*at, index), listed, {row.name: row.about for row in rows})

    menus = _opened(at, "Add from a group…", groups, Focus(focus.group or 0), menu) if long else [menu(0)]
    if focus.row:
        return [*menus, _rung_menu(at, step, scores, step.row(focus.row), focus.group or 0)]
    return [*_preset_menu(at, step), *menus]


def points_left(left: int) -> str:
    return f"{plural(-left, 'point')} too many" if left < 0 else f"{plural(left, 'point')} left"


def _opened(at: At, prompt: str, groups: dict[str, list[E]], focus: Focus, menu: Callable[[int], Menu]) -> list[Menu]:
    listed = [(heading, str(index)) for index, heading in enumerate(groups)][:MENU_OPTIONS]
    notes = {str(index): ", ".join(each.name for each in run) for index, run in enumerate(groups.values())}
    headings = Menu(prompt, names.LOOK.call(*at), listed, notes)
    return [headings] if focus.group is None else [headings, menu(min(focus.group, len(groups) - 1))]


def _preset_menu(at: At, step: Scores) -> list[Menu]:
    listed = [(each.name, each.name) for each in step.presets]
    notes = {each.name: each.about for each in step.presets}
    if listed and isinstance(step, Skills):
        listed.append(("Nothing", NOTHING))
        notes[NOTHING] = "Clear the list, and pick each one yourself"
    return [Menu("Start from a ready-made set…", names.PRESET.call(*at), listed, notes)] if listed else []


def _rung_menu(at: At, step: Scores, scores: Ratings, row: Rating, group: int) -> Menu:
    """Each value holds the row's name too, for which a control's id has no room."""
    now = scores.get(row.name, 0)
    rungs = step.rungs(scores, row)
    middle = rungs.index(now) if now in rungs else 0
    start = max(0, min(middle - MENU_OPTIONS // 2, len(rungs) - MENU_OPTIONS))
    shown = {f"{rung}={row.name}": rung for rung in rungs[start : start + MENU_OPTIONS]}
    listed = [(f"{rung} ✓" if rung == now else str(rung), value) for value, rung in shown.items()]
    notes = {value: _effect(step, scores, row, rung) for value, rung in shown.items()}
    return Menu(f"Set {row.label} to…", names.RATE.call(*at, group), listed, notes)


def _effect(step: Scores, scores: Ratings, row: Rating, score: Value) -> str:
    """What a score means, and what else changes with it."""
    after = step.changed(scores, row.name, score)
    parts = [step.meaning(row.name, score) if isinstance(score, int) else ""] if row.name in after else ["none"]
    parts += [
        f"swaps with {step.row(name).label}" for name in after if name != row.name and after[name] != scores[name]
    ]
    if step.budget:
        parts.append(points_left(step.budget.left(after)))
    return " · ".join(filter(None, parts))
