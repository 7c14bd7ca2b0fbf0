"""The book's codes for diseases, poisons and drugs, such as `A - (-) - WT - 12 hr - 4 - 3 hr`."""

import re
from typing import Annotated

from rules.errors import Refusal
from rules.games.aftermath.character.lists import ATTRIBUTES
from rules.plugin.model.sheet import Condition, Value
from rules.plugin.parsing.numbers import word_among
from rules.text import quote

VECTORS = ("subcutaneous", "aerosol", "gastric", "dermal")
Vector = Annotated[str, word_among(*VECTORS)]
_FORMATS = {"(-)": "acute", "(+)": "episodic", "(0)": "chronic"}
_TYPES = {"L": "lethal", "N": "narcotic", "D": "depressant"}
_DASH = re.compile(r"(?<!\()-(?!\))")


def read_formula(text: str) -> dict[str, Value]:
    """The numbers of a disease, which has a `format`, or of a poison, which has a `type`. A drug has no times."""
    fields = [field.strip(" .") for field in _DASH.split(re.sub("[−–—]", "-", text))]
    vector = next((each for each in VECTORS if fields[0][:1].lower() == each[0]), None)
    code = fields[1].replace(" ", "").upper() if len(fields) > 2 else ""
    if vector is None or code not in _FORMATS | _TYPES:
        example = "A - (-) - WT - 12 hr - 4 - 3 hr, or S - L - DFT, SPD - 0 - 3 - 1 turn"
        raise Refusal(f"{quote(text)} is not a formula. Write it as the book does: {example}.")
    numbers: dict[str, Value] = {"vector": vector}
    numbers |= {"format": _FORMATS[code]} if code in _FORMATS else {"type": _TYPES[code]}
    rest = fields[2:]
    if not rest[0][:1].isdigit():
        numbers["targets"] = "+".join(ATTRIBUTES.find(word).name for word in re.findall(r"\w+", rest.pop(0)))
    for name in ("incubation", "virulence" if code in _FORMATS else "strength", "cycle", "duration"):
        if rest and rest[0][:1].isdigit():
            numbers[name] = int(rest.pop(0)) if re.fullmatch("[0-9]{1,4}", rest[0]) else rest.pop(0)
    return numbers | ({"notes": ", ".join(rest)[:200]} if rest else {})


def correspondence(drug: dict[str, Value], illness: Condition) -> int:
    """How many points a specific drug has in common with what it treats."""

    def parts(numbers: dict[str, Value], name: str) -> set[str]:
        return {part.strip() for part in re.split("[+,]", str(numbers.get(name, "")).lower()) if part.strip()}

    ours = illness.numbers
    same = sum(
        name in drug and parts(drug, name) == parts(ours, name) for name in ("vector", "format", "type", "targets")
    )
    return same + len(parts(drug, "notes") & (parts(ours, "notes") | parts(ours, "symptoms")))
