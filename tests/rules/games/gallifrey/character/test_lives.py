import random

import pytest

from rules.cards.card import Card, Face
from rules.cards.hand import Hand, card_sections
from rules.dice.source import Dice
from rules.errors import Refusal
from rules.games.gallifrey.character.lives import ascend, mind_bend, regenerate
from rules.games.gallifrey.character.sheet import ASPECTS, tens_unlocked
from rules.games.gallifrey.game import GAME
from rules.plugin.contract.creation import Interview, Question
from rules.plugin.model.sheet import Sheet
from rules.report import Report


def with_cards(campaign, number):
    sheet = campaign.sheet("Dynamism 9, Stasis 9, Memory 9, Foresight 9, Omega 10")
    for card in [*campaign.deck.graded, campaign.deck.graded[0]][: number + 1]:
        sheet.part(Hand).replace("companion", card.name)
    return sheet


def test_regeneration_acquires_cards_and_mind_bending_strips_them(campaign):
    sheet = campaign.hurt(3, 5)
    hand = sheet.part(Hand)
    hand.held = {"war": "The Master", "fault": "The Fog", "companion": "The Rebel"}
    regenerate.run(campaign, sheet, "dawn", "cell", "Stasis 5")
    hand.replace("companion", "The Hermit")
    regenerate.run(campaign, sheet)
    assert (GAME.sheet.status(sheet).condition, sheet.stats["Stasis"], hand.incarnation) == ("unhurt", 5, 3)
    assert card_sections(sheet)["Acquired cards (5)"][:2] == [
        "Incarnation 1: The Master, The Fog",
        "Incarnation 2: The Rebel, The Dawn, The Cell",
    ]
    assert len({*hand.held.values(), *hand.acquired_names}) == 8
    assert mind_bend.run(campaign, sheet).lines == ["Incarnation 2 is stripped of The Dawn and The Cell."]
    assert hand.acquired_names == ["The Master", "The Fog", "The Rebel"]
    mind_bend.run(campaign, sheet, 12)
    assert hand.acquired_names == ["The Rebel"]
    with pytest.raises(Refusal, match="cannot be a War Card"):
        regenerate.run(campaign, sheet, "vortex")


@pytest.mark.parametrize(("cards", "tens"), [(8, 0), (9, 1), (17, 1), (18, 2), (26, 2), (27, 3), (35, 3)])
def test_nine_cards_unlock_each_aspect_of_ten(campaign, cards, tens):
    sheet = with_cards(campaign, cards)
    assert tens_unlocked(sheet) == tens
    for aspect in ASPECTS[:tens]:
        ascend.run(campaign, aspect, sheet, 2)
    with pytest.raises(Refusal, match=f"takes {(9, 18, 27)[tens]} acquired cards" if tens < 3 else "a fourth"):
        ascend.run(campaign, ASPECTS[tens], sheet, 2)
    assert [sheet.stats[aspect] for aspect in ASPECTS] == [10] * tens + [9] * (4 - tens)
    assert sheet.stats["Omega Points"] == 10 - 2 * tens


def test_ascension_must_be_paid_for(campaign):
    with pytest.raises(Refusal, match="has 10 Omega Points, not 11"):
        ascend.run(campaign, "Memory", with_cards(campaign, 9), 11)


def created(world, answers=(), seed=0):
    sheet = Sheet(name="Mira", game="gallifrey")
    GAME.creation(Interview(Dice(), answers, auto=True, world=world, rng=random.Random(seed)), sheet)
    return sheet


def test_one_click_characters_are_legal():
    for seed in range(200):
        sheet = created(None, seed=seed)
        held = sheet.part(Hand).held
        assert all(1 <= sheet.stats[aspect] <= 9 for aspect in ASPECTS)
        assert len({held["war"], held["fault"]} - {"The Vortex"}) == 2
        assert sheet.carried("weapon")


def test_creation_checks_answers_and_uses_the_campaigns_deck(campaign):
    campaign.deck.own = [Card(name=f"Card {n}", upright=Face(grade=1), reversed=Face(grade=1)) for n in range(200)]
    assert created(campaign.world).part(Hand).held["war"].startswith("Card ")
    for answer, cause in (("Dynamism 4", "Add a score"), ("dyn 10, sta 3, mem 3, fore 3", "from 1 to 9")):
        with pytest.raises(Question) as asked:
            created(None, [("Aspects", answer)])
        assert cause in asked.value.objection


def test_no_number_of_cards_unlocks_a_fourth_ten(campaign):
    sheet = campaign.sheet("Dynamism 10, Stasis 10, Memory 10, Foresight 9")
    for number in range(40):
        sheet.part(Hand).replace("companion", f"Card {number}")
    assert tens_unlocked(sheet) == 3
    with pytest.raises(Refusal, match="unlocks a fourth"):
        ascend.run(campaign, "Foresight", sheet, 0)


def test_a_declined_insight_pays_the_one_point_that_can_then_be_spent(campaign):
    sheet = with_cards(campaign, 9)
    del sheet.stats["Omega Points"]
    assert GAME.sheet.shown(sheet, "Omega Points") == "0"
    GAME.deck.decline_insight(sheet, Report(""))
    ascend.run(campaign, "Memory", sheet, 1)
    assert (sheet.stats["Memory"], sheet.stats["Omega Points"]) == (10, 0)


def test_an_unlocked_ten_is_announced_until_it_is_taken(campaign):
    sheet = with_cards(campaign, 9)
    assert campaign.tell([], GAME.advancement.close_adventure, sheet).lines
    ascend.run(campaign, "Memory", sheet, 1)
    assert not campaign.tell([], GAME.advancement.close_adventure, sheet).lines


def test_one_click_figures():
    sheets = [created(None, seed=seed) for seed in range(30)]
    assert {tuple(sorted(sheet.stats[aspect] for aspect in ASPECTS)) for sheet in sheets} == {(3, 4, 4, 5)}
    assert {sheet.stats["Arcalian Medicine"] for sheet in sheets} == {1, 2, 3}
    assert {GAME.sheet.describe(sheet.in_hand()) for sheet in sheets} == {"to restrain", "to subdue", "to wound"}


def test_ascension_costs_twice_each_new_score_unless_a_price_is_named(campaign):
    sheet = with_cards(campaign, 9)
    sheet.stats |= {"Memory": 8, "Omega Points": 40}
    ascend.run(campaign, "Memory", sheet)
    assert sheet.stats["Omega Points"] == 40 - 18 - 20
