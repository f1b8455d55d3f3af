"""The real engine judges the evaluator."""

import json
import random

import pytest

from tests.vassal.components.samples import small
from tests.vassal.expressions.samples import ERRORS, KNOWN, PROPERTIES, RECORDED, random_code
from vkit.vassal import components as c
from vkit.vassal.engine import EngineError
from vkit.vassal.expressions import UnknownError, evaluate


@pytest.fixture(scope="module")
def in_vassal(vassal, tmp_path_factory):
    module, path = small(), tmp_path_factory.mktemp("expressions") / "properties.vmod"
    for name, value in PROPERTIES.items():
        module.find(c.GlobalProperties).add(c.GlobalProperty(name=name, value=value))
    module.write(path)
    engine = vassal(path, strict=False)

    def value_of(text):
        try:
            return engine.evaluate(text)
        except EngineError:
            return None

    return value_of


def test_the_fixture_is_what_the_engine_says(in_vassal, derived):
    values = {text: in_vassal(text) for text in KNOWN + ERRORS}
    derived(RECORDED, json.dumps(values, indent=0, ensure_ascii=False) + "\n")


def test_whatever_is_known_is_what_the_engine_gives(in_vassal):
    rng, ours = random.Random(1), {}
    while len(ours) < 4000:
        text = f"{{{random_code(rng)}}}"
        try:
            ours[text] = evaluate(text, PROPERTIES.get)
        except UnknownError:
            continue
    theirs = {text: in_vassal(text) for text in ours}
    assert [(text, ours[text], theirs[text]) for text in ours if ours[text] != theirs[text]] == []
