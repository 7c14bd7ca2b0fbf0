"""How often the first answer of `/rules` is right, over a file of questions, and what a search costs.

python -m benchmarks.rules_search tests/rules/referee/help/questions/tuning.csv
"""

import csv
import sys
from pathlib import Path
from time import perf_counter

from rules.referee.help.library import library_of, prepare


def main(path: Path) -> None:
    rows = list(csv.DictReader(path.read_text(encoding="utf-8").splitlines()))
    began = perf_counter()
    prepare()
    ready = perf_counter()
    first = among_four = 0
    for row in rows:
        found = [each.name for each in library_of(row["game"]).search(row["question"], gm=False)[:4]]
        right = [name in row["answers"].split("|") for name in found]
        first += any(right[:1])
        among_four += any(right)
        if not any(right[:1]):
            print(f"{row['game']}: {row['question']} -> {', '.join(found)} (wanted {row['answers']})")
    each = (perf_counter() - ready) / len(rows)
    print(f"Of {len(rows)}: first answer right {first}, among the first four {among_four}")
    print(f"Building the indexes {ready - began:.2f} s; a search {each * 1000:.1f} ms")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
