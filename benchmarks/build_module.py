"""Build and write a module of 10,000 distinct six-trait pieces, beside pywargame.

The goal is 5 times as fast, in no more memory. Each figure is the best of three fresh processes: CPU time from
the first piece to the closed file, without the imports, and the peak memory of the whole process.
"""

import json
import os
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

PIECES = 10_000
PEERS = os.environ.get("VKIT_PEERS", sys.executable)


def vkit():
    from vkit.vassal import Module, Piece, ctrl
    from vkit.vassal import components as c
    from vkit.vassal import traits as t

    def build(path, count):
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
        module.write(path)

    return build


def pywargame():
    import pywargame.vassal as v

    def build(path, count):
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
        with v.VMod(path, "w") as archive:
            archive.addFiles(**{v.VMod.BUILD_FILE: file.encode()})

    return build


def work(builder, path, count):
    build = {"vkit": vkit, "pywargame": pywargame}[builder]()
    start = time.process_time()
    build(path, int(count))
    seconds = time.process_time() - start
    status = Path("/proc/self/status").read_text("ascii")
    print(json.dumps([seconds, int(status.partition("VmHWM:")[2].split()[0]) / 1024]))


def measure(python, builder, count, runs=3):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "bench.vmod")
        command = [python, __file__, builder, str(path), str(count)]
        results = [subprocess.run(command, check=True, capture_output=True).stdout for _ in range(runs)]
        with zipfile.ZipFile(path) as archive:
            assert archive.read("buildFile.xml").count(b"+/null/") == count
    return min(json.loads(result.splitlines()[-1]) for result in results)


def main():
    ours = measure(sys.executable, "vkit", PIECES)
    print(f"{PIECES:,} pieces of six traits")
    print(f"  vkit       {ours[0]:6.3f} s  {ours[1]:4.0f} MB")
    try:
        theirs = measure(PEERS, "pywargame", PIECES)
    except subprocess.CalledProcessError:
        print("  pywargame is missing: set VKIT_PEERS to a Python that has it")
    else:
        print(f"  pywargame  {theirs[0]:6.3f} s  {theirs[1]:4.0f} MB")
        print(
            f"  {theirs[0] / ours[0]:.1f}x as fast (goal 5), {ours[1] / theirs[1]:.2f} of the memory (goal 1)"
        )
    large = measure(sys.executable, "vkit", 10 * PIECES, runs=1)
    print(f"Ten times the pieces: {large[0] / ours[0]:.1f}x the time, {large[1] / ours[1]:.1f}x the memory")


if __name__ == "__main__":
    work(*sys.argv[1:]) if sys.argv[1:] else main()
