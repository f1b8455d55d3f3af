"""vkit's picture of a map agrees with Vassal's at 98% of the pieces. `pictures.py` has the method."""

import json
import os
from contextlib import suppress
from pathlib import Path
from random import Random

import pytest
from attrs import evolve
from PIL import Image, ImageChops

import vkit
from tests.engine import rolling_ranch, war_of_kingdoms
from tests.engine.pictures import disagreeing
from tests.vassal.drawing.sample import gallery, labels, pixels
from vkit.vassal.drawing import Painter, Snapshot
from vkit.vassal.engine import Refused
from vkit.vassal.logs import read_log
from vkit.vassal.state import Catalogue


def agree(engine, snapshot, folder, side=None):
    """Compare every map that the viewer may open and that has pieces. The pictures stay in the folder.

    A piece counts only if the comparison would notice its absence. Many modules have clear pieces as buttons.
    """
    count, clear, wrong, noticed = 0, 0, [], 0
    painter = Painter(snapshot.table.catalogue, side)
    for number, map in enumerate(name for name in engine.call("occupiedMaps") if name in snapshot.maps):
        pieces = engine.call("paintMap", map=map, path=folder / f"{number}-vassal.png")
        (folder / f"{number}-pieces.json").write_text(json.dumps({"map": map, "pieces": pieces}))
        scene = painter.scene(snapshot.table, map)
        scene.flatten().save(folder / f"{number}-vkit.png")
        bare = pixels(evolve(scene, sprites=tuple(one for one in scene.sprites if not one.tag)).flatten())
        ours, theirs = (Image.open(folder / f"{number}-{it}.png").convert("RGB") for it in ("vkit", "vassal"))
        assert ours.size == theirs.size, map
        differing = disagreeing(ours, theirs, pieces)
        seen = disagreeing(bare, theirs, [piece for piece in pieces if piece not in differing]) + differing
        count, clear = count + len(seen), clear + len(pieces) - len(seen)
        wrong += [(map, piece) for piece in differing]
        noticed += len(disagreeing(ImageChops.offset(ours, 5, 5), theirs, seen))
    print(f"{count - len(wrong)} of {count} pieces agree; {noticed} would not, five pixels off;", end=" ")
    print(f"{clear} more are clear; see {folder}", *painter.skipped, sep="\n")
    assert noticed > 0.9 * count, "the comparison must notice pieces that are out of place"
    assert len(wrong) <= 0.02 * count, wrong


def replayed(engine, module, game, folder):
    engine.load(game)
    engine.step()
    agree(engine, Snapshot.of(Catalogue.read(module), game), folder)


@pytest.mark.parametrize("side", [None, "North"])
def test_every_way_of_drawing(vassal, tmp_path, side):
    gallery().write(module := tmp_path / "gallery.vmod")
    with vassal(module) as engine:
        engine.new_game(side=side)
        agree(engine, Snapshot.of(Catalogue.read(module), side=side), tmp_path, side)


def test_labels_in_html(vassal, tmp_path):
    labels().write(module := tmp_path / "labels.vmod")
    with vassal(module) as engine:
        engine.new_game()
        agree(engine, Snapshot.of(Catalogue.read(module)), tmp_path)


PUBLISHED = [
    ("corpus/modules/tour.mod", "corpus/games/tour-tour.log"),
    ("hex/kassala/kassala.vmod", "corpus/games/kassala-Default_Setup.vsav"),
]


@pytest.mark.parametrize(("module", "game"), PUBLISHED)
def test_published_modules(vassal, shared, tmp_path, module, game):
    with vassal(shared / module, strict=False) as engine:
        replayed(engine, shared / module, shared / game, tmp_path)


@pytest.mark.parametrize(("module", "game"), PUBLISHED)
def test_random_play(vassal, shared, tmp_path, module, game):
    """It shows layers, and heaps of pieces, that no set-up has."""
    rng, log = Random(2), tmp_path / "random.vlog"
    with vassal(shared / module, strict=False) as engine:
        engine.load(shared / game)
        engine.step()
        engine.begin_log(log)
        slots = [slot["gpid"] for slot in engine.slots() if slot["built"]]
        for _ in range(60):
            with suppress(Refused):
                new = engine.place(rng.choice(slots), rng.randrange(100, 900), rng.randrange(100, 700))
                for _ in range(3):
                    engine.choose(new, rng.choice(engine.menu(new) or [""]))
                one, other = rng.sample([it for it in engine.pieces() if it.map and not it.deck], 2)
                engine.drag(one, other.x + rng.choice([0, 25]), other.y, other.map)
        engine.end_log()
        replayed(engine, shared / module, log, tmp_path)
    assert len(read_log(log).steps) > 100


def test_pieces_dragged_from_the_palette(vassal, shared, tmp_path):
    module = shared / "corpus/modules/hex-template.vmod"
    with vassal(module, strict=False) as engine:
        engine.new_game()
        for index, slot in enumerate(engine.slots()[:60]):
            engine.place(slot["gpid"], 200 + index % 4 * 130, 200 + index // 4 % 4 * 130)
        engine.save(tmp_path / "game.vsav")
        replayed(engine, module, tmp_path / "game.vsav", tmp_path)


def test_war_of_kingdoms(vassal, tmp_path):
    setup = war_of_kingdoms.GAME.setup()
    with war_of_kingdoms.open_module(vassal, setup, tmp_path) as engine:
        driver = war_of_kingdoms.Driver(engine, setup).begin_ready(log := tmp_path / "game.vlog")
        for move in driver.bot_moves(seed=1, turns=4):
            driver.play(move)
        engine.end_log()
        replayed(engine, tmp_path / "war-of-kingdoms.vmod", log, tmp_path)


def test_rolling_ranch(vassal, tmp_path):
    vkit.build("rolling-ranch").write(module := tmp_path / "ranch.vmod")
    with vassal(module) as engine:
        rolling_ranch.Game.begin(engine, log := tmp_path / "game.vlog", 1, players="2").play(rounds=8)
        engine.end_log()
        replayed(engine, module, log, tmp_path)


FURTHER = sorted(Path(os.environ["VKIT_MODULES"]).glob("*.vmod")) if "VKIT_MODULES" in os.environ else []


@pytest.mark.parametrize("module", FURTHER, ids=lambda path: path.stem)
def test_further_modules(vassal, tmp_path, module):
    """Each module in the folder VKIT_MODULES: at the end of the log or save of its name, or as it starts."""
    games = [path for ending in (".vlog", ".vsav") if (path := module.with_suffix(ending)).exists()]
    with vassal(module, strict=False) as engine:
        if games:
            replayed(engine, module, games[0], tmp_path)
        else:
            engine.new_game()
            agree(engine, Snapshot.of(Catalogue.read(module)), tmp_path)
