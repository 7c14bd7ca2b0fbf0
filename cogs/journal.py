"""`/undo`, `/redo` and `/log`."""

from typing import Annotated

from discord import Interaction, app_commands

from cogs.support.cog import RefereeCog
from cogs.support.options import flag, text
from rules.referee.core import suggestions
from rules.referee.journal.log import show_log
from rules.referee.journal.redo import redo
from rules.referee.journal.undo import undo


class Journal(RefereeCog):
    @app_commands.command(name="undo", description="Take back this channel's last change")
    async def undo_last(self, interaction: Interaction) -> None:
        await self.respond(interaction, undo)

    @app_commands.command(name="redo", description="Put back what the last undo took")
    async def redo_last(self, interaction: Interaction) -> None:
        await self.respond(interaction, redo)

    @app_commands.command(description="Read the campaign's rolls and changes, newest first")
    async def log(
        self,
        interaction: Interaction,
        character: Annotated[str | None, text("Only this character's", suggest=suggestions.known)] = None,
        export: Annotated[bool, flag("Send it as a spreadsheet file")] = False,
    ) -> None:
        await self.respond(interaction, lambda session: show_log(session, character, export=export), private=True)
