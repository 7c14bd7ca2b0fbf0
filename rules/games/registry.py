"""The games on offer. Another game is one package and one entry here."""

from importlib import import_module

from rules.errors import Refusal
from rules.plugin.contract.game import Game
from rules.text import listing, quote

_PACKAGES = ("fasa", "timelord", "timemaster", "aftermath", "gallifrey")

GAMES: dict[str, Game] = {name: import_module(f"rules.games.{name}.game").GAME for name in _PACKAGES}
DECK_RULES = next(game.deck for game in GAMES.values() if game.deck)


def game_called(name: str) -> Game:
    try:
        return GAMES[name.strip().lower()]
    except KeyError:
        raise Refusal(f"There is no game called {quote(name)}. Choose {listing(GAMES, 'or')}.") from None
