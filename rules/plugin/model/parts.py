"""Stored models, and the typed state that a game keeps on them."""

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


def _touched(parts: dict[str, Any]) -> dict[str, Any]:
    """The parts as they are stored. One that was only read leaves no trace."""
    dumped = {
        key: part.model_dump(mode="json", exclude_defaults=True) if isinstance(part, Part) else part
        for key, part in sorted(parts.items())
    }
    return {key: part for key, part in dumped.items() if part}


class Parted(Model):
    """A model that games hang their own state on."""

    parts: dict[str, Any] = Field(default_factory=dict, exclude_if=lambda parts: not _touched(parts))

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
        return _touched(parts)
