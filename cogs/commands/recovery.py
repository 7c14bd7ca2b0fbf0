"""`/rest` and `/condition`."""

from typing import Annotated

from discord import Interaction, app_commands

from cogs.support.dispatch import respond
from cogs.support.options import Rolled, Secret, text
from rules.referee.characters import recovery

condition = app_commands.Group(name="condition", description="Poison, disease, fire and all else that runs over time")

Which = Annotated[str, text("Which condition", suggest=recovery.afflictions)]
Target = Annotated[
    str | None, text("Who, with commas, or party; your character by default", limit=2000, suggest=recovery.resters)
]


@app_commands.command(description="Pass game time, healing by the book")
async def rest(
    interaction: Interaction,
    target: Annotated[
        str | None,
        text("Who; your character, or the party for a gamemaster", limit=2000, suggest=recovery.resters),
    ] = None,
    time: Annotated[str | None, text("How long, such as 8 hours or 3 days", suggest=recovery.times)] = None,
    care: Annotated[str | None, text("Care and circumstances, with commas", suggest=recovery.kinds_of_care)] = None,
    rolled: Rolled = None,
    secret: Secret = False,
) -> None:
    await respond(interaction, lambda session: recovery.rest(session, target, time, care), rolled=rolled, secret=secret)


@condition.command(description="Start a condition")
async def add(
    interaction: Interaction,
    name: Which,
    target: Target = None,
    numbers: Annotated[str | None, text("Its figures, as names and values", suggest=recovery.example_numbers)] = None,
    rolled: Rolled = None,
    secret: Secret = False,
) -> None:
    await respond(interaction, lambda s: recovery.add_condition(s, name, target, numbers), rolled=rolled, secret=secret)


@condition.command(description="End a condition")
async def remove(interaction: Interaction, name: Which, target: Target = None) -> None:
    await respond(interaction, lambda session: recovery.remove_condition(session, name, target))
