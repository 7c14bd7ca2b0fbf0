import io

import pytest
from PIL import Image

from rules.cards.card import OUR_CARDS, Card, Face
from rules.cards.picture import alt_text, picture


def opened(card, way):
    return Image.open(io.BytesIO(picture(card, way)))


@pytest.mark.parametrize("name", ["The Master", "The Vortex"])
def test_a_reversed_card_is_the_same_picture_upside_down(name):
    upright, reverse = (opened(OUR_CARDS.find(name), way) for way in ("upright", "reversed"))
    assert upright.format == "PNG"
    assert upright.tobytes() != reverse.tobytes()
    assert upright.rotate(180).tobytes() == reverse.tobytes()


def test_any_name_gets_a_picture_of_its_own():
    names = ["时间领主", "Zoë", "W" * 64, "?", "The", "🎲"]
    cards = [Card(name=name, upright=Face(grade=1), reversed=Face(grade=-2)) for name in names]
    assert len({picture(card, "upright") for card in cards}) == len(names)


def test_alt_text_says_the_card_its_way_and_its_grade():
    text = alt_text(OUR_CARDS.find("master"), "reversed")
    assert "The Master, reversed" in text
    assert "positive" in text
