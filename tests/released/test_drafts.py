"""Half-made characters, as release 0.1.0 stored them at each step, and the controls that it sent with them."""

import json
from pathlib import Path

import pytest

from rules.plugin.model.sheet import Sheet
from rules.referee.characters.creation.drafts import Draft
from rules.referee.controls import perform
from rules.referee.core.caller import Caller
from rules.referee.core.referee import Referee

DRAFTS = json.loads((Path(__file__).parent / "drafts.json").read_text(encoding="utf-8"))


async def use(play, game, number, control, values=()):
    """Store a draft that stands at this step, and use one control on it. Gives the reply and the draft."""
    faces, steps = DRAFTS[game]["faces"], DRAFTS[game]["steps"]
    answers = [(step["title"], step["answer"]) for step in steps[:number]]
    sheet = Sheet(name=f"Old {number}", game=game)
    draft = Draft(owner=play.id_of("@ann"), sheet=sheet, faces=faces[: steps[number]["dice"]], answers=answers)

    def work(session):
        key = session.ledger.key(session.ledger.put(draft, session.characters.scope))
        return perform(session, control.format(key=key, number=number), values)

    caller = Caller(play.home, play.id_of("#general"), draft.owner)
    return await Referee(play.bot.store).run(caller, work), draft


@pytest.mark.parametrize("game", DRAFTS)
async def test_each_control_does_what_its_label_said(play, game):
    await play.ok(f"@gm /campaign start game:{game}")
    for number, step in enumerate(DRAFTS[game]["steps"]):
        if step["index"] is None:
            form, _ = await use(play, game, number, "fill:{key}:{number}")
            assert form.blanks[0].label == step["title"]
            reply, draft = await use(play, game, number, "filled:{key}:{number}", [step["answer"]])
        else:
            reply, draft = await use(play, game, number, "pick:{key}:{number}:0", [str(step["index"])])
        assert "Not accepted" not in reply.report.fields
        assert (dict(draft.answers) | draft.unsettled)[step["title"]] in (step["answer"], "")
        if number:
            _, draft = await use(play, game, number, "back:{key}:{number}")
            assert (len(draft.answers), len(draft.faces)) == (number - 1, step["dice"])


async def test_points_that_were_lost_are_offered_again(play):
    await play.ok("@gm /campaign start game:aftermath")
    reply, _ = await use(play, "aftermath", 4, "auto:{key}")
    assert reply.report.title == "Old 4: review"
    assert "Talents: You have" in reply.report.fields["Before you finish"]
