"""One command's view of the table: who is asking, their campaign, and what goes in the journal."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from rules.cards.deck import deck_of
from rules.cards.drawing import Entered, draw
from rules.cards.effect import Play
from rules.cards.hand import Hand
from rules.dice.source import Dice
from rules.errors import Refusal
from rules.games.registry import GAMES, game_called
from rules.maps.ground import Ground
from rules.names import IN_FORCE
from rules.plugin.contract.game import Game
from rules.plugin.model.scene import NO_CAMPAIGN, Scene
from rules.plugin.model.sheet import Sheet
from rules.plugin.model.story import Beat, BeatKind
from rules.plugin.parsing.modifiers import Modifier
from rules.referee.characters.roster import Roster
from rules.referee.core.caller import Caller
from rules.referee.core.ledger import SERVER, Ledger
from rules.referee.core.records import Binding, Campaign, Character, encounter_scope
from rules.referee.core.store import Transaction, Visibility
from rules.referee.encounters.records import Encounter
from rules.referee.house.compiled import NO_RULES, Compiled, rules_in_force
from rules.referee.house.conditions import hindrances
from rules.referee.maps.grounds import ground_at
from rules.referee.maps.records import Fog
from rules.report import Report
from rules.text import code, listing, mention


@dataclass
class Logging:
    """How this command is journalled. Any change is, and so is any roll in a campaign."""

    character: Sheet | None = None
    """Who acted."""
    step: bool = False
    """Whether it is logged, and `/undo` stops at it, even if it changed nothing, as with a missed attack."""
    undoable: bool = True
    restoring: bool = False
    """Whether it is an undo or a redo, which makes nothing new."""
    visibility: Visibility | None = None
    """By default, a public reply is public and a private one is for its reader and the gamemaster."""
    report: Report | None = None
    """What the log shows, where that is not the reply."""
    memo: dict[str, Any] = field(default_factory=dict)
    """JSON for the reply's buttons to read back."""
    story: list[Beat] = field(default_factory=list)
    notable: list[Report] = field(default_factory=list)


class Session(Scene):
    def __init__(self, transaction: Transaction, caller: Caller, dice: Dice, *, secret: bool = False) -> None:
        super().__init__(dice)
        self.caller = caller
        self.secret = secret
        self.transaction = transaction
        self.ledger = Ledger(transaction)
        self.log = Logging()
        self.played: list[Play] = []
        """The Time Cards whose pictures go with the reply."""
        self.reserved_id: int | None = None
        self.loaded_fight: Encounter | None = None
        """The encounter, once its sheets have been loaded."""
        binding = self.ledger.get(Binding, SERVER, caller.channel)
        if binding is None and caller.parent:
            binding = self.ledger.get(Binding, SERVER, caller.parent)
        self.enter(binding.campaign if binding else "")

    def enter(self, key: str) -> None:
        """Act in this campaign from here on."""
        self.campaign_key = key
        campaign = self.campaign
        self.gm = campaign is not None and self.caller.user in campaign.gms
        self.obey(rules_in_force(self.transaction, key, campaign.game) if campaign else NO_RULES)

    def obey(self, house: Compiled) -> None:
        """Put these house rules in force, until the referee ends the command."""
        self.house = house
        IN_FORCE.set(house.amendments)

    @property
    def campaign(self) -> Campaign | None:
        return self.ledger.get(Campaign, SERVER, self.campaign_key) if self.campaign_key else None

    @property
    def entry_id(self) -> int:
        """The id of this command's journal entry, for its buttons. Asking for it makes sure that there is one."""
        if self.reserved_id is None:
            self.reserved_id = self.transaction.next_id()
        return self.reserved_id

    @property
    def encounter_scope(self) -> str:
        return encounter_scope(self.campaign_key, self.caller.channel)

    @property
    def characters(self) -> Roster:
        """The campaign's, or outside one this person's own."""
        if not self.campaign_key:
            return self.personal
        return Roster(self.ledger, self.caller.user, self.campaign_key, gm=self.gm, encounter=self._encounter)

    @property
    def personal(self) -> Roster:
        return Roster(self.ledger, self.caller.user, f"@{self.caller.user}", gm=False)

    def need_campaign(self) -> Campaign:
        if campaign := self.campaign:
            return campaign
        self.need_store()
        raise Refusal(NO_CAMPAIGN)

    def need_store(self) -> None:
        if self.caller.store_key is None:
            raise Refusal(
                "Cloister is installed for you and not for this place, so it keeps nothing here. "
                f"Roll with {code('game:')} and {code('score:')}, or add it to the server."
            )

    def need_gm(self, to: str) -> Campaign:
        """`to` finishes the sentence "Only the gamemaster can …"."""
        campaign = self.need_campaign()
        if not self.gm:
            whom = listing(map(mention, campaign.gms), "or") or f"a manager to use {code('/campaign gm')}"
            raise Refusal(f"Only the gamemaster can {to}. Ask {whom}.")
        return campaign

    def may_enter(self, option: str) -> None:
        """Refuse entered dice, cards or scores where the campaign keeps them for the gamemaster."""
        if (campaign := self.campaign) and campaign.gm_enters and not self.gm:
            raise Refusal(f"In this campaign only the gamemaster can use {code(option + ':')}. Leave it out.")

    def game(self, named: str | None = None, sheet: Sheet | None = None) -> Game:
        """The game named, or else the sheet's, or else the campaign's."""
        chosen = named or (sheet and sheet.game) or ((campaign := self.campaign) and campaign.game)
        if not chosen:
            raise Refusal(
                f"This channel has no campaign to pick the rules. Add {code('game:')} ({listing(GAMES, 'or')}), "
                f"or start one with {code('/campaign start')}."
            )
        return game_called(chosen)

    @property
    def world(self) -> Campaign | None:
        return self.campaign

    @property
    def fight(self) -> Encounter | None:
        """This channel's encounter, with every sheet loaded. Anyone since deleted drops out."""
        encounter = self._encounter
        if encounter is not None and encounter is not self.loaded_fight:
            encounter.load_sheets(self.characters.by_key)
            self.loaded_fight = encounter
        return encounter

    def tell(self, kind: BeatKind, text: str, *, about: str = "", to: int | None = None) -> None:
        self.log.story.append(Beat.model_construct(kind=kind, text=text, about=about, to=to))

    def mark_notable(self, report: Report) -> None:
        self.log.notable.append(report)

    def breathe(self) -> None:
        self.transaction.breathe()

    @property
    def ground(self) -> Ground | None:
        campaign = self.campaign
        return ground_at(self.ledger, self.encounter_scope, self.caller.channel, campaign.game) if campaign else None

    @property
    def has_fog(self) -> bool:
        return self.ledger.get(Fog, self.encounter_scope, self.caller.channel) is not None

    def is_awake(self, sheet: Sheet) -> bool:
        return self.game(sheet=sheet).sheet.vitals.can_act(sheet)

    def character(self, name: str) -> Character:
        return self.characters.find(name)

    def key(self, sheet: Sheet) -> str:
        return self.ledger.key(sheet)

    def by_key(self, key: str) -> Character | None:
        return self.characters.by_key(key)

    def party(self) -> Sequence[Character]:
        scope = self.characters.scope
        return [character for character in self.ledger.all(Character, scope) if not character.npc]

    def effects(self, sheet: Sheet) -> tuple[Modifier, ...]:
        encounter = self._encounter
        if encounter is None or not self.ledger.holds(sheet):
            return hindrances(sheet)
        return hindrances(sheet) + encounter.modifiers(self.ledger.key(sheet), self.game(sheet=sheet).checks.modifiers)

    def draw_card(self, sheet: Sheet | None, report: Report, entered: Entered | None = None) -> tuple[int, int]:
        if not self.campaign_key:
            report.say("With no campaign, the deck is fresh and its Flux Card is chosen by lot.")
        hand = sheet.part(Hand) if sheet else Hand()
        entry = self.entry_id if self.secret and self.campaign_key else 0
        played = draw(deck_of(self.world), hand, self.dice, report, entered, secret_entry=entry)
        self.played.append(played)
        return played.effect, played.face.escalation

    @property
    def _encounter(self) -> Encounter | None:
        return self.ledger.get(Encounter, self.encounter_scope, self.caller.channel) if self.campaign_key else None
