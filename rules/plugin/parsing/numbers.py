"""The `numbers` option of gear and conditions, read into a model that a game declares."""

from collections.abc import Mapping
from typing import Any, ClassVar, Self

from pydantic import BeforeValidator, ValidationError

from rules.data import Row
from rules.errors import Refusal
from rules.names import fold
from rules.plugin.model.sheet import Value
from rules.text import code, listing, quote


class Numbers(Row):
    """Named values as someone types them. A field's description is what a refusal asks for."""

    synonyms: ClassVar[Mapping[str, str]] = {}
    """Other names that people type, each with the field that it means."""

    @classmethod
    def read(cls, typed: Mapping[str, Value], what: str, example: str = "") -> Self:
        """`what` names the thing that the numbers are for. A name that the model lacks is refused."""
        try:
            return cls.model_validate(cls.by_field(typed))
        except ValidationError as invalid:
            fix = f" Give numbers such as {code(example)}." if example else ""
            raise Refusal(cls._cause(invalid, what) + fix) from None

    @classmethod
    def by_field(cls, typed: Mapping[str, Value]) -> dict[str, Value]:
        """The values under their fields' names. `like long sword` arrives split at its last space, and is rejoined."""
        values: dict[str, Value] = {}
        for name, value in typed.items():
            first, _, rest = name.strip().partition(" ")
            if field := cls._field(name):
                values[field] = value
            elif field := cls._field(first):
                values[field] = f"{rest} {value}"
            else:
                values[fold(name)] = value
        return values

    @classmethod
    def _field(cls, name: str) -> str | None:
        folded = fold(name)
        field = cls.synonyms.get(folded, folded.replace(" ", "_"))
        return field if field in cls.model_fields else None

    @classmethod
    def _cause(cls, invalid: ValidationError, what: str) -> str:
        error = invalid.errors()[0]
        field = str(error["loc"][0]) if error["loc"] else ""
        name = field.replace("_", " ")
        if error["type"] == "missing":
            return f"{what} needs its {name}."
        if field not in cls.model_fields:
            known = listing((each.replace("_", " ") for each in cls.model_fields), "or")
            return f"{what} has no use for {quote(name)}. It takes {known or 'no numbers'}."
        wanted = cls.model_fields[field].description
        return f"The {name} of {what} cannot be {quote(str(error['input']))}." + (f" It is {wanted}." if wanted else "")


def word_among(*choices: str) -> BeforeValidator:
    """Reads a field as one of these words, in any letter case or by its first letters."""

    def read(value: Any) -> str:
        typed = fold(str(value))
        exact = [choice for choice in choices if fold(choice) == typed]
        found = exact or [choice for choice in choices if fold(choice).startswith(typed)]
        if len(found) != 1:
            raise Refusal(f"{quote(str(value))} is not one of the choices. Give {listing(choices, 'or')}.")
        return found[0]

    return BeforeValidator(read)
