"""`/call`."""

from typing import Annotated

from discord import Interaction, User, app_commands

from cogs.support.dispatch import respond
from cogs.support.options import Difficulty, Modifiers, Say, flag, member, text
from rules.referee.checks import calls
from rules.referee.core import suggestions


@app_commands.command(description="Ask one player or all for a check, which each answers with a button")
async def call(
    interaction: Interaction,
    name: Annotated[str, text("The skill or attribute", limit=100, suggest=suggestions.stats)],
    who: Annotated[User | None, member("Which player; everyone by default")] = None,
    character: Annotated[str | None, text("Or which player's character", suggest=suggestions.known)] = None,
    difficulty: Difficulty = None,
    modifier: Modifiers = None,
    hide: Annotated[bool, flag("Keep the difficulty and modifiers from the players")] = False,
    save: Annotated[bool, flag("Make it a saving throw")] = False,
    say: Say = None,
) -> None:
    asked = calls.Call(
        name=name, who=who.id if who else None, difficulty=difficulty, modifier=modifier, save=save, hide=hide
    )
    await respond(interaction, lambda session: calls.ask(session, asked, character), say=say)
