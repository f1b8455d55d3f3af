from itertools import combinations

import pytest
from attrs import evolve

import vkit
from tests.pictures import judged, texts
from vkit.games.rolling_ranch.art import pieces as art
from vkit.games.rolling_ranch.art import sheets
from vkit.games.rolling_ranch.art.aid import play_aid
from vkit.games.rolling_ranch.art.layout import Layout

GAME = vkit.game("rolling-ranch")
RECORD = """game: rolling-ranch
players: ann bob
given ann pig a4 a3
given ann barn1 c2 wood
given bob boxes greenhouse1 wood wood
ann mission 7
roll 6 4
bob rescue chicken c4
"""
LARGE = f"""
[buildings]
barn1 = {{ wood = 9, nail = 9 }}
[score]
chicken = {list(range(101, 131))}
pig = {list(range(1, 31))}
cow = {list(range(1, 31))}
[sheets]
A = {["a1 a2 a3 . b4 b5 b6 c1 c2 c3 d99"] * 9 + ["e1"]}
"""


@pytest.fixture(params=["", LARGE])
def match(request, tmp_path):
    (tmp_path / "mine.toml").write_text(request.param, encoding="utf-8")
    return GAME.setup(tmp_path / "mine.toml", players="1").figures


def test_every_spot_is_on_the_sheet_and_clear_of_the_others(match):
    layout = Layout(match.rules, match.sheet)
    spots = [layout.space(space.row, space.column) for space in match.sheet.spaces]
    for name, cost in match.rules.costs.items():
        spots += [layout.box(name, kind, n) for kind in ("wood", "nail") for n in range(getattr(cost, kind))]
        spots.append(layout.building(name))
    spots += [layout.bonus("barn1", "wood"), layout.bonus("barn1", "chicken")]
    spots += [
        layout.use("warehouse2", 0),
        layout.use("warehouse2", 1),
        layout.score("pens"),
        layout.score("total"),
    ]
    assert all(
        type(x) is type(y) is int and 13 < x < layout.width - 13 and 80 < y < layout.height for x, y in spots
    )
    assert all(max(abs(a[0] - b[0]), abs(a[1] - b[1])) >= 26 for a, b in combinations(spots, 2))


def test_the_sheet_prints_the_rules_numbers_and_scores(match):
    shown = texts(sheets.sheet(match.rules, match.sheet))
    spaces = match.sheet.spaces
    assert shown[: 2 * len(spaces)] == [part for space in spaces for part in (space.pen, str(space.number))]
    largest = max(map(len, match.sheet.pens.values()))
    assert str(match.rules.score["chicken"][largest - 1]) in shown


def test_every_face_and_mission_has_its_own_picture():
    rules = GAME.setup(players="1").figures.rules
    pictures = [
        art.die(colour, face) for colour in ("blue", "yellow") for face in getattr(rules, colour).values()
    ]
    pictures += [art.mission(rules, number) for number in rules.missions]
    assert len(set(pictures)) == 32
    assert all(map(texts, [*pictures, art.mission_back(), play_aid(rules)]))
    assert {"Mission 5", "4 pens of chickens", "6 buildings", "7"} <= set(texts(art.mission(rules, 5)))


def test_a_scene_has_each_mark_on_its_players_sheet():
    verdict = judged(RECORD)
    step, match = verdict.history[-1], verdict.setup.figures
    scene, layout = GAME.art().scene(step.state, step.move, step.events), Layout(match.rules, match.sheet)
    x, y = layout.space(1, 4)
    sprites = [evolve(sprite, tag=None) for sprite in scene.sprites]
    assert art.animal("chicken").at(scene.focus.x + x, y) in sprites
    assert scene.focus.x > layout.width
    assert art.animal("pig").at(*layout.space(0, 1)) in sprites
    assert art.ring().at(*layout.bonus("barn1", "wood")) in scene.sprites
    assert sum(sprite.picture == art.cross() for sprite in scene.sprites) == 3 + 2


def test_the_terminal_shows_marks_boxes_dice_and_only_the_players_own_mission():
    position = judged(RECORD).position
    text = str(position.view("ann"))
    for part in ("a4 pig", "c2 [B1]", "c4 chkn", "greenhouse1 wood 2/3 nail 0/2", "Mission 7", "Round 1"):
        assert part in text
    assert max(len(line) for line in text.splitlines() if "|" in line) <= 80
    assert "Mission" not in str(position.view("bob"))


def test_a_player_about_to_move_sees_their_own_sheet_and_the_others_points():
    text = GAME.art().text_for(judged(RECORD).position.view("bob").state, "bob")
    assert text.startswith("The others' points: ann 4\n")
    assert "c4 chkn" in text
    assert "a4 pig" not in text


def test_a_state_in_a_notebook_keeps_missions_secret():
    drawn = judged(RECORD).state._repr_svg_()
    assert ">bob<" in drawn
    assert "Mission 7" not in drawn
