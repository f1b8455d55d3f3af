"""Collections that were split at the table."""

import vkit
from vkit.core.entries import Play
from vkit.core.steps import Place
from vkit.games.rolling_ranch.transcription.collecting import whole_collections

RECORD = """game: rolling-ranch
players: ann
given roll 6 6
given ann barn1 c2 wood
given ann boxes warehouse1 wood wood nail warehouse2 wood nail nail
"""


def read(tmp_path, *clicks):
    (tmp_path / "a.game").write_text(RECORD, "utf-8")
    position = vkit.check(tmp_path / "a.game").position
    plays = [Play(position.parse(f"ann {click}")[0], (), Place()) for click in clicks]
    moves = whole_collections(position.state, plays)
    return [position.game.format(position.setup, play.move).removeprefix("ann ") for play in moves]


def test_a_building_follows_the_collection_that_completes_it(tmp_path):
    first, second = "collect warehouse1 wood", "collect warehouse2 wood with barn1"
    clicks = "collect barn2 wood with barn1", first, "build warehouse1 a4", second, "build warehouse2 a3"
    bonus = "collect barn2 wood warehouse2 wood with barn1"
    assert read(tmp_path, *clicks) == [bonus, "build warehouse2 a3", first, "build warehouse1 a4"]
    assert read(tmp_path, *clicks[:-1]) == [first, "build warehouse1 a4", bonus]


def test_moves_out_of_order_stay_so_where_no_collection_was_split(tmp_path):
    clicks = ["collect warehouse1 wood", "collect barn2 wood with barn1", "build warehouse1 a4"]
    assert read(tmp_path, *clicks) == clicks
