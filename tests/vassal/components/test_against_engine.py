"""Our components against what was recorded from the real engine."""

from tests.vassal.components.samples import STANDARD, recorded, with_wrong_values
from vkit.vassal import Module, Package
from vkit.vassal.components.base import CLASSES, can_hold
from vkit.vassal.lint import lint
from vkit.vassal.lint.values import UNLISTED
from vkit.vassal.xmlfile import Element

ENGINE = recorded()


def test_we_have_all_that_the_editor_offers_and_in_the_same_places():
    offers = [(parent, child) for parent, children in ENGINE["offers"].items() for child in children]
    assert len(offers) > 150
    assert [child for _, child in offers if child not in CLASSES] == []
    assert [pair for pair in offers if not can_hold(*map(CLASSES.get, pair))] == []


def test_the_lint_knows_every_class_that_vassal_has():
    assert set(ENGINE["classes"]["all"]) == UNLISTED | {
        tag for tag, cls in CLASSES.items() if "." in tag and not issubclass(cls, Package) and not cls.since
    }


def test_a_wrong_value_is_an_error_just_where_vassal_cannot_load_it():
    errors = {}
    for cls in (cls for cls in STANDARD if "." in cls.tag):
        elements = with_wrong_values(cls)
        for case, element in elements.items():
            found = lint(Module.from_element(Element(Module.tag, children=[element])))
            found = [one for one in found if "not a colour" not in one.message]  # loaded, and reported
            if any((one.code, one.severity) == ("bad-value", "error") for one in found):
                errors.setdefault(cls.tag, []).append(case)
    assert errors == ENGINE["unloadable"]
