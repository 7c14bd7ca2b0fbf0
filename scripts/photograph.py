"""Pictures of replies, drawn by simcord's preview. See `scripts/pictures`."""

import asyncio
import io
import re
import sys
from collections.abc import AsyncIterator
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image, ImageOps
from playwright.async_api import Page

from bot.practice.reply import Reply
from bot.practice.table import Table, open_table
from tests.support.browser import CHROMIUM, NO_CHROMIUM, browser_page, visit

PICTURES = Path(__file__).parents[1] / "docs" / "pictures"
PHONE, TALLEST = 390, 2400
WINDOW = {"width": 900, "height": TALLEST + 200}


async def replies(table: Table, script: str) -> AsyncIterator[tuple[str, Reply]]:
    for line in script.splitlines():
        if reply := await table.play(line):
            for each in (reply, *reply.more):
                if each.message:
                    yield line, each


async def picture(page: Page, table: Table, reply: Reply) -> Image.Image:
    """A reply as the seat that has just acted sees it."""
    preview = table.world.preview([table.seat], reply.message.channel_id, display="fixed", width=PHONE, height=TALLEST)
    async with preview:
        await preview.show(reply.message)
        await visit(page, preview.url)
        png = await page.locator("#focused-content").screenshot()
        await page.goto("about:blank")
    image = Image.open(io.BytesIO(png)).convert("RGB")
    return ImageOps.expand(image, (0, image.width // 40), fill=image.getpixel((0, 0)))


def contact_sheet(images: list[Image.Image], columns: int = 4) -> Image.Image:
    heights, places = [0] * columns, []
    for image in images:
        column = heights.index(min(heights))
        places.append((column * (PHONE + 8), heights[column]))
        heights[column] += image.height + 8
    sheet = Image.new("RGB", (columns * (PHONE + 8), max(heights)), "grey")
    for image, place in zip(images, places, strict=True):
        sheet.paste(image, place)
    return sheet


async def for_the_readme() -> None:
    async with browser_page(viewport=WINDOW, device_scale_factor=2) as page:
        for script in sorted(PICTURES.glob("*.play")):
            with TemporaryDirectory() as data:
                async with open_table(Path(data)) as table:
                    played = [reply async for _, reply in replies(table, script.read_text("utf-8"))]
                    if refusal := next((reply for reply in played if reply.refused or reply.failed), None):
                        sys.exit(f"{script}: {refusal.text}")
                    (await picture(page, table, played[-1])).save(script.with_suffix(".png"), optimize=True)
            print(script.with_suffix(".png"))


async def of_every_reply(script: str, folder: Path) -> None:
    """One picture each, and sheets of twelve."""
    images: list[Image.Image] = []
    with TemporaryDirectory() as data:
        async with browser_page(viewport=WINDOW) as page, open_table(Path(data)) as table:
            async for line, reply in replies(table, script):
                images.append(await picture(page, table, reply))
                images[-1].save(folder / f"{len(images):03}-{'-'.join(re.findall('[a-z]+', line.lower())[:3])}.png")
    for number, first in enumerate(range(0, len(images), 12), 1):
        contact_sheet(images[first : first + 12]).save(folder / f"sheet-{number}.png")
        print(folder / f"sheet-{number}.png")


if __name__ == "__main__":
    if not CHROMIUM:
        sys.exit(NO_CHROMIUM)
    match [Path(argument) for argument in sys.argv[1:]]:
        case []:
            asyncio.run(for_the_readme())
        case [script, folder]:
            folder.mkdir(parents=True, exist_ok=True)
            asyncio.run(of_every_reply(script.read_text("utf-8"), folder))
        case _:
            sys.exit("Usage: scripts/pictures [SCRIPT FOLDER]")
