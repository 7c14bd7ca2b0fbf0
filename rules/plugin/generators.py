"""Generators: a book's chains of rolls that make a world, a creature or a person."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Generator:
    name: str
    about: str
