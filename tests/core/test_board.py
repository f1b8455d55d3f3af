import math
from random import Random

import networkx as nx
import pytest

from vkit.core.board import Costs
from vkit.core.hexes import Hexes, hex_place

PLACES = {f"{c:02}{r:02}": (c, r) for c in range(1, 9) for r in range(1, 8)}


@pytest.mark.parametrize("odd", [True, False])
@pytest.mark.parametrize("pointy", [True, False])
def test_hexes_touch_when_their_centres_are_one_apart(odd, pointy):
    def centre(name):
        line, along = PLACES[name][::-1] if pointy else PLACES[name]
        return line * math.sqrt(3) / 2, along + (line % 2 == odd) / 2

    board = Hexes(PLACES, odd=odd, pointy=pointy)
    for a, lengths in nx.all_pairs_shortest_path_length(board.graph()):
        assert set(board.neighbours[a]) == {b for b in PLACES if 0 < math.dist(centre(a), centre(b)) < 1.01}
        assert {b: board.distance(a, b) for b in PLACES} == lengths
        for reach in (2, 10**9):
            assert set(board.within(a, reach)) == {b for b in PLACES if 0 < lengths[b] <= reach}


@pytest.mark.parametrize("seed", range(30))
def test_the_search_agrees_with_networkx(seed):
    rng = Random(seed)
    board = Hexes(
        {at: PLACES[at] for at in rng.sample(sorted(PLACES), 48)}, odd=seed % 2, pointy=seed % 3 == 0
    )
    least, budget, spaces = seed % 2, rng.randrange(3, 14), list(board.neighbours)
    prices = {(a, b): rng.choice([least, 1, 2, 5, None]) for a in spaces for b in board.neighbours[a]}
    starts, closed, stops = spaces[: 1 + seed % 3], spaces[4:9], rng.sample(spaces, 8)

    def weight(a, b, _):
        return None if b in closed or (a in stops and a not in starts) else prices[a, b]

    expected = nx.multi_source_dijkstra_path_length(board.graph().to_directed(), starts, budget, weight)
    costs = Costs(board, lambda a, b: prices[a, b], least)
    reach = board.search(starts, costs.cost, budget, closed, stops)
    assert reach == expected
    for goal in spaces:
        assert board.search(starts, costs, budget, closed, stops, goal).get(goal) == expected.get(goal)
    for goal, cost in expected.items():
        path = reach.path(goal)
        assert path[0] in starts
        assert sum(weight(a, b, None) for a, b in nx.utils.pairwise(path)) == cost


def test_a_feature_is_met_one_way_and_shown_on_the_graph():
    board = Hexes({name: hex_place(name) for name in ("A1", "A2")}, [("A1", "A2", "slope")])
    assert (board.between("A1", "A2"), board.between("A2", "A1")) == ({"slope"}, set())
    assert board.graph().edges["A2", "A1"]["features"] == {"slope"}
