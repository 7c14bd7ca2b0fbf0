import re
import subprocess
import sys
from pathlib import Path

from rules.games.registry import GAMES

ROOT = Path(__file__).parent.parent


def test_a_sixth_game_plays_with_no_change_to_shared_code(tmp_path):
    command = [sys.executable, "-m", "tests.support.pebbles.evening", str(tmp_path)]
    ran = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False, timeout=300)
    assert ran.returncode == 0, ran.stderr
    assert ran.stdout.startswith("bruised")


def test_shared_code_never_asks_which_game_it_has():
    named = re.compile(rf"""["']({"|".join(GAMES)})["']|rules\.games\.({"|".join(GAMES)})""")
    sources = [path for package in ("bot", "cogs", "rules") for path in (ROOT / package).rglob("*.py")]
    shared = [path for path in sources if "games" not in path.relative_to(ROOT).parts[:2]]
    assert len(shared) > 100
    assert [path.name for path in shared if named.search(path.read_text(encoding="utf-8"))] == []
