"""`/skill` and `/save`."""

from typing import Annotated, Any

from discord import Interaction, app_commands

from cogs.support.dispatch import respond
from cogs.support.options import Actor, Against, Difficulty, GameId, Modifiers, Rolled, Say, Score, Secret, flag, text
from rules.referee.checks.skills import CheckAsk
from rules.referee.core import suggestions


def _check_command(verb: str, about: str) -> app_commands.Command[Any, ..., None]:
    @app_commands.command(name=verb, description=about)
    async def check(
        interaction: Interaction,
        name: Annotated[str, text("The skill or attribute", limit=100, suggest=suggestions.stats)],
        difficulty: Difficulty = None,
        modifier: Modifiers = None,
        score: Score = None,
        character: Actor = None,
        against: Against = None,
        card: Annotated[bool, flag("Draw a Time Card for it")] = False,
        game: GameId = None,
        secret: Secret = False,
        rolled: Rolled = None,
        say: Say = None,
    ) -> None:
        ask = CheckAsk(
            name=name,
            save=verb == "save",
            game=game,
            score=score,
            difficulty=difficulty,
            modifier=modifier,
            against=against,
            character=character,
            card=card,
        )
        await respond(interaction, ask.run, rolled=rolled, secret=secret, say=say)

    return check


skill = _check_command("skill", "Roll a skill or attribute check")
save = _check_command("save", "Roll a saving throw")
