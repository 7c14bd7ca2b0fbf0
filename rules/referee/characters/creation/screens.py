"""The message for each kind of step, and the review that ends them."""

from rules.plugin.contract.creation import Choice, Doubt, Question, Ratings, Scores, Several, Skills
from rules.plugin.model.sheet import Value
from rules.referee.characters.creation import names
from rules.referee.characters.creation.drafts import Progress
from rules.referee.characters.creation.menus import Focus, choice_menus, points_left, score_menus
from rules.referee.characters.sheets import sheet_fields
from rules.referee.core.replies import MENU_OPTIONS, Button, Menu, Reply
from rules.referee.core.session import Session
from rules.report import Report
from rules.text import bold, for_gm

Controls = list[Button | Menu]

_FEW, _REVIEW_FIELDS, _LINES_A_FIELD = 3, 16, 20


def step_screen(progress: Progress, question: Question, focus: Focus, *, querying: bool = False) -> Reply:
    """A step as it stands. When `querying`, its doubts are put to the player."""
    step = question.step
    report = _report(progress, f"{progress.sheet.name}, step {progress.at[1] + 1}: {step.title}", step.about)
    controls: Controls = []
    if isinstance(step, Choice):
        controls = _choice(report, progress, step, question.opening, focus)
    elif isinstance(step, Several):
        controls = _several(report, progress, step, question.opening, focus)
    elif isinstance(step, Scores):
        doubts = step.doubts(question.opening) if querying else []
        controls = _scores(report, progress, step, step.parse(question.opening), focus, doubts)
    if question.objection:
        report.show("Not accepted", question.objection).tone = "bad"
    if not querying:
        label = "Finish for me" if progress.draft.answers or progress.draft.unsettled else "Make one for me"
        controls.append(names.AUTO.button(label, progress.key, style="success"))
    return Reply(report, private=True, controls=[*controls, *_ways_out(progress)])


def review_screen(session: Session, progress: Progress) -> Reply:
    """The whole sheet, with a way back to any step."""
    sheet = progress.sheet
    about = f"Look the sheet over, and tap {bold('Finish')} to start playing. Changing a step never rerolls a die."
    report = _report(progress, f"{sheet.name}: review", about)
    if doubts := progress.doubts:
        report.show("Before you finish", "\n".join(doubts)).tone = "even"
    fields = [field for field in sheet_fields(session.game(sheet=sheet), sheet) if field[0] != "Status"]
    report.fields |= fields[:_REVIEW_FIELDS]
    answers = {step.title: answer.replace("\n", ", ") for step, answer in progress.interview.passed}
    change = Menu("Change a step…", names.CHANGE.call(*progress.at), [(title, title) for title in answers], answers)
    finish = names.FINISH.button("Finish", *progress.at, style="primary")
    return Reply(report.reworded(for_gm), private=True, controls=[change, finish, *_ways_out(progress)])


def _report(progress: Progress, title: str, about: str) -> Report:
    report = Report(title, [about], footer="Saved as you go.")
    return report.show("The dice gave", "\n".join(progress.interview.news)) if progress.interview.news else report


def _ways_out(progress: Progress) -> list[Button]:
    back = [names.BACK.button("Back", *progress.at)] if progress.interview.passed else []
    return [*back, names.ASK_TO_DISCARD.button("Discard", progress.key)]


def _choice(report: Report, progress: Progress, step: Choice, opening: str, focus: Focus) -> Controls:
    """The first button takes what the step opens with."""
    at = progress.at
    chosen = step.parse(opening)
    offered = sorted((each for each in step.options if not each.barred), key=lambda each: each.name != chosen)
    few = len(offered) <= _FEW
    if few:
        report.fields |= {each.name: each.about for each in offered if each.about}
    else:
        heading = "Suggested" if chosen == step.suggested else "Your choice"
        report.show(heading, f"{bold(chosen)}\n{offered[0].about}".strip())
    if barred := [f"{each.name} {each.barred}." for each in step.options if each.barred]:
        report.show("Not open to you", "\n".join(barred))
    if few:
        positions = {each.name: index for index, each in enumerate(step.options)}
        others = [names.PICK.button(each.name, *at, positions[each.name]) for each in offered[1:]]
        return [names.PICK.button(chosen, *at, positions[chosen], style="primary"), *others]
    controls: Controls = [*choice_menus(at, "Or choose another", step.options, [], focus)]
    controls.append(names.CONTINUE.button(f"Take {chosen}", *at, style="primary"))
    if len(offered) > MENU_OPTIONS:
        controls.append(names.FILL.button("Type it", *at))
    return controls


def _several(report: Report, progress: Progress, step: Several, opening: str, focus: Focus) -> Controls:
    chosen = step.parse(opening)
    report.show(f"You have {len(chosen)} of {step.most}", "\n".join(chosen) or "Nothing")
    menus = choice_menus(progress.at, "Add one, or put one back", step.options, chosen, focus)
    return [*menus, names.CONTINUE.button("Continue", *progress.at, style="primary")]


def _scores(
    report: Report, progress: Progress, step: Scores, scores: Ratings, focus: Focus, doubts: list[Doubt]
) -> Controls:
    at = progress.at
    lines = [_score_line(step, name, score) for name, score in scores.items()] or ["None yet"]
    for index, start in enumerate(range(0, len(lines), _LINES_A_FIELD)):
        report.show(
            f"You have ({index + 1})" if index else "You have", "\n".join(lines[start : start + _LINES_A_FIELD])
        )
    if step.budget:
        report.show(
            "Points", "\n".join(filter(None, (points_left(step.budget.left(scores)), step.budget.detail(scores))))
        )
    if focus.row:
        row = step.row(focus.row)
        report.show(f"Changing {row.label}", f"{row.about}\nPick its score from the last menu.".strip())
    buttons = [names.CONTINUE.button("Continue", *at, style="primary")]
    if doubts:
        report.show("Before you go on", "\n".join(doubt.words for doubt in doubts)).tone = "even"
        remedies = [names.MEND.button(doubt.remedy, *at, style="primary") for doubt in doubts if doubt.remedy]
        buttons = [*remedies[:1], names.CONTINUE.button("Go on anyway", *at, "anyway")]
    return [*score_menus(at, step, scores, focus), *buttons, names.FILL.button("Type them", *at)]


def _score_line(step: Scores, name: str, score: Value) -> str:
    """Each of a few scores says what it is for. Skills, which may be many, say that in their menus."""
    row = step.row(name)
    meaning = step.meaning(name, score) if isinstance(score, int) else ""
    worth = f" ({meaning})" if meaning else ""
    if isinstance(step, Skills):
        return f"{row.label} {bold(score)}{worth}"
    return bold(f"{row.label} {score}") + worth + (f": {row.about}" if row.about else "")
