import pytest

from bot.practice.markup import styled


@pytest.mark.parametrize(
    ("markdown", "shown"),
    [
        (r"**3** + ~~1~~ `a*b*` \*as typed\*", "3 + 1 a*b* *as typed*"),
        (r"**a\*\*b**", "a**b"),
        ("<@7> in <#8> and <@9>", "@ann in #hall and <@9>"),
        ("@\u200beveryone \x1b[2J", "@everyone [2J"),
        ("-# small\n```\nblock\n```", "small\nblock"),
        (r"C:\dice", r"C:\dice"),
    ],
)
def test_markdown_reads_as_discord_shows_it(markdown, shown):
    assert styled(markdown, {7: "@ann", 8: "#hall"}).plain == shown
