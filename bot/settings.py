"""Settings: an option on the command line, else the environment, else `.env` in the current folder."""

import io
import os
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches
from pathlib import Path
from typing import Self

from dotenv.parser import parse_stream

from bot.errors import SetupError
from bot.shards import Shards
from bot.store.quota import DEFAULT_QUOTA
from rules.referee.core.space import MEGABYTE
from rules.uploads.encodings import decode_leniently

NAMES = ("DISCORD_TOKEN", "CLOISTER_DATA", "CLOISTER_SHARD_COUNT", "CLOISTER_SHARDS", "CLOISTER_QUOTA_MB")
HOW_TO_GET_A_TOKEN = (
    "Make a bot at https://discord.com/developers/applications, then put DISCORD_TOKEN=<its token> "
    "in a file named .env in this folder (docs/setup.md has each step)."
)

_AS_PLAIN_TEXT = str.maketrans(
    {"“": '"', "”": '"', "‘": "'", "’": "'", "\u00a0": " ", "\u202f": " ", "\u200b": "", "\ufeff": "", "\x1a": ""}
)


@dataclass(frozen=True)
class Settings:
    token: str = field(repr=False)
    data_dir: Path
    shards: Shards
    quota: int = DEFAULT_QUOTA
    """Bytes for each server, or 0 for no limit."""

    @classmethod
    def load(cls, options: Mapping[str, str | None]) -> Self:
        """`options` are from the command line, under the names that they have in the environment."""
        sources = (options, os.environ, read_dotenv(Path(".env")))
        token, data, count, ids, quota = (_first_value(name, sources) for name in NAMES)
        if not data.isprintable():
            raise SetupError("CLOISTER_DATA holds a control character. If it has backslashes, leave out the quotes.")
        data_dir = Path(os.path.expanduser(data or "data"))  # noqa: PTH111 (Path's own raises on an unknown user)
        if data_dir.exists() and not data_dir.is_dir():
            raise SetupError(f"{data_dir} is a file. Name a folder for the data, with --data or CLOISTER_DATA.")
        token = re.sub(r"^Bot\s+", "", token.strip("\"'<>"))
        return cls(token, data_dir, Shards.parse(count, ids), _parse_quota(quota))

    def checked_token(self) -> str:
        if not self.token:
            raise SetupError(f"{no_token()} {HOW_TO_GET_A_TOKEN}")
        if not re.fullmatch(r"[\w.=-]+", self.token, re.ASCII):
            raise SetupError("DISCORD_TOKEN holds a space or a sign that no token has. Copy it again, on one line.")
        return self.token


def _first_value(name: str, sources: Iterable[Mapping[str, str | None]]) -> str:
    return next((value for source in sources if (value := source.get(name))), "").strip()


def _parse_quota(text: str) -> int:
    if not text:
        return DEFAULT_QUOTA
    if number := re.fullmatch(r"([0-9]{1,9})\s*(MB?)?", text, re.IGNORECASE):
        return int(number[1]) * MEGABYTE
    raise SetupError("CLOISTER_QUOTA_MB must be a whole number of megabytes, such as 250, or 0 for no limit.")


def no_token() -> str:
    misnamed = [name for name in (".env.txt", "env", "env.txt") if Path(name).is_file() and not Path(".env").exists()]
    return "DISCORD_TOKEN is not set" + (f": {misnamed[0]} must be renamed .env." if misnamed else ".")


def read_dotenv(path: Path) -> dict[str, str]:
    """A line that cannot be understood is an error, since ignoring it might put the data in the wrong place."""
    if not path.is_file():
        return {}
    text = "\n".join(decode_leniently(path.read_bytes()).translate(_AS_PLAIN_TEXT).splitlines())
    values: dict[str, str] = {}
    for binding in parse_stream(io.StringIO(text)):
        written = binding.original.string
        line = binding.original.line + written[: len(written) - len(written.lstrip())].count("\n")
        if binding.error or (binding.key and binding.value is None):
            raise SetupError(f"Line {line} of {path} is not NAME=value. Mend it, or start it with # to skip it.")
        name, value = (binding.key or "").upper(), binding.value or ""
        if name in NAMES and value:
            if values.setdefault(name, value) != value:
                raise SetupError(f"Line {line} of {path} sets {name} a second time. Keep one of the two.")
        elif name not in NAMES and (near := get_close_matches(name, NAMES, 1, cutoff=0.85)):
            raise SetupError(f"Line {line} of {path} names no setting. Did you mean {near[0]}?")
    return values
