"""`vkit check` on a folder of thousands of records, with one worker and with one a core. Wall time."""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

VKIT = [sys.executable, "-m", "vkit"]
DISTINCT, COPIES = 10, 100


def main():
    with tempfile.TemporaryDirectory() as folder:
        for game in ("war-of-kingdoms", "rolling-ranch"):
            first = Path(folder, game, "0")
            simulate = ["simulate", game, "--games", str(DISTINCT), "--seed", "1", "--save", first]
            subprocess.run([*VKIT, *simulate], stdout=subprocess.DEVNULL, check=True)
            for copy in range(1, COPIES):
                shutil.copytree(first, first.with_name(str(copy)))
        for label, flags in (("one worker", ["--jobs", "1"]), ("all cores", [])):
            start = time.perf_counter()
            done = subprocess.run([*VKIT, "check", folder, *flags], capture_output=True, check=True)
            total = done.stdout.decode().splitlines()[-1]
            print(f"{label}: {time.perf_counter() - start:.1f} s. {total}")


if __name__ == "__main__":
    main()
