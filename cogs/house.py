"""`/house`."""

from typing import Annotated, cast

from discord import Attachment, Interaction, app_commands

from cogs.support.cog import RefereeCog
from cogs.support.options import one_of, text, upload
from cogs.support.uploads import read_upload
from rules.referee.house import keeping, suggestions, transfer
from rules.referee.house.files import Reading
from rules.referee.house.records import KINDS, MAX_ABOUT, Kind


class House(RefereeCog):
    house = app_commands.Group(name="house", description="This campaign's own weapons, modifiers and other rules")

    @house.command(description="Add a house rule, or override one of the book's")
    async def add(
        self,
        interaction: Interaction,
        kind: Annotated[str, one_of("What it is; range is a range table", KINDS)],
        name: Annotated[str, text("A new name, or one of the book's to override", suggest=suggestions.new_names)],
        numbers: Annotated[
            str | None, text("Its figures, such as -2 or like sword", limit=1000, suggest=suggestions.numbers)
        ] = None,
        about: Annotated[str | None, text("A line about it, for /rules", limit=MAX_ABOUT)] = None,
    ) -> None:
        await self.respond(interaction, lambda session: keeping.add(session, cast(Kind, kind), name, numbers, about))

    @house.command(name="list", description="List this campaign's house rules")
    async def list_(self, interaction: Interaction) -> None:
        await self.respond(interaction, keeping.list_rules, private=True)

    @house.command(description="Remove a house rule; sheets that use it go on working")
    async def remove(
        self, interaction: Interaction, name: Annotated[str, text("Which rule", suggest=suggestions.rules)]
    ) -> None:
        await self.respond(interaction, lambda session: keeping.remove(session, name))

    @house.command(name="import", description="Add house rules or a bestiary from a spreadsheet")
    async def import_(
        self,
        interaction: Interaction,
        file: Annotated[Attachment, upload("CSV or .xlsx; /house export has the columns")],
    ) -> None:
        async def read() -> Reading:
            reader = await self.look(interaction, transfer.reader)
            return await read_upload(file, lambda data, _: reader(data))

        await self.respond_after(interaction, read(), transfer.keep, private=True)

    @house.command(description="Get the house rules as a spreadsheet, or a template if there are none")
    async def export(self, interaction: Interaction) -> None:
        await self.respond(interaction, transfer.export, private=True)
