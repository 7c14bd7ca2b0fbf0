"""Gives the tables of one upload distinct names, and points their links at those names."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import chain, count

from rules.names import MAX_NAME, fold
from rules.tables.inline import link_to
from rules.tables.readers.draft import Draft

_LINK = re.compile(r"\[\[(?P<target>[^\[\]|]{1,300})(?:\|(?P<label>[^\[\]]{0,300}))?\]\]")
_PLACE = re.compile(r"(?P<note>[^#^]*)(?:#?(?P<block>\^.*)|#(?:.*#)?(?P<heading>.*))?")

Places = dict[tuple[str | None, str], Draft]
"""By note and anchor, both folded. None stands for any note."""


def name_each(drafts: Sequence[Draft]) -> None:
    """Tables that share a title are told apart by the first thing in which they all differ."""
    groups: dict[str, list[Draft]] = {}
    for draft in drafts:
        draft.title = _fitted(draft.title or (_own_heading(draft) if len(drafts) > 1 else "") or draft.note)
        groups.setdefault(fold(draft.title), []).append(draft)
    taken = Counter(groups.keys())
    for group in (group for group in groups.values() if len(group) > 1):
        group.sort(key=lambda draft: draft.aside)  # so that a list of notes does not take a table's name
        ways = [[each.under, each.note, _own_heading(each)] for each in group]
        way = next((way for way in zip(*ways, strict=True) if len(set(map(fold, way))) == len(group)), None)
        taken[fold(group[0].title)] = 0
        has_one_table = sum(not each.aside for each in group) == 1
        for at, draft in enumerate(group):
            stem = draft.title
            if way and way[at] and fold(way[at]) != fold(stem) and (draft.aside or not has_one_table):
                stem = _fitted(f"{stem[:40]} ({way[at]})")
            names = chain([stem], (f"{stem[: MAX_NAME - 5]} {number}" for number in count(max(at, 1) + 1)))
            draft.title = next(name for name in names if not taken[fold(name)])
            taken[fold(draft.title)] = 1


def link_up(drafts: Sequence[Draft]) -> None:
    places: Places = {}
    for draft in drafts:
        for anchor in filter(None, draft.anchors):
            places.setdefault((fold(draft.note), _key(anchor)), draft)
            places.setdefault((None, _key(anchor)), draft)
    places |= {(None, _key(draft.title)): draft for draft in drafts}
    for draft in drafts:
        if draft.anchors:
            _relink(draft, places)


def _relink(draft: Draft, places: Places) -> None:
    for line in draft.lines:
        line.cells = [_LINK.sub(lambda link: _followed(link, draft, places), cell) for cell in line.cells]


def _followed(link: re.Match[str], origin: Draft, places: Places) -> str:
    """A link to a table rolls on it. One to a page that is no table leaves its words."""
    place = _PLACE.match(link["target"].strip())
    assert place
    note = place["note"].rpartition("/")[2].removesuffix(".md")
    within = place["block"] or place["heading"]
    anchor = _key(within or note)
    target = places.get((fold(note if within and note else origin.note), anchor))
    if not target and not (within and note):
        target = places.get((None, anchor))
    if not target and place["block"] and fold(note) not in (fold(origin.note), ""):  # the file may have been renamed
        target = places.get((None, anchor))
    if not target and place["block"] and link["label"]:
        target = places.get((None, _key(link["label"])))
    if not target and place["heading"]:
        target = places.get((fold(origin.note), anchor))
    if target is origin and not place["block"] and link["label"]:
        return link["label"]
    if target:
        return "[[again]]" if target is origin else link_to(target.title)
    if place["block"]:
        return link_to(link["label"] or _in_words(place["block"][1:]) or note)
    return link["label"] or place["heading"] or (link_to(note) if link["target"].endswith(".md") else link[0])


def _key(anchor: str) -> str:
    return anchor.lower() if anchor.startswith("^") else fold(anchor)


def _own_heading(draft: Draft) -> str:
    """What a table is called by its block's id or its first column."""
    block = next((anchor[1:] for anchor in draft.anchors[:1] if re.fullmatch(r"\^[A-Za-z-]+", anchor)), "")
    column = draft.columns[0] if draft.columns and fold(draft.columns[0]) != "result" else ""
    return _in_words(block) or column


def _in_words(block: str) -> str:
    """A block's id holds no spaces, so people write `physical-detail` or `PhysicalDetail`."""
    return re.sub("-|(?<=[a-z])(?=[A-Z])", " ", block)


def _fitted(title: str) -> str:
    """Short enough for a name, and with nothing that would end a link."""
    return " ".join(re.sub(r"[\[\]|]", " ", title[:200]).split())[:MAX_NAME].strip() or "Table"
