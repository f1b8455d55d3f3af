import networkx as nx

from vkit.core import HexBoard

BOARD = HexBoard(7, 6)


def test_distance_and_reach_agree_with_the_graph():
    for a, lengths in nx.all_pairs_shortest_path_length(BOARD.graph()):
        assert {b: BOARD.distance(a, b) for b in lengths} == lengths
        assert sorted(BOARD.within(a, 2)) == sorted(b for b, length in lengths.items() if 0 < length <= 2)


def test_a_direction_is_that_of_repeated_steps():
    for start in range(len(BOARD.names)):
        lines = {}
        for direction in range(6):
            here = start
            while (here := BOARD.steps[here][direction]) is not None:
                lines[here] = direction
        assert all(BOARD.direction(start, end) == lines.get(end) for end in range(len(BOARD.names)))


def test_columns_past_z_are_lettered_as_vassal_does():
    assert HexBoard(29, 1).names[25:] == ("Z1", "AA1", "BB1", "CC1")
