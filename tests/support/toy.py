"""A bot with one of everything that the practice table must be able to work."""

import io
from typing import Literal

import discord
from discord import app_commands, ui

from bot.client import Cloister

toy = app_commands.Group(name="toy", description="Toys")


async def say(interaction, text, **extras):
    embed = discord.Embed(title="Toy", description=text).add_field(name="Who", value=f"@{interaction.user.name}")
    await interaction.response.send_message(embed=embed, **extras)


@toy.command(description="Repeats its options")
async def echo(
    interaction: discord.Interaction,
    text: str,
    count: int | None = None,
    loud: bool | None = None,
    way: Literal["upright", "reversed"] | None = None,
    who: discord.User | None = None,
    where: discord.TextChannel | None = None,
):
    given = [count, loud, way, who and f"@{who.name}", where and where.mention]
    await say(interaction, " ".join([text, *(repr(value) for value in given if value is not None)]))


@echo.autocomplete("text")
async def greetings(interaction: discord.Interaction, typed: str):
    return [app_commands.Choice(name=g, value=g) for g in ("good day", "good night", "hello") if g.startswith(typed)]


@toy.command(description="Says where it is")
async def place(interaction: discord.Interaction):
    parent = getattr(interaction.channel, "parent_id", None)
    manages = interaction.permissions.manage_guild
    await say(interaction, f"<#{interaction.channel_id}> {f'<#{parent}>' if parent else 'top'} {manages}")


@toy.command(description="Sends a file back")
async def mirror(interaction: discord.Interaction, file: discord.Attachment):
    await say(interaction, "Here", file=discord.File(io.BytesIO((await file.read())[::-1]), file.filename))
    await interaction.followup.send("And a word in private", ephemeral=True)


@toy.command(description="Fails")
async def fail(interaction: discord.Interaction):
    raise ZeroDivisionError


class Note(ui.Modal, title="A note"):
    subject = ui.Label(text="Subject", component=ui.TextInput(default="None yet"))
    body = ui.Label(text="Body of the note", component=ui.TextInput(style=discord.TextStyle.paragraph))

    async def on_submit(self, interaction):
        await say(interaction, f"{self.subject.component.value}|{self.body.component.value}")


class Panel(ui.View):
    @ui.button(label="Ring bell")
    async def ring(self, interaction, button):
        await say(interaction, "Dong")

    @ui.button(label="Write")
    async def write(self, interaction, button):
        await interaction.response.send_modal(Note())

    @ui.select(options=[discord.SelectOption(label=n, value=n[0]) for n in ("Tea", "Jam", "Oh, cake")], max_values=2)
    async def order(self, interaction, select):
        await interaction.response.edit_message(content="+".join(select.values))


@toy.command(description="Shows controls")
async def panel(interaction: discord.Interaction, private: bool = False):
    await say(interaction, "Controls", view=Panel(timeout=None), ephemeral=private)


class Toy(Cloister):
    async def setup_hook(self):
        self.tree.add_command(toy)
        await self.sync_commands()
