import pytest

TARGETS = {1: 11, 2: 10, 3: 8, 4: 7, 5: 5, 6: 4, 7: 2}
"""For END IV, by difficulty."""
GROUND = {"move": (1, 3, 4, 5), "run": (3, 4, 5, 6), "evade": (4, 5, 6, 7)}
OTHER = {"stairs": 2, "rope": 3, "cliff": 4, "swim": 3, "swim fast": 5, "swim evading": 6, "combat": 4}


@pytest.mark.parametrize("action", [*GROUND, *OTHER])
def test_the_table_of_action_difficulties(table, action):
    mira = table.make()
    levels = GROUND.get(action) or [OTHER[action]] * 4
    for terrain, level in zip(("open", "hills", "swamp", "cliffs"), levels, strict=True):
        report = table.run("fatigue", [1, 1], character=mira, action=action, terrain=terrain)
        assert report.fields["Target"] == f"{TARGETS[level]} or less"
