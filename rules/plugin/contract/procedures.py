"""A book's own procedures, each a subcommand of the game's command, declared by a function's signature.

    @procedure("tardis jump", "Pilot the TARDIS")
    def jump(scene: Scene, character: Actor, hops: Annotated[int, Option("How many", low=1)] = 1) -> Report: ...

An option is `int`, `float`, `bool`, `str`, a `Literal` of strings, a `Sheet` (anyone, by name), a
`tuple[Sheet, ...]` (several), `Actor`, `Modifiers` or a `Grid`, and is optional if it has a default.
The referee adds `rolled` and `secret` unless `dice=False`.
"""

import inspect
import types
import typing
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any

from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import Modifier
from rules.report import Report

Grid = list[list[str]]
"""The cells of an uploaded CSV file or workbook."""


@dataclass(frozen=True)
class Option:
    about: str
    low: int = 0
    high: int = 1_000_000
    suggest: Iterable[Any] | Callable[[Scene], Iterable[Any]] = ()
    """Strings or named things for autocomplete, or what finds them. The procedure still gets whatever was typed."""
    actor: bool = False
    open_to: Callable[[Scene, Sheet], Iterable[str]] | None = None
    """The choices that one character has now. They are suggested instead, once it is known who acts."""
    fits: Callable[[Any, Mapping[str, Any]], object] | None = None
    """Whether to suggest one of `suggest`, or a character's sheet, given the options that have been typed so far."""


Actor = Annotated[Sheet, Option("Who acts; your active character by default", actor=True)]
"""A character that the person asking may act for."""
Patient = Annotated[Sheet, Option("The patient")]
Modifiers = Annotated[tuple[Modifier, ...], Option("Numbers and named modifiers, separated by commas")]
"""It includes the timed effects on the `Actor`."""


@dataclass(frozen=True)
class Parameter:
    name: str
    kind: Any
    option: Option
    default: Any

    @property
    def required(self) -> bool:
        return self.default is inspect.Parameter.empty and not self.option.actor


@dataclass(frozen=True)
class Procedure:
    name: str
    """One word, or a group and a word."""
    about: str
    run: Callable[..., Report]
    gm: bool = False
    """Whether it is the gamemaster's alone."""
    dice: bool = True
    private: bool = False

    @cached_property
    def parameters(self) -> list[Parameter]:
        hints = typing.get_type_hints(self.run, include_extras=True)
        _, *declared = inspect.signature(self.run).parameters.values()
        found = []
        for parameter in declared:
            kind, option = typing.get_args(_without_none(hints[parameter.name]))
            found.append(Parameter(parameter.name, _without_none(kind), option, parameter.default))
        return found


def procedure(
    name: str, about: str, *, gm: bool = False, dice: bool = True, private: bool = False
) -> Callable[[Callable[..., Report]], Procedure]:
    return lambda run: Procedure(name, about, run, gm, dice, private)


def _without_none(kind: Any) -> Any:
    if typing.get_origin(kind) in (typing.Union, types.UnionType):
        return next(member for member in typing.get_args(kind) if member is not type(None))
    return kind
