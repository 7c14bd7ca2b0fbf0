import pytest

from rules.errors import Refusal
from rules.referee.notes.prep import read_prep

PREP = """---
title: Session 4
---
Bring dice.

# The **Crypt**

## Treasure
- A *silver* key
- [A map](https://maps.example/1)

Tower
=====
```
# no heading
```
##Treasure
| d2 | Find |
|---|---|
| 1 | Salt &amp; ash |
"""
NOTES = [
    ("my prep", "Bring dice."),
    ("The Crypt: Treasure", "• A silver key\n• A map (https://maps.example/1)"),
    ("Tower", "# no heading"),
    ("Tower: Treasure", "d2 · Find\n1 · Salt & ash"),
]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_each_heading_with_text_is_a_note(encoding, line_end):
    assert read_prep(PREP.replace("\n", line_end).encode(encoding), "my_prep.md") == NOTES


def test_a_long_section_is_split_between_paragraphs_and_loses_nothing():
    paragraphs = [f"{number} " + "word " * 299 + "end" for number in range(5)]
    notes = read_prep(("# Saga\n" + "\n\n".join(paragraphs)).encode(), "a.md")
    assert [each.name for each in notes] == ["Saga", "Saga (part 2)", "Saga (part 3)"]
    assert "\n\n".join(each.text for each in notes) == "\n\n".join(paragraphs)


def test_deep_nesting_and_marks_spelt_as_entities_stay_text():
    (note,) = read_prep(b"# A\n" + b"*a " * 2000 + b"b* " * 2000 + b"\n\n&#xFDD6;x", "a.md")[-1:]
    assert note.text.endswith("x")
    assert "\ufdd6" not in note.text


@pytest.mark.parametrize(
    ("data", "cause"),
    [(b"# Only\n# Headings", "0 headings"), (b"# A\nb\n" * 2001, "more than 2,000"), (b"%PDF-1.7", "PDF")],
    ids=["empty", "many", "pdf"],
)
def test_what_is_no_prep_is_refused(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_prep(data, "a.md")
