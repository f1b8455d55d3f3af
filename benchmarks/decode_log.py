"""Decode a 10 MB log into commands, beside pywargame. The goal is 20 times as fast, in half the memory.

Each figure is the best of three fresh processes: CPU time for the reading alone, and the peak memory of
the whole process. pywargame gives each command as a string. `read_raw` does the same. `read_log` goes on
to make typed commands in numbered steps, which costs more the shorter they are. So the logs are of three
sizes of piece, a whole game that Vassal recorded, and any that are named on the command line. `tell`
also plays the steps and words them; its goal is 4 times as fast as pywargame's decoding alone.
"""

import json
import random
import subprocess
import sys
import tempfile
from importlib.util import find_spec
from pathlib import Path

from vkit.vassal.codec import nest
from vkit.vassal.logs import Add, Change, Chat, Metadata, Move, PlayerId, write_save

MEASURE = """
import json, sys, time
{imports}
path = sys.argv[1]
start = time.process_time()
result = {work}
seconds = time.process_time() - start
peak = next(line for line in open("/proc/self/status") if line.startswith("VmHWM"))
print(json.dumps([seconds, int(peak.split()[1]) / 1024]))
"""
RECORDED = Path(__file__).parents[1] / "examples" / "war-of-kingdoms" / "whole-game.vlog"
OURS = "from vkit.vassal.logs import read_log, read_raw, read_steps"
TELLER = "from vkit.vassal.logs import tell"
THEIRS = "from pywargame.vassal.save import SaveIO"


def write_log(path, megabytes, traits):
    """500 pieces, then drags: each a change, a move, a new stack and a report. Gives the commands' number."""
    rng = random.Random(1)
    kinds = [f"PROP;Value{n};true,0,99,false;Raise:72\\,130:I\\,1;" for n in range(traits)]
    player = PlayerId("password")
    ids = [str(1_700_000_000_000 + n) for n in range(500)]

    def state(x, y):
        return nest([*rng.choices("0123456789", k=traits), f"Main Map;{x};{y};17;0"])

    def drag(n):
        id, (x, y, old_x, old_y) = rng.choice(ids), rng.choices(range(4000), k=4)
        old = state(old_x, old_y)
        return [
            Change(id, rng.choice("ab") + old[1:], old),
            Move(id, "Main Map", x, y, None, "Main Map", old_x, old_y, None, player),
            Add(str(1_800_000_000_000 + n), "stack", f"Main Map;{x};{y};{id};@@1"),
            Chat(f"* Unit {id} moves {old_x} &rarr; {x} *"),
        ]

    opening = [Add(id, nest([*kinds, f"piece;;;unit.png;Unit {id}"]), state(0, 0)) for id in ids]
    left = megabytes * 1e6 - sum(len(command.encode()) for command in opening)
    count = int(left / sum(len(command.encode()) + 6 for command in drag(0)))
    write_save(path, opening, Metadata("Benchmark", "1"), map(drag, range(count)))
    return 500 + 4 * count


def measure(imports, work, path, runs=3):
    """Seconds and megabytes."""
    command = [sys.executable, "-c", MEASURE.format(imports=imports, work=work), str(path)]
    outputs = (subprocess.run(command, check=True, capture_output=True).stdout for _ in range(runs))
    return min(map(json.loads, outputs))


def compare(path):
    theirs = measure(THEIRS, "SaveIO.readSave(path)", path) if find_spec("pywargame") else None
    print(f"  {'pywargame, strings':20} " + (_figures(*theirs) if theirs else "is not installed"))
    for label, imports, work in (
        ("read_raw, strings", OURS, "list(read_raw(path))"),
        ("read_log, typed", OURS, "read_log(path)"),
        ("tell, events", TELLER, "sum(1 for _ in tell(path))"),
    ):
        seconds, memory = measure(imports, work, path)
        ratios = (
            f"  {theirs[0] / seconds:5.1f}x as fast, {memory / theirs[1]:.2f} of the memory" if theirs else ""
        )
        print(f"  {label:20} {_figures(seconds, memory)}{ratios}")


def _figures(seconds, memory):
    return f"{seconds:6.3f} s {memory:4.0f} MB"


def growth(small, large):
    print("From 10 MB to 100 MB, pieces of 20 traits")
    write_log(small, 10, 20)
    write_log(large, 100, 20)
    for label, imports, work, runs in (
        ("read_log", OURS, "read_log(path)", 3),
        ("read_steps", OURS, "sum(1 for _ in read_steps(path))", 3),
        ("tell", TELLER, "sum(1 for _ in tell(path))", 1),
    ):
        (time, memory), (more_time, more_memory) = (measure(imports, work, p, runs) for p in (small, large))
        ratios = f"{more_time / time:4.1f}x the time, {more_memory / memory:4.1f}x the memory"
        print(f"  {label:10} {time:6.3f} s to {more_time:6.3f} s: {ratios}")


def main(paths=()):
    for path in (RECORDED, *paths):
        print(f"Decode {Path(path).name}")
        compare(path)
    with tempfile.TemporaryDirectory() as folder:
        small, large = Path(folder, "small.vlog"), Path(folder, "large.vlog")
        for traits in (60, 20, 6):
            print(f"Decode a 10 MB log: {write_log(small, 10, traits):,} commands, pieces of {traits} traits")
            compare(small)
        growth(small, large)


if __name__ == "__main__":
    main(sys.argv[1:])
