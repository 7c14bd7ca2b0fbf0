"""Filling in the boxes that the bot opens."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Self

from discord import ComponentType
from simcord import InteractionResult

from bot.practice.lines import TableError, unknown
from bot.practice.values import matching, pick, pick_several, truth, upload


@dataclass(frozen=True)
class Form:
    title: str
    boxes: dict[str, dict[str, Any]]
    """By label."""
    opened_by: InteractionResult = field(repr=False)
    in_dm: bool

    @classmethod
    def read(cls, result: InteractionResult, *, in_dm: bool) -> Self | None:
        if (modal := result.modal) is None:
            return None
        boxes = {}
        for row in modal["components"]:
            for box in [row["component"]] if "component" in row else row.get("components", ()):
                boxes[row.get("label") or box["label"]] = box
        return cls(modal["title"], boxes, result, in_dm)

    @property
    def keys(self) -> dict[str, str]:
        """The label of each box, by the one word that names it in a `submit` line."""
        words = [label.split()[0].strip(":,").lower() for label in self.boxes]
        if len(set(words)) < len(words):
            words = ["-".join(label.replace(":", "").lower().split()) for label in self.boxes]
        return dict(zip(words, self.boxes, strict=True))

    def filled(self, answers: Mapping[str, str]) -> dict[str, object]:
        """Values by custom id. A box is named by its key or the start of its label; one left out keeps its text."""
        values: dict[str, object] = {box["custom_id"]: box["value"] for box in self.boxes.values() if box.get("value")}
        for name, text in answers.items():
            found = matching(self.keys.get(name, name), list(self.boxes.items()))
            if len(found) != 1:
                raise TableError(unknown("box", name, self.keys))
            values[found[0]["custom_id"]] = _value(found[0], text)
        return values


def _value(box: Mapping[str, Any], text: str) -> object:
    match ComponentType(box["type"]):
        case ComponentType.file_upload:
            return upload(text)
        case ComponentType.checkbox:
            return truth(text)
        case ComponentType.radio_group:
            return pick("choice", text, box["options"])
        case ComponentType.select | ComponentType.checkbox_group:
            return pick_several(text, box["options"])
    return text
