"""`/say`, `/recap` and `/chronicle`."""

from typing import Annotated, get_args

from discord import Interaction, app_commands

from cogs.support.cog import RefereeCog
from cogs.support.options import Actor, number, one_of, text
from rules.referee.story import people
from rules.referee.story.chronicle import chronicle
from rules.referee.story.recap import Since, recap

MAX_SAID = 2000


class Story(RefereeCog):
    @app_commands.command(description="Speak as a character, with their name and portrait")
    async def say(
        self,
        interaction: Interaction,
        text: Annotated[str, text("What they say", limit=MAX_SAID)],
        character: Actor = None,
    ) -> None:
        await self.respond(interaction, lambda session: people.say(session, text, character))

    @app_commands.command(name="recap", description="What happened last time, and how everyone stands")
    async def show_recap(
        self,
        interaction: Interaction,
        since: Annotated[Since | None, one_of("From when; the earlier by default", get_args(Since))] = None,
    ) -> None:
        await self.respond(interaction, lambda session: recap(session, since), private=True)

    @app_commands.command(name="chronicle", description="Get an adventure's story as a Markdown file")
    async def export_chronicle(
        self,
        interaction: Interaction,
        adventure: Annotated[int | None, number("Its number; the latest by default", 1)] = None,
    ) -> None:
        await self.respond(interaction, lambda session: chronicle(session, adventure), private=True)
