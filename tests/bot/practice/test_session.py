"""`cloister play` as a process: with a script, at a terminal, in a browser, and from the wheel."""

import asyncio
import os
import re
import subprocess
import sys
import zipfile
from contextlib import asynccontextmanager, suppress

import pytest
from hatchling.builders.wheel import WheelBuilder
from playwright.async_api import expect

from tests.support.browser import CHROMIUM, NO_CHROMIUM, browser_page, visit
from tests.support.processes import ROOT, environment, until

FIRST_EVENING = """
@gm /campaign start game:fasa
@ann /character create name:Zoë stats:"STR 10, END 12, DEX 16, CHA 13, MNT 15, ITN 11, Stealth 15"
@ann /skill name:Stealth difficulty:IV rolled:3,4
@gm /card draw
@gm /table roll name:climate
"""


def cloister(folder, script, *arguments, encoding="utf-8", **settings):
    command = [sys.executable, "-m", "bot", *arguments]
    env = environment(**{"PYTHONIOENCODING": "utf-8"} | settings)
    done = subprocess.run(command, input=script.encode(encoding), cwd=folder, env=env, capture_output=True, check=False)
    assert done.stderr == b""
    return done.returncode, done.stdout.decode()


@asynccontextmanager
async def playing(folder, *arguments, **streams):
    command = [sys.executable, "-m", "bot", "play", *arguments]
    child = await asyncio.create_subprocess_exec(*command, cwd=folder, env=environment(TERM="xterm"), **streams)
    try:
        yield child
    finally:
        with suppress(ProcessLookupError):
            child.kill()
        await child.wait()


def test_with_no_token_a_script_plays_and_its_data_is_there_next_time(tmp_path):
    status, output = cloister(tmp_path, FIRST_EVENING.replace("\n", "\r\n"), encoding="utf-16")
    assert status == 0
    assert output.startswith("DISCORD_TOKEN is not set. Make a bot at")
    assert re.search(r"Target +8\b.*Result +marginal success.*Chance +72\.2%.*\[Roll again]", output, re.DOTALL)
    assert (tmp_path / re.search(r"Saved (.+\.png)", output)[1]).read_bytes().startswith(b"\x89PNG")
    assert [path.name for path in (tmp_path / "data").iterdir()] == ["practice"]

    status, output = cloister(tmp_path, "# Again\n/rol\n@ann /stat AP\n/card draw\nquit\n/roll d6", "play")
    assert status == 1
    assert "Not sent: There is no command “/rol”. Did you mean /roll" in output
    assert re.search(r"Zoë: AP.*Value +9\b.*only @ann sees this.*Deck +34", output, re.DOTALL)
    assert "d6" not in output


def test_the_wheel_plays_far_from_the_source(tmp_path):
    (wheel,) = WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
    source = (path for package in ("bot", "cogs", "migrations", "rules") for path in (ROOT / package).rglob("*.*"))
    wanted = [path.relative_to(ROOT) for path in source if path.suffix != ".pyc" and not path.name.startswith(".")]
    assert [path for path in wanted if not (tmp_path / "site" / path).exists()] == []
    status, output = cloister(
        tmp_path, FIRST_EVENING, "play", PYTHONPATH=str(tmp_path / "site"), PYTHONIOENCODING="ascii"
    )
    assert (status, "Not done" in output, "72.2%" in output) == (0, False, True)


@pytest.mark.skipif(os.name != "posix", reason="It needs a pseudo-terminal.")
async def test_the_prompt_completes_and_remembers(tmp_path):
    screen, (keyboard, terminal) = bytearray(), os.openpty()
    asyncio.get_running_loop().add_reader(keyboard, lambda: screen.extend(os.read(keyboard, 65536)))

    async def type_(keys, then):
        screen.clear()
        os.write(keyboard, keys.encode())
        await until(lambda: re.search(then.encode(), screen, re.DOTALL))

    async with playing(tmp_path, stdin=terminal, stdout=terminal, stderr=terminal) as child:
        await type_("", then="@gm #general>")
        await type_("@bob /skill game:fasa score:15 rolled:3,4 name:stealt", then="Stealth")
        await type_("\t difficulty:IV\r", then=r"72\.2%.*@bob #general>")
        await type_("\x1b[A\r", then=r"72\.2%.*@bob #general>")
        await type_("help\r", then="newest button.*@bob #general>")
        os.write(keyboard, b"\x04")
        assert await asyncio.wait_for(child.wait(), 60) == 0
    asyncio.get_running_loop().remove_reader(keyboard)
    os.close(keyboard)
    os.close(terminal)
    assert "name:Stealth difficulty:IV" in (tmp_path / "data/practice/history").read_text()


@pytest.mark.skipif(not CHROMIUM, reason=NO_CHROMIUM)
async def test_the_browser_has_the_picker_autocomplete_and_buttons(tmp_path):
    cloister(tmp_path, FIRST_EVENING, "play")
    expect.set_options(timeout=90_000)
    async with playing(tmp_path, "--web", stdout=subprocess.PIPE) as child, browser_page() as page:
        url = (await child.stdout.readline()).decode().split()[-1]
        assert url.startswith("http://127.0.0.1:")
        await visit(page, url)
        (ann,) = await page.get_by_label("Viewing as").select_option(label="ann")
        await page.wait_for_function("ann => simcordPreview.viewerId === ann && simcordPreview.ready", arg=ann)

        await page.locator("#channel-composer-input").press_sequentially("/skil")
        await page.get_by_role("option", name="Roll a skill").click()
        await page.get_by_label("name, required").fill("stea")
        await page.get_by_role("option", name="Stealth").click()
        await page.wait_for_function("() => simcordPreview.ready && !simcordPreview.pendingAction")
        await page.get_by_label("name, required").press("Enter")
        timeline = page.locator("#channel-timeline")
        await expect(timeline).to_contain_text("Zoë: Stealth")

        await timeline.get_by_role("button", name="Roll again").click()
        await expect(timeline).to_contain_text("again by @ann")
        child.terminate()
        assert await asyncio.wait_for(child.wait(), 60) == 0
