import os

import pytest

from bot.claims import claim, shard_file
from bot.errors import SetupError
from bot.shards import Shards


@pytest.mark.parametrize("rival", [Shards(4, (1, 2)), Shards(2, (1,)), Shards()])
def test_a_shard_is_held_once_and_a_folder_has_one_count(tmp_path, rival):
    with claim(tmp_path, Shards(4, (0, 1))):
        with pytest.raises(SetupError, match="Another Cloister"), claim(tmp_path, rival):
            pass
        with claim(tmp_path, Shards(4, (2, 3))):
            pass
    with claim(tmp_path, rival):
        pass


def test_health_needs_a_recent_pulse_from_every_running_shard(cloister, tmp_path):
    def health():
        return cloister("health", "--data", tmp_path)

    shards = Shards(2, (0, 1))
    pulses = [shard_file(tmp_path, shards, shard, ".pulse") for shard in shards.ids]
    with claim(tmp_path, shards):
        pulses[0].touch()
        assert health() == (1, "shard 0 of 2: connected\nshard 1 of 2: not connected\n")
        pulses[1].touch()
        assert health()[0] == 0
        os.utime(pulses[1], (0, 0))
        assert health()[0] == 1
        pulses[1].touch()
    assert health() == (1, f"No bot is running on {tmp_path}.\n")
