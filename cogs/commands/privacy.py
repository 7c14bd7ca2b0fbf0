"""`/privacy`."""

from discord import Interaction, app_commands

from cogs.support.dispatch import respond
from rules.referee.campaigns.privacy import show


@app_commands.command(description="See, export or erase what is stored about you")
async def privacy(interaction: Interaction) -> None:
    await respond(interaction, show, private=True)
