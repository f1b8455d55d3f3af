"""Random modules that no editor would save: odd text and spacing, unknown parts, short and long traits."""

from xml.sax.saxutils import escape, quoteattr

from vkit.vassal.components.base import CLASSES, TEXT_INSIDE, by_attribute
from vkit.vassal.traits.base import BY_ID

WORDS = [
    *(
        "",
        "",
        "",
        " ",
        "null",
        "true",
        "false",
        "True",
        "0",
        "1",
        "2",
        "-1",
        "007",
        "+3",
        "1.0",
        "1e3",
        "-0.0",
    ),
    *("99999999999", "255,0,0", "1,2,3,4", "0x00ff00", "67,130", "67,2", "0,0", "57344,0,go", "57399,0,go"),
    *("57400,0,F5", "57401,0,name:x", "57402,0, go ", "60000,0,5", "Ctrl+M", "go", "a,b", ",", "a,,b,", ":"),
    *(
        "{x > 1}",
        "{",
        "$a$",
        "{{name}}",
        "'quoted'",
        "'",
        "\\",
        "\\a",
        "a\\;b",
        "a;b",
        "a/b",
        "a|b",
        "a=b",
        "~",
    ),
    *(
        '"',
        "'''",
        '"""',
        "# no",
        "[[Map]]",
        "<b>&amp;</b>",
        "]]>",
        "a\tb",
        "a\nb",
        "a\r\nb",
        "\n",
        "\x7f",
        "\x85",
    ),
    *(
        "é",
        "步兵",
        "\U0001f3b2",
        "\u202eabc",
        "\ufeff",
        "\u2028",
        "\xa0",
        "٣",
        "Always",
        "P",
        "side:",
        "1,2;3,4",
    ),
]
TAGS = [*sorted(CLASSES), "my.own.Thing", "plain", "Pieces", "x-y", "é"]
HOLDERS = ["VASSAL.build.widget.PieceSlot", "VASSAL.build.module.PrototypeDefinition"]
ATTRIBUTES = ["class", "xml", "traits", "source_file", "as_written", "Capital", "a.b", "format", "é"]


def joined(tokens, delimiter):
    """As Vassal's SequenceEncoder joins them."""

    def one(token):
        quoted = token.startswith("\\") or (token.startswith("'") and token.endswith("'"))
        escaped = token.replace(delimiter, f"\\{delimiter}")
        return f"'{escaped}'" if quoted else escaped

    return delimiter.join(map(one, tokens))


def trait(random, depth):
    """A type and a state."""
    name = random.choice([*sorted(BY_ID), "custom"])
    tokens = random.choices(WORDS, k=random.choice([0, 1, 2, 3, 5, 8, 13, 21, 34, 50]))
    if name in ("placemark", "replace") and len(tokens) > 2 and depth < 3:
        tokens[2] = piece(random, depth + 1)
    return joined([name, *tokens], ";"), joined(random.choices(WORDS, k=random.randrange(4)), ";")


def piece(random, depth=0):
    kind = joined(["piece", "", "", *random.choices(WORDS, k=2)], ";")
    state = random.choice(["null;0;0", "null;0;0;7", "null;3;4;7;0", "Map0;1;2;;1;a;b", ""])
    for _ in range(random.randrange(5)):
        outer_kind, outer_state = trait(random, depth)
        kind, state = joined([outer_kind, kind], "\t"), joined([outer_state, state], "\t")
    return "+/" + joined([random.choice(["null", "null", "123"]), kind, state], "/")


def element(random, depth, tag=None):
    tag = tag or random.choice(HOLDERS if random.random() < 0.4 else TAGS)
    declared = sorted(by_attribute(CLASSES[tag]).keys() - {TEXT_INSIDE}) if tag in CLASSES else []
    names = [name for name in declared if random.random() < 0.7] + random.sample(
        ATTRIBUTES, random.randrange(2)
    )
    attributes = "".join(f" {name}={quoteattr(random.choice(WORDS))}" for name in dict.fromkeys(names))
    if depth < 4 and (depth == 0 or random.random() < 0.3):
        gaps = ["", "\n  ", "<!-- a comment -->", "\r\n\t", "<?note this?>"]
        count = random.randint(1, 8 if depth == 0 else 3)
        inside = "".join(random.choice(gaps) + element(random, depth + 1) for _ in range(count))
    elif tag in HOLDERS and random.random() < 0.95:
        before, after = random.choices(["", "", "", "", "\n    ", " ", "\t"], k=2)
        inside = escape(before + piece(random) + after, {"\r": "&#13;"})
    else:
        inside = escape(random.choice(WORDS), {"\r": "&#13;"}) if random.random() < 0.3 else ""
    return f"<{tag}{attributes}>{inside}</{tag}>"


def odd_module(random):
    """The entries of an archive."""
    roots = ["VASSAL.build.GameModule", "VASSAL.launch.BasicModule", "VASSAL.build.module.ModuleExtension"]
    files = {random.choice(["buildFile", "buildFile.xml"]): element(random, 0, random.choice(roots))}
    for name in random.sample(["moduledata", "extensiondata", "images/a.png", "images/go", "help/é.html"], 2):
        files[name] = random.choice(["", "<data><version>9</version></data>", "\x89PNG"])
    return files
