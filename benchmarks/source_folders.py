"""Building from CSV rows, unpacking the result and building that again, at two sizes."""

import json
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from build_module import peak_megabytes

ROWS = 1_000
STEPS = {
    "build from CSV": "build game",
    "unpack": "unpack game.vmod -o unpacked",
    "build again": "build unpacked",
}


def work(arguments):
    from vkit.cli import cli

    try:
        cli(arguments)
    except SystemExit as end:
        assert not end.code
    print(json.dumps([time.process_time(), peak_megabytes()]))


def measure(rows):
    """Each step's seconds and megabytes, start-up included."""
    from vkit.vassal import source

    with tempfile.TemporaryDirectory() as folder:
        source.create(Path(folder, "game"))
        with Path(folder, "game", "counters.csv").open("a", encoding="utf-8") as file:
            for n in range(rows):
                file.write(f"u{n},Unit {n},Army {n % 7},tan,INF,4,2,4,{n % 12 + 1:02}{n % 7 + 1:02}\n")
        results = {}
        for step, line in STEPS.items():
            command = [sys.executable, Path(__file__).resolve(), *line.split()]
            output = subprocess.run(command, check=True, stdout=subprocess.PIPE, cwd=folder).stdout
            results[step] = json.loads(output.splitlines()[-1])
    return results


def main():
    small, large = measure(ROWS), measure(10 * ROWS)
    print(f"{ROWS:,} two-sided counters, each on the map and in a palette; then ten times as many")
    for step in STEPS:
        (seconds, memory), (more_seconds, more_memory) = small[step], large[step]
        growth = f"{more_seconds / seconds:.1f}x the time, {more_memory / memory:.1f}x the memory"
        print(f"  {step:15} {seconds:5.2f} s  {memory:4.0f} MB; {growth}")


if __name__ == "__main__":
    work(sys.argv[1:]) if sys.argv[1:] else main()
