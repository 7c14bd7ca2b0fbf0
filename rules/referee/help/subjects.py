"""Everyday words for what players ask about in every game, so that no game need list them."""

from functools import cache

from rules.data import read_toml


def everyday_words(game: str, topic: str) -> list[str]:
    """Runs of phrases, with commas between, that should find this topic."""
    return [*_by_topic().get(topic, ()), *_by_topic().get(f"{game}/{topic}", ())]


@cache
def _by_topic() -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    for subject in read_toml(__package__, "data/subjects.toml")["subject"]:
        for topic in subject["topics"]:
            found.setdefault(topic, []).append(subject["words"])
    return found
