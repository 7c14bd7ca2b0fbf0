"""Everything that autocomplete offers, over the whole tree. Commands are run as dry runs, which save nothing."""

from dataclasses import dataclass
from types import SimpleNamespace

import pytest
from discord import AppCommandOptionType as Kind

import cogs
from cogs.support.cog import leaves
from cogs.support.labels import labelled, unlabelled
from cogs.support.options import Completed, options_of
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.referee.core.caller import Caller
from rules.referee.core.referee import Referee

STRICT = {
    ("attack", "modifier"),
    ("attack", "distance"),
    ("attack", "weapon"),
    ("generate", "fix"),
    ("call", "name"),
    ("character shortcut", "skill"),
    ("character use", "name"),
    ("odds", "name"),
    ("rest", "target"),
    ("rules", "topic"),
    ("save", "name"),
    ("sheet", "character"),
    ("skill", "modifier"),
    ("skill", "name"),
    ("stat", "name"),
    ("table roll", "name"),
}
"""Options whose every offer is accepted. Any other's may want a further option, but is never an unknown name."""
FOR_ANOTHER = {
    ("aftermath treat", "how"),
    ("aftermath train", "attribute"),
}
"""Options that are typed before the character whom they must suit, so that any offer may yet be right."""


@dataclass
class DryRun:
    """Stands in for the dispatcher."""

    referee: Referee
    caller: Caller

    async def look(self, interaction, read):
        return await self.referee.look(self.caller, read)

    async def respond(self, interaction, command, **how):
        await self.look(interaction, command)

    async def respond_after(self, interaction, slow, command, **how):
        ready = await slow
        await self.look(interaction, lambda session: command(session, ready))

    def completing(self, game):
        """Each command of that game's, with each of its options that has suggestions."""
        tops = [top for cog in cogs.COGS for top in cog(self).top_level() if top.name == game or top.name not in GAMES]
        options = [(leaf, *pair) for top in tops for leaf in leaves(top) for pair in options_of(leaf).items()]
        return [(leaf, name, option) for leaf, name, option in options if isinstance(option, Completed)]

    async def offers(self, option, others=None, typed=""):
        try:
            return await self.look(None, lambda session: option.offers(session, typed, as_text(others or {})))
        except Refusal:
            return []

    async def value_of(self, option, label, others):
        return await self.look(None, lambda session: option.value_of(session, label, others))

    async def refusal(self, leaf, options):
        try:
            await leaf.callback(*filter(None, [leaf.binding]), SimpleNamespace(command=leaf), **options)
        except Refusal as reason:
            return str(reason)
        return None

    async def required(self, leaf, but):
        """A likely value for each other option that the command needs, or None if there is none to give."""
        filled = {}
        for parameter in leaf.parameters:
            option = options_of(leaf)[parameter.name]
            if parameter.name == but or not parameter.required:
                continue
            if parameter.choices:
                filled[parameter.name] = parameter.choices[0].value
            elif parameter.type in (Kind.integer, Kind.number):
                filled[parameter.name] = 2
            elif isinstance(option, Completed) and (offers := await self.offers(option, filled)):
                filled[parameter.name] = offers[0][1]
            else:
                return None
        return filled


def as_text(options):
    return {name: str(value) for name, value in options.items()}


@pytest.fixture(params=GAMES)
async def table(request, play):
    """A fight with something of every kind that gets a label, and a dry run for its gamemaster and for a player."""
    starter = GAMES[request.param].starter
    await play.ok(f"""
        @gm /campaign start game:{request.param}
        @ann /character create name:Mira stats:"{starter.stats}"
        @ann /character shortcut name:Punch dice:1d6+2
        @gm /npc save name:Warden stats:"{starter.stats}"
        @gm /character create name:Boss npc:true stats:"{starter.stats}"
        @gm /note add name:Summons text:Come
        @ann /note add name:Diary text:Dear
        @ann /item add item:"10 rations"
        @ann /item give item:rations to:stash count:4
        @gm /counter name:Water set:6
        @gm /house add kind:modifier name:drizzle numbers:-2
        @gm /note add name:Plot text:Hush secret:true
        @gm /encounter start party:true
        @gm /encounter add name:Thug like:"{starter.foes[0][0]}" count:2 group:true
        @gm /encounter next
    """)
    referee = Referee(play.bot.store)
    seats = [Caller(play.home, play.id_of("#general"), play.id_of(seat)) for seat in ("@gm", "@ann")]
    return request.param, [DryRun(referee, caller) for caller in seats]


async def test_every_label_acts_as_its_value(table):
    game, runs = table
    differing = set()
    for run in runs:
        for leaf, name, option in run.completing(game):
            others = as_text(await run.required(leaf, name) or {})
            offers = [
                offer for typed in ("", "War", "Bos", "driz") for offer in await run.offers(option, others, typed)
            ]
            for label, value in {offer for offer in offers if offer[0] != offer[1]}:
                assert await run.value_of(option, label, others) == value, (leaf.qualified_name, name)
                differing.add(label)
    assert {"Punch: 1d6+2", "Thug (group)", "Boss (campaign)", "rations · 6"} < differing


async def test_nothing_is_offered_that_is_then_refused(table):
    game, runs = table
    checked = set()
    for run in runs:
        for leaf, name, option in run.completing(game):
            where = leaf.qualified_name, name
            others = await run.required(leaf, name)
            if others is None or (name == "character" and where not in STRICT):
                continue
            if where in STRICT and leaf.get_parameter("difficulty"):
                others["difficulty"] = next(iter(GAMES[game].checks.difficulties), None)
            offered = [value for _, value in await run.offers(option, others)]
            for value in offered if where in STRICT else offered[:2] + offered[-1:]:
                reason = await run.refusal(leaf, others | {name: value}) or ""
                if where in STRICT:
                    assert not reason, (*where, value)
                    checked.add(where)
                assert f"called “{value}”" not in reason, where
    assert checked == (STRICT if GAMES[game].combat.ranges else STRICT - {("attack", "distance")})


async def test_no_offer_is_refused_where_another_would_do(table, play):
    """With all else the same, the fault is then the offer's, unless the refusal asks for a further option."""
    game, (_, run) = table
    await play.ok(f"""
        @bob /character create name:Tom stats:"{GAMES[game].starter.stats}"
        @gm /map new size:12x8
        @gm /damage target:Mira amount:1
    """)
    await play.ok("@gm /table import name:Loot", file=("loot.txt", b"1-3 Gold\n4-6 Jet"))
    faults = []
    for leaf, name, option in run.completing(game):
        others = await run.required(leaf, name)
        if others is None or name == "character" or (leaf.qualified_name, name) in FOR_ANOTHER:
            continue
        further = [each.display_name for each in leaf.parameters if each.name not in (name, "character", *others)]
        reasons = {
            value: await run.refusal(leaf, others | {name: value}) for _, value in await run.offers(option, others)
        }
        if not all(reasons.values()):
            refused = {value: why for value, why in reasons.items() if why and not asks_for(further, why)}
            faults += [(leaf.qualified_name, name, *each) for each in refused.items()]
    assert not faults, "\n".join(map(str, faults))


def asks_for(options, reason):
    return any(f"{option}:" in reason or f"Give {option}" in reason for option in options) or "such as" in reason


async def test_one_is_not_offered_as_ones_own_opponent(fasa):
    await fasa.ok('@bob /character create name:Tom stats:"STR 10"')
    assert await fasa.suggest("@ann /skill name:STR against:") == ["Tom"]


async def test_only_what_is_running_is_offered_for_removal(fasa):
    assert await fasa.suggest("@ann /condition remove name:") == []
    await fasa.ok("@ann /condition add name:Thin air")
    assert await fasa.suggest("@ann /condition remove name:") == ["Thin air"]
    assert await fasa.suggest("@gm /condition remove name:") == ["Thin air"]


async def test_a_bookkeeping_figure_is_not_offered_as_a_skill(play):
    await play.ok("@gm /campaign start game:timemaster")
    await play.ok(f'@ann /character create name:Mira stats:"{GAMES["timemaster"].starter.stats}"')
    assert "Grade" not in await play.suggest("@ann /skill name:Gr")
    assert "Grade" in await play.suggest("@ann /stat name:Gr")


async def test_labels_are_taken_in_a_list_and_while_it_is_typed(fasa):
    first, second = [label for label in await fasa.suggest("@ann /skill name:Stealth modifier:") if "(" in label][:2]
    names = [label.partition(" (")[0] for label in (first, second)]
    assert ", ".join(names) in await fasa.suggest(f'@ann /skill modifier:"{first}, {names[1]}"', key="value")
    await fasa.restart()
    by_value = await fasa.ok("@ann /skill name:Stealth rolled:3,4", modifier=", ".join(names))
    for typed in (f"{first}, {second}", f"{names[0]}, {second}", f"{first},{names[1]}"):
        assert (await fasa.ok("@ann /skill name:Stealth rolled:3,4", modifier=typed)).text == by_value.text


async def test_a_label_in_one_option_serves_the_suggestions_of_another(fasa):
    label, value = [(await fasa.suggest("@gm /generate name:world", key=key))[0] for key in ("name", "value")]
    assert label != value
    assert await fasa.suggest(f'@gm /generate name:"{label}" fix:') == await fasa.suggest(
        f"@gm /generate name:{value} fix:"
    )


@pytest.mark.parametrize(
    "offer",
    [
        ("Keeno", "k17"),
        ("Doors: locked, or ajar", "Doors"),
        ("Keeno (fasa, ended)", "k17"),
        (f"Doors: {'x' * 200}", "d"),
    ],
)
def test_any_label_can_be_traced_to_its_value(offer):
    ((label, value),) = labelled([offer])
    assert len(label) <= 100
    assert unlabelled(label, lambda typed: [offer]) == value == offer[1]
    assert unlabelled("Other (thing), 2d6", lambda typed: [offer]) == "Other (thing), 2d6"


async def test_an_attack_is_offered_only_what_fits_the_rest_of_it(play):
    await play.ok("@gm /campaign start game:timelord")
    await play.ok('@ann /character create name:Mira stats:"Strength 4, Control 4"')
    await play.ok('@bob /character create name:Tam stats:"Strength 4, Control 4"')
    assert await play.suggest("@ann /attack target:Tam weapon:axe range:") == ["0", "1", "2", "3"]
    assert await play.suggest("@ann /attack target:Tam range:6 weapon:fis") == []
    assert await play.suggest("@ann /attack target:Tam weapon:pistol modifier:bur") == []
    assert await play.suggest("@ann /attack target:Tam weapon:submachine-gun modifier:bur") == ["burst"]


async def test_a_modifier_that_wants_a_name_is_not_offered_without_one(fasa):
    assert "averaged with" not in await fasa.suggest("@ann /skill name:Stealth modifier:aver")
    assert await fasa.suggest("@ann /skill name:Stealth modifier:averaged with DEX") == ["averaged with DEX"]
