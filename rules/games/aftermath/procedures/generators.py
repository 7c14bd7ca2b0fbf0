"""The Reaction Table, as an attitude and as an oracle."""

from rules.games.aftermath.tables import TABLES, Outcome
from rules.plugin.contract.generators import Steps, generator
from rules.text import signed


def _set_by_hand(steps: Steps, name: str, low: int, high: int) -> int:
    return steps.number(name, lambda dice: 0, low, high, show=lambda value: signed(value) if value else "")


@generator("reaction", "How an NPC takes the party, then an offer; fix Modifier or Charismatic", "attitude")
def reaction(steps: Steps) -> None:
    steps.title = steps.given("Name", "Reaction")
    shift, charm = _set_by_hand(steps, "Modifier", -100, 100), _set_by_hand(steps, "Charismatic", -20, 20)
    sway = charm // 5 if charm > 10 else 0
    shift += sway
    steps.show("Charismatic", f"{charm}, for {signed(sway)}" if charm else "")
    steps.table("Overall", TABLES, "reaction", shift)
    for number in range(steps.number("Offers", lambda dice: 0, 0, 10, show=lambda _: "")):
        steps.table(f"Offer {number + 1}", TABLES, "reaction", shift)


@generator("oracle", "A yes-or-no answer; fix Question or Modifier", "yes or no")
def oracle(steps: Steps) -> None:
    steps.title = steps.given("Question", "Oracle")
    drawn = steps.table("Answer", TABLES, "reaction", _set_by_hand(steps, "Modifier", -100, 100))
    steps.show("Answer", drawn.read(Outcome).answer)
