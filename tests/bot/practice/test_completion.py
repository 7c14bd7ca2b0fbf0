from bot.practice.completion import LineCompleter


async def test_each_part_of_a_line_completes(toy, tmp_path):
    (tmp_path / "sheet.json").touch()
    await toy("/toy panel")
    expected = {
        "@a": ["@ann", "@admin"],
        "@ann #g": ["@ann #general"],
        "@ann /toy p": ["@ann /toy place", "@ann /toy panel"],
        "/toy echo w": ["/toy echo way:", "/toy echo who:", "/toy echo where:"],
        "/toy echo text:h": ["/toy echo text:hello"],
        '/toy echo text:"good n': ['/toy echo text:"good night"'],
        "/toy echo text:good d": ['/toy echo text:"good day"'],
        '/toy echo text:"good day" lo': ['/toy echo text:"good day" loud:'],
        "/toy echo text:x way:r": ["/toy echo text:x way:reversed"],
        "/toy echo text:x loud:t": ["/toy echo text:x loud:true"],
        f"/toy mirror file:{tmp_path}/sh": [f"/toy mirror file:{tmp_path}/sheet.json"],
        "pre": ["press"],
        "press r": ["press Ring bell"],
        "choose J": ["choose Jam"],
    }
    for typed, lines in expected.items():
        completions = await LineCompleter(toy.table).complete(typed)
        assert [typed[: len(typed) + each.start_position] + each.text for each in completions] == lines
