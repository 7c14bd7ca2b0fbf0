"""Finds characters by name, among those that the person asking may know of or act for."""

from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice
from typing import NamedTuple

from rules.errors import Refusal
from rules.names import MAX_SUGGESTIONS, Catalog, check_listed, listed_names, numbered, unnumbered
from rules.referee.characters.met import met_keys
from rules.referee.core.hiding import hidden_fighters
from rules.referee.core.ledger import Ledger
from rules.referee.core.records import Active, Character
from rules.referee.core.shares import check_share
from rules.referee.core.store import Label
from rules.referee.encounters.records import Encounter
from rules.text import code, list_items, mention

MAX_TARGETS = 100

_MAKE_ONE = f"Make one with {code('/character create')}, or pick one with {code('/character use')}."


class Listed(NamedTuple):
    name: str
    scope: str
    key: str


class Roster:
    """The characters of a campaign and of this channel's encounter, or one person's outside any campaign."""

    def __init__(self, ledger: Ledger, user: int, scope: str, *, gm: bool, encounter: Encounter | None = None) -> None:
        self.scope = scope
        self._ledger = ledger
        self._user = user
        self._gm = gm
        self._scopes = [ledger.address(encounter).scope, scope] if encounter else [scope]
        self._hidden_here = {each.character: each.hidden for each in encounter.fighters} if encounter else {}

    def by_key(self, key: str) -> Character | None:
        found = (self._ledger.get(Character, scope, key) for scope in reversed(self._scopes))
        return next((character for character in found if character), None)

    def active(self) -> Character | None:
        character = self._chosen_by(self._user)
        return character if character and self.may_play(character) else None

    def playing(self, user: int) -> Character | None:
        """Any player's active character, if it is their own."""
        character = self._chosen_by(user)
        return character if character and character.owner == user else None

    def activate(self, character: Character, user: int) -> None:
        self._ledger.put(Active(owner=user, character=self._ledger.key(character)), self.scope, user)

    def may_play(self, character: Character | Label) -> bool:
        return self._gm or character.owner == self._user

    def actor(self, name: str | None) -> Character:
        """Someone to act for or to edit: the one named, or else the active character."""
        if not name:
            if character := self.active():
                return character
            raise Refusal(f"You have no active character here. {_MAKE_ONE} Or name one with {code('character:')}.")
        own = None if self._gm or self.exact(name) else self._candidates(name, self.may_play).get(name)
        return self.playable(self._load(own) if own else self.find(name))

    def actors(self, names: str | None) -> list[Character]:
        """The same, for one name or a list."""
        if not names or "," not in names:
            return [self.actor(names)]
        return list({id(each): each for each in map(self.actor, listed_names(names, self.exact))}.values())

    def playable(self, character: Character | None) -> Character:
        if character is None:
            raise Refusal(f"That character is no longer here. See who is with {code('/character list')}.")
        if not self.may_play(character):
            whose = f"{mention(character.owner)}'s" if character.owner else "the gamemaster's"
            who = "That character" if character.npc else character.name  # a button can lead to a hidden combatant
            raise Refusal(f"{who} is {whose} to play. Use a character of your own.")
        return character

    def exact(self, name: str) -> Character | None:
        """A player can name in full an NPC that no list would show them, unless it is a hidden combatant."""
        for scope in self._scopes:
            label = self._ledger.labels(Character, scope).exact(name)
            if label and (self.may_play(label) or not self._is_hidden(label)):
                return self._ledger.get(Character, scope, label.key)
        return None

    def find(self, name: str) -> Character:
        """Anyone whom the person asking may know of."""
        hint = f"See who is here with {code('/character list')} or {code('/encounter show')}."
        return self.exact(name) or self._load(self._candidates(name, self._known).find(name, hint))

    def several(self, names: str) -> list[Character]:
        """One name, or several separated by commas."""
        if whole := self.exact(names):
            return [whole]
        pieces = list_items(names) or [names]
        check_listed(pieces, MAX_TARGETS)
        return list({id(character): character for character in map(self.find, pieces)}.values())

    def suggest(self, text: str, *, playable: bool = False) -> list[str]:
        return [each.name for each in self._candidates(text, self.may_play if playable else self._known)]

    def suggest_readable(self, text: str, *, met: bool) -> list[str]:
        """Those whose sheets the person asking may read and, with `met`, the NPCs whom the players have met."""

        def is_readable(label: Label) -> bool:
            return self._known(label) and (self._gm or not label.hidden or (met and label.key in self._met))

        return [each.name for each in self._candidates(text, is_readable)]

    def begins_a_name(self, text: str) -> bool:
        """Whether it starts a word of anyone's name, known or not. For the gamemaster's commands alone."""
        return any(next(self._ledger.labels(Character, scope).matches(text), None) for scope in self._scopes)

    def check_free(self, name: str, apart_from: Character | None = None) -> None:
        """Against the campaign and each of its encounters, in any of which the two might meet."""
        yielded = self.take_from_hidden(name)
        for scope in (self.scope, *self._encounter_scopes()):
            label = self._ledger.labels(Character, scope).exact(name)
            if label and label.key not in yielded and not (apart_from and label.key == self._ledger.key(apart_from)):
                raise Refusal(f"There is already a character called {label.name}. Choose another name.")

    def take_from_hidden(self, name: str) -> set[str]:
        """Number any hidden foe who has the name that a player wants, and return their keys."""
        yielded = set()
        for scope in () if self._gm else self._encounter_scopes():
            label = self._ledger.labels(Character, scope).exact(name)
            if label and self._is_hidden(label) and (foe := self._ledger.get(Character, scope, label.key)):
                in_use = [self._ledger.labels(Character, each) for each in (scope, self.scope)]
                names = numbered(unnumbered(label.name), 2)
                foe.name = next(each for each in names if not any(labels.exact(each) for labels in in_use))
                yielded.add(label.key)
        return yielded

    def check_room(self, adding: int = 1) -> None:
        """Refuse early what the referee would refuse at the end of the command."""
        check_share(self._ledger.transaction, Character, self._user, adding)

    def add(self, character: Character) -> Character:
        self.check_free(character.name)
        self.check_room()
        return self._ledger.put(character, self.scope)

    def _encounter_scopes(self) -> list[str]:
        return [address.scope for address in self._ledger.transaction.records(Encounter.kind, self.scope)]

    def _chosen_by(self, user: int) -> Character | None:
        active = self._ledger.get(Active, self.scope, user)
        return self._ledger.get(Character, self.scope, active.character) if active else None

    def _is_hidden(self, label: Label) -> bool:
        """Whether this encounter hides them or, for an NPC who is not in it, any other does."""
        if label.key in self._hidden_here:
            return self._hidden_here[label.key]
        return label.hidden and label.key in self._hidden_anywhere

    @cached_property
    def _hidden_anywhere(self) -> set[str]:
        return {fighter.character for fighter in hidden_fighters(self._ledger.transaction, self.scope)}

    def _known(self, label: Label) -> bool:
        if self.may_play(label) or not self._hidden_here.get(label.key, label.hidden):
            return True
        return label.key in self._met and not self._is_hidden(label)

    @cached_property
    def _met(self) -> set[str]:
        return met_keys(self._ledger.transaction, self.scope)

    def _candidates(self, text: str, allowed: Callable[[Label], bool]) -> Catalog[Listed]:
        def listed(search: Callable[[Catalog[Label]], Iterator[Label]]) -> list[Listed]:
            found = (
                Listed(label.name, scope, label.key)
                for scope in self._scopes
                for label in search(self._ledger.labels(Character, scope))
                if allowed(label)
            )
            return list(islice(found, MAX_SUGGESTIONS))

        begun = listed(lambda labels: labels.matches(text))
        return Catalog("character", begun or listed(lambda labels: iter(labels.nearest(text))))

    def _load(self, listed: Listed) -> Character:
        character = self._ledger.get(Character, listed.scope, listed.key)
        if character is None:
            raise Refusal(f"{listed.name} is no longer here.")
        return character
