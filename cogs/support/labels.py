"""Autocomplete's labels, and the way back from a label to its value.

After a paste or an edit, Discord's client sends a choice's label in place of its value. So a label that differs from
its value always holds a mark, such as the bracket in `running (-1)`. Text with a mark is looked up among the
offers for what stands before the mark. Nothing is remembered, so a label works from any message and after a restart.
"""

import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from itertools import islice

from cogs.support.components import OPTION
from cogs.support.markdown import clipped, length
from rules.errors import Refusal
from rules.names import MAX_SUGGESTIONS
from rules.referee.core.suggestions import Offer

Offers = Callable[[str], Iterable[Offer]]
"""What an option offers for the text typed so far."""

_MARK = re.compile(r" \(|: | · | — ")
_COMMA_OUTSIDE_BRACKETS = re.compile(r",(?![^()]*\))")
_MOST_MARKS = 3
_MOST_ITEMS = 25


def labelled(offers: Iterable[Offer]) -> list[tuple[str, str]]:
    """The labels and values to show, within Discord's limits."""
    pairs = ((each, each) if isinstance(each, str) else each for each in offers)
    fitting = ((_label(label, value), value) for label, value in pairs if 0 < length(value) <= OPTION)
    return list(islice(fitting, MAX_SUGGESTIONS))


def may_hold_label(text: str) -> bool:
    return bool(_MARK.search(text))


def unlabelled(text: str, offers: Offers) -> str:
    """The text with its value in place of each label: the whole of it, or the items of a list."""
    text = _value(text, offers)
    items = _COMMA_OUTSIDE_BRACKETS.split(text, _MOST_ITEMS)
    if len(items) == 1:
        return text
    return ",".join(item.replace(item.strip(), _value(item.strip(), offers), 1) for item in items)


def _label(label: str, value: str) -> str:
    if label != value and not may_hold_label(label):
        label = f"{label} ({value})"
    shown = clipped(label, OPTION).strip()
    lost_items = "," in value and length(label) > OPTION
    return shown if may_hold_label(shown) and not lost_items else value


def _value(text: str, offers: Offers) -> str:
    if length(text) > OPTION or not may_hold_label(text):
        return text
    starts = [text[: mark.start()] for mark in islice(_MARK.finditer(text), _MOST_MARKS)]
    for typed in (*starts, ""):
        with suppress(Refusal):
            for label, value in labelled(offers(typed)):
                if label == text and value != text:
                    return value
    return text
