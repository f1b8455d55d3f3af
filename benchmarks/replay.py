"""The replay page of a real game: the 26 logs of The Longest Day in github.com/uckelman/tld-mod.

It is not ours to distribute. It is cloned, unless TLD_MOD names a checkout at the commit below.
"""

import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
sys.path.append(str(ROOT))
from tests.browsers import BROWSERS, Missing  # noqa: E402

REPOSITORY, COMMIT = "https://github.com/uckelman/tld-mod", "48f6596"
JUMPS = 40
PAINTED = """new Promise((done) => {
  const busy = () => document.getElementById("board").ariaBusy === "true";
  const drawn = () => setTimeout(() => done(performance.now()));
  const frame = () => requestAnimationFrame(() => (busy() ? frame() : drawn()));
  frame();
})"""
JUMP = """(() => {{
  const [slider, began] = [document.getElementById("slider"), performance.now()];
  slider.value = {};
  slider.dispatchEvent(new Event("input"));
  return {}.then((now) => now - began);
}})()"""


def checkout():
    folder = Path(os.environ.get("TLD_MOD") or ROOT / "build" / "bench" / "tld-mod")
    if not folder.exists():
        if subprocess.run(["git", "clone", "-q", "--no-checkout", REPOSITORY, folder]).returncode:
            return None
        subprocess.run(["git", "-C", folder, "checkout", "-q", COMMIT], check=True)
    return folder


def write(game, page):
    command = [sys.executable, "-m", "vkit", "replay", game / "game", "--module", game / "tmp", "-o", page]
    began, used = time.perf_counter(), sum(os.times()[2:4])
    subprocess.run(command, stdout=subprocess.DEVNULL, check=True)
    wall, cpu = time.perf_counter() - began, sum(os.times()[2:4]) - used
    print(f"written in {wall:.1f} s ({cpu:.1f} s of CPU): {page.stat().st_size / 1e6:.1f} MB", flush=True)


def browse(name, tab, page):
    """Each time runs until the frame is drawn with all its images. Every jump is a long one."""
    tab.open(page.as_uri(), 1366, 650)
    opened, cpu = tab.run(PAINTED) / 1000, tab.cpu()
    print(f"{name}: opens in {opened:.2f} s" + (f" ({cpu:.2f} s of the page's CPU)" if cpu else ""))
    tab.until("document.body.dataset.prepared", patience=300)
    print(f"  has prepared the other steps' pictures after {tab.run('performance.now()') / 1000:.1f} s")
    last = int(tab.run("document.getElementById('slider').max"))
    walls, cpus = [], []
    for step in (last, 0, *random.Random(1).sample(range(last), JUMPS)):
        tab.settle()
        before = tab.cpu()
        walls.append(tab.run(JUMP.format(step, PAINTED)))
        cpus.append(1000 * (tab.cpu() - before))
    for label, times in (("", walls), (" of the page's CPU", cpus)):
        if any(times):
            middle, worst = statistics.median(times), max(times)
            print(f"  any of {last} steps: median {middle:.0f} ms, worst {worst:.0f} ms{label}")
    assert not tab.problems, tab.problems


def main():
    if (game := checkout()) is None:
        return print(f"skipped: {REPOSITORY} cannot be cloned, and TLD_MOD is not set")
    with tempfile.TemporaryDirectory() as folder:
        write(game, page := Path(folder, "replay.html"))
        for name, browser in BROWSERS.items():
            try:
                with browser() as tab:
                    browse(name, tab, page)
            except Missing as reason:
                print(f"{name}: skipped: it {reason}")
    return None


if __name__ == "__main__":
    main()
