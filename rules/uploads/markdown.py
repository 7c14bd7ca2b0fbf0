"""A Markdown file as plain text, a section to each heading."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from markdown_it import MarkdownIt
from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode

from rules.errors import Refusal
from rules.text import clean
from rules.uploads.effort import Effort
from rules.uploads.limits import check_rows

FRONT_MATTER = re.compile(r"\A\s*---\n[\w -]+:.*\n(?:.*\n){0,200}?---(?=\n|\Z)")
CRAMPED_HEADING = re.compile(r"^(#{2,6})(?=[^#\s])", re.MULTILINE)
"""People leave out the space. After one `#` that is a tag, and stays text."""
PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"]).disable(["html_block", "code", "reference"])
"""For notes and tables alike. The rules that are off would swallow text that is indented or follows a tag."""

_PUNCTUATION = re.compile(r"[^\w\s.,;'|]|_")


class _Tokens(list[Token]):
    """Stops the parser once it has made too many."""

    def __init__(self, effort: Effort) -> None:
        self._effort = effort

    def append(self, token: Token) -> None:
        self._effort.spend(0.8)
        super().append(token)


def block_tokens(text: str, effort: Effort) -> list[Token]:
    """The text within the blocks is left as it is, for `inline_tokens`."""
    tokens = _Tokens(effort)
    PARSER.block.parse(text, PARSER, {}, tokens)
    return tokens


def inline_tokens(text: str, effort: Effort) -> list[Token]:
    effort.spend(4 + 1.2 * len(_PUNCTUATION.findall(text)) + 2 * text.count("[") + len(text) ** 2 / 10**6)
    (inline,) = PARSER.parseInline(text)
    return inline.children or []


class Section(NamedTuple):
    heading: str
    """Empty for what comes before the first."""
    parent: str
    """The heading that it is under."""
    text: str


def read_sections(text: str, *, most: int) -> list[Section]:
    """Those that have any text. A file with more than `most` headings is refused."""
    text = CRAMPED_HEADING.sub(r"\1 ", FRONT_MATTER.sub("", text))
    check_rows(sum(1 for line in text.split("\n") if line.strip()))
    if len(re.findall("^#+ ", text, re.MULTILINE)) > most:
        raise Refusal(f"That file has more than {most:,} headings. Split it.")
    found: list[tuple[str, str, list[str]]] = [("", "", [])]
    above: dict[str, str] = {}
    effort = Effort()
    effort.spend(len(text) / 40)
    for node in SyntaxTreeNode([_flat(token, effort) for token in block_tokens(text, effort)]).children:
        if node.type == "heading":
            heading = " ".join(_block(node).split())
            above = {tag: name for tag, name in above.items() if tag < node.tag}
            found.append((heading, next(reversed(above.values()), ""), []))
            above[node.tag] = heading
        elif block := _block(node).strip():
            found[-1][2].append(block)
    return [Section(heading, parent, "\n\n".join(blocks)) for heading, parent, blocks in found if blocks]


def _flat(token: Token, effort: Effort) -> Token:
    """With its emphasis gone, which can be nested deeper than a tree can be built."""
    effort.spend(0.5)
    if token.type == "inline":
        token.content = "".join(_words(inline_tokens(token.content, effort)))
    return token


def _words(tokens: Sequence[Token]) -> Iterator[str]:
    link = ""
    for token in tokens:
        match token.type:
            case "softbreak" | "hardbreak":
                yield "\n"
            case "link_open":
                link = "" if token.markup == "autolink" else str(token.attrs["href"])
            case "link_close":
                yield f" ({link})" if "://" in link else ""
            case "image":
                yield f"[picture: {token.content or token.attrs['src']}]"
            case _:
                yield clean(token.content)  # an entity can spell any character


def _block(node: SyntaxTreeNode) -> str:
    inner = [_block(child) for child in node.children]
    match node.type:
        case "inline" | "fence":
            return node.content.rstrip("\n")
        case "bullet_list":
            return "\n".join(_item("•", each) for each in inner)
        case "ordered_list":
            numbered = enumerate(inner, int(node.attrs.get("start", 1)))
            return "\n".join(_item(f"{number}.", each) for number, each in numbered)
        case "tr":
            return " · ".join(inner)
        case _:
            return "\n".join(inner)


def _item(marker: str, text: str) -> str:
    return f"{marker} " + text.replace("\n", "\n  ")
