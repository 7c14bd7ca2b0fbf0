"""A step that rates any few of a long list."""

from dataclasses import KW_ONLY, dataclass, replace

from rules.errors import Refusal
from rules.plugin.contract.creation.scores import Rating, Ratings, Scores
from rules.plugin.contract.creation.steps import Doubt
from rules.text import quote

MOST_SKILLS, MOST_DOUBTS = 100, 3
_NEAR_MISS = 75


@dataclass
class Skills(Scores):
    """A row with no score is left off the sheet. A typed name that is no row's is a skill of the player's own."""

    _: KW_ONLY
    own: Rating
    """The bounds and the heading of such a skill."""

    def row(self, name: str) -> Rating:
        listed = self.catalog.exact(name)
        return listed if listed and listed.name == name else replace(self.own, name=name)

    def doubts(self, answer: str) -> list[Doubt]:
        scores = self.parse(answer)
        slips = (self._near_miss(scores, name) for name in scores if self.row(name).group == self.own.group)
        return [*filter(None, slips)][:MOST_DOUBTS] + super().doubts(answer)

    def _near_miss(self, scores: Ratings, name: str) -> Doubt | None:
        near = self.catalog.nearest(name, 1, _NEAR_MISS)
        if not near or near[0].name == name or name.startswith(f"{near[0].name} ("):
            return None
        meant = near[0].name
        mended = {meant if each == name else each: score for each, score in scores.items() if each != meant}
        return Doubt(f"{quote(name)} is not on the list. Did you mean {meant}?", f"Use {meant}", self.written(mended))

    def _whole(self, scores: Ratings) -> Ratings:
        held = {name: score for name, score in scores.items() if score}
        if len(held) > MOST_SKILLS:
            raise Refusal(f"A new character has {MOST_SKILLS} skills at most. Drop some.")
        if nameless := [name for name in held if not any(map(str.isalpha, name))]:
            raise Refusal(f"{quote(nameless[0])} is not a name. Give each name, then one number: Stealth 2.")
        return held
