"""Which servers a process serves, by Discord's own formula."""

import re
from dataclasses import dataclass
from typing import Self

from bot.errors import SetupError
from rules.referee.core.store import StoreKey

MAX_SHARDS = 4096


@dataclass(frozen=True)
class Shards:
    count: int = 1
    ids: tuple[int, ...] = (0,)

    @classmethod
    def parse(cls, count: str, ids: str) -> Self:
        """From text such as `8` and `0-3,6`. With no ids, every shard; with neither, the only one."""
        if ids and not count:
            raise SetupError("Naming shards needs their count too. Add --shard-count or CLOISTER_SHARD_COUNT.")
        if not re.fullmatch("[0-9]{0,4}", count) or not 1 <= (total := int(count or 1)) <= MAX_SHARDS:
            raise SetupError(f"The shard count is {count!r}. Give a whole number from 1 to {MAX_SHARDS}.")
        chosen: set[int] = set()
        for part in (ids or f"0-{total - 1}").split(","):
            span = re.fullmatch(r"\s*([0-9]{1,4})\s*(?:[-–]\s*([0-9]{1,4})\s*)?", part)
            if not span or not int(span[1]) <= int(span[2] or span[1]) < total:
                raise SetupError(f"The shards are {ids!r}. Give numbers or ranges from 0 to {total - 1}, like 0-3,6.")
            chosen.update(range(int(span[1]), int(span[2] or span[1]) + 1))
        return cls(total, tuple(sorted(chosen)))

    def owner(self, store_key: StoreKey) -> int:
        """Discord sends every DM to shard 0."""
        return (store_key.id >> 22) % self.count if store_key.folder == "guilds" else 0

    def serve(self, store_key: StoreKey) -> bool:
        return self.owner(store_key) in self.ids

    def __str__(self) -> str:
        return f"shard{'s' * (len(self.ids) > 1)} {', '.join(map(str, self.ids))} of {self.count}"
