"""`/table` and `/generate`."""

from functools import partial
from typing import Annotated

from discord import Attachment, Interaction, app_commands

from cogs.support.cog import RefereeCog
from cogs.support.options import GameId, Rolled, Secret, flag, number, text, upload
from cogs.support.uploads import read_upload
from rules.referee.tables import browsing, generating, importing, keeping
from rules.referee.tables.library import any_table, exportable, own_table
from rules.referee.tables.rights import need_keeper
from rules.referee.tables.rolling import TableAsk
from rules.referee.tables.shelving import Choices
from rules.tables.engine import MAX_ROLLS
from rules.tables.files import Batch, read_file

AnyTable = Annotated[str, text("Which table", suggest=any_table)]
OwnTable = Annotated[str, text("Which of this server's tables", suggest=own_table)]
NewName = Annotated[str | None, text("What to call it")]
Hidden = Annotated[bool | None, flag("Hide it from players")]
Once = Annotated[bool | None, flag("Draw without replacement: each row comes up once, until it is reset")]
Replace = Annotated[bool, flag("Replace a table of the same name")]


class Tables(RefereeCog):
    table = app_commands.Group(name="table", description="Random tables: the books' and your own")

    @table.command(description="Roll on a table")
    async def roll(
        self,
        interaction: Interaction,
        name: AnyTable,
        modifier: Annotated[str | None, text("A number to add to the roll, such as -2")] = None,
        count: Annotated[int, number("How many rolls", 1, MAX_ROLLS)] = 1,
        unique: Annotated[bool, flag("No row twice among these rolls")] = False,
        secret: Annotated[bool | None, flag("Show it to you alone; the default for a hidden table")] = None,
        rolled: Rolled = None,
    ) -> None:
        ask = TableAsk(name=name, modifier=modifier, count=count, unique=unique, public=secret is False)
        await self.respond(interaction, ask.run, rolled=rolled, secret=bool(secret))

    @table.command(name="list", description="List this server's tables and the game's")
    async def list_(self, interaction: Interaction, game: GameId = None) -> None:
        await self.respond(interaction, lambda session: browsing.list_tables(session, game), private=True)

    @table.command(description="Show a table's rows")
    async def show(self, interaction: Interaction, name: AnyTable) -> None:
        await self.respond(interaction, lambda session: browsing.show_table(session, name), private=True)

    @table.command(name="import", description="Add every table in a file")
    async def import_(
        self,
        interaction: Interaction,
        file: Annotated[Attachment, upload("CSV, TSV, .xlsx, Markdown, plain text, Foundry JSON, or a zip of these")],
        name: NewName = None,
        hidden: Hidden = None,
        once: Once = None,
        replace: Replace = False,
    ) -> None:
        async def read() -> Batch:
            await self.look(interaction, need_keeper)
            return await read_upload(file, partial(read_file, name=name))

        await self.respond_after(
            interaction, read(), partial(importing.keep, choices=Choices(hidden, once, replace)), private=True
        )

    @table.command(description="Add a table by pasting it into a box")
    async def add(
        self,
        interaction: Interaction,
        name: NewName = None,
        hidden: Hidden = None,
        once: Once = None,
        replace: Replace = False,
    ) -> None:
        await self.respond(
            interaction, partial(importing.open_box, name=name, choices=Choices(hidden, once, replace)), private=True
        )

    @table.command(name="set", description="Hide a table or show it, or draw it without replacement")
    async def set_(self, interaction: Interaction, name: OwnTable, hidden: Hidden = None, once: Once = None) -> None:
        await self.respond(
            interaction, lambda session: keeping.change(session, name, Choices(hidden, once)), private=True
        )

    @table.command(description="Put back the rows that have been drawn")
    async def reset(self, interaction: Interaction, name: OwnTable) -> None:
        await self.respond(interaction, lambda session: keeping.reset(session, name), private=True)

    @table.command(description="Download a table as CSV")
    async def export(
        self, interaction: Interaction, name: Annotated[str, text("Which table", suggest=exportable)]
    ) -> None:
        await self.respond(interaction, lambda session: browsing.export_table(session, name), private=True)

    @table.command(description="Delete one of this server's tables")
    async def delete(self, interaction: Interaction, name: OwnTable) -> None:
        await self.respond(interaction, lambda session: keeping.ask_to_delete(session, name), private=True)

    @app_commands.command(description="Roll up a world, a creature or a person")
    async def generate(
        self,
        interaction: Interaction,
        name: Annotated[str, text("What to make", suggest=generating.generators)],
        fix: Annotated[
            str | None, text("Steps to set, such as: climate arctic, position 5", limit=400, suggest=generating.fixes)
        ] = None,
        secret: Secret = False,
        rolled: Rolled = None,
    ) -> None:
        await self.respond(
            interaction, lambda session: generating.generate(session, name, fix), rolled=rolled, secret=secret
        )
