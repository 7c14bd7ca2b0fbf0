"""`/attack`, `/stance`, `/damage` and `/heal`."""

from typing import Annotated

from discord import Interaction, app_commands

from cogs.support.cog import RefereeCog
from cogs.support.options import Rolled, Say, Secret, flag, number, text
from rules.referee.encounters import attack_suggestions, attacks, harm
from rules.referee.encounters import suggestions as encounter_suggestions
from rules.referee.encounters.combat import actions
from rules.referee.encounters.combat.aim import Aim
from rules.referee.house.suggestions import marked

Weapon = Annotated[
    str | None, text("With what; the weapon in hand by default", suggest=marked(attack_suggestions.weapons, "weapon"))
]
Range = Annotated[str | None, text("A range band or a distance", suggest=attack_suggestions.ranges)]
AttackModifiers = Annotated[
    str | None,
    text(
        "Numbers and named modifiers, separated by commas",
        limit=500,
        suggest=marked(attack_suggestions.modifiers, "modifier"),
    ),
]
Actors = Annotated[
    str | None,
    text(
        "Who; yours by default. A gamemaster can name a group",
        limit=2000,
        suggest=encounter_suggestions.actors_and_groups,
    ),
]
Patients = Annotated[str, text("One name, or several with commas", limit=2000, suggest=encounter_suggestions.patients)]
Amount = Annotated[int | None, number("How much, for each", 1, harm.MAX_AMOUNT)]
AmountDice = Annotated[str | None, text("Or dice to roll for it, such as 2d6+1", limit=500)]
DamageKind = Annotated[str | None, text("Lasting damage by default", suggest=encounter_suggestions.damage_kinds)]


class Combat(RefereeCog):
    @app_commands.command(description="Attack by the book, and record the damage")
    @app_commands.rename(distance="range")
    async def attack(
        self,
        interaction: Interaction,
        target: Annotated[
            str,
            text("Whom, or nearest; for a burst or blast, several", limit=2000, suggest=encounter_suggestions.targets),
        ],
        weapon: Weapon = None,
        distance: Range = None,
        modifier: AttackModifiers = None,
        character: Actors = None,
        card: Annotated[bool, flag("Draw a Time Card for it")] = False,
        secret: Secret = False,
        rolled: Rolled = None,
        say: Say = None,
    ) -> None:
        aim = Aim(weapon, distance, modifier, card)
        await self.respond(
            interaction,
            lambda session: attacks.attack(session, target, character, aim),
            rolled=rolled,
            secret=secret,
            say=say,
        )

    @app_commands.command(description="Set a standing defence, so that no attack waits for you")
    async def stance(
        self,
        interaction: Interaction,
        stance: Annotated[str, text("How you defend; none clears it", suggest=encounter_suggestions.stances)],
        character: Actors = None,
        rolled: Rolled = None,
    ) -> None:
        await self.respond(interaction, lambda session: actions.stance(session, stance, character), rolled=rolled)

    async def _adjust(
        self,
        interaction: Interaction,
        target: Patients,
        amount: Amount = None,
        dice: AmountDice = None,
        kind: DamageKind = None,
        rolled: Rolled = None,
        secret: Secret = False,
        say: Say = None,
    ) -> None:
        await self.respond(
            interaction,
            lambda session: harm.adjust(
                session, target, amount, kind, heal=interaction.command is self.heal, dice=dice
            ),
            rolled=rolled,
            secret=secret,
            say=say,
        )

    damage = app_commands.command(name="damage", description="Record damage that is already past armour")(_adjust)
    heal = app_commands.command(name="heal", description="Take damage off a sheet")(_adjust)
