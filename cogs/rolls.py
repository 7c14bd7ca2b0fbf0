"""`/roll`, `/skill`, `/save` and `/call`."""

from typing import Annotated

from discord import Interaction, User, app_commands

from cogs.support.cog import RefereeCog
from cogs.support.options import (
    Actor,
    Against,
    Difficulty,
    GameId,
    Modifiers,
    Rolled,
    Say,
    Score,
    Secret,
    flag,
    member,
    text,
)
from rules.referee.checks import calls
from rules.referee.checks.rolls import RollAsk
from rules.referee.checks.shortcuts import saved_rolls
from rules.referee.checks.skills import CheckAsk
from rules.referee.checks.suggestions import callable_stats, check_modifiers, checkable, played
from rules.referee.core import suggestions
from rules.referee.encounters.suggestions import targets
from rules.referee.house.suggestions import marked

Stat = Annotated[str, text("The skill or attribute", limit=100, suggest=marked(checkable, "skill"))]
CheckModifiers = Annotated[
    str | None,
    text("Numbers and named modifiers, separated by commas", limit=500, suggest=marked(check_modifiers, "modifier")),
]
Card = Annotated[bool, flag("Draw a Time Card for it")]


class Rolls(RefereeCog):
    @app_commands.command(description="Roll any dice")
    async def roll(
        self,
        interaction: Interaction,
        dice: Annotated[str, text("Such as 2d6+1, 4d6kh3, 1d6+STR or a saved roll", limit=500, suggest=saved_rolls)],
        secret: Secret = False,
        rolled: Rolled = None,
        character: Annotated[str | None, text("Whose stats; your own by default", suggest=suggestions.playable)] = None,
        say: Say = None,
        target: Annotated[str | None, text("Whom, for a saved attack", limit=2000, suggest=targets)] = None,
    ) -> None:
        ask = RollAsk(dice=dice, character=character, target=target)
        await self.respond(interaction, ask.run, rolled=rolled, secret=secret, say=say)

    async def _check(
        self,
        interaction: Interaction,
        name: Stat,
        difficulty: Difficulty = None,
        modifier: CheckModifiers = None,
        score: Score = None,
        character: Actor = None,
        against: Against = None,
        card: Card = False,
        game: GameId = None,
        secret: Secret = False,
        rolled: Rolled = None,
        say: Say = None,
    ) -> None:
        ask = CheckAsk(
            name=name,
            save=interaction.command is self.save,
            game=game,
            score=score,
            difficulty=difficulty,
            modifier=modifier,
            against=against,
            character=character,
            card=card,
        )
        await self.respond(interaction, ask.run, rolled=rolled, secret=secret, say=say)

    skill = app_commands.command(name="skill", description="Roll a skill or attribute check")(_check)
    save = app_commands.command(name="save", description="Roll a saving throw")(_check)

    @app_commands.command(description="Ask one player or all for a check, which each answers with a button")
    async def call(
        self,
        interaction: Interaction,
        name: Annotated[str, text("The skill or attribute", limit=100, suggest=marked(callable_stats, "skill"))],
        who: Annotated[User | None, member("Which player; everyone by default")] = None,
        character: Annotated[str | None, text("Or which player's character", suggest=played)] = None,
        difficulty: Difficulty = None,
        modifier: Modifiers = None,
        hide: Annotated[bool, flag("Keep the difficulty and modifiers from the players")] = False,
        save: Annotated[bool, flag("Make it a saving throw")] = False,
        against: Against = None,
        say: Say = None,
    ) -> None:
        asked = calls.Call(
            name=name,
            who=who.id if who else None,
            difficulty=difficulty,
            modifier=modifier,
            save=save,
            hide=hide,
            against=against,
        )
        await self.respond(interaction, lambda session: calls.ask(session, asked, character), say=say)
