"""`/item` and `/counter`."""

from typing import Annotated

from discord import Interaction, app_commands

from cogs.support.cog import RefereeCog
from cogs.support.options import flag, number, text
from rules.plugin.model.sheet import MAX_COUNT
from rules.referee.house.suggestions import marked
from rules.referee.things import counters, inventory, items
from rules.referee.things.holders import STASH
from rules.referee.things.records import MAX_COUNTED

_WHAT = "What, such as rope, or a list: 2 rations, lamp"
Count = Annotated[int | None, number("How many; 1 by default", 1, MAX_COUNT)]
Own = Annotated[str | None, text("Who, or stash; your active character by default", suggest=inventory.sources)]


class Things(RefereeCog):
    item = app_commands.Group(name="item", description="Keep track of gear, supplies and money")

    @item.command(description="Gain an item or money; a count below 0 spends it")
    async def add(
        self,
        interaction: Interaction,
        item: Annotated[str, text(_WHAT, limit=1000, suggest=marked(inventory.addable, "weapon", "armour"))],
        count: Annotated[int | None, number("How many more, or -2 to use up two", -MAX_COUNT, MAX_COUNT)] = None,
        character: Own = None,
        weight: Annotated[float | None, number("Of one; in Aftermath!, its ENC", 0, 1000, whole=False)] = None,
    ) -> None:
        await self.respond(interaction, lambda session: items.add(session, item, count, weight, character))

    @item.command(description="Hand something to someone, or put it in the party's stash")
    async def give(
        self,
        interaction: Interaction,
        item: Annotated[str, text(_WHAT, limit=1000, suggest=inventory.givable)],
        to: Annotated[str, text("A character, or stash", suggest=inventory.receivers)],
        count: Count = None,
        character: Own = None,
    ) -> None:
        await self.respond(interaction, lambda session: items.give(session, item, to, count, character))

    @item.command(description="Take something from the party's stash; the gamemaster can take from anyone")
    @app_commands.rename(source="from")
    async def take(
        self,
        interaction: Interaction,
        item: Annotated[str, text(_WHAT, limit=1000, suggest=inventory.takable)],
        source: Annotated[str, text("A character; the stash by default", suggest=inventory.holders)] = STASH,
        count: Count = None,
        character: Own = None,
    ) -> None:
        await self.respond(interaction, lambda session: items.take(session, item, source, count, character))

    @item.command(name="list", description="See what you carry, the party's stash and the counters")
    async def list_items(
        self,
        interaction: Interaction,
        character: Annotated[str | None, text("One character, or stash", suggest=inventory.readable)] = None,
    ) -> None:
        await self.respond(interaction, lambda session: inventory.list_items(session, character), private=True)

    @app_commands.command(description="Keep count of water, fuel or a countdown, with buttons to step it")
    @app_commands.rename(value="set", most="max")
    async def counter(
        self,
        interaction: Interaction,
        name: Annotated[str, text("Which counter; a new name makes one", suggest=counters.counter_names)],
        change: Annotated[int | None, number("How much to add, or -2 to take off", -MAX_COUNTED, MAX_COUNTED)] = None,
        value: Annotated[int | None, number("Its new value", 0, MAX_COUNTED)] = None,
        most: Annotated[int | None, number("The most that it holds; 0 for no limit", 0, MAX_COUNTED)] = None,
        secret: Annotated[bool | None, flag("Keep it for the gamemaster alone; False reveals it")] = None,
        delete: Annotated[bool, flag("Delete it")] = False,
    ) -> None:
        setting = counters.Setting(change, value, most, secret, delete)
        await self.respond(
            interaction, lambda session: counters.keep_count(session, name, setting), private=bool(secret)
        )
