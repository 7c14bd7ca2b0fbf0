"""Stored models, and the typed state that a game keeps on them."""

from functools import cache
from typing import Any, ClassVar, TypeVar

from pydantic import BaseModel, ConfigDict, Field, field_serializer, field_validator


class Model(BaseModel):
    """Something stored. Values equal to their default are not written, so a default never changes."""

    model_config = ConfigDict(extra="forbid")


class Part(Model):
    """State that one game owns, such as wounds. Every field has a default, and `key` never changes."""

    key: ClassVar[str]
    needs_round: ClassVar[bool] = False
    """For a fighter's state: whether it is kept only once the first round has opened."""

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        if "key" in vars(cls):
            _PARTS[cls.key] = cls

    def standing(self) -> str:
        """For a campaign's state: a line on how it stands, for the recap. Players read it."""
        return ""


_PARTS: dict[str, type[Part]] = {}
P = TypeVar("P", bound=Part)


@cache
def _defaults(kind: type[Part]) -> dict[str, Any]:
    return vars(kind())


def _dumped(part: Any) -> Any:
    """A part as it is stored. It is empty for one that was only read, as most are."""
    if not isinstance(part, Part):
        return part
    return {} if vars(part) == _defaults(type(part)) else part.model_dump(mode="json", exclude_defaults=True)


class Parted(Model):
    """A model that games hang their own state on."""

    parts: dict[str, Any] = Field(default_factory=dict, exclude_if=lambda parts: not any(map(_dumped, parts.values())))

    def part(self, kind: type[P]) -> P:
        """This game's state, to read or to change in place."""
        found = self.parts.get(kind.key)
        if not isinstance(found, kind):
            found = self.parts[kind.key] = kind.model_validate(found or {})
        return found

    @field_validator("parts")
    @classmethod
    def _typed(cls, parts: dict[str, Any]) -> dict[str, Any]:
        return {key: _PARTS[key].model_validate(raw) if key in _PARTS else raw for key, raw in parts.items()}

    @field_serializer("parts")
    def _stored(self, parts: dict[str, Any]) -> dict[str, Any]:
        return {key: dumped for key, part in sorted(parts.items()) if (dumped := _dumped(part))}
