"""Asks the game what each fighter may do as the encounter now stands."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice

from rules.errors import Refusal
from rules.plugin.contract.offers import Moment, Offer
from rules.plugin.model.fight import Fighter, Slot
from rules.plugin.model.sheet import Sheet
from rules.plugin.model.spots import cell_of
from rules.referee.core.session import Session
from rules.referee.encounters.combat.aim import Aim, PreparedAttack, objection_to, prepare_attack
from rules.referee.encounters.combat.positions import targets_for
from rules.referee.encounters.lookup import is_out
from rules.referee.encounters.records import Encounter
from rules.referee.encounters.turns.order import is_declaring, slots
from rules.referee.encounters.turns.plans import Plan
from rules.text import code

TAPPED = Aim(tapped=True)


@dataclass(frozen=True)
class Attack:
    """One that is yet to be declared or made."""

    attacker: Sheet
    targets: Sequence[Sheet]
    aim: Aim = TAPPED

    def prepare(self, session: Session) -> PreparedAttack:
        return prepare_attack(session, self.attacker, self.targets, self.aim)

    def ahead(self) -> "Attack":
        """As it is declared: someone who is out of reach now may have closed in by the time that they strike."""
        return replace(self, aim=replace(self.aim, tapped=False))


def may_come_in_sight(fighter: Fighter, prepared: PreparedAttack) -> bool:
    """Whether an attack that the map bars for now may be declared, since the attacker will move first."""
    moves = fighter.part(Plan).route or prepared.options.contact
    return bool(moves and prepared.barred and prepared.barred[0].is_known)


def planned_attack(session: Session, fighter: Fighter) -> Attack:
    """The attack that a fighter has declared."""
    plan = fighter.part(Plan)
    targets = [target for key in plan.targets if (target := session.characters.by_key(key))]
    if not targets:
        raise Refusal(f"The target has gone. Name another with {code('/attack')}.")
    aim = Aim(plan.weapon, plan.range, plan.modifier, fallback_range=plan.fallback_range, tapped=plan.tapped)
    return Attack(fighter.sheet, targets, aim)


class Offers:
    """Good for one turn: make another once the turn has passed."""

    def __init__(self, session: Session, fight: Encounter) -> None:
        self._session = session
        self._fight = fight
        self._rules = session.game().offers

    @cached_property
    def slots(self) -> list[Slot]:
        """Those of the present turn. One that the game no longer lists keeps its key and rank."""
        turn = self._fight.turn
        if not turn.key:
            return []
        keys = {turn.key, *turn.merged}
        listed = [slot for slot in slots(self._session, self._fight) if slot.key in keys]
        return listed or [Slot(turn.key, turn.rank, tuple(turn.up))]

    @cached_property
    def declaring(self) -> bool:
        """Whether this is a time for saying what one will do, by post or in a step of the book's."""
        return is_declaring(self._fight) or any(self._rules.declares(self._fight, slot) for slot in self.slots[:1])

    @cached_property
    def in_turn(self) -> list[Fighter]:
        """Those who may act or declare now."""
        fight = self._fight
        called = fight.fighters if is_declaring(fight) else fight.among(fight.turn.up)
        return [each for each in called if each.id not in fight.turn.finished and not is_out(self._session, each)]

    def slot_of(self, fighter: Fighter) -> Slot | None:
        """None while everyone declares by post."""
        return next((slot for slot in self.slots if fighter.id in slot.fighters), next(iter(self.slots), None))

    def to(self, fighter: Fighter, weapon: str | None = None) -> Offer:
        if is_out(self._session, fighter) or not any(each is fighter for each in self.in_turn):
            return Offer()
        offer = self._rules.offer(self.moment(fighter, weapon))
        replaced = self._session.game().maps.moves.replaces if cell_of(fighter) else ()
        return replace(offer, actions=[each for each in offer.actions if each.name not in replaced])

    def moment(self, fighter: Fighter, weapon: str | None = None) -> Moment:
        made = 0 if self.declaring else self._fight.turn.attacked.count(fighter.id)
        return Moment(self._session, self._fight, fighter, self.slot_of(fighter), made, weapon)

    def objection(self, attack: Attack) -> str:
        """Why this attack is not on offer, or nothing if it is."""
        fighter = self._fight.fighter(attack.attacker)
        return self._objection(attack, self.to(fighter, attack.aim.weapon) if fighter else Offer())

    def _objection(self, attack: Attack, offer: Offer) -> str:
        if not offer.attack:
            return f"{attack.attacker.name} has no attack to make now. {offer.hint}".strip()
        targets = [target for sheet in attack.targets if (target := self._fight.fighter(sheet))]
        if targets and all(is_out(self._session, target) for target in targets):
            return "The target is already down."
        if offer.targets is not None and any(target.id not in offer.targets for target in targets):
            return f"{attack.attacker.name} may not attack {attack.targets[0].name} now. {offer.hint}".strip()
        asked = attack.ahead() if self.declaring else replace(attack, aim=replace(attack.aim, tapped=True))
        try:
            return objection_to(self._session, asked.prepare(self._session))
        except Refusal as reason:
            return str(reason)

    def targets(self, fighters: Sequence[Fighter], limit: int, weapon: str | None = None) -> list[Fighter]:
        """Those whom any of these may attack, by default with the weapon in hand."""
        found: dict[int, Fighter] = {}
        aim = replace(TAPPED, weapon=weapon)
        for fighter in fighters:
            offer = self.to(fighter, weapon)
            for target in self.opponents(fighter) if offer.attack else ():
                self._session.breathe()
                if target.id not in found and not self._objection(Attack(fighter.sheet, [target.sheet], aim), offer):
                    found[target.id] = target
                if len(found) == limit:
                    return list(found.values())
        return list(found.values())

    def opponents(self, fighter: Fighter) -> list[Fighter]:
        return targets_for(self._session, self._fight, fighter)

    def other_weapons(self, fighter: Fighter, limit: int) -> list[str]:
        """Those that a fighter carries besides the one in hand, and may attack someone with now."""
        carried = (item.name for item in fighter.sheet.carried("weapon")[1:])
        return list(islice((name for name in carried if self.targets([fighter], 1, name)), limit))


class SettledOffers(Offers):
    """For a fight that no longer changes, as when a reply's controls are made. It asks the game each thing once."""

    def __init__(self, session: Session, fight: Encounter) -> None:
        super().__init__(session, fight)
        self._offers: dict[tuple[int, str | None], Offer] = {}
        self._opponents: dict[int, list[Fighter]] = {}
        self._objections: dict[tuple[Aim, int, tuple[int, ...]], str] = {}

    def to(self, fighter: Fighter, weapon: str | None = None) -> Offer:
        if (fighter.id, weapon) not in self._offers:
            self._offers[fighter.id, weapon] = super().to(fighter, weapon)
        return self._offers[fighter.id, weapon]

    def opponents(self, fighter: Fighter) -> list[Fighter]:
        if fighter.id not in self._opponents:
            self._opponents[fighter.id] = super().opponents(fighter)
        return self._opponents[fighter.id]

    def _objection(self, attack: Attack, offer: Offer) -> str:
        key = (attack.aim, id(attack.attacker), tuple(map(id, attack.targets)))
        if key not in self._objections:
            self._objections[key] = super()._objection(attack, offer)
        return self._objections[key]
