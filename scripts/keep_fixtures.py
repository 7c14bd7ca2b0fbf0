"""Keep a store and exports of this version, for every later one to open: `python -m scripts.keep_fixtures`.

Run it for each release. A released version's folder is never made again.
"""

import asyncio
import tomllib
from contextlib import chdir, closing
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from bot.store import opening
from bot.store.folder import path_of
from tests.support.play import playing

ROOT = Path(__file__).resolve().parents[1]
FIXTURES = ROOT / "tests" / "fixtures"
EXPORTS = {"campaign.json": "@gm #fasa /campaign export", "character.json": "@ann #fasa /character export"}


async def keep(script: str, folder: Path, data_dir: Path) -> None:
    async with playing(data_dir) as play:
        await play.ok(script)
        exports = {name: (await play.ok(line)).files.popitem()[1] for name, line in EXPORTS.items()}
    with closing(opening.connect(path_of(data_dir, play.home))) as db:
        opening.copy(db, folder / "store.sqlite3")
    for name, data in exports.items():
        (folder / name).write_bytes(data)


if __name__ == "__main__":
    version = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["version"]
    with TemporaryDirectory() as scratch, chdir(scratch):
        Image.new("RGB", (240, 160), "tan").save("picture.png")
        asyncio.run(keep((FIXTURES / "evening.play").read_text("utf-8"), FIXTURES / version, Path(scratch, "data")))
    print(FIXTURES / version)
