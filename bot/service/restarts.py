"""Backing off. Discord resets the token of a bot that starts too many sessions in a day."""

from contextlib import suppress
from pathlib import Path

from discord import SessionStartLimits

FREE_STARTS = 5
HOUR = 3600
LONGEST_WAIT = 900
SPARE_SESSIONS = 20


def wait_after_crashes(record: Path, now: float) -> float:
    """Note this start, and return the seconds to wait. They double with each start in the past hour."""
    starts: list[float] = []
    with suppress(OSError, ValueError):
        starts = [start for start in map(float, record.read_text().split()) if now - HOUR < start <= now + LONGEST_WAIT]
    wait = 0.0
    if len(starts) >= FREE_STARTS:
        gap = min(2 ** (len(starts) - FREE_STARTS), LONGEST_WAIT)
        wait = max(0.0, min(max(starts), now) + gap - now)
    with suppress(OSError):  # a full disk must not keep the bot from starting and saying so
        record.write_text("".join(f"{start}\n" for start in (*starts, now + wait)))
    return wait


def wait_for_allowance(limits: SessionStartLimits, shards: int) -> float:
    """Seconds until Discord's own count, which covers every machine, leaves room for these shards."""
    return limits.reset_after / 1000 if limits.remaining < shards + SPARE_SESSIONS else 0.0
