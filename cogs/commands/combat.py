"""`/attack`, `/stance`, `/damage` and `/heal`."""

from typing import Annotated, Any

from discord import Interaction, app_commands

from cogs.support.dispatch import respond
from cogs.support.options import Actor, Rolled, Say, Secret, flag, number, text
from rules.referee.core import suggestions
from rules.referee.encounters import attacks, harm
from rules.referee.encounters import suggestions as encounter_suggestions

Weapon = Annotated[str | None, text("With what; the weapon in hand by default", suggest=encounter_suggestions.weapons)]
Range = Annotated[str | None, text("A range band or a distance", suggest=encounter_suggestions.ranges)]
AttackModifiers = Annotated[
    str | None,
    text("Numbers and named modifiers, separated by commas", limit=500, suggest=suggestions.attack_modifiers),
]


@app_commands.command(description="Attack by the book, and record the damage")
@app_commands.rename(distance="range")
async def attack(
    interaction: Interaction,
    target: Annotated[
        str, text("Whom; for a burst or blast, several", limit=2000, suggest=encounter_suggestions.targets)
    ],
    weapon: Weapon = None,
    distance: Range = None,
    modifier: AttackModifiers = None,
    character: Actor = None,
    card: Annotated[bool, flag("Draw a Time Card for it")] = False,
    secret: Secret = False,
    rolled: Rolled = None,
    say: Say = None,
) -> None:
    aim = attacks.Aim(weapon, distance, modifier, card)
    await respond(
        interaction,
        lambda session: attacks.attack(session, target, character, aim),
        rolled=rolled,
        secret=secret,
        say=say,
    )


@app_commands.command(description="Set a standing defence, so that no attack waits for you")
async def stance(
    interaction: Interaction,
    stance: Annotated[str, text("How you defend; none clears it", suggest=encounter_suggestions.stances)],
    character: Actor = None,
    rolled: Rolled = None,
) -> None:
    await respond(interaction, lambda session: attacks.stance(session, stance, character), rolled=rolled)


def _harm_command(verb: str, about: str) -> app_commands.Command[Any, ..., None]:
    @app_commands.command(name=verb, description=about)
    async def adjust(
        interaction: Interaction,
        target: Annotated[
            str, text("One name, or several with commas", limit=2000, suggest=encounter_suggestions.patients)
        ],
        amount: Annotated[int, number("How much, for each", 1, 100_000)],
        kind: Annotated[
            str | None, text("Lasting damage by default", suggest=encounter_suggestions.damage_kinds)
        ] = None,
        rolled: Rolled = None,
        secret: Secret = False,
        say: Say = None,
    ) -> None:
        healing = verb == "heal"
        await respond(
            interaction,
            lambda session: harm.adjust(session, target, amount, kind, heal=healing),
            rolled=rolled,
            secret=secret,
            say=say,
        )

    return adjust


damage = _harm_command("damage", "Record damage that is already past armour")
heal = _harm_command("heal", "Take damage off a sheet")
