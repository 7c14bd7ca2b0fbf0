"""`/campaign` and `/privacy`."""

import asyncio
from typing import Annotated, Literal, get_args

from discord import Attachment, Interaction, User, app_commands

from cogs.support.cog import RefereeCog
from cogs.support.options import GAME_CHOICES, flag, member, one_of, text, upload
from cogs.support.uploads import read_upload
from rules.cards.deck import Threat
from rules.referee.campaigns import adventures, managing, removing
from rules.referee.campaigns.choosing import campaign_names, ended_names
from rules.referee.campaigns.privacy import show
from rules.referee.cards.decks import Setting
from rules.referee.cards.suggestions import graded_names, world_names
from rules.referee.core.replies import Reply
from rules.referee.transfer import campaigns as transfer
from rules.referee.transfer.campaign_files import MAX_BYTES


class Campaigns(RefereeCog):
    campaign = app_commands.Group(name="campaign", description="Start and run a campaign in this channel")

    @campaign.command(description="Start a campaign here, with you as its gamemaster")
    async def start(
        self,
        interaction: Interaction,
        game: Annotated[str, one_of("Which rules", GAME_CHOICES)],
        name: Annotated[str | None, text("What to call it")] = None,
    ) -> None:
        await self.respond(interaction, lambda session: managing.start(session, game, name))

    @campaign.command(description="Show this channel's campaign")
    async def show(self, interaction: Interaction) -> None:
        await self.respond(interaction, managing.show)

    @campaign.command(description="Appoint or remove a gamemaster; anyone with Manage Server can take over")
    async def gm(
        self,
        interaction: Interaction,
        user: Annotated[User | None, member("Who; you by default")] = None,
        remove: Annotated[bool, flag("Remove them instead")] = False,
    ) -> None:
        await self.respond(
            interaction, lambda session: managing.appoint(session, user.id if user else None, remove=remove)
        )

    @campaign.command(description="Add this channel to a campaign, or take up one that has ended")
    async def link(
        self,
        interaction: Interaction,
        name: Annotated[str | None, text("Which campaign", suggest=campaign_names)] = None,
    ) -> None:
        await self.respond(interaction, lambda session: managing.link(session, name))

    @campaign.command(description="Show or change the campaign's settings")
    async def settings(
        self,
        interaction: Interaction,
        entered: Annotated[str | None, one_of("Who may enter dice, cards and scores", ("anyone", "gm"))] = None,
        name: Annotated[str | None, text("A new name for the campaign")] = None,
        replies: Annotated[str | None, one_of("How much a check or an attack shows", ("full", "compact"))] = None,
    ) -> None:
        await self.respond(interaction, lambda session: managing.settings(session, entered, name, replies))

    @campaign.command(description="End this adventure, offer what was earned, and start the next")
    async def adventure(
        self,
        interaction: Interaction,
        name: Annotated[str | None, text("What to call the next one")] = None,
        flux: Annotated[str | None, text("Its Flux Card", suggest=graded_names)] = None,
        world: Annotated[str | None, text("Where it is set, for that world's Flux Card", suggest=world_names)] = None,
        threat: Annotated[
            Threat | Literal["none"] | None, one_of("Its threat level", (*get_args(Threat), "none"))
        ] = None,
    ) -> None:
        await self.respond(
            interaction, lambda session: adventures.next_adventure(session, name, Setting(flux, world, threat))
        )

    @campaign.command(description="Archive the campaign and free its channels")
    async def end(self, interaction: Interaction) -> None:
        await self.respond(interaction, managing.end)

    @campaign.command(description="Delete a campaign that has ended, with its characters")
    async def delete(
        self, interaction: Interaction, name: Annotated[str, text("Which campaign", suggest=ended_names)]
    ) -> None:
        await self.respond(interaction, lambda session: removing.ask_to_delete(session, name), private=True)

    @campaign.command(description="Get the whole campaign as a file, to keep or to move to another server")
    async def export(self, interaction: Interaction) -> None:
        async def pack() -> Reply:
            gathered = await self.look(interaction, transfer.gather)
            return await asyncio.to_thread(transfer.export, gathered, interaction.filesize_limit)

        await self.respond_after(interaction, pack(), lambda _, reply: reply, private=True)

    @campaign.command(name="import", description="Set up an exported campaign in this channel")
    async def import_file(
        self,
        interaction: Interaction,
        file: Annotated[Attachment, upload("A campaign's export, or afterwards a file of its pictures")],
    ) -> None:
        archive = read_upload(file, lambda data, _: transfer.read_import(data), MAX_BYTES)
        await self.respond_after(interaction, archive, transfer.import_file)

    @app_commands.command(description="See, export or erase what is stored about you")
    async def privacy(self, interaction: Interaction) -> None:
        await self.respond(interaction, show, private=True)
