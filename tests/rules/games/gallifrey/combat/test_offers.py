import pytest

from rules.cards.drawing import Entered
from rules.games.gallifrey.game import GAME
from rules.games.gallifrey.state import DEFEATS
from rules.plugin.contract.offers import Moment


def test_one_attack_a_turn_and_a_change_of_aspect(campaign):
    (mira,) = campaign.seat([campaign.sheet("Dynamism 4, Stasis 4, Memory 5")])

    def offer(made=0):
        return GAME.offers.offer(Moment(campaign, campaign.fight, mira, None, made))

    assert (offer().attack, offer(1).attack) == (True, False)
    assert [each.name for each in offer().actions] == ["attack with Memory"]
    campaign.tell([], GAME.turns.act, mira, GAME.turns.actions.find("attack with Memory"), 1)
    assert campaign.attack(mira.sheet, campaign.sheet("Stasis 5", "Guard")).fields["Roll"] == "5 (a score: no dice)"
    assert [each.name for each in offer().actions] == ["attack with Dynamism"]


@pytest.mark.parametrize(
    ("ours", "theirs", "offered"),
    [(["sword"], [], {"armed"}), (["fists"], ["club"], {"unarmed"}), (["sword"], ["club"], set()), ([], [], set())],
)
def test_being_armed_is_offered_where_only_one_side_is(campaign, ours, theirs, offered):
    request = campaign.request(campaign.enrol("Mira", gear=ours), campaign.enrol("Guard", gear=theirs))
    assert set(GAME.offers.attack_options(campaign, request).modifiers) & {"armed", "unarmed"} == offered


def test_a_card_is_drawn_by_the_offered_modifier(campaign):
    campaign.stacked = [Entered("The Dawn", "upright")]
    mira, guard = campaign.sheet("Dynamism 3"), campaign.sheet("Stasis 4", "Guard")
    assert campaign.attack(mira, guard, "draw a card").fields["Roll"] == "5 (a score: no dice)"


def test_a_weapon_like_one_of_the_books(campaign):
    mira = campaign.enrol("Mira", "Dynamism 6", gear=["Cutlass: like sword"])
    assert (
        campaign.attack(mira, campaign.sheet("Stasis 4", "Guard"), range="across the hall").fields["Damage"]
        == "2 injuries"
    )


def test_the_other_defeats_are_offered(campaign):
    request = campaign.request(campaign.enrol("Mira", gear=["sword"]), campaign.enrol("Guard"))
    assert set(GAME.offers.attack_options(campaign, request).modifiers) & set(DEFEATS) == {"restrain", "subdue", "kill"}
