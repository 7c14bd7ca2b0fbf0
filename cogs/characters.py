"""`/character`."""

from typing import Annotated

from discord import Attachment, Interaction, User, app_commands

from cogs.combat import Actors, Range
from cogs.support.cog import RefereeCog
from cogs.support.options import (
    Actor,
    Difficulty,
    GameId,
    Modifiers,
    Rolled,
    Secret,
    flag,
    member,
    number,
    one_of,
    text,
    upload,
)
from cogs.support.uploads import read_portrait, read_upload
from rules.names import amended
from rules.plugin.model.sheet import MAX_DESCRIPTION, ItemKind
from rules.referee.campaigns import adventures
from rules.referee.characters import descriptions, edits, gear, managing
from rules.referee.characters.creation import course
from rules.referee.checks import shortcuts
from rules.referee.checks.suggestions import checkable
from rules.referee.core import suggestions
from rules.referee.house.suggestions import marked
from rules.referee.transfer import sheets
from rules.referee.transfer.sheet_files import Party, read_party

_STATS = text("Names and values, such as STR 10, END 12, Stealth 15", limit=6000)
Count = Annotated[int | None, number("How many", 1, 100_000)]


class Characters(RefereeCog):
    character = app_commands.Group(name="character", description="Make and keep your characters")

    @character.command(description="Make a character: step by step, or at once from stats")
    async def create(
        self,
        interaction: Interaction,
        name: Annotated[str, text("The character's name")],
        stats: Annotated[str | None, _STATS] = None,
        game: GameId = None,
        npc: Annotated[bool, flag("An NPC, whose figures players never see")] = False,
    ) -> None:
        if stats:
            await self.respond(
                interaction, lambda session: managing.create(session, name, stats, game, npc=npc), private=npc
            )
        else:
            await self.respond(interaction, lambda session: course.begin(session, name, game, npc=npc), private=True)

    @character.command(name="set", description="Change or add stats, leaving the rest alone")
    async def set_stats(self, interaction: Interaction, stats: Annotated[str, _STATS], character: Actor = None) -> None:
        await self.respond(interaction, lambda session: edits.set_stats(session, stats, character))

    @character.command(description="Remove stats from a sheet")
    async def unset(
        self,
        interaction: Interaction,
        stats: Annotated[str, text("Their names, separated by commas", limit=2000, suggest=edits.held_stats)],
        character: Actor = None,
    ) -> None:
        await self.respond(interaction, lambda session: edits.unset_stats(session, stats, character))

    @character.command(description="Choose your active character")
    async def use(self, interaction: Interaction, name: Annotated[str, text("Who", suggest=managing.usable)]) -> None:
        await self.respond(interaction, lambda session: managing.use(session, name))

    @character.command(name="list", description="List the characters here")
    async def list_all(self, interaction: Interaction) -> None:
        await self.respond(interaction, managing.list_characters, private=True)

    @character.command(description="The gamemaster's overview of the party")
    async def party(self, interaction: Interaction) -> None:
        await self.respond(interaction, managing.party, private=True)

    @character.command(description="Delete a character, after asking")
    async def delete(
        self, interaction: Interaction, name: Annotated[str, text("Who", suggest=suggestions.playable)]
    ) -> None:
        await self.respond(interaction, lambda session: managing.delete(session, name), private=True)

    @character.command(description="Rename a character")
    async def rename(
        self, interaction: Interaction, name: Annotated[str, text("The new name")], character: Actor = None
    ) -> None:
        await self.respond(interaction, lambda session: managing.rename(session, name, character))

    @character.command(description="Hand a character over to another player")
    async def give(
        self, interaction: Interaction, user: Annotated[User, member("Its new player")], character: Actor = None
    ) -> None:
        await self.respond(interaction, lambda session: managing.give(session, user.id, character))

    @character.command(description="Carry, wear or take in hand an item: the book's or your own")
    async def equip(
        self,
        interaction: Interaction,
        item: Annotated[str, text("A weapon, armour or other gear", suggest=marked(gear.items, "weapon", "armour"))],
        kind: Annotated[ItemKind | None, one_of("For an item of your own", ("weapon", "armour", "gear"))] = None,
        numbers: Annotated[str | None, text("Its figures, as names and values", limit=500)] = None,
        count: Count = None,
        character: Actors = None,
    ) -> None:
        await self.respond(interaction, lambda session: gear.equip(session, item, kind, numbers, count, character))

    @character.command(description="Take an item off a sheet")
    async def drop(
        self,
        interaction: Interaction,
        item: Annotated[str, text("What to drop", suggest=gear.carried_items)],
        count: Count = None,
        character: Actor = None,
    ) -> None:
        await self.respond(interaction, lambda session: gear.drop(session, item, count, character))

    @character.command(description="Write notes or a description, or give a portrait; with no options, opens a form")
    async def describe(
        self,
        interaction: Interaction,
        notes: Annotated[str | None, text("Replaces the sheet's notes", limit=descriptions.MAX_NOTES)] = None,
        portrait: Annotated[str | None, text("A link to a picture", limit=descriptions.MAX_LINK)] = None,
        character: Actor = None,
        description: Annotated[str | None, text("What anyone sees of them", limit=MAX_DESCRIPTION)] = None,
        picture: Annotated[Attachment | None, upload("A portrait to upload")] = None,
    ) -> None:
        given = descriptions.Description(notes, portrait, description)
        await self.respond_after(
            interaction,
            read_portrait(picture),
            lambda session, data: descriptions.describe(session, given, data, character),
            private=True,
        )

    @character.command(
        description="Save dice, a check or an attack under a name for /roll; with the name alone, forget it"
    )
    @app_commands.rename(distance="range")
    async def shortcut(
        self,
        interaction: Interaction,
        name: Annotated[str, text("What to call the roll", suggest=shortcuts.saved_names)],
        dice: Annotated[str | None, text("Such as 1d6+STR", limit=500)] = None,
        skill: Annotated[
            str | None, text("A skill or attribute to check", limit=100, suggest=marked(checkable, "skill"))
        ] = None,
        difficulty: Difficulty = None,
        modifier: Modifiers = None,
        character: Actor = None,
        weapon: Annotated[
            str | None, text("Or a weapon to attack with", suggest=marked(shortcuts.usable_weapons, "weapon"))
        ] = None,
        distance: Range = None,
        target: Annotated[str | None, text("Whom it attacks, such as nearest; asked each time by default")] = None,
    ) -> None:
        typed = shortcuts.Typed(dice, skill, difficulty, modifier, weapon, distance, target)
        await self.respond(
            interaction, lambda session: shortcuts.save_roll(session, name, typed, character), private=True
        )

    @character.command(description="Take up what a character has earned")
    async def improve(
        self,
        interaction: Interaction,
        name: Annotated[str | None, text("What to improve", suggest=adventures.offer_names)] = None,
        character: Actor = None,
        rolled: Rolled = None,
        secret: Secret = False,
    ) -> None:
        await self.respond(
            interaction, lambda session: adventures.improve(session, name, character), rolled=rolled, secret=secret
        )

    @character.command(name="import", description="Bring in characters from JSON, CSV or a workbook")
    async def import_file(
        self,
        interaction: Interaction,
        file: Annotated[Attachment, upload("An export, or a spreadsheet: one character down or a party across")],
        game: GameId = None,
    ) -> None:
        async def read() -> Party:
            usual, house = await self.look(interaction, lambda session: (sheets.usual_game(session), session.house))
            with amended(house.amendments):
                return await read_upload(file, lambda data, _: read_party(data, game, usual))

        await self.respond_after(interaction, read(), sheets.import_party, private=True)

    @character.command(description="Get a character as a file that any Cloister can import")
    async def export(self, interaction: Interaction, character: Actor = None) -> None:
        await self.respond(interaction, lambda session: sheets.export(session, character), private=True)
