"""`/map`."""

from functools import partial
from typing import Annotated

from discord import Attachment, Interaction, app_commands

from cogs.support.cog import RefereeCog
from cogs.support.options import flag, text, upload
from cogs.support.uploads import read_upload
from rules.maps.files.reading import Reading
from rules.maps.files.upload import MAX_FILE, read_map
from rules.referee.maps import editing, making, saved, showing, suggestions
from rules.referee.maps.making import Order

Size = Annotated[str | None, text("Columns and rows, such as 20x14")]
Scale = Annotated[str | None, text("What one cell stands for; the book's usual by default", suggest=suggestions.scales)]
Foggy = Annotated[bool | None, flag("Start under fog, so that players see only what their side sees")]


class Maps(RefereeCog):
    battle_map = app_commands.Group(name="map", description="The battle map, on the book's own grid")

    @battle_map.command(description="Lay out an empty map in this channel")
    async def new(self, interaction: Interaction, size: Size = None, scale: Scale = None, fog: Foggy = None) -> None:
        await self.respond(interaction, partial(making.new, order=Order(size, scale, fog)), private=True)

    @battle_map.command(name="import", description="Lay out a map from a file")
    async def import_(
        self,
        interaction: Interaction,
        file: Annotated[Attachment, upload("A PNG, JPEG or WebP, a Universal VTT file, or a plan typed as text")],
        size: Size = None,
        scale: Scale = None,
        fog: Foggy = None,
    ) -> None:
        order = Order(size, scale, fog)

        async def read() -> Reading:
            wanted = await self.look(interaction, order.wanted)
            return await read_upload(file, partial(read_map, wanted=wanted), MAX_FILE)

        await self.respond_after(interaction, read(), partial(making.keep, order=order), private=True)

    @battle_map.command(description="Lay out a map by typing its plan into a box")
    async def plan(self, interaction: Interaction, scale: Scale = None, fog: Foggy = None) -> None:
        await self.respond(interaction, partial(making.open_box, order=Order(None, scale, fog)), private=True)

    @battle_map.command(description="Draw walls, doors, cover, terrain or a label")
    @app_commands.rename(words="text")
    async def draw(
        self,
        interaction: Interaction,
        what: Annotated[str, text("What to draw; floor rubs out", suggest=suggestions.things)],
        at: Annotated[str, text("A cell, a block such as C3:F5, or several with commas", limit=1000)],
        words: Annotated[str | None, text("What a label there reads")] = None,
    ) -> None:
        await self.respond(interaction, lambda session: editing.draw(session, what, at, words), private=True)

    @battle_map.command(description="Open a door, or close it")
    @app_commands.rename(ajar="open")
    async def door(
        self,
        interaction: Interaction,
        at: Annotated[str, text("Its cell, or for an imported door the cell beside it")],
        ajar: Annotated[bool | None, flag("Open or closed; by default, the other way from now")] = None,
    ) -> None:
        await self.respond(interaction, lambda session: editing.use_door(session, at, ajar))

    @battle_map.command(description="Turn fog on or off: under it, players see only what their side sees")
    async def fog(
        self,
        interaction: Interaction,
        on: Annotated[bool | None, flag("On or off; by default, the other way from now")] = None,
    ) -> None:
        await self.respond(interaction, lambda session: making.set_fog(session, on), private=True)

    @battle_map.command(description="Show the map, and where everyone is")
    async def show(
        self,
        interaction: Interaction,
        at: Annotated[str | None, text("A cell or block to look at; the action by default")] = None,
        whole: Annotated[bool, flag("All of it, however large")] = False,
    ) -> None:
        await self.respond(interaction, lambda session: showing.show(session, at, whole=whole))

    @battle_map.command(description="Keep this channel's map for later")
    async def save(self, interaction: Interaction, name: Annotated[str, text("What to call it")]) -> None:
        await self.respond(interaction, lambda session: saved.save(session, name), private=True)

    @battle_map.command(description="Lay out a saved or ready-made map")
    async def load(
        self,
        interaction: Interaction,
        name: Annotated[str, text("Which map", suggest=suggestions.maps)],
        fog: Foggy = None,
    ) -> None:
        await self.respond(interaction, lambda session: saved.load(session, name, fog), private=True)

    @battle_map.command(name="list", description="List the saved and ready-made maps")
    async def list_(self, interaction: Interaction) -> None:
        await self.respond(interaction, saved.list_maps, private=True)

    @battle_map.command(description="Delete a saved map")
    async def delete(
        self, interaction: Interaction, name: Annotated[str, text("Which map", suggest=suggestions.own_maps)]
    ) -> None:
        await self.respond(interaction, lambda session: saved.delete(session, name), private=True)

    @battle_map.command(description="Take the map off the table, and play on without one")
    async def close(self, interaction: Interaction) -> None:
        await self.respond(interaction, making.close)
