"""What release 0.1.0 offered, recorded from that release, still holds."""

import json
import shutil
from pathlib import Path

import pytest

from bot.store.folder import path_of
from rules.games.registry import GAMES
from rules.plugin.model.parts import _PARTS
from rules.referee.checks.repeats import REQUESTS
from rules.referee.controls import ACTIONS, perform
from rules.referee.core.caller import Caller
from rules.referee.core.ledger import KINDS
from rules.referee.core.referee import Referee
from tests.support import transcripts
from tests.support.promises import commands_of, defaults_of

HERE = Path(__file__).parent
NAMES = json.loads((HERE / "names.json").read_text(encoding="utf-8"))
CONTROLS = json.loads((HERE / "controls.json").read_text(encoding="utf-8"))


async def use(play, custom_id, values=(), place="#general"):
    """Use a control as the gamemaster, with no message to carry it."""
    caller = Caller(play.home, play.id_of(place), play.id_of("@gm"))
    call = custom_id.removeprefix("c1:")
    return await Referee(play.bot.store).run(caller, lambda session: perform(session, call, values))


@pytest.mark.parametrize("game", GAMES)
async def test_a_seeded_evening_gives_the_same_figures(play, game):
    assert await transcripts.replayed(play, game) == transcripts.recorded(game)


async def test_every_command_keeps_its_options_and_needs_no_new_one(play):
    commands = commands_of(play.bot)
    for name, options in NAMES["commands"].items():
        for option, (kind, _, choices) in options.items():
            assert commands[name][option][0] == kind, (name, option)
            assert not commands[name][option][2] or set(choices) <= set(commands[name][option][2]), (name, option)
        needed = {option for option, (_, required, _) in commands[name].items() if required}
        assert needed <= {option for option, (_, required, _) in options.items() if required}, name


def test_every_action_keeps_its_name():
    assert set(NAMES["actions"]) <= set(ACTIONS)


@pytest.mark.parametrize("verb", NAMES["requests"])
def test_roll_again_keeps_its_fields_in_order(verb):
    released = NAMES["requests"][verb]
    assert list(REQUESTS[verb].model_fields)[: len(released)] == released


@pytest.mark.parametrize(("group", "models"), [("parts", _PARTS), ("kinds", KINDS)])
def test_stored_models_keep_their_keys_fields_and_defaults(group, models):
    for key, released in NAMES[group].items():
        defaults = defaults_of(models[key])
        for field, default in released.items():
            assert default in (defaults[field], "required"), (key, field)
        assert "required" not in [default for field, default in defaults.items() if field not in released], key


@pytest.mark.parametrize(
    ("custom_id", "field", "start"),
    [
        ("c1:repeat:roll:0:1d1+4:", "Total", "5"),
        ("c1:repeat:check:0:Stealth:0:fasa:15:IV:-2:::0:", "Target", "7"),
        ("c1:repeat:check:0:Health:1:aftermath:18:critical::::0:", "Target", "6"),
        ("c1:repeat:table:0:timemaster/hit-location::1:0:0", "Result", ""),
    ],
)
async def test_a_button_sent_outside_a_campaign_rolls_again(play, custom_id, field, start):
    assert (await use(play, custom_id)).report.fields[field].startswith(start)


@pytest.mark.parametrize("control", CONTROLS, ids=lambda control: control["id"])
async def test_a_control_sent_for_the_stored_campaigns_is_not_refused(play, control):
    path = path_of(play.data_dir, play.home)
    path.parent.mkdir(parents=True)
    shutil.copy(HERE.parent / "fixtures/0.1.0/store.sqlite3", path)
    assert await use(play, control["id"], control["values"], control["place"])
