import pytest

from bot.cli import main
from bot.settings import NAMES


@pytest.fixture
def workplace(tmp_path, monkeypatch):
    """An empty current folder, and none of the developer's own settings."""
    (folder := tmp_path / "workplace").mkdir()
    monkeypatch.chdir(folder)
    for name in NAMES:
        monkeypatch.delenv(name, raising=False)
    return folder


@pytest.fixture
def cloister(workplace, capsys):
    """Runs a command that needs no Discord, and gives its exit status and all that it printed."""

    def run(*arguments):
        status = main([str(argument) for argument in arguments])
        return status, "".join(capsys.readouterr())

    return run
