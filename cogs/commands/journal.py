"""`/undo` and `/log`."""

from typing import Annotated

from discord import Interaction, app_commands

from cogs.support.dispatch import respond
from cogs.support.options import flag, text
from rules.referee.core import suggestions
from rules.referee.journal.log import show_log
from rules.referee.journal.undo import undo


@app_commands.command(name="undo", description="Take back this channel's last change")
async def undo_last(interaction: Interaction) -> None:
    await respond(interaction, undo)


@app_commands.command(description="Read the campaign's rolls and changes, newest first")
async def log(
    interaction: Interaction,
    character: Annotated[str | None, text("Only this character's", suggest=suggestions.known)] = None,
    export: Annotated[bool, flag("Send it as a spreadsheet file")] = False,
) -> None:
    await respond(interaction, lambda session: show_log(session, character, export=export), private=True)
