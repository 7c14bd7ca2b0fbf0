"""Every table in a Markdown file, such as an Obsidian note, each named by the heading or caption above it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from markdown_it.token import Token

from rules.names import MAX_NAME
from rules.tables.ranges import leading_span, read_span
from rules.tables.readers.cells import read_keyed, read_unkeyed
from rules.tables.readers.draft import Draft, attempt, dice_in, without_dice
from rules.tables.readers.markdown_source import Numbered, mended
from rules.tables.readers.markdown_words import words
from rules.tables.readers.prose import read_prose
from rules.uploads.effort import Effort
from rules.uploads.grid import squared
from rules.uploads.markdown import block_tokens

_BLOCK_ID = re.compile(r"(?:^|\s)(\^[\w-]+)\s*\Z")
_CAPTION = re.compile(rf"(\*\*|__)[^*_]{{1,{MAX_NAME}}}\1:?|Table: .{{1,{MAX_NAME}}}")


@dataclass
class _Block:
    kind: Literal["heading", "table", "list", "text"]
    rows: list[tuple[int, list[str]]] = field(default_factory=list)
    """Each with its number in the file. Only a table's have more than one cell."""
    level: int = 0
    anchor: str = ""

    @property
    def lines(self) -> list[str]:
        return [cells[0] for _, cells in self.rows]

    @property
    def first_number(self) -> int | None:
        """Where its numbering starts, if it is a numbered list or numbered lines."""
        keys = [found[0] for _, cells in self.rows[:50] if (found := leading_span(cells[0].removeprefix("- ")))]
        if self.kind not in ("list", "text") or 2 * len(keys) <= len(self.rows[:50]):
            return None
        return span.low if (span := read_span(keys[0])) else None


def read_markdown(text: str, effort: Effort) -> list[Draft]:
    effort.spend(2 * text.count("\n") + len(text) / 40)
    drafts = []
    headings: dict[int, str] = {}
    above: list[_Block] = []
    opening: Draft | None = None
    for block in _joined(_blocks(mended(text), effort)):
        if block.kind == "heading":
            headings = {level: name for level, name in headings.items() if level < block.level}
            headings[block.level] = words(" ".join(block.lines), effort)
            above = []
            opening = None
        elif draft := _draft(block, list(headings.values()), above, effort):
            if opening:
                opening.aside = True  # plain lines above a table introduce it, even if the heading names dice
            opening = draft if block.kind == "text" and draft.even and not block.anchor else None
            drafts.append(draft)
            above = [_Block("table")]
        else:
            above.append(block)
    piped = [draft for draft in drafts if draft.form == "a Markdown table" and not draft.aside]
    if len(piped) == 1:
        piped[0].main = True
    return drafts


def _draft(block: _Block, headings: list[str], above: list[_Block], effort: Effort) -> Draft | None:
    heading = headings[-1] if headings else ""
    leads = [line for each in above[-2:] if each.kind == "text" for line in each.lines[-1:]]
    caption = next((words(line, effort) for line in reversed(leads) if _CAPTION.fullmatch(line)), "")
    named = caption.removeprefix("Table: ") or heading
    if block.kind == "table":
        draft = attempt(lambda: [_piped(block, effort)])[0]
        draft.form = "a Markdown table"
        draft.aside = draft.even and len(draft.lines) == 1 and len(draft.columns) > 1 and not block.anchor
    elif len(block.rows) > 1 and (block.kind == "list" or block.first_number is not None or (heading and not above)):
        draft = attempt(lambda: [_listed(block, effort)])[0]
        rolled = block.anchor or block.first_number is not None or any(map(dice_in, [named, *leads[-1:]]))
        draft.aside = not (rolled or (block.kind == "list" and named and (caption or not above)))
        draft.aside |= block.lines[0].startswith(("- [ ]", "- [x]"))
    else:
        return None
    draft.title = without_dice(named) or draft.title
    draft.dice = draft.dice or dice_in(named)
    draft.anchors = [block.anchor, named, draft.title]
    draft.under = next((without_dice(each) for each in reversed(headings) if each != named), "")
    return draft


def _piped(block: _Block, effort: Effort) -> Draft:
    top, headings = block.rows[0]
    rows = [[cell if "dice:" in cell else words(cell, effort) for cell in headings]]
    rows[0] = ["" if re.search(r"dice: *\[", cell) else cell.strip("`") for cell in rows[0]]
    for number, cells in block.rows[1:]:
        rows += [[]] * (number - top - len(rows))
        rows.append([words(cell, effort) for cell in cells])
    grid = squared(rows)
    draft = read_keyed(grid, "") or read_unkeyed(grid, "", headed=any(rows[0]))
    return draft.moved_down(top - 1)


def _listed(block: _Block, effort: Effort) -> Draft:
    draft = read_prose([words(line, effort) for line in block.lines])
    for line in draft.lines:
        line.number = block.rows[line.number - 1][0]
    if block.kind == "list":
        draft.first = []
    return draft


def _joined(blocks: Iterator[_Block]) -> list[_Block]:
    """A block's id goes with the block, and numbering that carries on makes two blocks one."""
    joined: list[_Block] = []
    start: int | None = None
    for block in blocks:
        if block.kind != "table" and block.rows and (anchor := _BLOCK_ID.search(last := block.rows[-1][1][0])):
            block.anchor = anchor[1]
            block.rows[-1][1][0] = last[: anchor.start()]
        number = block.first_number
        if joined and block.anchor and not any(block.lines):
            joined[-1].anchor = block.anchor
        elif start is not None and (number or 0) > max(start, 1):
            joined[-1].rows += block.rows
        else:
            joined.append(block)
            start = number
    return joined


def _blocks(lines: list[Numbered], effort: Effort) -> Iterator[_Block]:
    tokens = block_tokens("\n".join(line for _, line in lines), effort)
    block = _Block("text")
    for token in tokens:
        number = lines[token.map[0]][0] if token.map else 0
        if token.level == 0 and token.nesting == 1:
            block = _opened(token)
        elif token.level == 0 and token.nesting == -1:
            yield block
        elif token.type == "tr_open" and block.kind == "table":
            block.rows.append((number, []))
        elif token.type == "list_item_open" and token.level == 1:
            block.rows.append((number, [f"{token.info}." if token.info else "-"]))
        elif token.type == "inline":
            _add(block, token, number)


def _opened(token: Token) -> _Block:
    if token.type == "heading_open":
        return _Block("heading", level=int(token.tag[1]))
    return _Block("table" if token.type == "table_open" else "list" if "list" in token.type else "text")


def _add(block: _Block, token: Token, number: int) -> None:
    if block.kind == "table":
        block.rows[-1][1].append(token.content)
        return
    lines = [line.strip() for line in token.content.split("\n")]
    if block.kind == "list":
        item = block.rows[-1][1]
        nested = token.level > 3
        item[0] += ("; " if nested and not item[0].endswith(":") else " ") + (" ".join(lines) if nested else lines[0])
        lines = [] if nested else lines[1:]
        number += 1
    block.rows += [(at, [line]) for at, line in enumerate(lines, number)]
