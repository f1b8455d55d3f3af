"""What the tests of pictures, the replay page and printing share."""

import json
import re
from xml.etree import ElementTree

import vkit
from vkit.core import bots, recording, records

PLAIN_SVG = {"svg", "g", "path", "rect", "circle", "ellipse", "polygon", "text"}


def texts(picture):
    """A picture's texts, once it is seen to be well formed and to use only what Vassal draws."""
    elements = list(ElementTree.fromstring(picture.svg()).iter())
    assert {element.tag.partition("}")[2] for element in elements} <= PLAIN_SVG
    assert not any({"class", "style", "id"} & set(element.attrib) for element in elements)
    return [element.text for element in elements if element.text]


def random_record(name, turns, **options):
    """The text of a game between random bots."""
    position = vkit.start(name, **options)
    game, setup = position.game, position.setup
    players = {player: bots.RandomBot() for player in game.players(setup)}
    steps = bots.playout(game, position.state, players, 1, turns)
    return recording.text(game, setup, [game.format(setup, step.move, step.outcome) for step in steps])


def judged(text, keep_going=False):
    return records.judge(text, "a.game", None, keep_going)


def page_data(html):
    return json.loads(re.search(r'<script id="data"[^>]*>(.*?)</script>', html, re.S)[1])


SKIRMISH = """game: war-of-kingdoms
title: A disputed march
map: blank 10x6
given C3 red cavalry 3/2/1/2
given D3 blue pikes 2/3/2/2 strength 4
given A1 red spears 2/2/2/2
given B5 red village
given red gold 3
red charge C3 D3 roll 1 7 8 9 10 10 vs 3 9 9 9
red end
blue end
red move A1 H1
red end
"""
