"""Options that describe, check and complete themselves: `name: Annotated[str, text("Which skill", suggest=stats)]`.

Limits are checked here and not by Discord, which would cut a long paste short without a word.
"""

import asyncio
import threading
from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, get_args

import discord
from discord import AppCommandOptionType as Kind
from discord import app_commands

from cogs.support import labels
from cogs.support.deferral import Deferral
from cogs.support.dispatch import Dispatcher
from rules.errors import Refusal
from rules.games.registry import GAMES
from rules.referee.core import suggestions
from rules.referee.core.session import Session
from rules.referee.core.suggestions import Suggest
from rules.referee.house.suggestions import marked
from rules.text import clean, code

_MOST_TYPED = 200
_MOST_LABELLED = 2000


class Option(app_commands.Transformer[discord.Client]):
    def __init__(
        self,
        kind: Kind,
        about: str,
        check: Callable[[Any], Any] = lambda value: value,
        choices: Mapping[str, str] | None = None,
    ) -> None:
        self.about = about
        self._kind = kind
        self._check = check
        self._choices = [app_commands.Choice[Any](name=name, value=value) for value, name in (choices or {}).items()]

    @property
    def type(self) -> Kind:
        return self._kind

    @property
    def choices(self) -> list[app_commands.Choice[Any]] | None:
        return self._choices or None

    async def transform(self, interaction: discord.Interaction, value: Any, /) -> Any:
        return self._check(value)


class Completed(Option):
    """Text with suggestions, in which every label acts as its value."""

    def __init__(self, about: str, check: Callable[[Any], Any], suggest: Suggest) -> None:
        super().__init__(Kind.string, about, check)
        self._suggest = suggest

    def offers(self, session: Session, typed: str, others: Mapping[str, str]) -> list[tuple[str, str]]:
        """Labels and values for the text so far, whose earlier items may be labels themselves."""
        return labels.labelled(self._suggest(session, self.value_of(session, typed, others), others))

    def value_of(self, session: Session, typed: str, others: Mapping[str, str]) -> str:
        return labels.unlabelled(typed, lambda start: self._suggest(session, start, others))

    async def transform(self, interaction: discord.Interaction, value: Any, /) -> Any:
        if len(value) <= _MOST_LABELLED and labels.may_hold_label(value):
            typed = clean(value).strip()
            Deferral.of(interaction)  # the server's file may be busy, so the clock starts here
            value = await Dispatcher.of(interaction).look(
                interaction, lambda session: self.value_of(session, typed, _others(session, interaction))
            )
        return self._check(value)

    async def autocomplete(self, interaction: discord.Interaction, value: Any, /) -> list[app_commands.Choice[Any]]:
        typed = clean(str(value)[:_MOST_TYPED]).lstrip()
        found = await Dispatcher.of(interaction).read_for_autocomplete(
            interaction, lambda session: self.offers(session, typed, _others(session, interaction))
        )
        return [app_commands.Choice(name=label, value=value) for label, value in found or ()]


class Prepared(Completed):
    """Text whose suggestions and command both need slow work done first, which is kept off the event loop."""

    def __init__(self, about: str, suggest: Suggest, prepare: Callable[[], object]) -> None:
        super().__init__(about, _within(_MOST_TYPED, about), suggest)
        self._prepare = prepare
        self._turn = threading.Lock()

    async def transform(self, interaction: discord.Interaction, value: Any, /) -> Any:
        Deferral.of(interaction)
        await asyncio.to_thread(self._ready)
        return await super().transform(interaction, value)

    async def autocomplete(self, interaction: discord.Interaction, value: Any, /) -> list[app_commands.Choice[Any]]:
        await asyncio.to_thread(self._ready)
        return await super().autocomplete(interaction, value)

    def _ready(self) -> None:
        with self._turn:  # each keystroke asks, and only the first should do the work
            self._prepare()


def _others(session: Session, interaction: discord.Interaction) -> dict[str, str]:
    """All the options that are filled in, as text, with values in place of labels."""
    given = {name: clean(str(value)[:_MOST_TYPED]).strip() for name, value in interaction.namespace}
    command = interaction.command
    if isinstance(command, app_commands.Command) and any(map(labels.may_hold_label, given.values())):
        options = options_of(command)
        for parameter in command.parameters:
            option = options.get(parameter.name)
            if isinstance(option, Completed) and parameter.display_name in given:
                given[parameter.display_name] = option.value_of(session, given[parameter.display_name], given)
    return given


def options_of(command: app_commands.Command[Any, ..., Any]) -> dict[str, Option]:
    """The `Option` in each parameter's annotation."""
    hints = command.callback.__annotations__.items()
    return {name: option for name, hint in hints for option in get_args(hint) if isinstance(option, Option)}


def describe_options(command: app_commands.Command[Any, ..., Any]) -> None:
    """Give each of a command's options the description in its annotation."""
    descriptions = {name: option.about for name, option in options_of(command).items()}
    app_commands.describe(**descriptions)(command)


def _within(limit: int, about: str) -> Callable[[str], str]:
    def check(value: str) -> str:
        if len(value) > limit:
            raise Refusal(f"One option has {len(value):,} characters. Shorten it to {limit:,} or fewer ({about}).")
        return clean(value).strip()

    return check


def text(about: str, *, limit: int = 200, suggest: Suggest | None = None) -> Option:
    check = _within(limit, about)
    return Completed(about, check, suggest) if suggest else Option(Kind.string, about, check)


def number(about: str, low: int = 0, high: int = 1_000_000, *, whole: bool = True) -> Option:
    def check(value: float) -> float:
        if not low <= value <= high:
            raise Refusal(f"{code(value)} is out of range. Give a number from {low:,} to {high:,} ({about}).")
        return value

    return Option(Kind.integer if whole else Kind.number, about, check)


def one_of(about: str, choices: Sequence[str] | Mapping[str, str]) -> Option:
    """Values, or values with their labels."""
    labelled = choices if isinstance(choices, Mapping) else dict(zip(choices, choices, strict=True))
    return Option(Kind.string, about, choices=labelled)


def flag(about: str) -> Option:
    return Option(Kind.boolean, about)


def upload(about: str) -> Option:
    return Option(Kind.attachment, about)


def member(about: str) -> Option:
    return Option(Kind.user, about)


GAME_CHOICES = {game.id: f"{game.id}: {game.name}" for game in GAMES.values()}

GameId = Annotated[str | None, one_of("Which rules; the campaign's by default", GAME_CHOICES)]
Actor = Annotated[str | None, text("Who; your active character by default", suggest=suggestions.playable)]
Modifiers = Annotated[
    str | None,
    text(
        "Numbers and named modifiers, separated by commas", limit=500, suggest=marked(suggestions.modifiers, "modifier")
    ),
]
Difficulty = Annotated[str | None, text("How hard it is, in the game's terms", suggest=suggestions.difficulties)]
Score = Annotated[int | None, number("A score to use in place of the sheet's", -1000, 100_000)]
Against = Annotated[str | None, text("An opponent: a name, Name: Stat, or a score", suggest=suggestions.opponents)]
Rolled = Annotated[str | None, text("Dice that you threw yourself, such as 3,4", limit=6000)]
Secret = Annotated[bool, flag("Show it to you alone")]
Say = Annotated[str | None, text("A line of narration", limit=500)]
Share = Annotated[bool, flag("Show it to everyone")]
