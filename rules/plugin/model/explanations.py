"""How a game words its rolls, from the `data/wording.toml` beside it."""

from functools import cache
from importlib.resources import files

from pydantic import Field

from rules.data import Row, read_toml

_PATH = "data/wording.toml"
USUAL = "check"
PROCEDURE = "procedure"
"""The method of a book's own procedure, which has no steps but those that it tells."""


class Method(Row):
    """One way of rolling, for someone who has not read the book: a sentence or two for each step."""

    target: str = ""
    roll: str = ""
    result: str = ""
    damage: str = ""


class Wording(Row):
    dice: bool = True
    """Whether the `Roll` field holds dice, and not a score."""
    damage: str = "{}"
    """The `Damage` field as it reads after "hits for"."""
    tells_condition: bool = True
    """Whether an attack's headline is to end with the target's condition, which the game has not given."""
    methods: dict[str, Method] = Field(default_factory=dict)
    """By `Check.method`, and `attack`. Each gives only the steps in which it differs from `check`."""

    def method(self, name: str) -> Method:
        own = self.methods.get(name, Method()).model_dump(exclude_defaults=True)
        return self.methods.get(USUAL, Method()).model_copy(update=own)


@cache
def wording(package: str) -> Wording:
    """That of the game in this package. It need have none."""
    return Wording.model_validate(read_toml(package, _PATH) if files(package).joinpath(_PATH).is_file() else {})
