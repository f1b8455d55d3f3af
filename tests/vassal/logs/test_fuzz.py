"""Damaged logs and modules are read or refused, and never crash. VKIT_FUZZ sets the number of rounds."""

import json
import os
import random
import re
import zipfile
from contextlib import suppress

import pytest

from tests.vassal.grids import sample as grids
from tests.vassal.logs.sample import DATA, TURNS, gadgets_module, move, text_of, write_log, write_module
from tests.vassal.logs.sample import add as add_piece
from vkit import InputError
from vkit.vassal import refresh
from vkit.vassal.logs import Move, audit_dice, read_log, scrub, tell

ROUNDS = int(os.environ.get("VKIT_FUZZ", "90"))
ODD = [
    *[
        "",
        "null",
        "-1",
        "0",
        "9" * 30,
        "9" * 5000,
        "1e999",
        "nan",
        "²",
        "true",
        "stack",
        "deck;",
        "@@x",
        "%s",
    ],
    *[
        "\\",
        "'",
        "''",
        "'\\'",
        "\t",
        "\\\t",
        "/",
        ";",
        ",",
        "|",
        "$",
        "{",
        "\0",
        "\x1b",
        "\\\x1b",
        "\x1bLOG\t",
    ],
    *["obs", "hide", "emb", "label", "rotate", "conceal", "propertysheet", "&#99999999999;", "\x1bSNOTE\t"],
    *[
        "\x1bLOG\tUNDO\ttrue",
        "\x1bLOG\tPYREMOVE\t",
        "\x1bLOG\tTURN",
        "\x1bLOG\tSHOW_RESULTS\t",
        "\x1bUNMASK\t",
    ],
]


def mutated(text, rng, parts=r"(\W)"):
    words = re.split(parts, text)
    for _ in range(rng.choice([1, 2, 5, 20])):
        at, other = rng.randrange(len(words)), rng.randrange(len(words))
        words[at : at + rng.choice([0, 1, 1, 1, 9])] = rng.choice(
            [[rng.choice(ODD)], words[other : other + 1]]
        )
    return "".join(words)


def read_in_every_way(path, module):
    with suppress(InputError):
        read_log(path)
        events = [*tell(path, module=module, secrets=True), *tell(TURNS[0], path)]
        json.dumps([[str(event), event.to_json()] for event in events], allow_nan=False)
        json.dumps([tally.to_json() for tally in audit_dice(events)], allow_nan=False)
        scrub(path, path.with_name("scrubbed.vlog"))
        refresh(path, module, path.with_name("new.vsav"), by_name=True, decks=True)
        return True
    return False


def test_damaged_commands(path, module):
    rng, texts = random.Random(1), [text_of(log) for log in sorted(DATA.glob("*.vlog"))]
    read = 0
    for _ in range(ROUNDS):
        path.write_bytes(mutated(rng.choice(texts), rng).encode())
        read += read_in_every_way(path, module)
    assert ROUNDS // 3 < read < ROUNDS


def test_commands_in_any_order(path, module):
    rng = random.Random(2)
    commands = [text for log in TURNS for text in text_of(log).split("\x1b") if "_save" not in text]
    for _ in range(ROUNDS // 3):
        steps = ["LOG\t" + text.removeprefix("LOG\t") for text in rng.choices(commands, k=80)]
        path.write_bytes("\x1b".join([text_of(TURNS[1]), *steps]).encode())
        assert read_in_every_way(path, module)


def test_damaged_bytes(path, module):
    rng, refused = random.Random(3), 0
    for _ in range(ROUNDS):
        data = bytearray(TURNS[0].read_bytes())
        for _ in range(rng.choice([1, 3])):
            data[rng.choice([rng.randrange(len(data)), -rng.randrange(1, 250)])] = rng.randrange(256)
        path.write_bytes(data)
        refused += not read_in_every_way(path, module)
    assert refused > ROUNDS // 3


@pytest.mark.parametrize("kind", ["grids", "gadgets"])
def test_modules_with_absurd_values(tmp_path, path, kind):
    rng, module = random.Random(4), tmp_path / "a.vmod"
    if kind == "grids":
        maps = list(grids.maps())
        write_module(module, *maps[::9], *maps[-3:], images=grids.IMAGES)
        points = [(m.attributes["mapName"], *point) for m in maps for point in grids.points(2)]
        write_log(path, [add_piece("1")], *([Move("1", *point)] for point in points), [move("1", 1, 2)])
    else:
        gadgets_module(module)
        path = DATA / "gadgets.vlog"
    with zipfile.ZipFile(module) as archive:
        entries = {name: archive.read(name) for name in archive.namelist()}
    build, values = entries.pop("buildFile.xml").decode(), [odd for odd in ODD if odd.isprintable()]
    for _ in range(ROUNDS // 5):
        text = re.sub(
            r'(?<==")[^"]*', lambda m: rng.choice(values) if rng.random() < 0.1 else m[0], build[60:]
        )
        with zipfile.ZipFile(module, "w") as archive:
            for name, data in {**entries, "buildFile.xml": build[:60] + text.replace("&#9", "")}.items():
                archive.writestr(name, data)
        events = list(tell(path, module=module))
        json.dumps([tally.to_json() for tally in audit_dice(events)], allow_nan=False)
        assert "piece" in {event.kind for event in events}
