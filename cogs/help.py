"""`/help` and `/rules`."""

from typing import Annotated

from discord import Interaction, app_commands

from cogs.support.cog import RefereeCog
from cogs.support.options import GameId, Prepared
from rules.referee.help import library, reference
from rules.referee.help.overview import show_help


class Help(RefereeCog):
    @app_commands.command(name="help", description="What you can do here and now")
    async def show(self, interaction: Interaction, game: GameId = None) -> None:
        await self.respond(interaction, lambda session: show_help(session, game), private=True)

    @app_commands.command(description="Ask how a rule works, or look up a term, weapon, modifier or skill")
    async def rules(
        self,
        interaction: Interaction,
        topic: Annotated[
            str | None, Prepared("A name, or a question in your own words", reference.topics, library.prepare)
        ] = None,
        game: GameId = None,
    ) -> None:
        await self.respond(interaction, lambda session: reference.look_up(session, topic, game), private=True)
