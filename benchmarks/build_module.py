"""Build and write a module of 10,000 distinct six-trait pieces, beside pywargame.

The goal is 3.5 times as fast, in no more memory. Each figure is the best of five fresh processes: CPU time
from the first piece to the closed file, without the imports, and the peak memory of the whole process.
"""

import json
import math
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

PIECES = 10_000


def vkit():
    from vkit.vassal import Module, Piece, ctrl
    from vkit.vassal import components as c
    from vkit.vassal import traits as t

    def build(count):
        module = Module(name="Bench", version="1")
        shelf = module.add(c.Palette(name="Pieces")).add(c.ScrollList(name="All"))
        flip = ctrl("F")
        for n in range(count):
            traits = [
                t.BasicPiece(name=f"Unit {n}", image=f"unit-{n}.png"),
                t.Prototype(name=f"Kind {n % 20}"),
                t.Marker(properties={"Number": str(n)}),
                t.Layer(name="Step", images=[f"unit-{n}.png", f"back-{n}.png"], increase_key=flip),
                t.Label(text=f"{n % 9}-{n % 7}"),
                t.Delete(),
            ]
            shelf.add(c.PieceSlot(piece=Piece(traits)))
        return module.write

    return build


def pywargame():
    import pywargame.vassal as v

    def build(count):
        file = v.BuildFile()
        game = file.addGame(name="Bench", version="1")
        shelf = game.addPieceWindow(name="Pieces").addList(entryName="All")
        flip = v.key("F")
        for n in range(count):
            traits = [
                v.DeleteTrait(),
                v.LabelTrait(label=f"{n % 9}-{n % 7}"),
                v.LayerTrait(
                    images=[f"unit-{n}.png", f"back-{n}.png"],
                    newNames=["", ""],
                    name="Step",
                    increaseKey=flip,
                ),
                v.MarkTrait("Number", str(n)),
                v.PrototypeTrait(f"Kind {n % 20}"),
                v.BasicTrait(name=f"Unit {n}", filename=f"unit-{n}.png", gpid=n + 1),
            ]
            shelf.addPieceSlot(entryName=f"Unit {n}", gpid=n + 1, traits=traits)

        def write(path):
            with v.VMod(path, "w") as archive:
                archive.addFiles(**{v.VMod.BUILD_FILE: file.encode()})

        return write

    return build


def work(builder, path, count):
    build = {"vkit": vkit, "pywargame": pywargame}[builder]()
    start = time.process_time()
    write = build(int(count))
    made = time.process_time()
    write(path)
    print(json.dumps([time.process_time() - start, made - start, peak_megabytes()]))


def peak_megabytes():
    status = Path("/proc/self/status")
    if status.exists():  # on Linux, getrusage would count the parent's peak too
        return int(status.read_text("ascii").partition("VmHWM:")[2].split()[0]) / 1024
    return math.nan


def measure(builder, count, runs=5):
    """The seconds in all, the seconds before writing, and the megabytes."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "bench.vmod")
        command = [sys.executable, __file__, builder, str(path), str(count)]
        results = [subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout for _ in range(runs)]
        with zipfile.ZipFile(path) as archive:
            assert archive.read("buildFile.xml").count(b"+/null/") == count
    return min(json.loads(result.splitlines()[-1]) for result in results)


def main():
    ours, theirs = measure("vkit", PIECES), measure("pywargame", PIECES)
    print(f"{PIECES:,} pieces of six traits")
    for name, (seconds, making, memory) in (("vkit", ours), ("pywargame", theirs)):
        print(f"  {name:10} {seconds:6.3f} s  {memory:4.0f} MB  ({making:.3f} s of it before writing)")
    print(f"  {theirs[0] / ours[0]:.1f}x as fast (goal 3.5), {ours[2] / theirs[2]:.2f} of the memory")
    large = measure("vkit", 10 * PIECES, runs=2)
    print(f"Ten times the pieces: {large[0] / ours[0]:.1f}x the time, {large[2] / ours[2]:.1f}x the memory")


if __name__ == "__main__":
    work(*sys.argv[1:]) if sys.argv[1:] else main()
