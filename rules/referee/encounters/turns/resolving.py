"""`/encounter resolve`: plays out the rest of a round in the book's order, rolling each declared attack."""

from dataclasses import dataclass, field, replace

from rules.errors import Refusal
from rules.plugin.model.fight import Fighter
from rules.referee.core.replies import Reply
from rules.referee.core.secrecy import details
from rules.referee.core.session import Session
from rules.referee.encounters.combat.offers import Attack, Offers, planned_attack
from rules.referee.encounters.combat.strikes import held_back, strike_in_brief
from rules.referee.encounters.controls.turn_checks import roll_in_brief, turn_checks
from rules.referee.encounters.display.prompts import prompt
from rules.referee.encounters.display.render import names, redact_hidden
from rules.referee.encounters.lookup import character_of, is_out, need_fight, without_orders
from rules.referee.encounters.records import Encounter
from rules.referee.encounters.turns.advance import advance, begin_turn, end_turn, open_round
from rules.referee.encounters.turns.order import next_turn
from rules.referee.encounters.turns.plans import Plan, has_plan
from rules.report import Report
from rules.text import as_typed, bold, code, veil

MAX_TURNS, MAX_ATTACKS_IN_A_TURN = 5000, 20


def resolve(session: Session) -> Reply:
    fight, news = need_fight(session, "resolve a round"), Report("")
    if not fight.fighters:
        raise Refusal(f"Nobody is in this encounter. Use {code('/encounter join')} or {code('/encounter add')}.")
    if not fight.round:
        open_round(session, fight, news)
    report = Report(f"Round {fight.round} resolved", redact_hidden(fight, news).lines)
    idle = without_orders(session, fight.fighters) if fight.turn.declaring else []
    _Round(session, fight, report).play_out()
    if seen := [fighter for fighter in idle if not fighter.hidden]:
        report.say(f"With no orders, and so idle: {names(seen)}.")
    if hidden := [fighter for fighter in idle if fighter.hidden]:
        report.say(veil(f"Hidden, with no orders: {names(hidden)}.", ""))
    advance(session, fight, news := Report(""))
    report.say(*redact_hidden(fight, news).lines)
    # Details is always there, so that it never gives away that something is hidden.
    return Reply(report, controls=[details.button("Details", session.entry_id)], then=[prompt(session, fight)])


@dataclass
class _Round:
    session: Session
    fight: Encounter
    report: Report
    heard: set[int] = field(default_factory=set)
    """Those of whose declaration the report has told."""
    stopped: set[int] = field(default_factory=set)
    """Those who will attack no more."""
    standing: set[int] = field(default_factory=set)
    """Those who were up and about when it began. Nobody meant to strike one of them once down."""

    def play_out(self) -> None:
        """Take every turn that is left in the round."""
        session, fight = self.session, self.fight
        self.standing = {fighter.id for fighter in fight.fighters if not is_out(session, fighter)}
        for _ in range(MAX_TURNS):
            self._take_turn(Offers(session, fight))
            end_turn(session, fight, news := Report(""))
            if turn := next_turn(session, fight):
                begin_turn(session, fight, turn, news)
            self.report.say(*redact_hidden(fight, news).lines)
            if not turn:
                break
        missed = [each.sheet for each in fight.fighters if has_plan(each) and each.id not in self.heard]
        self.report.say(*(sheet.secret(f"{bold(sheet.name)} does not get to attack.", "") for sheet in missed))

    def _take_turn(self, offers: Offers) -> None:
        happens_in = self.session.game().turns.happens_in
        for fighter in () if offers.declaring else offers.in_turn:
            self.session.transaction.breathe()
            slot = offers.slot_of(fighter)
            if slot is None or not happens_in(self.fight, fighter, slot, fighter.part(Plan).weapon):
                continue
            if has_plan(fighter):
                self._attack_while_allowed(offers, fighter)
            elif offers.to(fighter).checks:
                self._roll_declared(offers, fighter)
            elif fighter.id not in self.heard and not is_out(self.session, fighter):
                self.heard.add(fighter.id)
                self.report.say(*_words_of(fighter))

    def _roll_declared(self, offers: Offers, fighter: Fighter) -> None:
        """The roll that this step is for, if they said which."""
        sheet, plan = fighter.sheet, fighter.part(Plan)
        self.heard.add(fighter.id)
        self.report.say(*_words_of(fighter))
        for check in turn_checks(offers, [fighter]) if plan.check else ():
            if check.opponent is None or check.opponent.id == plan.against:
                self.report.say(*roll_in_brief(self.session, check))
                return
        reason = f"{plan.check} can no longer be used as declared" if plan.check else "nobody said which"
        self.report.say(sheet.secret(f"{bold(sheet.name)} rolls nothing: {reason}.", ""))

    def _attack_while_allowed(self, offers: Offers, fighter: Fighter) -> None:
        """A declared attack takes every shot that it could take live."""
        for _ in range(MAX_ATTACKS_IN_A_TURN):
            if fighter.id in self.stopped or not offers.to(fighter, fighter.part(Plan).weapon).attack:
                return
            first = fighter.id not in self.heard
            if first and self._holds_fire(offers, fighter):
                return
            self.heard.add(fighter.id)
            if first and fighter.part(Plan).words:
                self.report.say(*_words_of(fighter))
            try:
                attack = planned_attack(self.session, fighter)
                if objection := self._objection(offers, attack, first=first):
                    self._stop(fighter, objection, first=first)
                else:
                    self.report.say(*strike_in_brief(self.session, attack))
            except Refusal as reason:
                self._stop(fighter, reason, first=first)

    def _holds_fire(self, offers: Offers, fighter: Fighter) -> bool:
        """Whether their attack cannot be made yet, and the book gives it another chance."""
        slot = offers.slot_of(fighter)
        if slot is None or not self.session.game().turns.has_later_chance(self.fight, fighter, slot):
            return False
        try:
            return bool(offers.objection(planned_attack(self.session, fighter)))
        except Refusal:
            return False

    def _objection(self, offers: Offers, attack: Attack, *, first: bool) -> str:
        """One that was typed may bend a rule, once."""
        if attack.aim.tapped or not first:
            return offers.objection(replace(attack, aim=replace(attack.aim, tapped=True)))
        targets = [self.fight.fighter(sheet) for sheet in attack.targets]
        if all(target and target.id in self.standing and is_out(self.session, target) for target in targets):
            return "The target is already down."
        return ""

    def _stop(self, fighter: Fighter, reason: Refusal | str, *, first: bool) -> None:
        self.stopped.add(fighter.id)
        line = held_back(self.session, fighter.sheet, reason)
        if first:
            self.report.say(line)


def _words_of(fighter: Fighter) -> list[str]:
    """A declared action or move has been told of already, when it was taken."""
    sheet, plan = fighter.sheet, fighter.part(Plan)
    if not fighter.declared:
        return [f"{bold(sheet.name)} declared nothing."] if character_of(fighter).owner else []
    words = plan.words or ("" if plan.action or plan.moved else fighter.declared)
    return [sheet.secret(f"{bold(sheet.name)}: {as_typed(words)}", "")] if words else []
