import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cogs.support.embeds import embed_for
from cogs.support.markdown import clipped, length, markdown
from cogs.support.messages import file_name
from rules.report import Report
from rules.text import bold, clean, code, mention, strike, veil


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        ("D'Arcy, K-9, Zoë and 时间领主", "D'Arcy, K-9, Zoë and 时间领主"),
        ("-3", "-3"),
        ("**b** _i_ ~~s~~ ||x|| `c`", r"\*\*b\*\* \_i\_ \~\~s\~\~ \|\|x\|\| \`c\`"),
        ("<@1> <@&2> <#3> <t:4:R> </roll:5> <:e:6>", r"\<@1> \<@&2> \<#3> \<t:4:R> \</roll:5> \<:e:6>"),
        ("[a](https://b.example) **c** (d)", r"\[a](https\://b.example) \*\*c\*\* (d)"),
        ("# big\n  ## less\n-# small", "\\# big\n  \\## less\n\\-# small"),
        ("> quote\n- item\n1. first", "\\> quote\n\\- item\n1\\. first"),
        ("back\\slash", "back\\\\slash"),
    ],
)
def test_users_text_shows_as_typed(typed, sent):
    assert markdown(typed) == sent


def test_marks_become_markup():
    assert markdown(f"{bold('a*')} {strike(2)} {code('x_`y')} {mention(7)}") == "**a\\*** ~~2~~ `x_ˋy` <@7>"


def test_what_is_still_veiled_stays_hidden():
    assert markdown(veil("17")) == "hidden"


def test_a_label_is_cut_between_characters():
    assert clipped("🎲" * 50, 10) == "🎲" * 4 + "…"


@pytest.mark.parametrize(
    ("name", "safe"),
    [("../../etc/x.json", "etc-x.json"), ("时间领主.json", "cloister.json"), ("K-9 II.csv", "K-9-II.csv")],
)
def test_file_names_are_safe(name, safe):
    assert file_name(name) == safe


LONG = st.builds(lambda text, times: text * times, st.text("a*\n🎲<@", min_size=1, max_size=6), st.integers(1, 1500))


@settings(derandomize=True, max_examples=60, deadline=None)
@given(LONG, st.lists(LONG, max_size=3), st.dictionaries(LONG, LONG, max_size=30), LONG)
def test_any_report_fits_an_embed(title, lines, fields, footer):
    embed, _ = embed_for(Report(title, lines, fields, footer))
    parts = [(embed.title, 256), (embed.description or "", 4096), (embed.footer.text or "", 2048)]
    parts += [part for field in embed.fields for part in ((field.name, 256), (field.value, 1024))]
    assert all(length(text) <= limit for text, limit in parts)
    assert sum(length(text) for text, _ in parts) <= 6000
    assert len(embed.fields) == min(len(fields), 25)


def test_the_total_outlasts_the_working():
    embed, whole = embed_for(Report("Dice", ["6, " * 5000], {"Total": "30000"}))
    assert (embed.fields[0].value, whole) == ("30000", False)


def test_a_heap_of_accents_is_dropped_and_a_few_are_kept():
    assert clean("Zoe\u0308 " + "\u0316\u0301" * 200_000 + "!") == "Zoë !"
