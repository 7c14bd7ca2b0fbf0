"""Discord's Markdown as a terminal shows it."""

import re
from collections.abc import Mapping
from datetime import UTC, datetime

from rich.text import Text

_STYLES = {"**": "bold", "__": "underline", "~~": "strike", "||": "reverse", "*": "italic"}
_TOKEN = re.compile(
    r"""\\(?P<escaped>[^0-9A-Za-z\s])
    | ```(?:\w*\n)?(?P<block>.+?)\n?```
    | (?P<ticks>``?)(?P<code>.+?)(?P=ticks)
    | (?P<mark>\*\*|__|~~|\|\||\*)(?P<inner>(?:\\.|[^\\])+?)(?P=mark)
    | <[@\#]!?(?P<id>\d+)>
    | <(?P<command>/[^:<>]+):\d+>
    | <t:(?P<time>\d{1,11})(?::\w)?>
    | ^-\#\ (?P<small>[^\n]*)""",
    re.VERBOSE | re.DOTALL | re.MULTILINE,
)
_INVISIBLE = re.compile("[\u200b\u2060\x00-\x08\x0b-\x1f\x7f-\x9f]")


def styled(markdown: str, names: Mapping[int, str]) -> Text:
    """`names` gives the `@seat` or `#place` that each mention stands for."""
    text, done = Text(), 0
    for match in _TOKEN.finditer(markdown):
        text.append(visible(markdown[done : match.start()])).append(_token(match, names))
        done = match.end()
    return text.append(visible(markdown[done:]))


def visible(text: str) -> str:
    """Without anything that takes no room or that a terminal would obey."""
    return _INVISIBLE.sub("", text)


def _token(match: re.Match[str], names: Mapping[int, str]) -> Text:
    if inner := match["inner"] or match["small"]:
        text = styled(inner, names)
        text.stylize(_STYLES.get(match["mark"], "dim"))
        return text
    if match["id"]:
        return Text(names.get(int(match["id"]), match[0]), "blue")
    if match["time"]:
        return Text(datetime.fromtimestamp(int(match["time"]), UTC).astimezone().strftime("%d %b %H:%M"))
    if code := match["block"] or match["code"] or match["command"]:
        return Text(visible(code), "cyan")
    return Text(visible(match["escaped"] or ""))
