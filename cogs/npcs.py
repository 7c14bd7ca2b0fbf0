"""`/npc`."""

from typing import Annotated

from discord import Attachment, Interaction, app_commands

from cogs.support.cog import RefereeCog
from cogs.support.options import flag, text, upload
from cogs.support.uploads import read_portrait
from rules.plugin.model.sheet import MAX_DESCRIPTION
from rules.referee.core import suggestions
from rules.referee.encounters import suggestions as encounter_suggestions
from rules.referee.encounters.combatants import saved
from rules.referee.story import people

Saved = Annotated[str, text("Which saved NPC", suggest=encounter_suggestions.saved)]


class Npcs(RefereeCog):
    npc = app_commands.Group(
        name="npc", description="Introduce NPCs, and keep your own for any encounter on this server"
    )

    @npc.command(description="Save an NPC from stats, or a copy of a character or combatant")
    async def save(
        self,
        interaction: Interaction,
        name: Annotated[str, text("A combatant to copy, or a new name", suggest=suggestions.playable)],
        stats: Annotated[str | None, text("Its figures, such as STR 10, DEX 12", limit=6000)] = None,
        character: Annotated[str | None, text("Whom to copy under this name", suggest=suggestions.playable)] = None,
        share: Annotated[bool, flag("Let the gamemasters of the server's other campaigns use it")] = False,
    ) -> None:
        await self.respond(
            interaction, lambda session: saved.save(session, name, stats, character, share=share), private=True
        )

    @npc.command(description="Show the players an NPC's description and portrait, and let them name it")
    async def introduce(
        self,
        interaction: Interaction,
        name: Annotated[str, text("One of the campaign's, or a new name", suggest=encounter_suggestions.npcs)],
        description: Annotated[str | None, text("What anyone sees of them", limit=MAX_DESCRIPTION)] = None,
        picture: Annotated[Attachment | None, upload("Their portrait")] = None,
    ) -> None:
        await self.respond_after(
            interaction, read_portrait(picture), lambda session, data: people.present(session, name, description, data)
        )

    @npc.command(name="list", description="List the saved NPCs for this game")
    async def list_saved(self, interaction: Interaction) -> None:
        await self.respond(interaction, saved.list_saved, private=True)

    @npc.command(description="Show a saved NPC's sheet")
    async def show(self, interaction: Interaction, name: Saved) -> None:
        await self.respond(interaction, lambda session: saved.show_saved(session, name), private=True)

    @npc.command(description="Delete a saved NPC")
    async def delete(self, interaction: Interaction, name: Saved) -> None:
        await self.respond(interaction, lambda session: saved.delete_saved(session, name), private=True)
