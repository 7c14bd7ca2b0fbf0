"""Sets up small fights on a map."""

import re

HEROES = {
    "fasa": "STR 10, END 12, DEX 16, Staser Pistol 15, Brawling 15",
    "timelord": "Strength 3, Control 3, Size 3, Weight 4, Move 3, Knowledge 3, Determination 3, Awareness 3",
    "timemaster": "STR 50, DEX 60, AGL 50, PER 50, PCN 50, WPR 50, LCK 50, STA 50",
    "aftermath": "WT 10, WL 10, STR 10, DFT 15, SPD 24, HLH 10, Brawling 50, Single Weapon 50, Pistol 50",
    "gallifrey": "Dynamism 3, Stasis 3, Memory 3, Foresight 3",
}


async def mapped(play, game, *, pace="live", size="20x20", scale="", draw=(), **places):
    """Ann's Mira and NPCs with the same stats, each at a cell and perhaps a facing: `Mira="A1 s", Guard="C4"`."""
    stats = HEROES[game]
    await play.ok(f"""
        @gm /campaign start game:{game}
        @ann /character create name:Mira stats:"{stats}"
        @gm /encounter start party:true pace:{pace}
        @gm /map new size:{size} {f'scale:"{scale}"' if scale else ""}
    """)
    for what in draw:
        await play.ok(f"@gm /map draw what:{what}")
    for name, spot in places.items():
        if name != "Mira":
            side = "side:players" if name == "Ally" else ""
            await play.ok(f'@gm /encounter add name:{name} stats:"{stats}" {side}')
        await put(play, name, spot)


async def put(play, name, spot):
    cell, _, facing = spot.partition(" ")
    await play.ok(f"@gm /encounter place name:{name} at:{cell} {f'facing:{facing}' if facing else ''}")


async def where(play, name, channel=""):
    """Their cell, as the gamemaster sees it."""
    shown = await play.ok(f"@gm {channel} /map show")
    line = next(line for line in shown.description.splitlines() if name in line)
    return re.search(r"\b[A-Z]{1,2}[0-9]+\b", line.partition(name)[2])[0]


async def arm(play, name, weapon):
    await play.ok(f'@gm /character equip character:{name} item:"{weapon}"')
