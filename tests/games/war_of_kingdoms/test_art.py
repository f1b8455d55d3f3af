import re

import pytest
from attrs import evolve

import vkit
from tests.pictures import SKIRMISH, judged, texts
from vkit.games.war_of_kingdoms.art import counters as art
from vkit.games.war_of_kingdoms.art import maps
from vkit.games.war_of_kingdoms.art.aid import play_aid
from vkit.games.war_of_kingdoms.art.maps import HEX_HEIGHT, HEX_WIDTH
from vkit.games.war_of_kingdoms.art.marks import halo
from vkit.games.war_of_kingdoms.art.style import LIVERIES
from vkit.games.war_of_kingdoms.rules.figures import Ratings

GAME = vkit.game("war-of-kingdoms")


def at(scene, column, row):
    """The pictures that are centred on a hex."""
    x, y = maps.centre(column, row)
    return [s.picture for s in scene.sprites if evolve(s, tag=None) == s.picture.at(x, y)]


def test_hex_centres_are_whole_pixels_with_every_second_column_lower():
    assert [maps.centre(*place) for place in ((0, 0), (1, 0), (2, 1))] == [(76, 90), (154, 135), (232, 180)]


def test_the_map_names_every_hex_and_holds_its_last():
    figures = GAME.setup().figures
    board = maps.board(figures)
    assert set(figures.map.hexes) <= set(texts(board))
    x, y = maps.centre(17, 11)
    assert x + HEX_WIDTH / 2 < board.width
    assert y + HEX_HEIGHT / 2 < board.height


def test_a_counter_shows_its_type_ratings_and_id():
    shown = texts(art.unit("red", "cavalry", Ratings(4, 3, 1, 2), "wei-07"))
    assert shown == ["ATK", "WAR", "INT", "CHA", "cavalry", "4", "3", "1", "2", "wei", "07"]


def test_every_layer_is_plain_svg_of_one_size():
    markers = ("moved", "acted", "confused", "burning", "attacker", "target")
    layers = [art.fire("red"), art.strength("blue", 999), *map(art.marker, markers)]
    layers += [art.structure(None, kind) for kind in GAME.setup("revised").figures.prices]
    for layer in layers:
        texts(layer)
        assert (layer.width, layer.height) == (HEX_WIDTH, HEX_HEIGHT)
    assert len(set(layers)) == len(layers)


def test_the_sides_differ_in_grey():
    red, blue = (sum(bytes.fromhex(LIVERIES[side].face[1:])) / 3 for side in ("red", "blue"))
    assert blue - red > 100


def test_a_scene_shows_where_a_charge_left_both_units_and_what_they_lost():
    step = judged(SKIRMISH).history[0]
    scene = GAME.art().scene(step.state, step.move, step.events)
    assert halo(dashed=True) in at(scene, 2, 2)
    assert {halo(dashed=False), art.strength("red", 5), art.marker("acted")} <= set(at(scene, 3, 2))
    assert art.strength("blue", 2) in at(scene, 5, 3)
    assert ["−2"] in map(texts, at(scene, 5, 3))
    assert ["−1"] in map(texts, at(scene, 3, 2))


def test_the_marks_of_a_move_hide_no_strength():
    position = judged(SKIRMISH.partition("red charge")[0]).position
    layers = at(GAME.art().scene(position.state, position.parse("red attack C3 D3")[0]), 3, 2)
    assert layers.index(halo(dashed=False)) < layers.index(art.strength("blue", 4))


def test_a_destroyed_piece_is_shown_for_one_more_step():
    position = judged(SKIRMISH.partition("red charge")[0]).position
    after = position.play("red attack C3 D3 roll 1 1 1 1 1 1 vs 9 9 9 9")
    assert any("pikes" in texts(p) for p in at(GAME.art().scene(after.state, None, after.events), 3, 2))
    assert not at(GAME.art().scene(after.state), 3, 2)


def test_a_move_off_the_board_is_marked_as_far_as_it_can_be():
    position = judged(SKIRMISH).position
    move, _ = position.parse("red move A1 Z99")
    assert halo(dashed=False) in at(GAME.art().scene(position.state, move), 0, 0)


def test_the_terminal_board_puts_pieces_under_their_letters():
    lines = GAME.art().text(judged(SKIRMISH).start).splitlines()
    assert lines[5].startswith(" 3")
    assert lines[5].index("CA6") + 1 == lines[0].index("C")
    assert lines[6].index("pi4") + 1 == lines[0].index("D")
    assert lines[6].endswith(" 3")
    assert "red: 5 gold, to play (units list ATK/WAR/INT/CHA)" in lines
    assert all(line.isascii() for line in lines)


def test_a_player_about_to_move_has_their_own_forces_last():
    text = GAME.art().text_for(judged(SKIRMISH).start, "red")
    assert text.startswith("blue: 0 gold")
    assert text.endswith("C3     cavalry  3/2/1/2 str 6")


def test_a_counter_does_not_hide_that_it_stands_in_a_forest():
    state = judged(SKIRMISH.partition("red charge")[0] + "given D3 forest").state
    assert art.marker("forest") in at(GAME.art().scene(state), 3, 2)
    assert art.marker("forest") not in at(GAME.art().scene(state), 2, 2)


def test_the_largest_built_in_map_fits_80_columns():
    assert max(map(len, str(vkit.start(GAME)).splitlines())) <= 80


def test_states_draw_themselves_in_a_notebook():
    position = judged(SKIRMISH).position
    assert ">cavalry<" in position._repr_svg_()
    assert position.state._repr_svg_() == position._repr_svg_() == position.picture().svg()


def test_a_rules_file_changes_the_play_aid_and_the_counters(tmp_path):
    rules = tmp_path / "mine.toml"
    rules.write_text(
        "type_bonus = 3\n[types]\nelephants = { move = 2, range = 1, beats = ['cavalry'] }\n"
        "[factions.nanman]\nnanman-01 = 'elephants 5/5/0/1'\n",
        encoding="utf-8",
    )
    setup = GAME.setup(rules)
    aid = texts(play_aid(setup.figures))
    assert "elephants" in aid
    assert any("+3 against a type it beats" in line for line in aid)
    assert any({"elephants", "nanman"} <= set(texts(c.picture)) for c in GAME.art().components(setup))


@pytest.mark.parametrize(("rules", "structure"), [("prototype", [2, 1]), ("revised", [6, 5, 4, 3, 2, 1])])
def test_printed_counters_show_each_strength_on_an_edge(rules, structure):
    def edges(word):
        found = next(c for c in components if c.corners and word in texts(c.picture))
        return [
            edge.count("<rect") for edge in re.findall(r"<g [^>]*>((?:<rect[^>]*>)+)</g>", found.picture.body)
        ]

    components = GAME.art().components(GAME.setup(rules))
    assert edges("cavalry") == [6, 5, 4, 3, 2, 1]
    assert edges("Village") == structure
    assert sum("ATK" in texts(c.picture) for c in components if c.corners) == 120


def test_the_printed_tiles_hold_each_hex_once():
    setup = GAME.setup()
    tiles = [c for c in GAME.art().components(setup) if c.group.startswith("Map")]
    assert len(tiles) == 6
    assert sorted(name for tile in tiles for name in texts(tile.picture)) == sorted(setup.figures.map.hexes)


def test_naming_both_factions_prints_only_theirs():
    groups = {c.group.partition(":")[0] for c in GAME.art().components(GAME.setup(red="wei", blue="wu"))}
    assert {group for group in groups if group.startswith("Counters")} == {
        "Counters of Wei",
        "Counters of Wu",
    }


def test_the_printed_game_tells_how_to_set_up_by_its_own_rules_and_what_each_marker_means(tmp_path):
    (tmp_path / "a.toml").write_text("start_gold = 17", "utf-8")
    printed = [texts(c.picture) for c in GAME.art().components(GAME.setup(tmp_path / "a.toml"))]
    (aid,) = (words for words in printed if "take 17 gold" in " ".join(words))
    assert {"moved", "acted", "confused", "burning"} <= set(aid)


def test_the_terminal_shows_types_in_other_scripts(tmp_path):
    (tmp_path / "a.toml").write_text('rename = { bows = "łucznicy", cavalry = "骑兵" }', "utf-8")
    given = "given A1 red łucznicy 1/1/1/1\ngiven C1 red 骑兵 1/1/1/1\n"
    (tmp_path / "a.game").write_text(f"game: war-of-kingdoms\nrules: a.toml\n{given}", "utf-8")
    text = str(vkit.check(tmp_path / "a.game").position)
    assert " 1 ŁU6     UN6" in text
    assert "C1     骑兵     1/1/1/1" in text
