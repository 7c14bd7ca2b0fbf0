"""`/roll`."""

from typing import Annotated

from discord import Interaction, app_commands

from cogs.support.dispatch import respond
from cogs.support.options import Rolled, Say, Secret, text
from rules.referee.checks.rolls import RollAsk
from rules.referee.checks.shortcuts import saved_rolls
from rules.referee.core import suggestions


@app_commands.command(description="Roll any dice")
async def roll(
    interaction: Interaction,
    dice: Annotated[str, text("Such as 2d6+1, 4d6kh3, 1d6+STR or a saved roll", limit=500, suggest=saved_rolls)],
    secret: Secret = False,
    rolled: Rolled = None,
    character: Annotated[str | None, text("Whose stats; your own by default", suggest=suggestions.playable)] = None,
    say: Say = None,
) -> None:
    await respond(interaction, RollAsk(dice=dice, character=character).run, rolled=rolled, secret=secret, say=say)
