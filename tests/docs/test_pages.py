"""The manual's examples work, and its links and generated pages are current."""

import re
from pathlib import Path

import pytest

from scripts import command_reference

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
MECHANICS = {"fasa": 61, "timelord": 38, "timemaster": 60, "aftermath": 59, "gallifrey": 19}


def text_of(page):
    return page.read_text(encoding="utf-8")


def script_of(page):
    return "".join(re.findall(r"^```play\n(.*?)^```", text_of(page), re.DOTALL | re.MULTILINE))


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", text_of(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def mechanics_of(game):
    """Each id with its row's last cell."""
    page = text_of(ROOT / f"docs/games/{game}.md")
    tables = re.findall(r"^\|.*\| Example \|\n\|[-| :]+\n((?:\|.*\n)+)", page, re.MULTILINE)
    rows = [[cell.strip() for cell in line.strip("| ").split(" | ")] for line in "".join(tables).splitlines()]
    return [(row[0].strip("`"), row[-1]) for row in rows]


@pytest.mark.parametrize(
    "page", [page for page in PAGES if script_of(page) and page.parent.name != "games"], ids=lambda page: page.name
)
async def test_examples_play(play, page):
    assert await play.ok(script_of(page))


@pytest.mark.parametrize("game", MECHANICS)
async def test_every_mechanic_has_an_example_that_plays(play, game):
    rows = mechanics_of(game)
    assert len({name for name, _ in rows}) == len(rows) == MECHANICS[game]
    await play.ok(script_of(ROOT / f"docs/games/{game}.md"))
    for name, cell in rows:
        if example := re.fullmatch("`([^`]+)`", cell):
            reply = await play(example[1] if example[1].startswith("@") else f"@gm {example[1]}")
            assert not reply.refused, f"{name}: {reply.text}"
        else:
            assert "`" not in cell, f"{name} should end in one command, or say what the book lacks"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", text_of(page), flags=re.DOTALL)
    for link in re.findall(r"\]\(((?!\w+://)[^)\s]+)\)", prose):
        file, _, anchor = link.partition("#")
        target = page.parent / file if file else page
        assert target.exists(), link
        assert not anchor or anchor in anchors_of(target), link


def test_the_command_reference_is_current():
    written = {page: text_of(page) for page in (command_reference.ENTRY, *command_reference.FOLDER.iterdir())}
    assert written == command_reference.pages(), "run python -m scripts.command_reference"
