"""Decode a 10 MB log into commands, beside pywargame. The goal is 20 times as fast, in half the memory.

Each figure is the best of three fresh processes: CPU time for the reading alone, and the peak memory of
the whole process. vkit gives typed commands in numbered steps; pywargame gives a list of strings.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
from pathlib import Path

from vkit.vassal.codec import nest
from vkit.vassal.logs import Add, Change, Chat, Metadata, Move, PlayerId, write_save

PEERS = os.environ.get("VKIT_PEERS", sys.executable)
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
OURS = "from vkit.vassal.logs import read_log, read_steps, chain_logs, tell"
THEIRS = "from pywargame.vassal.save import SaveIO"


def write_log(path, megabytes, traits):
    """500 pieces, then drags: each a change, a move, a new stack and a report."""
    rng = random.Random(1)
    kinds = [f"PROP;Value{n};true,0,99,false;Raise:72\\,130:I\\,1;" for n in range(traits)]
    player = PlayerId("password")
    ids = [str(1_700_000_000_000 + n) for n in range(500)]

    def state(x, y):
        return nest([*(str(rng.randrange(10)) for _ in kinds), f"Main Map;{x};{y};17;0"])

    def drag(n):
        id, (x, y, old_x, old_y) = rng.choice(ids), rng.choices(range(4000), k=4)
        return [
            Change(id, state(old_x, old_y), state(old_x, old_y)),
            Move(id, "Main Map", x, y, None, "Main Map", old_x, old_y, None, player),
            Add(str(1_800_000_000_000 + n), "stack", f"Main Map;{x};{y};{id};@@1"),
            Chat(f"* Unit {id} moves {old_x} &rarr; {x} *"),
        ]

    opening = [Add(id, nest([*kinds, f"piece;;;unit.png;Unit {id}"]), state(0, 0)) for id in ids]
    left = megabytes * 1e6 - sum(len(command.encode()) for command in opening)
    count = int(left / sum(len(command.encode()) + 6 for command in drag(0)))
    write_save(path, opening, Metadata("Benchmark", "1"), map(drag, range(count)))
    return 500 + 4 * count


def measure(python, imports, work, path, runs=3):
    command = [python, "-c", MEASURE.format(imports=imports, work=work), str(path)]
    return min(
        json.loads(subprocess.run(command, check=True, capture_output=True).stdout) for _ in range(runs)
    )


def main():
    with tempfile.TemporaryDirectory() as folder:
        usual, large = Path(folder, "usual.vlog"), Path(folder, "large.vlog")
        for traits in (60, 20):
            commands = write_log(usual, 10, traits)
            ours = measure(sys.executable, OURS, "read_log(path)", usual)
            print(f"10 MB, {traits} traits a piece, {commands:,} commands")
            print(f"  vkit       {ours[0]:6.3f} s  {ours[1]:4.0f} MB")
            try:
                theirs = measure(PEERS, THEIRS, "SaveIO.readSave(path)", usual)
            except subprocess.CalledProcessError:
                print("  pywargame is missing: set VKIT_PEERS to a Python that has it")
                continue
            print(f"  pywargame  {theirs[0]:6.3f} s  {theirs[1]:4.0f} MB")
            print(
                f"  {theirs[0] / ours[0]:.1f}x as fast (goal 20), {ours[1] / theirs[1]:.2f} of the memory (goal 0.5)"
            )
        write_log(large, 100, 20)
        print("Growth from 10 MB to 100 MB")
        for label, work in {"read": "read_log(path)", "stream": "sum(1 for _ in read_steps(path))"}.items():
            small, big = (measure(sys.executable, OURS, work, path, 1) for path in (usual, large))
            print(f"  {label:8} {big[0] / small[0]:4.1f}x the time, {big[1] / small[1]:4.1f}x the memory")
        write_log(large, 2, 20)
        write_log(usual, 20, 20)
        print("Growth from 2 MB to 20 MB")
        for label, work in {
            "chain": "chain_logs([read_log(path)] * 2)",
            "tell": "sum(1 for _ in tell(path))",
        }.items():
            small, big = (measure(sys.executable, OURS, work, path, 1) for path in (large, usual))
            print(f"  {label:8} {big[0] / small[0]:4.1f}x the time, {big[1] / small[1]:4.1f}x the memory")


if __name__ == "__main__":
    main()
