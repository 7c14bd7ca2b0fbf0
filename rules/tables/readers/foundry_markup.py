"""Foundry's HTML and enrichers, as a row's words, rolls and links."""

import html
import re

from rules.tables.inline import rolled
from rules.uploads.text import tidy

_BREAK = re.compile(r"</?(?:p|br|hr|div|li|tr|t[dh]|h[1-6])\b[^<>]*>", re.IGNORECASE)
_TAG = re.compile(r"</?[a-z][^<>]*>|<!--[^<>]*-->", re.IGNORECASE)
_INSIDE = r"(?:[^\[\]]|\[[^\[\]]{0,60}\]){1,300}+"
_LABEL = r"(?:\{(?P<label>[^{}]{0,200})\})?"
_REFERENCE = re.compile(rf"[@&](?P<kind>[A-Za-z]{{2,20}})\[(?P<inside>{_INSIDE})\]{_LABEL}")
_COMMAND = re.compile(rf"\[\[(?:/(?P<kind>[A-Za-z]{{1,20}}) ?)?(?P<inside>{_INSIDE})?\]\]{_LABEL}")
_OPTION = re.compile(r"""(\w{1,20})[=:]("[^"]*"|[^\s|]+)""")
_TERM = r"\(*(?:[0-9]*d[0-9%]+[a-z0-9<>=!]*|[0-9]+|@[\w.]+)\)*"
_FORMULA = re.compile(rf"{_TERM}(?: ?[-+*/] ?{_TERM})*", re.IGNORECASE)
_ID = re.compile(r"(?=.*(?:[0-9]|[a-z][A-Z]))[A-Za-z0-9]{16}")
_TESTS = {"save": "save", "check": "check", "skill": "check", "tool": "check", "concentration": "concentration save"}
_ABILITIES = {
    name[:3]: name for name in ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")
}
_SWITCHES = {"average", "extended", "long", "short", "basic", "inline", "false", "true"}


def readable(markup: str) -> str:
    text = _TAG.sub("", _BREAK.sub(" ", markup))
    text = html.unescape(re.sub("&#[0-9]{9,};?", "", text))  # int() refuses a very long number
    text = _COMMAND.sub(_command, " ".join(tidy(text).split()))
    return " ".join(_REFERENCE.sub(_reference, text).split())


def table_link(uuid: str, name: str) -> str:
    """A link by the table's id, which ends its uuid, and by its name in case that id is not in the file."""
    return f"[[#^{uuid.rpartition('.')[2]}|{re.sub(r'[][|]', '', name)}]]"


def _reference(found: re.Match[str]) -> str:
    kind, inside, label = found["kind"].lower(), found["inside"], found["label"]
    if "RollTable" in found["kind"] + inside:
        return table_link(inside if kind == "rolltable" else inside.partition(" ")[0], label or "")
    if label:
        return label
    if kind == "check":
        return _test(inside, "check")
    if kind == "damage":
        return _roll(inside)
    words, options = _arguments(inside)
    if kind in ("reference", "template"):
        return " ".join(words or options.values())
    name = " ".join(words).partition("#")[0].rpartition(".")[2]
    return "(a Foundry link)" if _ID.fullmatch(name.partition(" ")[0]) else name


def _command(found: re.Match[str]) -> str:
    kind, inside, label = (found["kind"] or "").lower(), (found["inside"] or "").strip(), found["label"]
    if kind in _TESTS:
        return label or _test(inside, _TESTS[kind])
    if kind == "attack":
        return label or f"{' '.join(_arguments(inside)[0][:1])} to hit".strip()
    if kind in ("damage", "heal", "healing"):
        return _roll(inside)
    if kind in ("r", "roll", "gmr", "gmroll", "br", "broll", "blindroll", "sr", "selfroll", "pr", "publicroll"):
        return _roll(inside.partition("#")[0])
    if not kind and re.match(r"\(*[0-9]*d[0-9]|[0-9]+ ?[-+*/\[]", inside):
        return _roll(inside.partition("#")[0])
    if kind or inside.startswith("lookup "):
        return label or " ".join(_arguments(inside.removeprefix("lookup "))[0]).replace("@", "")
    return found[0]


def _arguments(inside: str) -> tuple[list[str], dict[str, str]]:
    """The bare words, and the options that are written `name=value` or `name:value`."""
    options = {name.lower(): value.strip('"') for name, value in _OPTION.findall(inside)}
    words = _OPTION.sub(" ", inside).replace("|", " ").split()
    return [word for word in words if word.lower() not in _SWITCHES], options


def _test(inside: str, noun: str) -> str:
    """Such as `dexterity save (DC 12)`."""
    words, options = _arguments(inside)
    named = [options[key] for key in ("type", "ability", "skill", "tool") if key in options]
    named += [word for word in words if not word.isdigit()]
    difficulty = options.get("dc") or next(filter(str.isdigit, words), "")
    test = " ".join([*(_ABILITIES.get(word, word) for word in named), noun])
    return f"{test} (DC {difficulty})" if difficulty.isdigit() else test


def _roll(inside: str) -> str:
    """Each formula is rolled, and any kind of damage follows it."""
    parts = []
    for part in inside.split(" & "):
        words, options = _arguments(re.sub(r"[\[\]]", " ", part).replace(",", " "))
        text = " ".join([options.get("formula", ""), *words, options.get("type", "")])
        parts.append(_FORMULA.sub(lambda formula: rolled(formula[0]), text).strip())
    return " and ".join(parts)
