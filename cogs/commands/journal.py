"""`/undo` and `/log`."""

from typing import Annotated

from discord import Interaction, app_commands

from cogs.desk import respond
from cogs.options import flag, text
from rules.referee import suggestions
from rules.referee.log import show_log
from rules.referee.undo import undo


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
