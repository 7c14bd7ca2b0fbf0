"""What `/odds` was asked: about dice, a check or an attack."""

from dataclasses import dataclass

from rules.errors import Refusal
from rules.plugin.parsing.modifier_dice import every_outcome
from rules.referee.checks.skills import CheckAsk
from rules.referee.core.replies import Reply
from rules.referee.core.session import Session
from rules.referee.encounters.attacks import targets_named
from rules.referee.encounters.combat.aim import Aim
from rules.referee.encounters.lookup import actor
from rules.referee.odds.checks import CheckOdds, read_check
from rules.referee.odds.dice import DiceOdds, read_dice
from rules.text import code, listing

_CHECK = ("name", "score", "difficulty", "modifier", "against", "save", "card")
_ATTACK = ("target", "weapon", "range", "modifier")
_DICE = ("dice", "at_least")


@dataclass(frozen=True)
class OddsAsk:
    dice: str | None
    at_least: int | None
    name: str | None
    difficulty: str | None
    modifier: str | None
    score: int | None
    character: str | None
    game: str | None
    against: str | None
    save: bool
    card: bool
    target: str | None
    weapon: str | None
    range: str | None
    share: bool

    def read(self, session: Session) -> DiceOdds | CheckOdds:
        if self.dice:
            self._only(_DICE)
            return read_dice(session, self.dice, self.at_least, self.character, share=self.share)
        if self.target:
            self._only(_ATTACK)
            return self._attack(session, self.target)
        if self.name or self.score is not None:
            self._only(_CHECK)
            options = {option: getattr(self, option) for option in (*_CHECK, "game", "character")}
            return read_check(
                session, CheckAsk.model_validate(options | {"name": self.name or "Check"}), share=self.share
            )
        raise Refusal(
            f"Say what you want the odds of: {code('dice:')} for any dice, {code('name:')} for a check, "
            f"or {code('target:')} for an attack."
        )

    def deliver(self, session: Session, reply: Reply) -> Reply:
        if session.gm:
            _ = session.fight  # read, so that the referee veils the names of hidden combatants
        reply.private = not self.share
        return reply

    def _attack(self, session: Session, target: str) -> CheckOdds:
        attacker, prospect = actor(session, self.character), []
        targets = targets_named(session, attacker, target)
        for modifier, chance in every_outcome(self.modifier):
            request = Aim(self.weapon, self.range, modifier).request(session, attacker, targets)
            prospect.append((session.game(sheet=attacker).combat.to_hit(session, request), chance))
        title = f"{attacker.name} attacks {targets[0].name}"
        return CheckOdds(
            session.game(sheet=attacker), title, prospect, npc=attacker.npc, for_gm=session.gm and not self.share
        )

    def _only(self, options: tuple[str, ...]) -> None:
        given = [each for each in dict.fromkeys(_CHECK + _ATTACK + _DICE) if getattr(self, each) not in (None, "")]
        if stray := [code(f"{each}:") for each in given if each not in options and getattr(self, each) is not False]:
            raise Refusal(f"Ask about dice, a check or an attack, one at a time. Leave out {listing(stray)}.")
