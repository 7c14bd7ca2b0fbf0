"""Rule cases held as data: `cases/*.toml`.

A case has `agents` and `npcs`, each as `name = "stats | gear; gear"`, and an NPC may start with `Stock name >`.
Its `steps` each have one of the verbs below. `dice` are exactly those that the step must roll, d100 unless they
say otherwise. `says` and `never` are looked for in what the gamemaster reads, and `refused` in the refusal.
"""

import re
import tomllib
from pathlib import Path

import pytest

from rules.errors import Refusal
from rules.games.timemaster.game import GAME
from rules.plugin.contract.checks import Opponent
from rules.plugin.contract.offers import Moment
from rules.plugin.model.positions import give_range, given_range
from rules.report import Report
from tests.support.tabletop import Loaded

FILES = sorted((Path(__file__).parent / "cases").glob("*.toml"))
CASES = [case for path in FILES for case in tomllib.loads(path.read_text(encoding="utf-8"))["case"]]


class Verbs:
    """Each takes the step's faces, the value under its own name, and the step's other keys."""

    def __init__(self, corps):
        self.corps = corps
        self.slot = None

    def who(self, names):
        return [self.corps.character(name) for name in names.split()]

    def fighters(self, names):
        return [self.corps.fighter(sheet) for sheet in self.who(names)]

    def request(self, names, weapon=None, modifier="", distance=None):
        attacker, target = self.who(names)
        return self.corps.request(attacker, target, modifier, weapon=weapon, range=distance)

    def attack(self, dice, names, weapon=None, modifier="", distance=None, unseen=""):
        attacker, target, *others = self.who(names)
        options = {"others": tuple(others), "unseen": tuple(self.who(unseen)), "weapon": weapon, "range": distance}
        return self.corps.play(dice, GAME.combat.attack, self.corps.request(attacker, target, modifier, **options))

    def check(self, dice, name, by, against=None, **options):
        opponent = Opponent(*self.who(against)) if against else None
        return self.corps.check(dice, name, *self.who(by), against=opponent, **options)

    def declare(self, dice, action, by):
        return self.corps.declare(*self.who(by), action, dice)

    def plan(self, dice, names, **options):
        GAME.turns.plan(self.fighters(names)[0], self.request(names, **options))

    def place(self, dice, names, distance):
        one, other = self.fighters(names)
        give_range(self.corps.fight, [one], [other], distance)

    def apart(self, dice, names):
        given = given_range(self.corps.fight, *self.fighters(names))
        return given.text if given else "unknown"

    def step(self, dice, number):
        self.slot = next(slot for slot in GAME.turns.slots(self.corps.fight) if slot.rank[0] == number)
        report = self.corps.tell(dice, GAME.turns.begin_slot, self.corps.fight, self.slot)
        kind = "[declares]" if GAME.offers.declares(self.corps.fight, self.slot) else "[acts]"
        return report.say(kind, GAME.offers.step(self.corps.fight, self.slot))

    def rounds(self, dice, count, gallop=""):
        lines = []
        for _ in range(count):
            for rider in self.who(gallop):
                self.corps.declare(rider, "Gallop")
            lines += self.corps.tell(dice, GAME.turns.end_round, self.corps.fight).lines
            for sheet in self.corps.cast:
                lines += self.corps.elapse([], sheet, GAME.turns.round_seconds).lines
            self.corps.fight.round += 1
        return Report("", lines)

    def opening(self, dice, _):
        return self.corps.tell(dice, GAME.turns.begin_round, self.corps.fight)

    def offer(self, dice, name, made=0):
        offer = GAME.offers.offer(Moment(self.corps, self.corps.fight, *self.fighters(name), self.slot, made))
        choices = [*(["Attack"] if offer.attack else []), *(action.name for action in offer.actions)]
        return f"[{', '.join(choices)}] {offer.hint}"

    def talents(self, dice, name):
        return GAME.offers.offer(Moment(self.corps, self.corps.fight, *self.fighters(name), self.slot)).checks

    def chances(self, dice, name):
        fight, (fighter,) = self.corps.fight, self.fighters(name)
        slots = [slot for slot in GAME.turns.slots(fight) if fighter.id in slot.fighters and slot.rank[0] > 3]
        due = [slot for slot in slots if GAME.turns.happens_in(fight, fighter, slot, None)]
        early = [slot for slot in due if GAME.turns.has_later_chance(fight, fighter, slot)]
        return f"acts in {[slot.rank[0] for slot in due]}, may wait in {[slot.rank[0] for slot in early]}"

    def note(self, dice, name):
        return f"[{GAME.turns.note(self.corps.fight, *self.fighters(name))}]"

    def seconds(self, dice, _):
        return [GAME.turns.seconds_left(self.corps.fight)]

    def options(self, dice, names, **options):
        found = GAME.offers.attack_options(self.corps, self.request(names, **options))
        ranges = ", ".join(label for label, _ in found.ranges)
        return f"[{ranges}] [{', '.join(found.modifiers)}] {found.objection or 'allowed'}"

    def shots(self, dice, name):
        return GAME.offers.shots(self.corps, *self.who(name), None)

    def stance(self, dice, words, by):
        return self.corps.stance(*self.who(by), words)

    def hurt(self, dice, name, **options):
        return self.corps.hurt(dice, *self.who(name), **options)

    def heal(self, dice, name, amount, kind="wounds"):
        self.corps.tell(dice, GAME.combat.heal, *self.who(name), amount, kind)
        return self.status(dice, name)

    def improvements(self, dice, name):
        return [GAME.advancement.funds(*self.who(name)), GAME.advancement.offers(*self.who(name))]

    def improve(self, dice, offer, by):
        return self.corps.tell(dice, GAME.advancement.improve, *self.who(by), offer)

    def sheet(self, dice, name):
        return GAME.sheet.sections(*self.who(name))

    def conditions(self, dice, name):
        (sheet,) = self.who(name)
        return [(each.kind, each.note) for each in sheet.conditions]

    def carry(self, dice, item, by, count):
        (sheet,) = self.who(by)
        sheet.item(item).count = count

    def gear(self, dice, name):
        (sheet,) = self.who(name)
        return "".join(f"[{GAME.sheet.describe(item)}]" for item in sheet.gear)

    def reference(self, dice, name):
        return GAME.sheet.stats.find(name).model_dump()

    def slots(self, dice, _):
        return self.corps.steps()

    def afflict(self, dice, condition, on, **numbers):
        return self.corps.start_condition(dice, *self.who(on), condition, numbers)

    def wait(self, dice, seconds, by, care=None):
        return self.corps.elapse(dice, *self.who(by), seconds, care)

    def status(self, dice, name):
        return GAME.sheet.status_text(*self.who(name))

    def stat(self, dice, name, by):
        (sheet,) = self.who(by)
        derived = GAME.sheet.derived_figures.exact(name)
        return f"[{derived.compute(sheet) if derived else GAME.sheet.shown(sheet, name)}]"

    def sight(self, dice, names):
        return self.corps.procedure(dice, "air sight", craft=self.who(names))

    def run(self, dice, name, **options):
        for option in options.keys() & {"character", "npc", "craft", "enemy", "agent", "patient", "leader"}:
            (options[option],) = self.who(options[option])
        for option in options.keys() & {"target", "troops", "against"}:
            options[option] = self.who(options[option])
        return self.corps.procedure(dice, name, **options)


def enrol(corps, name, text, *, npc):
    stock, _, rest = text.rpartition(">")
    stats, _, gear = rest.partition("|")
    items = [item.strip() for item in gear.split(";") if item]
    sheet = corps.npc(stats, *items, stock=stock.strip() or "Minor NPC") if npc else corps.agent(stats, *items)
    sheet.name = name


def as_text(outcome):
    report = (outcome if isinstance(outcome, Report) else Report("", [str(outcome)])).view(gm=True)
    text = "\n".join([*report.body, *(f"{name} {value}" for name, value in report.fields.items())])
    return re.sub("[\ufdd0-\ufdef]", "", text)  # the marks of emphasis


def listed(words):
    return [words] if isinstance(words, str) else words


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_a_case(corps, case, monkeypatch):
    thrown, die = [], Loaded.die
    monkeypatch.setattr(Loaded, "die", lambda dice, sides: thrown.append(sides) or die(dice, sides))
    for kind in ("agents", "npcs"):
        for name, text in case.get(kind, {}).items():
            enrol(corps, name, text, npc=kind == "npcs")
    corps.begin()
    verbs = Verbs(corps)
    for step in case["steps"]:
        (verb, subject), *rest = step.items()
        options = dict(rest)
        says, never, refused = (options.pop(key, []) for key in ("says", "never", "refused"))
        dice = [each.rpartition(":") for each in options.pop("dice", "").split()]
        faces = [int(face) for _, _, face in dice]
        thrown.clear()
        if refused:
            with pytest.raises(Refusal, match=refused):
                getattr(verbs, verb)(faces, subject, **options)
            continue
        text = as_text(getattr(verbs, verb)(faces, subject, **options))
        assert thrown == [int(sides[1:] or 100) for sides, _, _ in dice], step
        assert all(words in text for words in listed(says)), f"{step}\n{text}"
        assert not any(words in text for words in listed(never)), f"{step}\n{text}"
