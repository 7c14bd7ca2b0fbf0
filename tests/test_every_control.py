"""Every action behind a button, a menu or a form is used at least once. A new one needs a scene that brings it."""

from rules.games.registry import GAMES
from rules.referee.controls import ACTIONS
from tests.support.explorer import Explorer
from tests.support.play import playing

ELSEWHERE = {
    "pictures": "tests/cogs/story/test_travel.py",
    "step-mend": "tests/cogs/characters/test_creation_commands.py",
}
"""Actions whose scene takes too long to set here, with the test that sets it."""


def table(game):
    return f"""
        @gm /campaign start game:{game}
        @ann /character create name:Mira stats:"{GAMES[game].starter.stats}"
    """


def fight(game, pace):
    return f"""{table(game)}
        @gm /encounter start party:true pace:{pace}
        @gm /encounter add name:Foe like:"{GAMES[game].starter.foes[0][0]}" count:2
        @gm /encounter next
    """


def lines(pattern, count):
    return "\n".join(pattern.format(number) for number in range(count))


FILES = {
    "party.csv": "Name,STR,END\n" + lines("Hero {},10,12", 30),
    "mira.csv": "Name,STR,END\nMira,9,9",
    "notes.md": lines("# Note {}\nWords.", 30),
    "house.csv": "Kind,Name,Modifier\n" + lines("modifier,Weather {}x,-1", 25),
    "bestiary.csv": "Kind,Name,STR,END\n" + lines("npc,Beast {},9,9", 45),
    "tables.md": lines("# Table {}\n1. Shut\n2. Open\n", 30),
    "headed.csv": "Hall,Smell\nCellar,Damp\nAttic,Dust\nYard,Rain",
    "overlap.txt": "1-4 Shut\n3-6 Open",
    "long.txt": lines("Row {}", 30),
}
ANSWERS = {"Rows": "1-3 Shut\n4-6 Open", "One character for each cell": "....\n.##.", "Dice": "1d6", "Portrait": ""}
SCENES = {
    "a new group": """
        @gm /campaign start game:fasa
    """,
    "rolls and help": f"""{table("fasa")}
        @ann /character shortcut name:Shoot weapon:Fist
        @gm /encounter start party:true
        @gm /encounter add name:Dalek
        @ann /sheet
        @ann /roll dice:2d6 secret:true
        @gm /call name:Stealth difficulty:IV
        @ann /skill name:Stealth difficulty:IV
        @ann /rules topic:first aid
        @gm /generate name:npc
        @gm /generate name:world
        @gm /encounter show
    """,
    "no campaign": """
        @ann /roll dice:2d6 secret:true
        @ann /roll dice:2d6
        @ann /skill name:DEX score:12 game:fasa difficulty:IV
    """,
    "long lists": f"""{table("fasa")}
        @gm /character import file:party.csv
        @ann /character import file:mira.csv
        @gm /note import file:notes.md
        @gm /house import file:house.csv
        @gm /house import file:bestiary.csv
        @ann /item add item:"{lines("thing {}a", 20).replace(chr(10), ", ")}"
        @ann /item add item:"{lines("thing {}b", 20).replace(chr(10), ", ")}"
        @ann /item add item:rope, lamp
        @ann /character set stats:"{lines("Lore of far places {}x 3", 150).replace(chr(10), ", ")}"
        @gm /encounter start party:true
        @gm /encounter add name:A Dalek of the Imperial Guard of the Emperor on Skaro like:Dalek count:69
        @gm /encounter show
        @ann /sheet
        @gm /character list
        @gm /character party
        @gm /note list
        @gm /house list
        @gm /npc list
        @ann /item list
        @gm /recap
    """,
    "tables": f"""{table("fasa")}
        @gm /table import file:tables.md
        @gm /table import file:headed.csv
        @gm /table import file:overlap.txt
        @gm /table import file:long.txt
        @gm /table add name:Doors
        @gm /table show name:long
        @gm /table list
        @gm /table delete name:Table 1
    """,
    "the story": f"""{table("fasa")}
        @gm /note add name:Plot secret:true
        @gm /note edit name:Plot
        @gm /note show name:Plot
        @ann /character describe
        @gm /counter name:Water set:3
        @gm /table roll name:climate
        @gm /note add name:Clue text:Words
        @ann /say text:Good night
        @gm /say text:Dawn comes
        @ann /recap since:I last acted
        {lines("@ann /roll dice:1d6+{}", 10)}
        @gm /log
        @gm /counter name:Water change:1
        @gm /undo
    """,
    "an adventure ends": f"""{table("timemaster")}
        @ann /character set stats:"Success Points 500"
        @gm /campaign adventure name:Two
        @ann /character improve
    """,
    "upkeep": f"""{table("fasa")}
        @gm #old /campaign start game:fasa name:Old
        @gm #old /campaign end
        @gm #older /campaign start game:fasa name:Older
        @gm #older /campaign end
        @ann /character create name:Spare stats:"STR 9"
        @gm #visit-0/thread /encounter start
        @ann /privacy
        @admin /manage remove user:ann what:characters
        @admin /privacy
        @gm /campaign delete name:Older
        @ann /character delete name:Spare
        @gm /encounter end
    """,
    "a map": f"""{table("fasa")}
        @gm /map plan
        @gm /map new size:60x60
        @gm /map draw what:door at:B1
        @gm /map fog on:true
        @gm /encounter start party:true
        @gm /encounter add name:Thug stats:"STR 9, END 9, DEX 3"
        @gm /encounter place name:Mira at:A1
        @gm /encounter place name:Thug at:A6
        @gm /map show at:C3
        @gm /encounter next
        @ann press Move
    """,
    "the cards": f"""{table("gallifrey")}
        @ann /card assign role:war card:The Dawn
        @gm /card assign role:war card:The Rebel character:Mira
        @ann /skill name:Dynamism difficulty:5
        @ann /card use card:The Dawn way:upright
    """,
    "an insight": f"""{table("gallifrey")}
        @ann /card assign role:war card:The Dawn
        @gm /card assign role:war card:The Rebel character:Mira
        @ann /card insight question:Who?
    """,
    "the wounded": f"""{table("timelord")}
        @gm /damage target:Mira amount:4
        @ann /rest
    """,
    "spoils": f"""{fight("fasa", "live")}
        @gm /item add item:rope character:Foe 1
        @gm /encounter add name:Spy stats:"STR 9, END 9"
        @gm /damage target:Foe 1 amount:500
        @gm /encounter end
    """,
    "a gunfight": f"""{table("fasa")}
        @ann /character equip item:Staser Pistol
        @gm /encounter start party:true
        @gm /encounter add name:Wall stats:"STR 1, END 900, DEX 1"
        @gm /encounter place name:Wall range:4
        @gm /encounter next
        @ann choose Wall
    """,
    "a fight by phases": fight("aftermath", "live"),
    "a fight by steps": f"""{fight("timemaster", "post")}
        @ann /character set stats:"Telepathic Probe known"
        @ann /encounter show
        @ann press More…
        @ann choose Talent
    """,
    "an attack as declared": f"""{fight("timelord", "live")}
        @ann /encounter declare target:Foe 1 range:0
        @gm /encounter next
    """,
    "a check from the sheet": f"{table('timelord')}\n@ann /sheet",
    "a fight by post": fight("timelord", "post"),
    "a second round by post": f"""{fight("fasa", "post")}
        @ann /encounter declare target:Foe 1 range:1
        @gm /encounter resolve
    """,
    **{
        f"a new character for {game}": f"@gm /campaign start game:{game}\n@ann /character create name:Mira"
        for game in ("fasa", "timelord")
    },
}


async def test_every_action_is_used(tmp_path):
    explorer = Explorer(ANSWERS)
    for name, script in SCENES.items():
        async with playing(tmp_path / name) as play:
            await explorer.explore(play, script, {name: text.encode() for name, text in FILES.items()})
    assert not set(ACTIONS) - explorer.done - set(ELSEWHERE)
    assert len(explorer.reopened) > 3
