"""Ranking documents against a question."""

import pytest

from rules.search.index import Document, Index

INDEX = Index(
    [
        Document("mill", ("The mill",), "The miller was poisoned, and his armour is missing."),
        Document("armoury", ("Armour",), "Three suits hang by the door."),
        Document("inn", ("The inn",), "A guard passed out under the table.", keywords="tavern"),
    ]
)


@pytest.mark.parametrize(
    ("question", "found"),
    [
        ("who is poisoning people?", ["mill"]),
        ("venom", ["mill"]),
        ("ARMOR", ["armoury", "mill"]),
        ("the tavren", ["inn"]),
        ("who was unconscious", ["inn"]),
        ("xyzzy", []),
        ("what is the", []),
        ("", []),
    ],
)
def test_endings_synonyms_spellings_and_slips(question, found):
    assert INDEX.search(question) == found


def test_a_floor_drops_the_weak_answers():
    assert INDEX.search("armour", floor=0.9) == ["armoury"]


def test_no_documents_or_one():
    assert Index([]).search("mill") == []
    assert Index([Document(1, ("…",), "")]).search("mill") == []
    assert Index([Document(1, ("Mill",), "")]).search("mill") == [1]
