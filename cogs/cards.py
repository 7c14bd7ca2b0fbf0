"""`/card`."""

from typing import Annotated

from discord import Attachment, Interaction, app_commands

from cogs.support.cog import RefereeCog
from cogs.support.options import Actor, Say, Secret, one_of, text, upload
from cogs.support.uploads import read_upload
from rules.cards.card import WAYS, Way
from rules.cards.files import read_deck
from rules.cards.hand import ROLES, Role
from rules.referee.cards import decks, draws, insights
from rules.referee.cards.suggestions import acquired_names, card_names, graded_names, own_world_names, world_names


class Cards(RefereeCog):
    group = app_commands.Group(name="card", description="The Time Deck")

    @group.command(description="Draw a Time Card")
    async def draw(
        self,
        interaction: Interaction,
        character: Actor = None,
        drawn: Annotated[str | None, text("A card that you drew at a real table", suggest=card_names)] = None,
        way: Annotated[Way | None, one_of("Which way up that card was", WAYS)] = None,
        secret: Secret = False,
        say: Say = None,
    ) -> None:
        await self.respond(
            interaction, lambda session: draws.draw(session, character, drawn, way), secret=secret, say=say
        )

    @group.command(description="Play an acquired card in place of a draw, once an adventure")
    async def use(
        self,
        interaction: Interaction,
        card: Annotated[str, text("Which acquired card", suggest=acquired_names)],
        way: Annotated[Way, one_of("Which way up", WAYS)],
        character: Actor = None,
        say: Say = None,
    ) -> None:
        await self.respond(interaction, lambda session: draws.use(session, card, way, character), say=say)

    @group.command(description="Ask the gamemaster for a Cosmic Insight, in place of playing an acquired card")
    async def insight(
        self,
        interaction: Interaction,
        question: Annotated[str | None, text("What you want to know", limit=500)] = None,
        card: Annotated[str | None, text("The acquired card that it rests on", suggest=acquired_names)] = None,
        character: Actor = None,
    ) -> None:
        await self.respond(interaction, lambda session: insights.ask(session, question, card, character))

    @group.command(description="Set a War, Fault or Companion Card; the one that it replaces is acquired")
    async def assign(
        self,
        interaction: Interaction,
        role: Annotated[Role, one_of("Which of the character's cards", ROLES)],
        card: Annotated[str, text("The card", suggest=graded_names)],
        character: Actor = None,
    ) -> None:
        await self.respond(interaction, lambda session: draws.assign(session, role, card, character))

    @group.command(description="Show the state of the deck, or one card")
    async def show(
        self,
        interaction: Interaction,
        card: Annotated[str | None, text("A card to look at", suggest=card_names)] = None,
    ) -> None:
        await self.respond(interaction, lambda session: decks.show(session, card))

    @group.command(description="Return the discards to the deck")
    async def shuffle(self, interaction: Interaction) -> None:
        await self.respond(interaction, decks.shuffle)

    @group.command(description="Set this adventure's Flux Card")
    async def flux(
        self,
        interaction: Interaction,
        card: Annotated[str, text("The card", suggest=graded_names)],
        world: Annotated[str | None, text("A world that keeps it from now on", suggest=world_names)] = None,
    ) -> None:
        await self.respond(interaction, lambda session: decks.flux(session, card, world))

    @group.command(description="Forget a world's standing Flux Card")
    async def forget(
        self, interaction: Interaction, world: Annotated[str, text("Which world", suggest=own_world_names)]
    ) -> None:
        await self.respond(interaction, lambda session: decks.forget(session, world))

    @group.command(name="import", description="Replace the deck with your own")
    async def import_(
        self, interaction: Interaction, file: Annotated[Attachment, upload("CSV or .xlsx, a card to a row")]
    ) -> None:
        await self.respond_after(interaction, read_upload(file, lambda data, _: read_deck(data)), decks.replace_deck)

    @group.command(description="Save the deck as CSV, to start your own from")
    async def export(self, interaction: Interaction) -> None:
        await self.respond(interaction, decks.export, private=True)

    @group.command(description="Go back to Cloister's own deck")
    async def restore(self, interaction: Interaction) -> None:
        await self.respond(interaction, lambda session: decks.replace_deck(session, []))
