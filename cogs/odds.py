"""`/odds`."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Annotated

from discord import Interaction, app_commands

from cogs.combat import AttackModifiers, Range, Weapon
from cogs.support.cog import RefereeCog
from cogs.support.options import Actor, Against, Difficulty, GameId, Score, Share, flag, number, text
from rules.referee.checks.suggestions import checkable
from rules.referee.core.replies import Reply
from rules.referee.encounters import suggestions as encounter_suggestions
from rules.referee.house.suggestions import marked
from rules.referee.odds.asking import OddsAsk

_ODDS_THREAD = ThreadPoolExecutor(1, "odds")
"""One thread, so that many slow calculations at once slow the event loop no more than one does."""


class Odds(RefereeCog):
    @app_commands.command(description="Exact chances for dice, a check or an attack")
    @app_commands.rename(distance="range")
    async def odds(
        self,
        interaction: Interaction,
        dice: Annotated[str | None, text("Any dice, such as 4d6kh3", limit=500)] = None,
        name: Annotated[str | None, text("A skill or attribute", limit=100, suggest=marked(checkable, "skill"))] = None,
        difficulty: Difficulty = None,
        modifier: AttackModifiers = None,
        score: Score = None,
        character: Actor = None,
        game: GameId = None,
        at_least: Annotated[int | None, number("With dice, the total to reach", -(10**15), 10**15)] = None,
        against: Against = None,
        save: Annotated[bool, flag("It is a saving throw")] = False,
        card: Annotated[bool, flag("Allow for a Time Card, from what is left of the deck")] = False,
        target: Annotated[
            str | None, text("For an attack, who is attacked", suggest=encounter_suggestions.targets)
        ] = None,
        weapon: Weapon = None,
        distance: Range = None,
        share: Share = False,
    ) -> None:
        ask = OddsAsk(
            dice=dice,
            at_least=at_least,
            name=name,
            difficulty=difficulty,
            modifier=modifier,
            score=score,
            character=character,
            game=game,
            against=against,
            save=save,
            card=card,
            target=target,
            weapon=weapon,
            range=distance,
            share=share,
        )

        async def work_out() -> Reply:
            question = await self.look(interaction, ask.read)
            return await asyncio.get_running_loop().run_in_executor(_ODDS_THREAD, question.reply)

        await self.respond_after(interaction, work_out(), ask.deliver, private=not share)
