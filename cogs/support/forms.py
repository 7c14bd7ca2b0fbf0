"""Keeps what was typed in a form that is refused, so that the form can be opened again with it.

Discord lets no form answer a form, and sends back only the text of its boxes. So open forms are remembered for a day,
and a refusal has a button that reopens one.
"""

from dataclasses import dataclass, replace
from hashlib import sha256

import discord
from cachetools import TTLCache

from cogs.support.components import VERSION, read_call
from rules.errors import Refusal
from rules.referee.core.replies import Button, File, Form, Reply
from rules.report import Report

REOPEN = "reopen-form:"
KEPT_FOR = 24 * 3600
MOST_CHARACTERS = 5_000_000

_WORTH_A_FILE = 200


@dataclass(frozen=True)
class _Open:
    form: Form
    typed: tuple[str, ...] = ()

    def filled(self) -> Form:
        if len(self.typed) != len(self.form.blanks):
            return self.form
        blanks = [replace(blank, draft=text) for blank, text in zip(self.form.blanks, self.typed, strict=True)]
        return replace(self.form, blanks=blanks)


class Forms:
    def __init__(self) -> None:
        self._open: TTLCache[str, _Open] = TTLCache(MOST_CHARACTERS, KEPT_FOR, getsizeof=lambda each: len(repr(each)))

    def opening(self, interaction: discord.Interaction, form: Form) -> Form:
        """The form to show: with what was typed, if this very form was last refused."""
        key = _key(interaction, form.call)
        known = self._open.get(key)
        self._open[key] = entry = known if known and known.form == form else _Open(form)
        return entry.filled()

    def reopened(self, call: str) -> Form:
        """The form behind a button of this module's. Only its user can see that button."""
        if known := self._open.get(call.removeprefix(REOPEN)):
            return known.form
        raise Refusal("That form has expired. Open it again as you did at first.")

    def too_late(self, interaction: discord.Interaction, form: Form) -> Reply:
        """A form cannot follow a deferral, so this offers it on a button."""
        button = Button("Open the form", REOPEN + _key(interaction, form.call), "primary")
        return Reply(Report(form.title, ["The form is ready."]), private=True, controls=[button])

    def refused(self, interaction: discord.Interaction, reply: Reply) -> Reply:
        """Add the way back to a refusal of a form. Long text goes in a file too, which outlives a restart."""
        if interaction.type is not discord.InteractionType.modal_submit:
            return reply
        call, typed = read_call(interaction)
        key = _key(interaction, call)
        if known := self._open.get(key):
            self._open[key] = _Open(known.form, tuple(typed))
            reply.controls.append(Button("Edit and try again", REOPEN + key, "primary"))
        text = "\n\n".join(filter(None, typed))
        if len(text) > (_WORTH_A_FILE if known else 0):
            reply.files.append(File("typed.txt", text.encode()))
        return reply

    def accepted(self, interaction: discord.Interaction, reply: Reply) -> None:
        """Forget a submitted form."""
        if interaction.type is not discord.InteractionType.modal_submit:
            return
        self._open.pop(_key(interaction, read_call(interaction)[0]), None)
        if not reply.private and _was_reopened(interaction):
            reply.replace = False  # it would take the place of a private refusal


def _key(interaction: discord.Interaction, call: str) -> str:
    return sha256(f"{interaction.user.id} {interaction.channel_id} {call}".encode()).hexdigest()[:32]


def _was_reopened(interaction: discord.Interaction) -> bool:
    rows = interaction.message.components if interaction.message else []
    ids = (each.custom_id or "" for row in rows if isinstance(row, discord.ActionRow) for each in row.children)
    return any(each.startswith(VERSION + REOPEN) for each in ids)
