"""The replay page of any module's logs."""

import base64
import io
import re
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import PIL.Image
import pytest

from tests.pictures import page_data
from tests.vassal.logs import sample
from tests.vassal.logs.sample import ANN, TURNS, add, move, roll, unit, write_log
from tests.vassal.logs.test_secrets import GAMES, MASK, OWNER
from vkit import InputError, build, check
from vkit.lab import replay_logs_html
from vkit.vassal.drawing import Painter
from vkit.vassal.logs import Add, Chat, Move, Remove, read_log
from vkit.vassal.logs.chain import chain_logs
from vkit.vassal.logs.playback import play
from vkit.vassal.state import Catalogue

ROOT = Path(__file__).parents[2]
PUBLIC = {"discards that return to the deck"}  # the page shows the opening, with its top discard


def square(colour):
    return sample.PICTURE.replace(b"<rect", f'<rect fill="{colour}"'.encode())


@pytest.fixture
def page(tmp_path):
    """The page of one log of the sample module, which has some more images."""
    catalogue = Catalogue.read(sample.game_module(tmp_path / "sample.vmod"))
    catalogue.module.files.update({f"images/{n}.svg": square(f"rgb({n},0,0)") for n in range(200)})

    def page(opening, *steps, **options):
        return replay_logs_html(write_log(tmp_path / "a.vlog", opening, *steps), module=catalogue, **options)

    return page


def pictured(id, image, name="Tank", x=50, map="Main", traits=None):
    type, state = unit(name, "1", map, x, 50, traits or {})
    return Add(id, type.replace(f"back.svg;{name}", f"{image}.svg;{name}"), state)


def test_a_folder_of_logs_gives_one_page_in_the_order_of_play(vkit, tmp_path):
    (folder := tmp_path / "private folder").mkdir()
    for log, name in zip(TURNS, ("c.vlog", "a.log", "b"), strict=True):
        (folder / name).write_bytes(log.read_bytes())
    result = vkit("replay", folder, "--module", sample.DATA / "sample.vmod", "-o", tmp_path / "a.html")
    html = (tmp_path / "a.html").read_text("utf-8")
    data = page_data(html)
    assert result.exit_code == 0 and "art" in result.stdout
    assert [name for _, name in data["logs"]] == ["c.vlog", "a.log", "b"]
    assert [map["name"] for map in data["maps"]] == ["Main"]
    assert "private folder" not in html and "pw-" not in html


def test_a_step_tells_its_move_its_dice_and_its_chat(page):
    steps = [move("1", 50, 206)], roll("Combat", (3, 5)), [Chat("<bob> - ouch")], [Remove("1")]
    data = page_data(page([add("1")], *steps))
    _, moved, rolled, said, removed = data["steps"]
    assert moved["marks"] == [[0, [186, 30, 40, 40], [50, 50]]] and moved["pieces"] == [0]
    assert moved["told"][0].startswith("ann moves Tank from ") and moved["place"] == "a.vlog, step 1"
    assert rolled["told"] == [{"label": "ann rolls Combat", "dice": [3, 5]}]
    assert said["told"] == [{"who": "bob", "said": "ouch"}]
    assert removed["gone"] == [0] and removed["marks"] == [[0, [186, 30, 40, 40], None]]


@pytest.mark.parametrize("name", sorted(GAMES.keys() - PUBLIC))
def test_two_games_that_differ_in_a_secret_give_one_page(page, name):
    first, second = (GAMES[name](*words) for words in (("Ace", "Queen"), ("Queen", "Ace")))
    assert page(*first) == page(*second)


@pytest.mark.parametrize("where", [{"traits": {MASK: f"{OWNER};"}}, {"map": "Red's hand"}])
def test_a_hidden_image_is_only_in_the_page_of_its_side(page, where):
    def pages(**options):
        return {page([pictured("1", image, **where)], **options) for image in (1, 2)}

    assert [len(pages(side=side)) for side in (None, "Blue", "red")] == [1, 1, 2]
    assert len(pages(secrets=True)) == 2


def test_a_hidden_piece_is_marked_when_it_moves_but_cannot_be_followed(page):
    data = page_data(page([pictured("1", 1, traits={MASK: f"{OWNER};"})], [move("1", 50, 206)]))
    assert data["steps"][1]["marks"][0][2] == [50, 50]
    assert not any("pieces" in step for step in data["steps"])


@pytest.mark.parametrize("options", [{}, {"side": "Red"}, {"secrets": True}])
def test_no_password_is_in_a_label_a_name_or_the_chat(page, options):
    label = {"label;76,130;Name;10;;0,0,0;t;0;c;0;b;c;$label$;Dialog;0;0;Called;;false": f"I am {OWNER}"}
    html = page([pictured("1", 1, OWNER, traits=label)], [Chat(f"<ann> - {OWNER}")], **options)
    assert OWNER not in html
    assert "I am" in str(page_data(html)["pictures"])


def test_many_small_drawings_become_bitmaps_of_their_own_colours(page):
    pieces = [pictured(str(n), n, x=20 + 5 * n) for n in range(200)]
    with ThreadPoolExecutor() as executor:
        data = page_data(page(pieces, executor=executor))
    assert data == page_data(page(pieces))
    reds = []
    for picture, x, *_ in (sprite for sprite in data["sprites"] if len(sprite) > 3):
        *_, url = data["images"][re.search('href="#(\\w+)', data["pictures"][picture][2])[1]]
        image = PIL.Image.open(io.BytesIO(base64.b64decode(url.removeprefix("data:image/png;base64,"))))
        assert image.size == (80, 80)
        reds.append((x // 5, image.convert("RGBA").getpixel((79, 79))[0]))
    assert sorted(reds) == [(n, n) for n in range(200)]


@pytest.mark.parametrize(("count", "kind"), [(1, "png"), (4, "webp")])
def test_art_that_is_too_heavy_to_mail_is_made_lighter_and_keeps_its_look(tmp_path, count, kind):
    catalogue = Catalogue.read(sample.game_module(tmp_path / "sample.vmod"))
    for n in range(count):
        art = PIL.Image.new("RGBA", (900, 900))
        art.paste((200, 40 * n, 0, 255), (0, 0, 900, 450))
        art.save(file := io.BytesIO(), "PNG", compress_level=0)
        catalogue.module.files[f"images/{n}.svg"] = file.getvalue()
    log = write_log(tmp_path / "a.vlog", [pictured(str(n), n, x=20 + 5 * n) for n in range(count)])
    found = [
        url
        for *size, url in page_data(replay_logs_html(log, module=catalogue))["images"].values()
        if size == [900, 900]
    ]
    assert len(found) == count
    for n, url in enumerate(found):
        shown = PIL.Image.open(io.BytesIO(base64.b64decode(url.removeprefix(f"data:image/{kind};base64,"))))
        assert (shown.format, shown.getpixel((9, 800))[3]) == (kind.upper(), 0)
        assert shown.getpixel((9, 9)) == pytest.approx((200, 40 * n, 0, 255), abs=4)


def test_a_verdict_shows_its_moves_and_findings_at_their_steps_on_the_modules_art():
    log = ROOT / "examples/war-of-kingdoms/illegal-move.vlog"
    verdict = check(log)
    data = page_data(replay_logs_html(log, module=Catalogue(build("war-of-kingdoms")), verdict=verdict))
    (found,), (shown,) = verdict.findings, data["findings"]
    assert data["steps"][shown["step"]]["place"] == f"illegal-move.vlog, step {found.step}"
    assert (shown["message"], shown["id"], data["verdict"]) == (found.message, found.id, "Illegal: 1 finding")
    lines = [line for step in data["steps"] for line in step.get("line", "").splitlines()]
    assert lines == [verdict.game.format(verdict.setup, s.move, s.outcome or None) for s in verdict.history]
    assert data["images"] and data["turns"]


def test_a_gap_is_noted_and_told(page, tmp_path):
    first = write_log(tmp_path / "1.vlog", [add("1")], [move("1", 50, 128)])
    second = write_log(tmp_path / "2.vlog", [add("1", x=206)], [move("1", 206, 284)])
    data = page_data(replay_logs_html(first, second, module=tmp_path / "sample.vmod"))
    assert "1 gap" in data["notes"][0]
    assert "does not go on from where 1.vlog ends" in str(data["steps"][2]["told"])
    assert str(tmp_path) not in str(data)


def test_a_wrong_side_and_logs_of_two_games_are_refused(page, tmp_path):
    with pytest.raises(InputError, match='unknown side "Rde"'):
        page([add("1")], side="Rde")
    logs = [
        write_log(tmp_path / f"{id}.vlog", [add(id)], [Move(id, "Main", 9, 9, player=ANN)]) for id in "12"
    ]
    with pytest.raises(InputError, match="different games"):
        replay_logs_html(*logs, module=tmp_path / "sample.vmod")


def test_each_steps_edits_give_the_map_as_it_is_drawn_afresh():
    catalogue = Catalogue.read(sample.DATA / "sample.vmod")
    data, shown = page_data(replay_logs_html(*TURNS, module=catalogue)), []
    by_place = {step["place"]: step for step in data["steps"]}
    for moment in play(chain_logs(map(read_log, TURNS)), catalogue):
        if step := by_place.pop(f"{Path(moment.step.file).name}, step {moment.step.number}", None):
            for _, at, removed, added in step.get("edits", ()):
                shown[at : at + removed] = added
            sprites = [(data["pictures"][n][2], x, y) for n, x, y, *_ in (data["sprites"][i] for i in shown)]
            scene = Painter(catalogue).scene(moment.table, "Main")
            assert sprites == [(one.picture.body, one.x, one.y) for one in scene.sprites]
    assert not by_place and len(data["steps"]) > 10


def test_turns_come_from_the_modules_turn_counter(tmp_path):
    module = sample.gadgets_module(tmp_path / "gadgets.vmod")
    turns = page_data(replay_logs_html(sample.DATA / "gadgets.vlog", module=module))["turns"]
    assert [name for _, name in turns[:2]] == ["Year 1940: Move phase", "Year 1940: Fight, hard phase"]
