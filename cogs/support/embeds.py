"""A report as an embed within Discord's limits."""

import discord

from cogs.support.markdown import clipped, fitted, length
from rules.report import Report
from rules.text import plain

TITLE, DESCRIPTION, FIELDS, FIELD_NAME, FIELD_VALUE, FOOTER, WHOLE = 256, 4096, 25, 256, 1024, 2048, 6000

_COLOURS = {"plain": 0x3B6EA5, "good": 0x2E9E5B, "bad": 0xC8453B, "even": 0xD9A21B}
_SIDE_BY_SIDE = 32
_CUT_SHORT = "Shortened to fit: the attached file has all of it."
_LEAST_DESCRIPTION = 500
_LEAST_FIELD = 60
"""Kept for each later field: enough for its name and first words."""


def embed_for(report: Report) -> tuple[discord.Embed, bool]:
    """The embed, and whether it holds the whole report. Fields are kept in preference to working."""
    title, whole = fitted(report.title, TITLE)
    footer = clipped(report.footer, FOOTER - len(_CUT_SHORT) - 1)
    embed = discord.Embed(title=title, colour=_COLOURS[report.tone])
    room = WHOLE - length(title) - length(footer) - len(_CUT_SHORT) - 1 - _LEAST_DESCRIPTION
    fields = list(report.fields.items())
    whole &= len(fields) <= FIELDS
    fields = fields[:FIELDS]
    for position, (name, value) in enumerate(fields, 1):
        share = room - _LEAST_FIELD * (len(fields) - position)
        label, _ = fitted(name, min(FIELD_NAME, share // 2))
        shown, all_of_it = fitted(value, min(FIELD_VALUE, share - length(label)))
        embed.add_field(name=label, value=shown or "none", inline=len(value) <= _SIDE_BY_SIDE and "\n" not in value)
        room -= length(label) + length(shown or "none")
        whole &= all_of_it
    description, all_of_it = fitted("\n".join(report.body).strip(), min(DESCRIPTION, room + _LEAST_DESCRIPTION))
    embed.description = description or None
    whole &= all_of_it
    if not whole:
        footer = f"{_CUT_SHORT}\n{footer}".strip()
    if footer:
        embed.set_footer(text=footer)
    if report.thumbnail:
        embed.set_thumbnail(url=report.thumbnail)
    return embed, whole


def as_text(report: Report) -> str:
    fields = (f"{name}\n{value}\n" for name, value in report.fields.items())
    return plain("\n".join((report.title, "", *report.body, "", *fields, report.footer)))
