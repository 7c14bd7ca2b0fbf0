"""`/sheet` and `/stat`."""

from typing import Annotated

from discord import Interaction, app_commands

from cogs.support.dispatch import respond
from cogs.support.options import Share, text
from rules.referee.characters import sheets
from rules.referee.core import suggestions

Whose = Annotated[str | None, text("Whose; your active character by default", suggest=suggestions.known)]


@app_commands.command(description="Read a character's sheet")
async def sheet(interaction: Interaction, character: Whose = None, share: Share = False) -> None:
    await respond(interaction, lambda session: sheets.show_sheet(session, character, share=share), private=not share)


@app_commands.command(description="Look up one figure, stored or derived")
async def stat(
    interaction: Interaction,
    name: Annotated[str, text("The attribute, skill or derived figure", suggest=sheets.stat_names)],
    character: Whose = None,
    share: Share = False,
) -> None:
    await respond(interaction, lambda s: sheets.show_stat(s, name, character, share=share), private=not share)
