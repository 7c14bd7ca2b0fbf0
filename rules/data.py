"""Reads the TOML that ships beside the code, and validates it."""

import tomllib
from importlib.resources import files
from typing import Any, TypeVar

from pydantic import BaseModel, ConfigDict

from rules.names import Catalog


class Row(BaseModel):
    """A row of shipped data. An unknown key is an error, so a slip fails on load."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class NamedRow(Row):
    """A row that people look up by name."""

    name: str
    aliases: tuple[str, ...] = ()
    about: str = ""


R = TypeVar("R", bound=Row)
N = TypeVar("N", bound=NamedRow)


def read_toml(package: str | None, path: str) -> dict[str, Any]:
    """A file beside a module: `read_toml(__package__, "data/weapons.toml")`."""
    return tomllib.loads(files(str(package)).joinpath(path).read_text(encoding="utf-8"))


def load_rows(package: str | None, path: str, key: str, row: type[R]) -> tuple[R, ...]:
    """The array of tables called `key`."""
    return tuple(row.model_validate(raw) for raw in read_toml(package, path)[key])


def load_catalog(package: str | None, path: str, key: str, row: type[N]) -> Catalog[N]:
    """The array of tables called `key`, which is also the noun that refusals use for one of them."""
    return Catalog(key.replace("_", " "), load_rows(package, path, key, row))
