"""How a stored record names a picture.

A picture is kept once, under a name made from its content. A record uses one by holding that name in any
field, at any depth. The store finds the names in a record's text, so no kind of record need declare them.
"""

import hashlib
import re
from typing import Annotated

from pydantic import StringConstraints

PREFIX = "picture:"
MAX_PICTURE_BYTES = 1_500_000
"""In base 64, this just fits one value of an imported file."""

_NAME = re.compile(PREFIX + "[0-9a-f]{32}")

PictureName = Annotated[str, StringConstraints(pattern=f"^({_NAME.pattern})?$")]
"""The type of a field that names a picture, or is empty."""


def name_of(data: bytes) -> str:
    return PREFIX + hashlib.sha256(data).hexdigest()[:32]


def named_in(text: str) -> set[str]:
    """The pictures that a record's body names."""
    return set(_NAME.findall(text))
