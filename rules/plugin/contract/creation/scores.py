"""A step that gives each of a few things a score, often from a budget."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from functools import cached_property

from rules.errors import Refusal
from rules.names import Catalog, fold
from rules.plugin.contract.creation.steps import NOTHING, Doubt, Entry, Step
from rules.plugin.model.sheet import Value
from rules.plugin.parsing.pairs import read_pairs
from rules.text import listing, plural, quote

Ratings = dict[str, Value]


@dataclass(frozen=True, kw_only=True)
class Rating(Entry):
    """Something that takes a score."""

    low: int = 0
    high: int = 0
    rungs: Sequence[Value] = ()
    """The scores that its menu offers, if not all of them. If they are words, it holds words."""
    usual: int | None = None
    """Its score when an answer leaves it out. With none, it must be given."""

    @property
    def label(self) -> str:
        """Its name, spelt out if it is an abbreviation."""
        return f"{self.aliases[0]} ({self.name})" if self.name.isupper() and self.aliases else self.name

    def allows(self, score: Value) -> bool:
        if isinstance(score, int):
            return self.low <= score <= self.high
        return any(isinstance(rung, str) for rung in self.rungs)


@dataclass
class Budget:
    """Points that buy scores one for one. A game with other prices overrides `left`."""

    points: int

    def left(self, scores: Mapping[str, Value]) -> int:
        """Below zero if it is overspent."""
        return self.points - sum(score for score in scores.values() if isinstance(score, int))

    def detail(self, scores: Mapping[str, Value]) -> str:
        """More about what is left."""
        return ""

    def spend(self, scores: Ratings, rows: Sequence[Rating]) -> Ratings:
        """The scores with what is left shared out: among the rows that have some, and then among the rest."""
        scores = dict(scores)
        for takers in ([row for row in rows if scores.get(row.name)], *([row] for row in rows)):
            while takers and self.left(scores) > 0:
                takers = [row for row in takers if self._raise(scores, row)]
        return scores

    def _raise(self, scores: Ratings, row: Rating) -> bool:
        score = scores.get(row.name, 0)
        if not isinstance(score, int) or score >= row.high or self.left(scores | {row.name: score + 1}) < 0:
            return False
        scores[row.name] = score + 1
        return True


@dataclass(frozen=True)
class Preset:
    """A ready-made answer to start from."""

    name: str
    about: str
    make: Callable[[], Mapping[str, Value]]


@dataclass
class Scores(Step[Ratings]):
    rows: Sequence[Rating]
    suggested: Mapping[str, Value]
    """Points that this or a preset leaves over are spent for it."""
    _: KW_ONLY
    budget: Budget | None = None
    presets: Sequence[Preset] = ()
    pool: Sequence[int] = ()
    """Rolls to share out, one to each row. Taking another row's roll swaps the two."""
    meaning: Callable[[str, int], str] = lambda name, score: ""
    """What a score in a row is worth, in a few words."""
    spelt: Callable[[str, Value], tuple[str, Value]] | None = None
    """The name and score for what was typed, where a game has spellings of its own."""
    warnings: Callable[[Ratings], Iterable[str]] = lambda scores: ()
    """What is legal but unwise."""

    @cached_property
    def catalog(self) -> Catalog[Rating]:
        return Catalog("score", self.rows)

    @cached_property
    def _suggestion(self) -> str:
        return self.filled(self.suggested)

    def suggestion(self) -> str:
        return self._suggestion

    def row(self, name: str) -> Rating:
        return self.catalog.find(name)

    def parse(self, answer: str) -> Ratings:
        scores: Ratings = {}
        for pair in [] if fold(answer) == NOTHING else read_pairs(answer):
            name, score = self.spelt(*pair) if self.spelt else pair
            row = self.row(name)
            if not row.allows(score):
                raise Refusal(
                    f"{row.name} cannot be {quote(str(score))}. Give a whole number from {row.low} to {row.high}."
                )
            if scores.setdefault(row.name, score) != score:
                raise Refusal(f"{row.name} is given twice, with different scores. Keep one.")
        return self._whole(scores)

    def check(self, answer: str) -> None:
        scores = self.parse(answer)
        if self.budget and (over := -self.budget.left(scores)) > 0:
            raise Refusal(f"That is {plural(over, 'point')} too many. Lower a score.")

    def doubts(self, answer: str) -> list[Doubt]:
        scores = self.parse(answer)
        doubts = [Doubt(words) for words in self.warnings(scores)]
        if self.budget and (spent := self.filled(scores)) != self.written(scores):
            words = f"You have {plural(self.budget.left(scores), 'point')} unspent, which cannot be saved for later."
            doubts.insert(0, Doubt(words, "Spend them for me", spent))
        return doubts

    def completed(self, answer: str) -> str:
        return self.filled(self.parse(answer))

    def filled(self, scores: Mapping[str, Value]) -> str:
        """An answer with these scores, and whatever they leave of the budget spent as the suggestion would."""
        if not self.budget:
            return self.written(self._whole(dict(scores)))
        start = self._whole(dict(scores if any(scores.values()) else self.suggested))
        rows = sorted(self.rows, key=lambda row: not self.suggested.get(row.name))
        return self.written(self._whole(self.budget.spend(start, rows)))

    def written(self, scores: Ratings) -> str:
        pairs = (f"{name}{':' if isinstance(score, str) else ''} {score}" for name, score in scores.items())
        return ", ".join(pairs) or NOTHING

    def changed(self, scores: Ratings, name: str, score: Value) -> Ratings:
        """The scores with one of them changed."""
        holder = next((other for other in scores if self.pool and scores[other] == score), None)
        swapped = {holder: scores[name]} if holder and scores[name] != score else {}
        return self._whole(scores | swapped | {name: score})

    def rungs(self, scores: Ratings, row: Rating) -> list[Value]:
        """The scores to offer for a row, among them its own and the one that takes all that is left."""
        if self.pool:
            return [*sorted(set(self.pool), reverse=True)]
        every = range(row.low, row.high + 1)
        if not row.rungs or not self.budget:
            return list(row.rungs or every)
        affordable = [score for score in every if self.budget.left(scores | {row.name: score}) >= 0]
        return [score for score in every if score in (*row.rungs, *affordable[-1:], scores.get(row.name))]

    def _whole(self, scores: Ratings) -> Ratings:
        """A score for every row, in their order."""
        if missing := [row.name for row in self.rows if row.name not in scores and row.usual is None]:
            raise Refusal(f"Add a score for {listing(missing)}.")
        whole = {row.name: scores.get(row.name, row.usual or 0) for row in self.rows}
        if self.pool and sorted(map(str, whole.values())) != sorted(map(str, self.pool)):
            raise Refusal(f"Use each of your rolls once: {', '.join(map(str, self.pool))}.")
        return whole
