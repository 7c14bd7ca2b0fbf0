"""`/manage`."""

from typing import Annotated

from discord import Interaction, User, app_commands

from cogs.support.cog import RefereeCog
from cogs.support.options import member, one_of
from rules.referee.campaigns import removing


class Manage(RefereeCog):
    manage = app_commands.Group(name="manage", description="Make room on this server; needs Manage Server")

    @manage.command(description="See who has made the most characters, campaigns, tables and saved NPCs")
    async def usage(self, interaction: Interaction) -> None:
        await self.respond(interaction, removing.show_usage, private=True)

    @manage.command(description="Remove the characters, campaigns, tables or saved NPCs that one member has made")
    async def remove(
        self,
        interaction: Interaction,
        user: Annotated[User, member("Whose")],
        what: Annotated[str, one_of("Which of theirs", tuple(removing.KINDS))],
    ) -> None:
        await self.respond(interaction, lambda session: removing.ask_to_remove(session, user.id, what), private=True)
