"""The `numbers` option of a condition."""

from typing import TypeVar

from pydantic import ValidationError

from rules.data import Row
from rules.errors import Refusal
from rules.plugin.model.sheet import Value
from rules.text import code, listing, quote

R = TypeVar("R", bound=Row)


def read_numbers(shape: type[R], numbers: dict[str, Value], example: str) -> R:
    try:
        return shape.model_validate(numbers)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        name = str(error["loc"][0])
        causes = {
            "missing": f"This needs its {name}.",
            "extra_forbidden": f"{quote(name)} is not one of {listing(shape.model_fields, 'or')}.",
        }
        cause = causes.get(error["type"], f"The {name} cannot be {quote(str(error['input']))}.")
        raise Refusal(f"{cause} Give numbers such as {code(example)}.") from None
