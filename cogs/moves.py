"""`/move`."""

from typing import Annotated

from discord import Interaction, app_commands

from cogs.combat import Actors
from cogs.support.cog import RefereeCog
from cogs.support.options import Rolled, flag, text
from rules.referee.moving import orders, suggestions


class Moves(RefereeCog):
    @app_commands.command(description="Move on the map, by the cheapest path and at the book's cost")
    async def move(
        self,
        interaction: Interaction,
        to: Annotated[str, text("A cell such as C3, or someone to close with", suggest=suggestions.places)],
        pace: Annotated[str | None, text("Such as run; the usual pace by default", suggest=suggestions.paces)] = None,
        facing: Annotated[
            str | None, text("At the end; the way you went by default", suggest=suggestions.facings)
        ] = None,
        character: Actors = None,
        rolled: Rolled = None,
        anyway: Annotated[bool, flag("Go all the way now, even where the book would stop you")] = False,
    ) -> None:
        await self.respond(
            interaction, lambda session: orders.move(session, to, pace, facing, character, anyway=anyway), rolled=rolled
        )
