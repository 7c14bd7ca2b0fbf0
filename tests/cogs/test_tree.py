"""The whole command tree against Discord's limits, and every option's autocomplete."""

import re

import pytest
from discord import AppCommandType

from cogs.support.cog import leaves
from rules.games.registry import GAMES

SLASH = AppCommandType.chat_input
NAME = re.compile(r"[-_a-z0-9]{1,32}")


def size_of(node):
    """Checks a command or option and all below it, and gives the characters that Discord counts."""
    assert NAME.fullmatch(node["name"])
    assert 1 < len(node["description"]) <= 100, node["name"]
    assert not node["description"].endswith("…"), f"{node['name']} was cut short or has no description"
    options, choices = node.get("options", []), node.get("choices", [])
    assert len(options) <= 25
    assert len(choices) <= 25
    assert not (choices and node.get("autocomplete"))
    assert all(1 <= len(choice["name"]) <= 100 and len(str(choice["value"])) <= 100 for choice in choices)
    required = [bool(option.get("required")) for option in options]
    assert required == sorted(required, reverse=True)
    own = len(node["name"]) + len(node["description"]) + sum(len(c["name"]) + len(str(c["value"])) for c in choices)
    return own + sum(map(size_of, options))


async def test_the_tree_is_within_discords_limits(play):
    payloads = [command.to_dict(play.bot.tree) for command in play.bot.tree.get_commands(type=SLASH)]
    assert 20 < len(payloads) <= 100
    assert {payload["name"]: size for payload in payloads if (size := size_of(payload)) > 8000} == {}
    assert all(payload["integration_types"] == [0, 1] and payload["contexts"] == [0, 1, 2] for payload in payloads)


@pytest.mark.parametrize("game", [None, *GAMES])
async def test_every_autocomplete_answers_and_keeps_the_gamemasters_secrets(play, game):
    if game:
        stats = GAMES[game].starter.stats
        await play.ok(f"""
            @gm /campaign start game:{game}
            @ann /character create name:Mira stats:"{stats}"
            @gm /character create name:Zagreus npc:true stats:"{stats}, Zither 3"
            @gm /encounter start
            @ann /encounter join
            @gm /encounter add name:Zygon-X stats:"{stats}" hidden:true
        """)
    shared = [top for top in play.bot.tree.get_commands(type=SLASH) if top.name == game or top.name not in GAMES]
    completing = [
        (leaf, each) for top in shared for leaf in leaves(top) for each in leaf.parameters if each.autocomplete
    ]
    assert len(completing) > 50
    for leaf, option in completing:
        spying = "character:Zagreus" if option.name != "character" and leaf.get_parameter("character") else ""
        offered = await play.suggest(f"@ann /{leaf.qualified_name} {spying} {option.display_name}:z")
        assert len(offered) <= 25
        assert not re.search("Zagreus|Zygon-X|Zither", " ".join(offered)), (leaf.qualified_name, option.name)
