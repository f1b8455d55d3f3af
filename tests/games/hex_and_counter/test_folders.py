"""Reading a game folder: its mistakes, its scenarios, and mechanics from other packages."""

import json
import pickle
import shutil
from random import Random

import PIL.Image
import pytest

import vkit
from tests.games.hex_and_counter.helpers import play, write
from vkit.base.errors import InputError
from vkit.base.files import data_path
from vkit.core import records
from vkit.core.rulesets import Ruleset


@pytest.fixture
def folder(tmp_path):
    return shutil.copytree(data_path("rules", "hex-and-counter"), tmp_path / "mine")


def edit(path, old, new):
    """Change a file, and give the line of the change."""
    text = path.read_text("utf-8")
    path.write_text(text.replace(old, new, 1), "utf-8")
    return text[: text.index(old)].count("\n") + 1


@pytest.mark.parametrize(
    ("file", "old", "new", "words"),
    [
        ("terrain.csv", "0301,woods", "0301,wods", 'Did you mean "woods"?'),
        ("terrain.csv", "0301,woods", "0101,woods", "0101 is listed already"),
        ("terrain.csv", "0301,woods", "3-1,woods", "not the name of a hex"),
        ("terrain.csv", "hex,terrain", "hex,terain", 'no column is headed "terrain"'),
        (
            "hexsides.csv",
            "0105,0205",
            "0105,0206",
            "0105 touches 0104, 0106, 0204, 0205. They would if map.shifted",
        ),
        ("hexsides.csv", "0105,0205,road", "0105,0205,raod", 'Did you mean "road"?'),
        ("hexsides.csv", "0105,0205", "0105,0005", "0005 is not on the map"),
        ("units.csv", "b2,2nd", "b1,2nd", "another unit has the id b1"),
        ("units.csv", "Fusiliers,blue", "Fusiliers,bleu", 'Did you mean "blue"?'),
        ("units.csv", "3,1,4,0205", "3,x,4,0205", "defence must be a whole number"),
        ("units.csv", "2,3,4,0705", "2,3,4,0404", "where an enemy does"),
        ("units.csv", ",2,0105", ",,0105", "turn must be a whole number"),
        ("units.csv", "0403,,,2-2-4", "0403,,,2-4", "attack-defence-move"),
        ("game.toml", "[stacking]", "[staking]", 'Did you mean "stacking"?'),
        ("game.toml", "[zones]", "[[zones]]", "single brackets"),
        ("game.toml", "limit = 2", "limt = 2", 'Did you mean "limit"?'),
        ("game.toml", "woods = 2,", "wood = 2,", 'Did you mean "woods"?'),
        ("game.toml", '["armour", "artillery"]', '["armor"]', 'Did you mean "armour"?'),
        ("game.toml", 'into = ["marsh"]', 'into = ["march"]', 'Did you mean "marsh"?'),
        ("game.toml", "road = 0.5", "road = 0.33", 'write a third as "1/3"'),
        ("game.toml", "AR  NE  BL  DR  DR  D1  D2", "AR  NE  BL  DR  DR  D1", "6 results for 7 columns"),
        ("game.toml", "AR  NE  BL  DR  DR  D1  D2", "AR  NE  BL  DR  DR  D1  DEE", 'Did you mean "DE"?'),
        ("game.toml", 'rows.2  = "A2', 'rows.13 = "A2', "add a row for a roll of 2"),
        ("game.toml", "+2  +4", "+4  +2", "+2 is out of order"),
        ("game.toml", '"eliminate defenders"', '"exchange"', "needs a [exchange] table"),
        ("game.toml", '"eliminate defenders"', '"elimnate defenders"', 'Did you mean "eliminate"?'),
        ("game.toml", 'holds = ["0703"', 'holds = ["0733"', "0733 is not on the map"),
        ("game.toml", '"units-dash.csv"', '"../units.csv"', "outside the game's folder"),
    ],
)
def test_a_mistake_is_named_with_its_file_and_line(folder, file, old, new, words):
    line = edit(folder / file, old, new)
    with pytest.raises(InputError) as caught:
        vkit.start(folder)
        vkit.start(folder, scenario="dash")
    assert (caught.value.file, caught.value.line) == (str(folder / file), line)
    assert words in caught.value.cause


def test_files_as_a_spreadsheet_saves_them_give_the_same_game(folder):
    clean = vkit.start(folder)
    for path in folder.glob("*.csv"):
        text = path.read_text("utf-8").replace(",0", ",").replace("\n0", "\n").replace(",", ";")
        path.write_text("My table\n\n" + text.replace("defence", "Defense").replace("blue", "Blue"), "utf-16")
    saved = vkit.start(folder)
    assert (saved.state.figures.units, list(saved.moves())) == (
        clean.state.figures.units,
        list(clean.moves()),
    )


def test_a_misspelt_column_is_not_ignored_in_silence(folder):
    edit(folder / "units.csv", "reduced", "reduce")
    with pytest.warns(match='the column "reduce" is ignored. Did you mean "reduced"'):
        vkit.start(folder)


def test_a_folder_is_read_again_when_it_changes(folder):
    before = vkit.start(folder)
    edit(folder / "units.csv", "0404", "0504")
    after = vkit.start(folder)
    assert (before.game != after.game, after.state.units["b1"]) == (True, "0504")


def test_a_scenario_changes_the_roster_and_the_mechanics(folder):
    dash = vkit.start(folder, scenario="Dash")
    assert (len(dash.state.units), dash.state.figures.turns) == (6, 4)
    assert pickle.loads(pickle.dumps(dash.state)) == dash.state != vkit.start(folder).state
    with pytest.raises(InputError, match='Did you mean "dash"'):
        vkit.start(folder, scenario="dsh")


def test_the_data_alone_gives_the_game_and_its_records(folder, tmp_path):
    edit(folder / "game.toml", "count = 8", "count = 2")
    data = json.loads(json.dumps(vkit.start(folder).setup.rules.data))
    shutil.rmtree(folder)
    first = vkit.start(vkit.game("hex-and-counter").under(Ruleset("carried", data)))
    vkit.core.recording.write(tmp_path / "a.game", first.game, first.setup, ["blue move b1 0504"])
    verdict = vkit.check(tmp_path / "a.game")
    assert (verdict.legal, verdict.state.figures.turns, verdict.state.units["b1"]) == (True, 2, "0504")


@pytest.mark.parametrize(
    ("keys", "near"), [("", "A1 A2 B3 C1 C2 B1"), ("pointy = true", "B1 C1 A2 C2 B3 C3")]
)
def test_hexes_may_be_lettered_and_lie_in_rows(tmp_path, keys, near):
    folder = write(tmp_path, "", "r1 B2 4-4-1")
    hexes = [f"{column}{row},clear" for column in "ABC" for row in "123"]
    (folder / "terrain.csv").write_text("\n".join(["hex,terrain", *hexes]), "utf-8")
    edit(folder / "game.toml", 'shifted = "even"', f'shifted = "{"even" if keys else "odd"}"\n{keys}')
    first = vkit.start(folder)
    assert {move.hexes[0] for move in first.legal_moves if move.hexes} == set(near.split())
    assert play(first, "move r1 c2").state.units == {"r1": "C2"}


def test_the_authors_images_replace_the_drawn_ones(folder):
    PIL.Image.new("RGB", (1300, 1200), "tan").save(folder / "map.png")
    PIL.Image.new("RGB", (70, 70), "navy").save(folder / "rifles.png")
    edit(
        folder / "game.toml",
        "[map]",
        '[map]\nimage = "map.png"\ncentres = { 0101 = [60, 60], 1109 = [1060, 980] }',
    )
    edit(folder / "units.csv", "reduced\n", "reduced,image\n")
    edit(folder / "units.csv", "0404,,,2-2-4", "0404,,,2-2-4,rifles.png")
    first = vkit.start(folder)
    scene = first.game.art().scene(first.state)
    rifles = next(sprite for sprite in scene.sprites if sprite.tag and sprite.tag.id == "b1")
    assert (scene.width, rifles.x + 35, rifles.y + 35, len(scene.flatten().images)) == (1300, 360, 462, 2)


PLUGIN = '''
from vkit.games.hex_and_counter import Mechanic, kinds, parameter

class Fog(Mechanic):
    """Nobody moves far in the fog."""

    most = parameter(kinds.POINTS, "What a unit may spend.")

    def allowance(self, state, unit, points):
        return min(points, self.most)
'''


def test_a_package_adds_a_mechanic(game, tmp_path, monkeypatch):
    with pytest.raises(InputError, match="no such mechanic is built in or installed"):
        game("[fog]\nmost = 1", "r1 0101")
    (info := tmp_path / "fog-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: fog\nVersion: 1\n", "utf-8")
    (info / "entry_points.txt").write_text("[vkit.mechanics]\nfog = fog_mechanic:Fog\n", "utf-8")
    (tmp_path / "fog_mechanic.py").write_text(PLUGIN, "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    first = game('[fog]\nrule = "9.1"\nmost = 1', "r1 0101")
    play(first, "move r1 0103 ! movement; move r1 0102")
    assert "**9.1** Nobody moves far in the fog. *Most*: 1." in first.game.rulebook()


def test_no_given_lines_crash_the_rules():
    first, rng = vkit.start("hex-and-counter"), Random(1)
    figures = first.state.figures
    units, hexes = ["b1", "b2", "r1", "r3", "r8"], ["0603", "0604", "0703", "0704"]

    def line():
        some = " ".join(rng.sample(units, rng.randrange(3)))
        debt = f"{rng.choice([*figures.creditors])} {rng.choice(['red', 'blue'])} {rng.randrange(3)} {some}"
        forms = [
            f"owed {debt} at {rng.choice(hexes)}",
            f"optional {debt}",
            f"mark {rng.choice([*figures.marks])} {some}",
        ]
        return rng.choice(
            [*forms, f"{rng.choice(units)} {rng.choice([*hexes, 'eliminated'])}", "turn 2 red combat"]
        )

    played = 0
    for _ in range(150):
        try:
            position = records.judge(
                "\n".join(["game: hex-and-counter", *(f"given {line()}" for _ in range(5))])
            ).position
        except InputError:
            continue
        move = next(iter(position.legal_moves))
        played += bool(position.game.summary(position.play(move, rng).state))
    assert played > 50


def test_no_source_file_names_a_published_game():
    package = data_path("rules").parent / "vkit"
    names = [
        path.parent.name
        for path in data_path("rules").glob("*/game.toml")
        if path.parent.name != "hex-and-counter"
    ]
    assert len(names) == 3
    assert not [
        path
        for path in package.rglob("*.py")
        if any(name in path.read_text("utf-8").lower() for name in names)
    ]
    assert all(
        len(data_path("rules", name, "game.toml").read_text("utf-8").splitlines()) < 150 for name in names
    )
