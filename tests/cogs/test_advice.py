"""What a reply advises can be done."""

import ast
import re
import tomllib
from importlib.resources import files
from pathlib import Path

import pytest

from cogs.support.cog import leaves
from rules.games.registry import GAMES
from rules.referee.help.library import library_of

ANY = "…"
"""Stands for a part of a message that is filled in when it is sent."""
_MENTIONED = re.compile(r"(?:^|(?<=[\s(]))/[a-z][a-z-]+(?: [a-z-]+(?![\w:]))*(?: [a-z_]+:(?=\S))?")


def sources(pattern):
    return [path for package in ("rules", "cogs") for path in Path(str(files(package))).rglob(pattern)]


def set_as_code():
    """Each command that the source gives to `code`."""
    for path in sources("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and getattr(node.func, "id", "") in ("code", "_example"):
                given = node.args[-1]
                parts = given.values if isinstance(given, ast.JoinedStr) else [given]
                text = "".join(str(part.value) if isinstance(part, ast.Constant) else ANY for part in parts)
                if text.startswith("/"):
                    yield text


def texts_in(value):
    if isinstance(value, str):
        yield value
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from texts_in(each)


def in_the_data():
    """Each command that a topic or any other row mentions, with the words that follow it."""
    for path in sources("*.toml"):
        for text in texts_in(tomllib.loads(path.read_text(encoding="utf-8"))):
            yield from _MENTIONED.findall(text)


def exists(text, commands, *, in_prose=False):
    """Whether it names a command or a group, and only options that the command has."""
    words = re.split(r" \w+:", text)[0].removeprefix("/").split()
    options = set(re.findall(r" (\w+):", re.sub('".*?"', "", text)))
    for name, known in commands.items():
        pairs = list(zip(words, name.split(), strict=False))
        if all(word == part or ANY in word for word, part in pairs):
            extra = words[len(pairs) :]
            if (in_prose and extra) or (all(ANY in word for word in extra) and options <= known):
                return True
    return False


async def test_every_command_that_is_advised_exists_with_its_options(play):
    every = (leaf for top in play.bot.tree.get_commands() for leaf in leaves(top))
    commands = {leaf.qualified_name: {option.display_name for option in leaf.parameters} for leaf in every}
    assert not any(exists(text, commands) for text in ("/campaign begin", "/skill level:3", "/undo all"))
    advised = {*set_as_code(), *(command for each in library_of(*GAMES).articles for command in each.commands)}
    assert len(advised) > 100
    assert [text for text in advised if not exists(text, commands)] == []
    assert [text for text in in_the_data() if not exists(text, commands, in_prose=True)] == []


async def advice(play, game, stats):
    """The commands that `/character improve` advises for a new character."""
    await play.ok(f'@gm /campaign start game:{game}\n@ann /character create name:Mira stats:"{stats}"')
    return await advised(play)


async def advised(play):
    refusal = await play("@ann /character improve")
    assert refusal.refused
    return re.findall("`(/[^`]+)`", refusal.embeds[0].description)


async def test_a_fasa_skill_improves_with_use(play):
    end, learn = await advice(play, "fasa", "END 10, MNT 15, Stealth 9")
    await play.ok("@ann /skill name:Stealth\n" * 3)
    assert "Stealth 3" in await play.refused("@ann /character improve")
    await play.ok(f"@gm {end}")
    assert (await play.ok("@ann /character improve name:Stealth rolled:6,6")).fields["Value"] == "10"
    await play.ok(f"@gm {learn} skill:Climbing character:Mira rolled:1,1")


async def test_time_lord_has_no_experience(play):
    (write,) = await advice(play, "timelord", "Control 3")
    await play.ok(f"@ann {write} stats:Control 4")
    assert (await play.ok("@ann /stat name:Control")).fields["Value"].startswith("4")


async def test_an_agent_improves_after_a_mission(play):
    (mission,) = await advice(play, "timemaster", "STR 50, STA 50")
    await play.ok(f"@gm {mission} rating:100")
    assert "STR is now 51" in (await play.ok("@ann /character improve name:STR")).text


async def test_a_survivor_learns_by_doing_and_is_offered_only_what_can_be_rolled(play):
    study, train = await advice(play, "aftermath", "WT 15, WL 14, STR 18, HLH 20, Age 25, Natural 12, Fishing 50")
    await play.ok("@ann /skill name:Fishing rolled:2")
    (learn,) = await advised(play)
    assert "Fishing 50 → 51" in (await play.ok(f"@ann {learn.replace(ANY, 'Natural')} rolled:3")).text
    await play.ok(f"@ann {study} skill:Fishing\n@ann {train} attribute:Strength")


GALLIFREYAN = "Dynamism 5, Stasis 7, Memory 4, Foresight 3, Medicine 1, Omega Points 50"


async def test_a_time_lord_grows_by_regenerating_and_pays(play):
    (regenerate,) = await advice(play, "gallifrey", GALLIFREYAN)
    assert "costs 7 Omega Points" in await play.refused("@ann /character improve")
    await play.ok("@ann /card assign role:war card:The Dawn\n@ann /card assign role:fault card:The Master")
    paid = await play.ok(f'@gm {regenerate} war:The Dawn stats:"Dynamism 7, Memory 3, Medicine 3"')
    # 7 to regenerate, 3 for the Fault Card, 12 + 14 for Dynamism and 2 + 3 for Medicine
    assert (paid.fields["Price"][:2], paid.fields["Omega Points"]) == ("41", "9 (41 spent)")
    assert "not 13" in await play.refused(f"@gm {regenerate}")
    unpaid = await play.ok("@gm /gallifrey regenerate character:Mira")
    assert unpaid.fields["Price"].startswith("13 Omega Points, not taken")
    assert unpaid.fields["Incarnation"] == "3"
    assert (await play.ok("@ann /stat name:Omega Points")).fields["Value"].startswith("9")


@pytest.mark.parametrize(
    ("game", "stats", "name"),
    [
        ("fasa", "ITN 11", "ITN"),
        ("timelord", "Awareness 3", "Awareness"),
        ("aftermath", "WT 15", "WT"),
        ("gallifrey", "Foresight 3", "Foresight"),
    ],
)
async def test_the_name_suggested_for_an_everyday_word_works(play, game, stats, name):
    await play.ok(f'@gm /campaign start game:{game}\n@ann /character create name:Mira stats:"{stats}"')
    assert (await play.suggest("@ann /skill name:percep"))[0] == name
    for command in ("skill", "save"):
        assert f"Did you mean {name}" in await play.refused(f"@ann /{command} name:Perception")
    await play.ok(f"@ann /save name:{name}" + ("" if game == "aftermath" else " difficulty:4"))


async def test_gear_named_by_an_everyday_word_points_to_the_books(play):
    await play.ok('@gm /campaign start game:timemaster\n@ann /character create name:Mira stats:"STR 50, STA 50"')
    (equip,) = re.findall("`(/[^`]+)`", (await play.ok("@ann /character equip item:kevlar")).embeds[0].description)
    assert (await play.ok(f"@ann {equip}")).title == "Mira wears Bulletproof vest"
