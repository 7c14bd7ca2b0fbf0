import pytest

from rules.dice.source import Dice
from rules.games.registry import GAMES
from rules.names import Catalog
from rules.plugin.contract.conditions import Affliction, pass_time
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Condition, Sheet
from rules.referee.characters.healing import useful_healing
from rules.report import Report


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_healing_counts_only_what_there_was_to_heal(game):
    sheet = game.sheet.build(game.starter.party[0], game.id, Dice())
    kind = next(iter(game.combat.damage_kinds)).name
    assert useful_healing(game, sheet, 10, kind) == 0
    game.combat.damage(Scene(Dice()), sheet, 2, kind, Report(""))
    assert [useful_healing(game, sheet, amount, kind) for amount in (1, 2, 10)] == [1, 2, 2]


def test_a_sheets_conditions_share_one_limit_of_steps():
    itch = Affliction("Itch", "", "", lambda *_: None, lambda *_: True)
    sheet = Sheet(name="Mira", game="fasa", conditions=[Condition(kind="Itch", every=1) for _ in range(25)])
    report = Report("")
    pass_time(Scene(Dice()), Catalog("condition", [itch]), sheet, 10**6, report)
    assert sum(each.steps for each in sheet.conditions) == 400  # each counts fivefold among 25
    assert "Time stops" in report.lines[-1]
