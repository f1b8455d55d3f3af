"""Writes `modules/<game>.vmod` once all of that game's engine tests have passed, and at no other time.

Run it as `make modules`, or as `python -m tests.engine.ship GAME`.
"""

import io
import os
import sys
import zipfile
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest

import vkit

HERE = Path(__file__).parent
GAMES = ("war-of-kingdoms", "rolling-ranch")


def shipped(game: str) -> Path:
    return HERE.parents[1] / "modules" / f"{game}.vmod"


def contents(archive: bytes) -> dict[str, object]:
    """A zip's entries, and those of the saves in it: what compressors make of them differs."""
    with zipfile.ZipFile(io.BytesIO(archive)) as opened:
        entries = {name: opened.read(name) for name in opened.namelist()}
    return {name: contents(data) if name.endswith(".vsav") else data for name, data in entries.items()}


def built(game: str) -> bytes:
    with TemporaryDirectory() as folder:
        vkit.build(game).write(path := Path(folder, "module.vmod"))
        return path.read_bytes()


class Tally:
    """A pytest plugin that sees whether every test that was found has run and passed."""

    def __init__(self) -> None:
        self.found: set[str] = set()
        self.passed: set[str] = set()

    def pytest_itemcollected(self, item) -> None:
        self.found.add(item.nodeid)

    def pytest_collectreport(self, report) -> None:
        if not report.passed:
            self.found.add(report.nodeid)

    def pytest_runtest_logreport(self, report) -> None:
        if report.when == "call" and report.passed:
            self.passed.add(report.nodeid)


def ship(game: str, files: list[Path], target: Path) -> str | None:
    """Gives the reason if nothing was written."""
    module, tally = built(game), Tally()
    status = pytest.main([*map(str, files)], plugins=[tally])
    if status != pytest.ExitCode.OK or tally.passed != tally.found:
        return f"only {len(tally.passed)} of {len(tally.found)} engine tests ran and passed"
    target.write_bytes(module)
    return None


def main(game: str) -> str | None:
    if os.environ.get("VKIT_RECORD"):
        return "with VKIT_RECORD set, the tests compare new logs only with themselves"
    files = HERE.glob(f"test_{game.replace('-', '_')}*.py")
    quick_first = sorted(files, key=lambda file: (file.stem.endswith("_games"), file.name))
    if not os.environ.get("VASSAL_CLASSPATH"):
        return "needs the real Vassal engine: set VASSAL_CLASSPATH"
    return ship(game, quick_first, shipped(game))


if __name__ == "__main__":
    if len(sys.argv) != 2 or sys.argv[1] not in GAMES:
        sys.exit(f"usage: python -m tests.engine.ship {'|'.join(GAMES)}")
    if reason := main(sys.argv[1]):
        sys.exit(f"{shipped(sys.argv[1]).name} was not written: {reason}.")
    print(f"Wrote {shipped(sys.argv[1])}.")
