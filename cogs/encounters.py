"""`/encounter`."""

from typing import Annotated

from discord import Interaction, app_commands

from cogs.combat import AttackModifiers, Range, Weapon
from cogs.support.cog import RefereeCog
from cogs.support.options import Rolled, Say, Secret, flag, number, one_of, text
from rules.plugin.model.fight import FOES, PLAYERS
from rules.referee.campaigns.elsewhere import end_here_or_choose
from rules.referee.core import suggestions
from rules.referee.encounters import suggestions as encounter_suggestions
from rules.referee.encounters.combat import actions, placing
from rules.referee.encounters.combat.aim import Aim
from rules.referee.encounters.combatants import effects, joining
from rules.referee.encounters.display import board
from rules.referee.encounters.records import Pace
from rules.referee.encounters.turns import declaring, play_by_post, resolving, rounds
from rules.referee.encounters.turns.plans import MAX_WORDS
from rules.referee.house.suggestions import marked
from rules.referee.maps import suggestions as map_suggestions

SIDES = (PLAYERS, FOES)
PACES = {"live": "live: turn by turn", "post": "post: declare in any order, over days"}
_initiative = number("A place in the order by hand, highest first", -1000, 100_000)
_combatants = text(
    "One combatant, several with commas between, or a group", limit=2000, suggest=encounter_suggestions.combatants
)
Initiative = Annotated[int | None, _initiative]
Combatants = Annotated[str, _combatants]
Acting = Annotated[
    str | None,
    text("Who; yours by default. A gamemaster can name several", limit=2000, suggest=encounter_suggestions.combatants),
]
Side = Annotated[str | None, one_of("Whose side they are on", SIDES)]
Surprised = Annotated[bool | None, flag("Whether they are caught unawares")]


class Encounters(RefereeCog):
    encounter = app_commands.Group(name="encounter", description="Run a fight, turn by turn or by post")

    @encounter.command(description="Start an encounter here")
    async def start(
        self,
        interaction: Interaction,
        pace: Annotated[Pace, one_of("How the group plays", PACES)] = "live",
        surprised: Annotated[str | None, one_of("A side that is caught unawares", SIDES)] = None,
        party: Annotated[bool, flag("Bring in every player's active character")] = False,
    ) -> None:
        await self.respond(interaction, lambda session: rounds.start(session, pace, surprised, party=party))

    @encounter.command(description="Bring your character into the encounter")
    async def join(
        self,
        interaction: Interaction,
        character: Annotated[
            str | None, text("Who; your active character by default", suggest=encounter_suggestions.joiners)
        ] = None,
        initiative: Initiative = None,
        side: Side = None,
        surprised: Surprised = None,
        rolled: Rolled = None,
    ) -> None:
        entrance = joining.Placing(initiative, side, surprised)
        await self.respond(interaction, lambda session: joining.join(session, character, entrance), rolled=rolled)

    @encounter.command(description="Add NPCs: from the book, saved, of the campaign, or from stats")
    async def add(
        self,
        interaction: Interaction,
        name: Annotated[str, text("One from the list, or any name with stats", suggest=encounter_suggestions.recruits)],
        stats: Annotated[str | None, text("Their figures, such as STR 10, DEX 12", limit=6000)] = None,
        count: Annotated[int, number("How many", 1, joining.MAX_FIGHTERS)] = 1,
        initiative: Initiative = None,
        hidden: Annotated[bool, flag("Keep them from the players until revealed")] = False,
        group: Annotated[bool, flag("Let them share one turn")] = False,
        like: Annotated[
            str | None, text("One from the list to copy under this name", suggest=encounter_suggestions.recruits)
        ] = None,
        side: Side = None,
        surprised: Surprised = None,
        rolled: Rolled = None,
        weapon: Annotated[
            str | None,
            text(
                "What each holds; by default, what their skills are for",
                suggest=marked(encounter_suggestions.book_weapons, "weapon"),
            ),
        ] = None,
    ) -> None:
        entrance = joining.Placing(initiative, side, surprised, hidden, group)
        await self.respond(
            interaction,
            lambda session: joining.add(session, name, stats, like, count, entrance, weapon),
            private=hidden,
            rolled=rolled,
        )

    @encounter.command(name="next", description="Pass the turn; the first opens round 1")
    async def next_turn(self, interaction: Interaction, rolled: Rolled = None) -> None:
        await self.respond(interaction, rounds.pass_turn, rolled=rolled)

    @encounter.command(description="Show the round, the turn and the order")
    async def show(self, interaction: Interaction) -> None:
        await self.respond(interaction, board.show)

    @encounter.command(description="Take one of the book's named actions")
    async def act(
        self,
        interaction: Interaction,
        action: Annotated[str, text("Which action", suggest=encounter_suggestions.actions)],
        count: Annotated[int, number("How many times over, or how far", 1, 1000)] = 1,
        character: Acting = None,
        secret: Secret = False,
        rolled: Rolled = None,
        say: Say = None,
    ) -> None:
        await self.respond(
            interaction,
            lambda session: actions.act(session, action, count, character),
            rolled=rolled,
            secret=secret,
            say=say,
        )

    @encounter.command(description="Take combatants out of the encounter")
    async def remove(self, interaction: Interaction, name: Combatants) -> None:
        await self.respond(interaction, lambda session: joining.remove(session, name))

    @encounter.command(description="Give combatants another place in the order")
    async def move(self, interaction: Interaction, name: Combatants, initiative: Annotated[int, _initiative]) -> None:
        await self.respond(interaction, lambda session: joining.move(session, name, initiative))

    @encounter.command(description="Set a range or cover, or stand combatants on the map")
    @app_commands.rename(distance="range", away_from="from")
    async def place(
        self,
        interaction: Interaction,
        name: Combatants,
        distance: Range = None,
        away_from: Annotated[
            str | None,
            text("From whom; everyone on the other side by default", limit=2000, suggest=encounter_suggestions.others),
        ] = None,
        cover: Annotated[
            str | None, text("What shields them from shots; none clears it", suggest=encounter_suggestions.covers)
        ] = None,
        at: Annotated[str | None, text("A cell of the map, such as C3; for several, a block such as C3:D5")] = None,
        facing: Annotated[str | None, text("Which way they face on the map", suggest=map_suggestions.facings)] = None,
    ) -> None:
        await self.respond(
            interaction,
            lambda session: placing.place(session, name, distance, away_from, cover, at, facing),
            private=bool(at or facing),
        )

    @encounter.command(description="Put a timed effect on combatants, or end one")
    async def effect(
        self,
        interaction: Interaction,
        name: Annotated[str, text("What to call it")],
        target: Combatants,
        rounds: Annotated[int | None, number("How long it lasts; 0 ends it now", 0, 10_000)] = None,
        modifier: Annotated[
            str | None, text("What it does to their rolls", suggest=marked(suggestions.attack_modifiers, "modifier"))
        ] = None,
    ) -> None:
        await self.respond(interaction, lambda session: effects.set_effect(session, name, target, rounds, modifier))

    @encounter.command(description="Show hidden combatants to the players, or hide them again")
    async def reveal(
        self,
        interaction: Interaction,
        name: Annotated[
            str | None, text("Who; all the hidden by default", limit=2000, suggest=encounter_suggestions.hidden)
        ] = None,
        hide: Annotated[bool, flag("Hide them instead")] = False,
    ) -> None:
        await self.respond(interaction, lambda session: joining.reveal(session, name, hide=hide), private=hide)

    @encounter.command(description="Say what you will do this round; an attack is rolled when the round is resolved")
    @app_commands.rename(distance="range")
    async def declare(
        self,
        interaction: Interaction,
        action: Annotated[str | None, text("What you do, in your own words", limit=MAX_WORDS)] = None,
        target: Annotated[
            str | None, text("Whom you attack", limit=2000, suggest=encounter_suggestions.targets)
        ] = None,
        weapon: Weapon = None,
        distance: Range = None,
        modifier: AttackModifiers = None,
        character: Acting = None,
    ) -> None:
        aim = Aim(weapon, distance, modifier)
        await self.respond(interaction, lambda session: declaring.declare(session, action, target, character, aim))

    @encounter.command(description="Remind the players who are awaited")
    async def nudge(self, interaction: Interaction) -> None:
        await self.respond(interaction, play_by_post.nudge)

    @encounter.command(description="Stop waiting for a declaration: one combatant's, or everyone's")
    async def skip(self, interaction: Interaction, name: Annotated[str | None, _combatants] = None) -> None:
        await self.respond(interaction, lambda session: play_by_post.skip(session, name))

    @encounter.command(description="Play out the round in the book's order, rolling the declared attacks")
    async def resolve(self, interaction: Interaction, rolled: Rolled = None) -> None:
        await self.respond(interaction, resolving.resolve, rolled=rolled)

    @encounter.command(description="End the encounter; NPCs that were made for it go")
    async def end(self, interaction: Interaction, rolled: Rolled = None) -> None:
        await self.respond(interaction, end_here_or_choose, rolled=rolled)
