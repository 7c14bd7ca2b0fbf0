"""Builds a turn's buttons and menus, from what the book allows at that moment."""

from collections.abc import Sequence
from itertools import islice

from rules.plugin.contract.offers import ActionOffer
from rules.plugin.model.explanations import wording
from rules.plugin.model.fight import FOES, Fighter
from rules.plugin.model.sightings import is_seen
from rules.referee.core.replies import MENU_OPTIONS, Button, Menu
from rules.referee.core.session import Session
from rules.referee.encounters.combat.offers import Attack, SettledOffers
from rules.referee.encounters.combat.positions import range_between
from rules.referee.encounters.controls import actions
from rules.referee.encounters.controls.choosing import declared_on_offer, unit_of
from rules.referee.encounters.controls.draft import Draft
from rules.referee.encounters.controls.last_orders import LastOrders
from rules.referee.encounters.controls.turn_checks import turn_checks
from rules.referee.encounters.lookup import side_is_down
from rules.referee.encounters.records import Encounter
from rules.referee.encounters.turns.order import awaited, is_declaring
from rules.referee.encounters.turns.plans import Plan
from rules.referee.encounters.turns.turn_tokens import turn_token
from rules.referee.moving.offered import foes_close_in, move_buttons

ACTION_BUTTONS, FEWER_BUTTONS = 4, 2
MOVE_BUTTONS = 2
"""How many of those give way on a map, since a message has only five rows."""

Controls = list[Button | Menu]


class TurnControls:
    """Public ones take no account of the hidden. Menus come first, since each takes a row of the five."""

    def __init__(self, session: Session, fight: Encounter) -> None:
        self._session = session
        self._fight = fight
        self._token = turn_token(session, fight)
        self.offers = SettledOffers(session, fight)

    def public(self) -> Controls:
        seen = [fighter for fighter in self.offers.in_turn if not fighter.hidden]
        if is_declaring(self._fight):
            return self._by_post(seen)
        return [*self.deeds(seen, actions.OWN), *self._all_foes(seen, actions.FOES_IN_SIGHT), *self.passing()]

    def private(self, fighters: Sequence[Fighter], focus: Fighter | None = None) -> Controls:
        """For one of these and their group, with a menu to turn to another."""
        if not fighters:
            return self.passing()
        unit = unit_of(focus or fighters[0], fighters)
        leaders = [each for each in fighters if unit_of(each, fighters)[0] is each][:MENU_OPTIONS]
        options = [(each.group or each.sheet.name, str(each.id)) for each in leaders]
        switch = [actions.MORE.menu("Turn to…", options, self._token)] if len(leaders) > 1 else []
        # Three menus leave room for ten buttons, and declaring needs most of those.
        deeds = self.deeds(unit, str(unit[0].id), FEWER_BUTTONS if self.offers.declaring else ACTION_BUTTONS)
        controls = [*switch, *deeds, *self._all_foes(fighters, actions.ALL_FOES), *self.passing()]
        return list({control.call: control for control in controls}.values())

    def deeds(self, fighters: Sequence[Fighter], who: str, most_buttons: int = ACTION_BUTTONS) -> Controls:
        """All that these fighters may do now."""
        buttons, menus = self._actions(fighters, who, most_buttons)
        checks = [] if self.offers.declaring else self.check_menu(fighters, who)
        controls: Controls = [*self._target_menu(fighters, who), *menus, *checks]
        if any(declared_on_offer(self._session, self.offers, fighter) for fighter in fighters):
            controls.append(actions.AS_DECLARED.button("Attack as declared", self._token, who, style="danger"))
        controls += [*self._moves(fighters, who), *buttons]
        if any(map(self._has_choices, fighters[:MENU_OPTIONS])):
            controls.append(actions.AIM.button("Attack with…", "", *Draft(self._token, who).args))
        if fighters and self.offers.declaring:
            controls += [actions.DECLARE.button("Declare in words", self._token, who), *self._repeat(fighters)]
        return controls

    def additions(self, fighters: Sequence[Fighter]) -> Controls:
        """What can still be added to the declaration that the first of these has made, and their group."""
        fighters = unit_of(fighters[0], fighters)
        plan, who = fighters[0].part(Plan), str(fighters[0].id)
        words = actions.DECLARE.button("Change words" if plan.words else "Add words", self._token, who)
        declared = self._session.game().turns.actions.exact(plan.action) if plan.action else None
        may_attack = not plan.targets and (declared is None or declared.with_attack)
        targets = self._target_menu(fighters, who) if may_attack else []
        buttons, menus = ([], []) if declared else self._actions(fighters, who, with_attack=bool(plan.targets))
        return [*targets, *menus, *self._moves(fighters, who), *buttons, words]

    def passing(self) -> Controls:
        """What moves the fight on."""
        if is_declaring(self._fight):
            return [] if awaited(self._session, self._fight) else self.closing()
        return [actions.NEXT.button("Next", self._token, style="primary"), *self.ending()]

    def closing(self) -> Controls:
        """What ends the declaring, by post."""
        return [
            *self._repeat([fighter for fighter in self.offers.in_turn if not fighter.hidden]),
            actions.RESOLVE.button("Resolve", self._token, style="success"),
            actions.NEXT.button("Next", self._token),
            *self.ending(),
        ]

    def ending(self) -> Controls:
        over = side_is_down(self._session, self._fight)
        return [actions.END.button("End", self._token, style="danger")] if over else []

    def _by_post(self, seen: list[Fighter]) -> Controls:
        party = [fighter for fighter in seen if not fighter.sheet.npc]
        npcs = [fighter for fighter in seen if fighter.sheet.npc]
        return [
            *self._target_menu(party, actions.OWN),
            *self._target_menu(npcs, actions.NPCS, "Gamemaster: foes attack…"),
            *self._moves(party, actions.OWN),
            *self._actions(party, actions.OWN)[0],
            actions.MORE.button("More…", self._token),
            actions.DECLARE.button("Declare", self._token, style="primary"),
            *self._hurrying(),
            *self._all_foes(npcs, actions.FOES_IN_SIGHT),
            *foes_close_in(self._session, self.offers, npcs, self._token),
            *self.closing(),
        ]

    def _hurrying(self) -> Controls:
        if not awaited(self._session, self._fight):
            return []
        return [actions.NUDGE.button("Nudge", self._token), actions.SKIP.button("Skip", self._token)]

    def _moves(self, fighters: Sequence[Fighter], who: str) -> list[Button]:
        return move_buttons(self._session, self.offers, fighters, self._token, who)

    def _target_menu(self, fighters: Sequence[Fighter], who: str, title: str = "") -> list[Menu]:
        targets = self.offers.targets(fighters, MENU_OPTIONS)
        options = [(self._target_label(fighters, target), target.character) for target in targets]
        verb = "Roll" if wording(self._session.game().package).dice else "Make"
        title = title or f"{'Declare' if self.offers.declaring else verb} an attack on…"
        return [actions.ATTACK.menu(title, options, self._token, who)] if options else []

    def check_menu(self, fighters: Sequence[Fighter], who: str) -> list[Menu]:
        """What an NPC can roll is shown only in the gamemaster's own controls."""
        shown = [each for each in fighters if who != actions.OWN or not each.sheet.npc]
        checks = islice(turn_checks(self.offers, shown), MENU_OPTIONS)
        options = [(each.label, each.value) for each in checks]
        title = "Choose which…" if self.offers.declaring else "Roll…"
        return [actions.ROLL.menu(title, options, self._token)] if options else []

    def _target_label(self, fighters: Sequence[Fighter], target: Fighter) -> str:
        """With the range, if all who might attack them have the same."""
        opposed = [each for each in fighters if each.side != target.side]
        seen = [each for each in opposed if not each.sheet.npc or each.hidden or is_seen(self._session, each)]
        known = [range_between(self._session, each.sheet, target.sheet) for each in seen]
        ranges = {str(each.distance) if each else "" for each in known}
        return " · ".join(filter(None, (target.sheet.name, ranges.pop() if len(ranges) == 1 else "")))

    def _actions(
        self, fighters: Sequence[Fighter], who: str, most_buttons: int = ACTION_BUTTONS, *, with_attack: bool = False
    ) -> tuple[list[Button], list[Menu]]:
        """Buttons for the first few, and a menu of the rest."""
        catalog = self._session.game().turns.actions
        most_buttons -= MOVE_BUTTONS if self._session.ground else 0
        by_label: dict[str, ActionOffer] = {}
        for fighter in fighters:
            for each in self.offers.to(fighter).actions:
                if not with_attack or catalog.find(each.name).with_attack:
                    by_label.setdefault(each.label or each.name[0].upper() + each.name[1:], each)
        offered = list({(each.name, each.count): (label, each) for label, each in by_label.items()}.values())
        buttons = [
            actions.ACT.button(label, self._token, each.name, each.count, who) for label, each in offered[:most_buttons]
        ]
        rest = [(label, f"{each.count} {each.name}") for label, each in offered[most_buttons:]][:MENU_OPTIONS]
        return buttons, [actions.ACT_FROM_MENU.menu("Do something else…", rest, self._token, who)] if rest else []

    def _has_choices(self, fighter: Fighter) -> bool:
        """Whether an attack of theirs could have another weapon, another range or a modifier."""
        if self.offers.other_weapons(fighter, 1):
            return True
        targets = self.offers.targets([fighter], 1)
        options = Attack(fighter.sheet, [targets[0].sheet]).prepare(self._session).options if targets else None
        return bool(options and (options.ranges or options.modifiers))

    def _all_foes(self, fighters: Sequence[Fighter], who: str) -> Controls:
        foes = [each for each in fighters if each.side == FOES and each.sheet.npc]
        if self.offers.declaring and who == actions.ALL_FOES:
            foes = [each for each in foes if not each.declared]
        if not any(target.side != FOES for target in self.offers.targets(foes, 1)):
            return []
        return [actions.STRIKE.button("All foes attack", *Draft(self._token, who).args, style="danger")]

    def _repeat(self, fighters: Sequence[Fighter]) -> Controls:
        stand = any(LastOrders(self._session, self.offers, fighter).stand for fighter in fighters)
        return [actions.REPEAT.button("Repeat last orders", self._token)] if stand else []
