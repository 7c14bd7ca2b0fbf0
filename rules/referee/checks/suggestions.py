"""Autocomplete for checks. It tries each skill on the sheet, so that it offers none that would be refused."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from rules.errors import Refusal
from rules.names import MAX_SUGGESTIONS
from rules.plugin.contract.checks import CheckRequest
from rules.plugin.contract.game import Game
from rules.referee.checks.skills import CheckAsk
from rules.referee.core.records import Character
from rules.referee.core.session import Session
from rules.referee.core.suggestions import Offer, Options, accepted, after_commas, context, modifiers, stats

_MOST_SHEETS = 8


def checkable(session: Session, text: str, options: Options) -> Iterator[str]:
    """What the acting character can roll. With a score, or with no character yet, anything is offered."""
    game, sheet = context(session, options)
    sheets = [sheet] if sheet and not options.get("score") else []
    return rollable(session, game, sheets, stats(session, text, options))


def callable_stats(session: Session, text: str, options: Options) -> list[Offer]:
    """What the characters who are called on, or else anyone in the party, can roll."""
    session.need_gm("call for a check")
    names = options.get("character")
    sheets = (session.characters.several(names) if names else session.party())[:_MOST_SHEETS]

    def complete(last: str) -> Iterator[str]:
        return islice(rollable(session, session.game(), sheets, stats(session, last, options)), MAX_SUGGESTIONS)

    return after_commas(text, complete)


def check_modifiers(session: Session, text: str, options: Options) -> list[Offer]:
    """Those that suit the check as it stands. One that needs more, such as an opponent, is offered once typed for."""
    offers = modifiers(session, text, options)
    if text.rpartition(",")[2].strip() or not options.get("name"):
        return offers
    game = context(session, options)[0]
    given = {name: options.get(name) for name in ("name", "game", "character", "against")}
    given["difficulty"] = options.get("difficulty") or next(iter(game.checks.difficulties), None)

    def attempt(modifier: str) -> None:
        _, request = CheckAsk.model_validate(given | {"modifier": modifier}).read(session)
        game.checks.prepare(session, request)

    by_value = {offer if isinstance(offer, str) else offer[1]: offer for offer in offers}
    return [by_value[value] for value in islice(accepted(by_value, attempt), MAX_SUGGESTIONS)] or offers


def played(session: Session, text: str, options: Options) -> list[Offer]:
    """Characters who have a player to answer a call."""
    roster = session.characters
    return after_commas(text, lambda last: [name for name in roster.suggest(last) if roster.find(name).owner])


def rollable(
    session: Session, game: Game, sheets: Sequence[Character], names: Iterable[str], *, save: bool = False
) -> Iterator[str]:
    """Those of the names that any of the sheets can roll."""
    # Some games refuse any check until it has a difficulty, which may be typed later.
    difficulties = (None, *game.checks.difficulties[:1])

    def attempt(name: str) -> None:
        for sheet in sheets:
            for difficulty in difficulties:
                with suppress(Refusal):
                    game.checks.prepare(session, CheckRequest(name, sheet, difficulty=difficulty, save=save))
                    return
        raise Refusal(f"Nobody can roll {name}.")

    return accepted(names, attempt) if sheets else iter(names)
