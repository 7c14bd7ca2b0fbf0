import pytest


@pytest.fixture
async def fight(fasa):
    """Before round 1: Mira (ann's, DEX 16), Tom (bob's, DEX 12) and a Guard (DEX 9, and 74 endurance)."""
    await fasa.ok("""
        @bob /character create name:Tom stats:"STR 10, END 10, DEX 12, Stealth 6"
        @gm /encounter start party:true
        @gm /encounter add name:Guard stats:"STR 10, END 37, DEX 9"
    """)
    return fasa
