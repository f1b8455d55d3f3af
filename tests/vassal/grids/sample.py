"""A module with a map for each kind of grid and each of its options, and points to try on them."""

import itertools
import json
import random
import struct
import zlib
from pathlib import Path

from tests.vassal.logs.sample import BOARD, MODULE, map_of, node

ANSWERS = Path(__file__).with_name("engine.json")
GRID = BOARD + "board."


def png(width, height):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    return (
        b"\x89PNG\r\n\x1a\n"
        + header
        + chunk(b"IDAT", zlib.compress(bytes((width + 1) * height)))
        + chunk(b"IEND", b"")
    )


IMAGES = {
    "wide.png": png(310, 205),
    "inches.svg": b'<svg xmlns="http://www.w3.org/2000/svg" width="2.5in" height="60mm"/>',
    "view.svg": b'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 151 190"/>',
}


def regular(kind, rng, **options):
    numbering = node(
        f"{GRID}mapgrid.{kind}GridNumbering",
        first=rng.choice("HV"),
        sep=rng.choice(["-", ".", " / "]),
        hType=rng.choice("AN"),
        vType=rng.choice("AN"),
        hLeading=rng.randrange(3),
        vLeading=rng.randrange(3),
        hOff=rng.choice([-2, 0, 1, 24]),
        vOff=rng.choice([-2, 0, 1, 98]),
        hDescend=rng.random() < 0.3,
        vDescend=rng.random() < 0.3,
        stagger=rng.random() < 0.5,
        locationFormat=rng.choice(["$gridLocation$", "$gridLocation$", "row $row$ of $column$"]),
    )
    spacing = {"dx": rng.choice([40, 55.4256, 61.5]), "dy": rng.choice([48, 64.0, 70.37])}
    return node(
        f"{GRID}{kind}Grid", numbering, x0=rng.randint(-20, 70), y0=rng.randint(-20, 70), **spacing, **options
    )


def regions(rng, count):
    points = [(rng.randrange(0, 500, 20), rng.randrange(0, 400, 20)) for _ in range(count)]
    children = [
        node(GRID + "Region", name=f"Town {n}", originx=x, originy=y) for n, (x, y) in enumerate(points)
    ]
    return node(GRID + "RegionGrid", *children)


def zoned(rng, *background):
    def zone(name, path, *grid, **options):
        return node(GRID + "mapgrid.Zone", *grid, name=name, path=path, **options)

    return node(
        GRID + "ZonedGrid",
        *background,
        zone("Bay", "10,10;200,30;120,90;190,170;20,150"),
        zone(
            "Track",
            "150,0;480,0;480,120;150,120",
            regular("Square", rng),
            locationFormat="$name$ $gridLocation$",
        ),
        zone(
            "Hills",
            "0,200;250,180;240,390;5,380",
            useParentGrid="true",
            locationFormat="$gridLocation$ ($name$)",
        ),
        zone("Coast", "300,150;490,140;470,390;280,330", regions(rng, 30), locationFormat="$gridLocation$"),
    )


def maps():
    rng = random.Random(1)
    flags = list(itertools.product([False, True], repeat=3))
    grids = [
        regular("Hex", rng, sideways=a, edgesLegal=b, cornersLegal=c) for a, b, c in flags + flags[::4] * 3
    ]
    grids += [regular("Square", rng, edgesLegal=b, cornersLegal=c) for _, b, c in flags]
    grids += [regular("Hex", rng, snapscale=3, edgesLegal=True), regular("Hex", rng, snapTo=False)]
    grids += [node(GRID + "HexGrid", node(GRID + "mapgrid.HexGridNumbering"))]
    grids += [regions(rng, 5), regions(rng, 60), zoned(rng), zoned(rng, regular("Hex", rng))]
    for n, grid in enumerate(grids):
        yield map_of(
            f"Map {n}", [node(BOARD + "Board", grid, name="Only", width=500, height=400)], launch="true"
        )
    boards = [
        node(BOARD + "Board", regular("Hex", rng), name=name, image=name, reversible="true")
        for name in IMAGES
    ]
    deck = node(MODULE + "map.DrawPile", name="Pile", owningBoard="inches.svg", x=10, y=20)
    setup = "wide.png\t0\t0\tinches.svg/rev\t1\t0\tview.svg\t0\t1\twide.png/rev\t1\t1"
    yield map_of("Four boards", boards, deck, setup=setup, edgeWidth=30, edgeHeight=15, launch="true")


def points(count):
    rng = random.Random(2)
    return [(350, 35)] + [(rng.randint(-5, 560), rng.randint(-5, 430)) for _ in range(count)]


def recorded():
    """For each map, the engine's name, x and y for each of `points(40)`."""
    return json.loads(ANSWERS.read_text("utf-8"))
