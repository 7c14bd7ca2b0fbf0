"""Skill rolls, saving throws and the special abilities of talents."""

from dataclasses import replace

from rules.errors import Refusal
from rules.games.aftermath.character.lists import ATTRIBUTES, MODIFIERS, PHYSICAL, SKILLS, TALENTS
from rules.games.aftermath.character.sheet import SHEET
from rules.games.aftermath.checks import chances
from rules.games.aftermath.checks.arithmetic import save_number
from rules.games.aftermath.checks.chances import about_skill, add_plain, chance_with, changes_line, with_own_state
from rules.games.aftermath.checks.judges import Contest, RollUnder, SpecialAbility
from rules.games.aftermath.checks.rolls import Rolls, note_success, save_penalties
from rules.games.aftermath.health.impairments import effective, impairments
from rules.games.aftermath.health.incapacitation import faint
from rules.games.aftermath.health.locations import usable_arms
from rules.names import fold
from rules.plugin.contract.checks import Check, CheckRequest, CheckRules
from rules.plugin.model.results import Target, Verdict
from rules.plugin.model.scene import Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.parsing.modifiers import counted_line, named, not_counted
from rules.report import Report
from rules.text import code, quote, signed, veil, veil_if

_CRITICAL = {"critical": True, "cst": True, "ability": False, "attribute": False, "ast": False, "normal": False}
_SPECIAL_ABOVE = 10


class Checks(CheckRules):
    modifiers = MODIFIERS
    difficulties = ("ability", "critical")

    def prepare(self, scene: Scene, request: CheckRequest) -> Check:
        check = _alone(request)
        return _opposed(scene, check, request) if request.against else check


def _alone(request: CheckRequest) -> Check:
    if request.score is None:
        assert request.sheet is not None
        hint = "Add it to the sheet, or roll its governing talent instead."
        name = SHEET.known(request.sheet).find(request.name, hint).name
    else:
        name = (SHEET.stats.exact(request.name) or about_skill(request.name)).name
    request = replace(request, name=name)
    if named(request.modifiers, "special ability"):
        return _special_ability(request)
    critical = _is_critical(request.difficulty)
    bare_save = request.score is not None and (request.save or (critical and not SKILLS.exact(name)))
    if ATTRIBUTES.exact(name) or bare_save or (request.save and TALENTS.exact(name)):
        return _save(request, critical=critical)
    if critical:
        raise Refusal(f"Only a save on an attribute can be critical. Make {name} harder with a modifier, such as -4.")
    return _skill(request)


def _is_critical(difficulty: str | None) -> bool:
    word = fold(difficulty or "") or "normal"
    for name, critical in _CRITICAL.items():
        if name.startswith(word):
            return critical
    raise Refusal(f"{quote(word)} is not a difficulty. Give {code('critical')} for a CST, or use a modifier.")


def _skill(request: CheckRequest) -> Check:
    sheet, name = request.sheet, request.name
    if request.score is not None and not -20 <= request.score <= 200:
        raise Refusal(f"A skill cannot have a score of {request.score}. Give one from 0 to 200.")
    if sheet:
        request = replace(request, modifiers=with_own_state(sheet, name, request.modifiers))
    chance = chance_with(sheet, name, request.modifiers, score=request.score)
    add_plain(chance, request.modifiers)
    secret = bool(sheet and sheet.npc)
    skill = None if TALENTS.exact(name) or request.score is not None else name

    def then(scene: Scene, verdict: Verdict, report: Report) -> None:
        report.show("Effect", veil_if(secret or request.hidden, signed(verdict.margin)))
        if sheet and skill and verdict.passed:
            note_success(scene, sheet, skill)

    judge = RollUnder(chance.target, master=chance.score >= 100 and not about_skill(name).combat)
    working = [
        *chance.working(sheet),
        *counted_line(chances.unnamed_in_steps(request.modifiers)),
        *_unused_line(request, *chances.SHAPING),
    ]
    if sheet and about_skill(name).manual and not usable_arms(sheet):
        working.append(f"By the book, {sheet.name} has no hand to do this with.")
    return Check(name, Target(chance.target), judge, working, secret, skill, then)


def _unused_line(request: CheckRequest, *heeds: str) -> list[str]:
    """A line for the modifiers that this kind of roll has no use for."""
    return not_counted(each for each in request.modifiers if each.kind == "how" and each.name not in heeds)


def _valued(request: CheckRequest) -> list[tuple[str, int]]:
    return [(chances.label(each), each.value) for each in request.modifiers if each.value]


def _score(request: CheckRequest) -> int:
    if request.score is not None:
        return request.score
    assert request.sheet is not None
    name = request.name
    return effective(request.sheet, name) if ATTRIBUTES.exact(name) else request.sheet.number(name)


def _save(request: CheckRequest, *, critical: bool) -> Check:
    sheet = request.sheet
    name = request.name
    score = _score(request)
    if TALENTS.exact(name):  # Ruling: a save on a talent uses its full score.
        kind = "save"
        base = score
    else:
        kind = "CST" if critical else "AST"
        base = save_number(score, critical=critical)
    changes = _valued(request)
    changes += save_penalties(sheet, *(each.name for each in request.modifiers)) if sheet else []
    target = base + sum(value for _, value in changes)
    sides = 30 if named(request.modifiers, "d30") else 20
    basis = f"{name} {score}: {kind} {base}" + (", on a d30" if sides == 30 else "")

    def then(scene: Scene, verdict: Verdict, report: Report) -> None:
        if sheet and name in PHYSICAL and not verdict.passed:
            faint(Rolls(scene, report), sheet)

    working = [sheet.secret(basis, "") if sheet else basis, *changes_line(changes)]
    senses = [each.sense for each in (impairments(sheet) if sheet else ()) if each.saves]
    working += [
        *counted_line(each for each in request.modifiers if each.name in senses),
        *_unused_line(request, "d30", *senses),
    ]
    secret = bool(sheet and sheet.npc)
    title = f"{name} {veil(kind, 'save') if request.hidden else kind}"
    return Check(title, Target(target), RollUnder(target, sides), working, secret, then=then, method="save")


def _special_ability(request: CheckRequest) -> Check:
    sheet = request.sheet
    scores = {TALENTS.find(request.name).name: _score(request)}
    if sheet and (second := named(request.modifiers, "averaged with")):
        other = TALENTS.find(second.text).name
        scores[other] = sheet.number(other)
    if min(scores.values()) <= _SPECIAL_ABOVE:
        raise Refusal("A special ability needs each talent to be 11 or more. Roll it as a save instead.")
    changes = _valued(request)
    target = sum(scores.values()) // len(scores) + sum(value for _, value in changes)
    basis = " averaged with ".join(f"{name} {score}" for name, score in scores.items()) + ", on a d100"
    working = [sheet.secret(basis, "") if sheet else basis, *changes_line(changes)]
    working += _unused_line(request, "special ability", "averaged with" if sheet else "")
    secret = bool(sheet and sheet.npc)
    name = f"{request.name} special ability"
    return Check(name, Target(target), SpecialAbility(target), working, secret, method="special")


def _opposed(scene: Scene, check: Check, request: CheckRequest) -> Check:
    assert request.against is not None
    rival: Sheet | None = request.against.sheet
    stat, difficulty = request.against.stat, request.difficulty
    if rival and not stat and (resisting := about_skill(check.name).opposed_by):
        stat, difficulty = resisting, "critical"  # Someone who sneaks is a Hidden Thing, found by a Wit CST.
    effects = scene.check_effects(rival)
    theirs = _alone(
        CheckRequest(stat or request.name, rival, request.against.score, difficulty, effects, save=request.save)
    )
    if not isinstance(check.judge, RollUnder) or not isinstance(theirs.judge, RollUnder):
        raise Refusal(f"A special ability has no opponent. Leave out {code('against')}.")
    needs = f"{theirs.name}, {theirs.target}"
    line = f"Against {rival.name}: {rival.secret(needs, theirs.name)}" if rival else f"Against {needs}"
    judge = Contest(check.judge, theirs.judge)

    def then(scene: Scene, verdict: Verdict, report: Report) -> None:
        if request.sheet and check.skill and verdict.passed:
            note_success(scene, request.sheet, check.skill)

    secret = check.secret or theirs.secret
    return replace(check, judge=judge, working=[*check.working, line], secret=secret, then=then, method="opposed")
