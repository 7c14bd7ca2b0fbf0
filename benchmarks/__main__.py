"""Runs the measures, and prints them as the table in docs/performance.md."""

import argparse
import asyncio
import sys
import time
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import fights, latency, load, maps, neighbours, notation, servers, storage
from benchmarks.results import HEADING, failed

PARTS = {
    "latency": latency,
    "notation": notation,
    "fights": fights,
    "maps": maps,
    "load": load,
    "neighbours": neighbours,
    "storage": storage,
}


async def run(parts: list[str], scratch: Path, share: float, patience: float) -> bool:
    """A part that fails or runs out of time gets a row that says so, and the rest still run."""
    seed, met = await servers.make_seed(scratch), True
    print(HEADING)
    for part in parts:
        began = time.monotonic()
        try:
            with TemporaryDirectory(dir=scratch) as own:
                async with asyncio.timeout(patience):
                    async for result in PARTS[part].measure(Path(own), seed, share):
                        print(result, flush=True)
                        met &= result.met
        except Exception as error:
            print(failed(f"The part `{part}`", error), flush=True)
            met = False
        print(f"{part} took {time.monotonic() - began:.0f} s", file=sys.stderr)
    return met


parser = argparse.ArgumentParser(
    prog="scripts/benchmark", description="Exits with 1 if a target is missed. Linux only."
)
parser.add_argument("--only", action="append", choices=PARTS, help="run this part alone; may be repeated")
parser.add_argument("--quick", action="store_true", help="a tenth of the journal, the samples and the load's time")
parser.add_argument("--folder", type=Path, default=Path(), help="a folder on the disk to measure, with 2 GB free")
parser.add_argument("--patience", type=float, default=900, metavar="SECONDS", help="how long one part may take")
args = parser.parse_args()
with TemporaryDirectory(prefix=".benchmark-", dir=args.folder) as scratch:
    share = 0.1 if args.quick else 1
    sys.exit(not asyncio.run(run(args.only or list(PARTS), Path(scratch).absolute(), share, args.patience)))
