"""The yardstick: a discord.py bot whose one command replies with a fixed embed."""

import os

import discord

client = discord.Client(intents=discord.Intents(guilds=True))
tree = discord.app_commands.CommandTree(client)
EMBED = discord.Embed(title="4d6kh3+2").add_field(name="Roll", value="1, 5, 3, 6").add_field(name="Total", value="16")


@tree.command(description="Reply with a fixed embed")
async def roll(interaction: discord.Interaction, dice: str) -> None:
    await interaction.response.send_message(embed=EMBED)


client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
