"""Runs the measures, and prints them as the table in docs/performance.md."""

import argparse
import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import latency, load, maps, neighbours, notation, servers, storage, story
from benchmarks.results import HEADING

PARTS = {
    "latency": latency,
    "notation": notation,
    "maps": maps,
    "load": load,
    "neighbours": neighbours,
    "storage": storage,
    "story": story,
}


async def run(parts: list[str], scratch: Path, share: float) -> bool:
    seed, met = await servers.make_seed(scratch), True
    print(HEADING)
    for part in parts:
        async for result in PARTS[part].measure(scratch, seed, share):
            print(result, flush=True)
            met &= result.met
    return met


parser = argparse.ArgumentParser(
    prog="scripts/benchmark", description="Exits with 1 if a target is missed. Linux only."
)
parser.add_argument("--only", action="append", choices=PARTS, help="run this part alone; may be repeated")
parser.add_argument("--quick", action="store_true", help="a tenth of the journal, the samples and the minute")
parser.add_argument("--folder", type=Path, default=Path(), help="a folder on the disk to measure, with 2 GB free")
args = parser.parse_args()
with TemporaryDirectory(prefix=".benchmark-", dir=args.folder) as scratch:
    sys.exit(not asyncio.run(run(args.only or list(PARTS), Path(scratch).absolute(), 0.1 if args.quick else 1)))
