"""See how many small changes to a game's rules its tests catch: `python -m scripts.mutate GAME SEED SIZE`.

It needs `pip install cosmic-ray coverage`, and a system that can fork. It works on a copy of the project.
A change is one of Cosmic Ray's: a number moves by one, a comparison gains or loses its boundary, or == and != swap.
"""

import argparse
import gc
import os
import random
import shutil
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import chdir, suppress
from dataclasses import dataclass
from importlib import import_module
from importlib.util import cache_from_source
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import coverage
import pytest
from cosmic_ray.ast import ast_nodes, get_ast
from cosmic_ray.mutating import mutate_code
from cosmic_ray.operators.provider import OperatorProvider

ROOT = Path(__file__).resolve().parents[1]
COPIED = ("bot", "cogs", "migrations", "rules", "tests")
SWAPS = ("Lt_LtE", "LtE_Lt", "Gt_GtE", "GtE_Gt", "Eq_NotEq", "NotEq_Eq")
OPERATORS = ("NumberReplacer", *(f"ReplaceComparisonOperator_{swap}" for swap in SWAPS))
ON_IMPORT = ""
"""Stands for a test's name, for the lines that run before any test does."""
PATIENCE = 600
"""Seconds, after which a run is taken to be in an endless loop."""


@dataclass(frozen=True)
class Mutant:
    path: Path
    operator: str
    occurrence: int
    line: int
    statement: range
    """The lines of the statement that holds it."""

    def applied_to(self, source: str) -> str:
        return mutate_code(source, OperatorProvider()[self.operator](), self.occurrence)

    def __str__(self) -> str:
        source = self.path.read_text(encoding="utf-8")
        before, after = (text.splitlines()[self.line - 1].strip() for text in (source, self.applied_to(source)))
        return f"{self.path}:{self.line}\n  - {before}\n  + {after}"


@dataclass
class Survey:
    """What one run of the unchanged tests showed."""

    seconds: dict[str, float]
    tests_by_line: dict[Path, dict[int, list[str]]]
    modules: list[str]

    def tests_for(self, mutant: Mutant) -> list[str]:
        """The tests that reach it, fastest first. Any test may read a constant, so all follow those of its file."""
        by_line = self.tests_by_line.get(mutant.path, {})
        reaching = {test for line in mutant.statement for test in by_line.get(line, ())}
        if ON_IMPORT not in reaching:
            return sorted(reaching, key=self.seconds.get)
        near = {test for tests in by_line.values() for test in tests}
        return sorted(self.seconds, key=lambda test: (test not in near, self.seconds[test]))


class Recorder:
    """A pytest plug-in that times each test, and files the lines that it runs under its name."""

    def __init__(self, tracer: coverage.Coverage) -> None:
        self.tracer = tracer
        self.seconds: dict[str, float] = defaultdict(float)

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self.tracer.switch_context(nodeid)

    def pytest_runtest_logreport(self, report: pytest.TestReport) -> None:
        self.seconds[report.nodeid] += report.duration


@dataclass
class Selector:
    """A pytest plug-in that runs only these tests, in this order."""

    tests: list[str]

    def pytest_collection_modifyitems(self, items: list[pytest.Item]) -> None:
        by_name = {item.nodeid: item for item in items}
        items[:] = [by_name[test] for test in self.tests if test in by_name]


def mutants_in(path: Path) -> Iterator[Mutant]:
    nodes = list(ast_nodes(get_ast(path.read_text(encoding="utf-8"))))
    for name in OPERATORS:
        operator = OperatorProvider()[name]()
        places = [(node, start[0]) for node in nodes for start, _ in operator.mutation_positions(node)]
        for occurrence, (node, line) in enumerate(places):
            holder = node.search_ancestor("simple_stmt") or node
            lines = range(holder.start_pos[0], max(holder.end_pos[0], line + 1))
            yield Mutant(path, name, occurrence, line, lines)


def forked(work: Callable[..., Any], *args: Any) -> Any:
    """The result of `work` in a child process, which keeps its imports to itself. None if it hangs or dies."""
    context = get_context("fork")
    receiver, sender = context.Pipe(duplex=False)
    child = context.Process(target=lambda: sender.send(work(*args)))
    child.start()
    sender.close()
    try:
        return receiver.recv() if receiver.poll(PATIENCE) else None
    except EOFError:
        return None
    finally:
        child.kill()
        child.join()


def passes(paths: list[str], plugin: object) -> bool:
    sys.stdout = sys.stderr = Path(os.devnull).open("w")  # noqa: SIM115
    return pytest.main([*paths, "-x", "--tb=no", "--assert=plain", "--basetemp=temp"], [plugin]) == pytest.ExitCode.OK


def take_survey(game: str) -> Survey | None:
    """None if a test fails."""
    tracer = coverage.Coverage(data_file=None, include=f"rules/games/{game}/*", concurrency=["greenlet", "thread"])
    recorder = Recorder(tracer)
    map_tests = map(str, Path("tests/cogs/moving").glob(f"test_{game}_*.py"))
    with tracer.collect():
        if not passes([f"tests/rules/games/{game}", *map_tests], recorder):
            return None
    data = tracer.get_data()
    lines = {Path(file).relative_to(Path.cwd()): data.contexts_by_lineno(file) for file in data.measured_files()}
    return Survey(recorder.seconds, lines, list(sys.modules))


def warm_up(game: str, modules: list[str]) -> None:
    """Import once all that does not need the game, so that no child has to."""
    package = f"rules.games.{game}"
    sys.modules[package] = None
    for name in modules:
        if not name.startswith(("tests", package)):
            with suppress(ImportError):
                import_module(name)
    del sys.modules[package]
    gc.freeze()


def survives(mutant: Mutant, tests: list[str]) -> bool:
    if not tests:
        return True
    source = mutant.path.read_text(encoding="utf-8")
    files = sorted({test.partition("::")[0] for test in tests})
    try:
        rewrite(mutant.path, mutant.applied_to(source))
        return bool(forked(passes, files, Selector(tests)))
    finally:
        rewrite(mutant.path, source)


def rewrite(path: Path, source: str) -> None:
    """Python would trust its bytecode after a change of the same length within the same second."""
    path.write_text(source, encoding="utf-8")
    Path(cache_from_source(str(path.resolve()))).unlink(missing_ok=True)


def try_sample(game: str, seed: int, size: int) -> None:
    mutants = [mutant for path in sorted(Path("rules/games", game).rglob("*.py")) for mutant in mutants_in(path)]
    sample = random.Random(seed).sample(mutants, min(size, len(mutants)))
    survey = forked(take_survey, game)
    if survey is None:
        sys.exit("The tests fail with nothing changed.")
    warm_up(game, survey.modules)
    caught = 0
    for mutant in sample:
        if survives(mutant, survey.tests_for(mutant)):
            print(mutant, flush=True)
        else:
            caught += 1
    print(f"{game}, seed {seed}: caught {caught} of {len(sample)}, drawn from {len(mutants)}.")


def main() -> None:
    parser = argparse.ArgumentParser(description="Print the changes to a game's rules that its tests do not catch.")
    parser.add_argument("game", choices=sorted(path.parent.name for path in ROOT.glob("rules/games/*/game.py")))
    parser.add_argument("seed", type=int)
    parser.add_argument("size", type=int)
    options = parser.parse_args()
    with TemporaryDirectory() as copy, chdir(copy):
        for name in COPIED:
            shutil.copytree(ROOT / name, name)
        shutil.copy(ROOT / "pyproject.toml", copy)
        sys.path.insert(0, copy)
        try_sample(options.game, options.seed, options.size)


if __name__ == "__main__":
    main()
