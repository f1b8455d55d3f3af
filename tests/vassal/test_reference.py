"""The reference pages of traits, components and lint codes, derived from their declarations."""

import json

from vkit.vassal import Extension, Module
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.components.base import CLASSES, can_hold
from vkit.vassal.fields import fields_of
from vkit.vassal.lint import CODES
from vkit.vassal.traits.base import BY_NAME

DERIVED = "<!-- Derived by tests/vassal/test_reference.py. -->"

TRAITS = """# Traits

Every trait of Vassal 3.7, with the defaults of a new one in Vassal's editor. In Python the class is in
`vkit.vassal.traits`; a [source folder](../folders.md) uses the name in brackets. A field marked (state)
changes in play, and the module gives its first value. Every trait also has `extra`, for fields past those
that Vassal 3.7 reads, and `as_written`, for the spelling of one that was read from a file.

## Types of value

| Type | In Python | In TOML |
|---|---|---|
| text, image | `str`; an image by its name in the module | text |
| integer, number, boolean | `int`, `float`, `bool` | the same |
| key | `ctrl("F")`, `named("fire")`, `Key.parse("Alt+F5")` or `None` | `"Ctrl+F"`, `"fire"` or `""` |
| colour | `Color(192, 128, 64)`, `Color.parse("#c08040")` or `None` | `"#c08040"` or `""` |
| expression | `"$pieceName$ fires"`, `expr("Steps - 1")` or `literal(text)` | `"{Steps - 1}"` |
| condition | `expr("Steps > 2")`, or the older `"Steps > 2"` | `"{Steps > 2}"` |
| BeanShell | as an expression, and the braces may be left off | the same |
| point | `(x, y)` | `[x, y]` |
| piece | `Piece([...])` | a table with `traits` |
| list, table | a list, a dict | a list, a table |
| [Change](#change), [Target](#target) and other parts | the class of that name | a table of its fields |
"""

COMPONENTS = """# Components

Every component that the editor of Vassal 3.7 can add. The class is in `vkit.vassal.components`, and a
[source folder](../folders.md) uses the same name. The [types of value](traits.md#types-of-value) are those of
traits. Every component also has `children`, and `extra` for XML attributes that no field declares.

The defaults are the editor's, but for its placeholder names and captions, such as "Do The Thing". A component
that "comes with" others gets them unless it is given one of the same class.
"""

LINT = """# Lint codes

What [`vkit lint`](../modules.md#lint) can find. Each code is listed with its worst severity. A broken
reference or expression is only a warning where no player can meet it: in a prototype that no piece includes,
in a trait whose command nothing sends, or in a hidden palette from which nothing is placed.

| Code | Severity | Meaning |
|---|---|---|
"""


def row(*cells):
    return "| " + " | ".join(cell.replace("|", "\\|") for cell in cells) + " |\n"


def link(cls):
    return f"[{cls.__name__}](#{cls.__name__.lower()})"


def field_row(field):
    kind, default = field.kind, field.kind.to_data(field.default)
    shown = "" if default in ("", None, [], {}) else f"`{json.dumps(default, ensure_ascii=False)}`"
    type_name = ", ".join(f"`{word}`" for word in kind.choices) or kind.name
    return row(f"`{field.name}`", type_name + " (state)" * field.state, shown, field.doc)


def section(cls, facts="", like=None):
    """A class's heading, summary and fields, without those that it shares with `like`."""
    rows = [field_row(field) for field in fields_of(cls).values()]
    if like and (shared := {field_row(field) for field in fields_of(like).values()}):
        rows = [line for line in rows if line not in shared]
        facts += f" It has the fields of {link(like)}{', with these added or changed' * bool(rows)}."
    table = "\n| Field | Type | Default | Meaning |\n|---|---|---|---|\n" + "".join(rows) if rows else ""
    return f"\n### {cls.__name__}\n\n{cls.__doc__}{facts}\n{table}"


def contents(classes):
    return " · ".join(map(link, classes)) + "\n"


def by_name(classes):
    return sorted(set(classes), key=lambda cls: cls.__name__)


def test_traits(derived):
    classes = by_name(BY_NAME.values())
    page = [TRAITS, "\n## Traits\n\n", contents(classes)]
    for cls in classes:
        stored = f", stored as `{cls.ID}`" if cls.ID else ""
        page.append(section(cls, f" (`{cls.NAME}`{stored})", t.PlaceMarker if cls is t.Replace else None))
    page += ["\n## Parts\n", *map(section, (t.Change, t.OldLevel, t.SheetRow, t.Target))]
    derived("docs/reference/traits.md", "".join([*page, f"\n{DERIVED}\n"]))


def test_components(derived):
    classes = [Module, Extension, *by_name(set(CLASSES.values()) - {Module, Extension})]
    page = [COMPONENTS, "\n## Classes\n\n", contents([*classes, c.Custom])]
    for cls in classes:
        facts = f" Its element is `{cls.tag}`."
        if homes := [home for home in classes if can_hold(home, cls) and home is not c.ExtensionElement]:
            general = [home for home in homes if home.__base__ not in homes]
            facts += f" {'One' if cls.single else 'It'} goes in {', '.join(map(link, general))}."
        if (usual := cls().children) and "_usual_children" in vars(cls):
            facts += f" It comes with {', '.join(link(type(child)) for child in usual)}."
        page.append(section(cls, facts, cls.__base__ if cls.__base__ in classes else None))
    page += [section(c.Custom, " It takes `class_name` and `text`."), "\n## Parts\n", section(c.SortKey)]
    derived("docs/reference/components.md", "".join([*page, f"\n{DERIVED}\n"]))


def test_lint_codes(derived):
    rows = [row(f"`{name}`", code.severity, code.meaning) for name, code in CODES.items()]
    derived("docs/reference/lint.md", "".join([LINT, *rows, f"\n{DERIVED}\n"]))


def test_every_declared_class_is_public():
    assert {cls.__name__ for cls in BY_NAME.values()} <= set(t.__all__)
    assert {cls.__name__ for cls in CLASSES.values()} - set(c.__all__) == {"Module", "Extension"}
