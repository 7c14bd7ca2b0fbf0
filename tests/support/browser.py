"""The machine's own Chromium, driven by Playwright."""

import os
import shutil
from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

_NAMES = ("chromium", "chromium-browser", "google-chrome", "chrome")
CHROMIUM = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, _NAMES)), None)
NO_CHROMIUM = "Chromium is not on PATH. Install it, or set CHROMIUM to its path."


@asynccontextmanager
async def browser_page(**options):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])
        try:
            page = await browser.new_page(reduced_motion="reduce", **options)
            page.set_default_timeout(90_000)
            yield page
        finally:
            await browser.close()


async def visit(page, url):
    await page.goto(url)
    await page.wait_for_function("() => window.simcordPreview?.ready === true")
