"""Buttons, menus and forms as Discord's components, and reading them back.

A component's id holds all that its action needs, and one listener serves them all. So every view is
stopped before it is sent: discord.py then keeps nothing in memory, and nothing expires or is lost on a restart.
"""

from collections.abc import Iterator, Sequence
from typing import Any

import discord

from cogs.support.markdown import clipped, length
from rules.referee.core.replies import Button, Form, Menu
from rules.text import clean

VERSION = "c1:"
CUSTOM_ID, BUTTON_LABEL, OPTION, PROMPT, FORM_LABEL, FORM_TEXT = 100, 80, 100, 150, 45, 4000

ROWS, ROW_WIDTH = 5, 5
_IN_FOOTER = "…"
"""Stands for a call that is too long for an id, and so is the last line of the message's footer."""


def view_for(controls: Sequence[Button | Menu]) -> discord.ui.View:
    view = discord.ui.View(timeout=None)
    for control, row in zip(controls, _rows(controls), strict=True):
        custom_id = VERSION + (_IN_FOOTER if _overflows(control) else control.call)
        if isinstance(control, Button):
            style = discord.ButtonStyle[control.style]
            label = clipped(control.label, BUTTON_LABEL)
            view.add_item(
                discord.ui.Button(label=label, style=style, custom_id=custom_id, disabled=not control.enabled, row=row)
            )
        else:
            options = [
                discord.SelectOption(
                    label=clipped(label, OPTION),
                    value=value,
                    description=clipped(control.notes.get(value, ""), OPTION) or None,
                )
                for label, value in control.options
            ]
            prompt = clipped(control.prompt, PROMPT)
            view.add_item(discord.ui.Select(custom_id=custom_id, placeholder=prompt, options=options, row=row))
    view.stop()
    return view


def _rows(controls: Sequence[Button | Menu]) -> list[int | None]:
    """Each control's row. Unless some button starts one and all then fit, each goes wherever there is room."""
    rows: list[int | None] = []
    row, room = -1, 0
    if any(isinstance(control, Button) and control.starts_row for control in controls):
        for control in controls:
            if isinstance(control, Menu) or control.starts_row or not room:
                row, room = row + 1, ROW_WIDTH
            room = 0 if isinstance(control, Menu) else room - 1
            rows.append(row)
    return rows if rows and row < ROWS else [None] * len(controls)


def overflow(controls: Sequence[Button | Menu]) -> str:
    """The call that the footer must carry, if there is one."""
    return next((control.call.replace("\n", "%0A") for control in controls if _overflows(control)), "")


def modal_for(form: Form) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=clipped(form.title, FORM_LABEL), custom_id=VERSION + form.call)
    for index, blank in enumerate(form.blanks):
        box: discord.ui.TextInput[Any] = discord.ui.TextInput(
            custom_id=f"blank{index}",
            style=discord.TextStyle.paragraph if blank.long else discord.TextStyle.short,
            default=clipped(blank.draft, FORM_TEXT) or None,
            required=blank.required,
        )
        hint = clipped(blank.hint, OPTION) or None
        modal.add_item(discord.ui.Label(text=clipped(blank.label, FORM_LABEL), description=hint, component=box))
    modal.stop()
    return modal


def read_call(interaction: discord.Interaction) -> tuple[str, list[str]]:
    """The call behind a component, and what was chosen or typed."""
    data: Any = interaction.data
    call = data["custom_id"].removeprefix(VERSION)
    if call == _IN_FOOTER and interaction.message and interaction.message.embeds:
        call = (interaction.message.embeds[0].footer.text or "").rpartition("\n")[2]
    return call, [clean(value.replace("\r\n", "\n")) for value in _values(data)]


def _values(component: dict[str, Any]) -> Iterator[str]:
    if "value" in component:
        yield component["value"] or ""
    yield from component.get("values", ())
    if "component" in component:
        yield from _values(component["component"])
    for inner in component.get("components", ()):
        yield from _values(inner)


def _overflows(control: Button | Menu) -> bool:
    return len(VERSION) + length(control.call) > CUSTOM_ID
