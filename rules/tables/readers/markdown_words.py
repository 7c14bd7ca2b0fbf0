"""A line of Markdown as a row's words, with Obsidian's rolls and links in the form that a row has them."""

import re
from collections.abc import Iterator, Sequence
from urllib.parse import unquote

from markdown_it.token import Token

from rules.tables.inline import rolled
from rules.text import clean
from rules.uploads.effort import Effort
from rules.uploads.markdown import inline_tokens

_MARK = re.compile(r"[*_`\[\]<&\\~]")
_LITERAL = re.compile(r"(`[^`]*`)|!?(\[\[[^\[\]]{1,200}\]\])(?!\()|((?<=[0-9])\*(?=[0-9]))")
_ROLL = re.compile(r"dice(?:-mod|\+|-)?:\s*(.+)")
_ROLL_ON = re.compile(r"(?:([0-9])d?)?\s*(?:\[\[([^\[\]|]+)[^\[\]]*\]\]|\[[^\[\]]*\]\((.+)\))(?:\|.*)?")
_BREAK = re.compile(r"</?(?:br|p|li|div)\b.*", re.IGNORECASE | re.DOTALL)
_STYLE = re.compile(r"</?(?:[abisu]|em|strong|span|font|su[bp]|small|mark|[ou]l|img|center|code)\b", re.IGNORECASE)


def words(source: str, effort: Effort) -> str:
    if not _MARK.search(source):
        return source.strip()
    tokens = inline_tokens(_LITERAL.sub(_escaped, source), effort)
    return " ".join(clean("".join(_pieces(tokens))).split())


def _escaped(found: re.Match[str]) -> str:
    """What is inside a wiki link is no emphasis, and nor is the star in `1d6*10`."""
    return found[1] or re.sub(r"([*_<&~\[\]])", r"\\\1", (found[2] or found[3]).replace("\\|", "|"))


def _pieces(tokens: Sequence[Token]) -> Iterator[str]:
    target = ""
    for token in tokens:
        match token.type:
            case "code_inline":
                yield _code(token.content)
            case "html_inline":
                yield " " if _BREAK.match(token.content) else "" if _STYLE.match(token.content) else token.content
            case "link_open":
                href = unquote(str(token.attrs["href"]))
                target = href if "://" not in href and ("#" in href or href.endswith(".md")) else ""
                yield f"[[{target}|" if target else ""
            case "link_close":
                yield "]]" if target else ""
            case "softbreak" | "hardbreak":
                yield " "
            case _:
                yield token.content


def _code(content: str) -> str:
    """The Dice Roller plugin's `dice: 1d4` is rolled, and its `dice: 2d[[Note^id]]` is two rolls on a table."""
    if not (roll := _ROLL.fullmatch(content.strip())):
        return content
    if table := _ROLL_ON.fullmatch(roll[1]):
        return "; ".join([f"[[{table[2] or unquote(table[3])}]]"] * int(table[1] or 1))
    return rolled(roll[1].partition("|")[0].strip())
