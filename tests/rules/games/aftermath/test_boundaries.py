import pytest

from tests.support.boundaries import cases_beside, play_case


@pytest.mark.parametrize("steps", cases_beside(__file__))
async def test_boundary(play, steps):
    await play_case(play, steps)
