"""`/sheet`, `/stat`, `/rest` and `/condition`."""

from typing import Annotated

from discord import Interaction, app_commands

from cogs.support.cog import RefereeCog
from cogs.support.options import Rolled, Secret, Share, text
from rules.referee.characters import recovery, sheets
from rules.referee.checks.sheet_menus import show_sheet
from rules.referee.house.suggestions import marked

Whose = Annotated[str | None, text("Whose; your active character by default", suggest=sheets.readable_names)]
Shown = Annotated[str | None, text("Whose; your active character by default", suggest=sheets.sheet_names)]
Which = Annotated[str, text("Which condition", suggest=marked(recovery.afflictions, "condition"))]
Running = Annotated[str, text("Which condition", suggest=recovery.running_conditions)]
Target = Annotated[
    str | None, text("Who, with commas, or party; your character by default", limit=2000, suggest=recovery.resters)
]


class Sheets(RefereeCog):
    condition = app_commands.Group(
        name="condition", description="Poison, disease, fire and all else that runs over time"
    )

    @app_commands.command(description="Read a character's sheet")
    async def sheet(self, interaction: Interaction, character: Shown = None, share: Share = False) -> None:
        await self.respond(interaction, lambda session: show_sheet(session, character, share=share), private=not share)

    @app_commands.command(description="Look up one figure, stored or derived")
    async def stat(
        self,
        interaction: Interaction,
        name: Annotated[
            str, text("The attribute, skill or derived figure", suggest=marked(sheets.stat_names, "skill"))
        ],
        character: Whose = None,
        share: Share = False,
    ) -> None:
        await self.respond(
            interaction, lambda session: sheets.show_stat(session, name, character, share=share), private=not share
        )

    @app_commands.command(description="Pass game time, healing by the book")
    async def rest(
        self,
        interaction: Interaction,
        target: Annotated[
            str | None,
            text("Who; your character, or the party for a gamemaster", limit=2000, suggest=recovery.resters),
        ] = None,
        time: Annotated[str | None, text("How long, such as 8 hours or 3 days", suggest=recovery.times)] = None,
        care: Annotated[str | None, text("Care and circumstances, with commas", suggest=recovery.kinds_of_care)] = None,
        rolled: Rolled = None,
        secret: Secret = False,
    ) -> None:
        await self.respond(
            interaction, lambda session: recovery.rest(session, target, time, care), rolled=rolled, secret=secret
        )

    @condition.command(description="Start a condition")
    async def add(
        self,
        interaction: Interaction,
        name: Which,
        target: Target = None,
        numbers: Annotated[
            str | None, text("Its figures, as names and values", suggest=recovery.example_numbers)
        ] = None,
        rolled: Rolled = None,
        secret: Secret = False,
    ) -> None:
        await self.respond(
            interaction,
            lambda session: recovery.add_condition(session, name, target, numbers),
            rolled=rolled,
            secret=secret,
        )

    @condition.command(description="End a condition")
    async def remove(self, interaction: Interaction, name: Running, target: Target = None) -> None:
        await self.respond(interaction, lambda session: recovery.remove_condition(session, name, target))
