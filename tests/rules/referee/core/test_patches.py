import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules.referee.core import patches
from rules.referee.core.patches import Conflict, to_json

FIGHTERS = [{"id": number, "character": f"{number:012}"} for number in range(100)]

values = st.recursive(
    st.none() | st.integers(0, 3) | st.sampled_from(["add", "remove", "items", "é" * 30]),
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.sampled_from("abc0"), inner),
    max_leaves=12,
)
documents = st.none() | st.dictionaries(st.sampled_from("abc"), values).map(to_json)


def stored_patch(before, after):
    return json.loads(to_json(patches.between(before, after)))


def undone(before, after, now):
    patch = stored_patch(to_json(before), to_json(after))
    return json.loads(patches.apply(patches.inverse(patch), to_json(now)))


@settings(derandomize=True, deadline=None, max_examples=200)
@given(documents, documents)
def test_a_patch_turns_each_text_into_the_other_exactly(before, after):
    patch = stored_patch(before, after)
    assert patches.apply(patch, before) == after
    assert patches.apply(patches.inverse(patch), after) == before


@pytest.mark.parametrize(
    "fighters",
    [
        [*FIGHTERS[:50], {"id": 50, "character": f"{50:012}", "prone": True}, *FIGHTERS[51:]],
        [*FIGHTERS[:50], *FIGHTERS[51:]],
        [*FIGHTERS, FIGHTERS[-1]],
    ],
    ids=["changed", "left", "joined"],
)
def test_one_of_a_hundred_costs_one(fighters):
    before, after = to_json({"fighters": FIGHTERS}), to_json({"fighters": fighters})
    patch = stored_patch(before, after)
    assert len(to_json(patch)) < 120
    assert patches.apply(patch, before) == after
    assert patches.apply(patches.inverse(patch), after) == before


def test_later_changes_to_other_parts_are_kept():
    assert undone({"a": 1, "b": 1}, {"a": 2, "b": 1}, {"a": 2, "b": 5}) == {"a": 1, "b": 5}
    assert undone({}, {"parts": {"a": 1}}, {"parts": {"a": 1, "b": 2}}) == {"parts": {"b": 2}}
    assert undone({"parts": {"a": 1, "b": 2}}, {"parts": {"b": 2}}, {}) == {"parts": {"a": 1}}


@pytest.mark.parametrize(
    ("before", "after", "now"),
    [
        ({"a": 1}, {"a": 2}, {"a": 3}),
        ({"a": 1}, {"a": 2}, {}),
        ({"a": 1}, {}, {"a": 3}),
        ({"f": [{"id": 0, "prone": True}, *FIGHTERS]}, {"f": [{"id": 0}, *FIGHTERS]}, {"f": FIGHTERS}),
    ],
)
def test_a_later_change_to_the_same_part_conflicts(before, after, now):
    with pytest.raises(Conflict):
        undone(before, after, now)


@pytest.mark.parametrize(("before", "after", "now"), [(None, "{}", '{"a":1}'), ("{}", None, "{}"), ("{}", "{}", None)])
def test_a_record_that_has_since_come_gone_or_grown_conflicts(before, after, now):
    with pytest.raises(Conflict):
        patches.apply(patches.inverse(stored_patch(before, after)), now)
