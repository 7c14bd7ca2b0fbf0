"""A game's rules at their boundaries, as lines for the practice table and what their replies must say.

    @gm /campaign start game:timelord
    ## A title
    @gm /timelord fall ground:rock metres:4
    = Damage: 5 | not dead

The lines above the first title are played before each case, and `# ` starts a comment.
After `=` come phrases that the last reply holds, or with `not` lacks. Only a reply marked `refused` may be a refusal.
"""

import re
from dataclasses import dataclass, field
from pathlib import Path

import pytest


@dataclass
class Step:
    place: str
    line: str
    phrases: list[str] = field(default_factory=list)

    def faults(self, reply):
        """The phrases that are not true of the reply."""
        text = "\n".join([reply.text, *(more.text for more in reply.more), *reply.buttons, *reply.choices])
        faults = [phrase for phrase in self.phrases if phrase != "refused" and not is_true(phrase, text)]
        if reply.refused != ("refused" in self.phrases):
            faults.append("not refused" if reply.refused else "refused")
        return faults


def is_true(phrase, text):
    """A phrase matches whole words and numbers, so `Damage: 1` is not found in `Damage: 12`."""
    if phrase.startswith("not "):
        return not is_true(phrase.removeprefix("not "), text)
    return bool(re.search(rf"(?<![\w-]){re.escape(phrase)}(?!\w)", text))


def cases_beside(test_file):
    """The cases in `boundaries.txt`, as parameters."""
    path = Path(test_file).with_name("boundaries.txt")
    opening, cases = [], {}
    steps = opening
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), 1):
        if line.startswith("## "):
            steps = cases[line.removeprefix("## ")] = list(opening)
        elif line.startswith("= "):
            steps[-1].phrases += line.removeprefix("= ").split(" | ")
        elif line and not line.startswith("# "):
            steps.append(Step(f"{path.name}:{number}", line))
    return [pytest.param(steps, id=title) for title, steps in cases.items()]


async def play_case(play, steps):
    """Play every step, so that one run shows all that is wrong."""
    wrong = []
    for step in steps:
        reply = await play(step.line)
        if faults := step.faults(reply):
            wrong.append(f"{step.place}: {step.line}\nExpected: {' | '.join(faults)}\n{reply.text}")
    if wrong:
        pytest.fail("\n\n".join(wrong), pytrace=False)
