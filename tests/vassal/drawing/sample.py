"""Small modules of plain colours, and what their pictures show."""

import io

from PIL import Image, ImageDraw

from vkit.vassal import Color, Module, Piece, expr
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.drawing import Snapshot
from vkit.vassal.state import Builder, Catalogue

COLOURS = {
    "red": (255, 0, 0),
    "green": (0, 160, 0),
    "blue": (0, 0, 255),
    "yellow": (255, 255, 0),
    "white": (255, 255, 255),
    "black": (0, 0, 0),
}
SIZES = {"red": (40, 40), "green": (40, 40), "blue": (60, 20), "yellow": (10, 10)}


TOTALS = '+" "+'.join(
    (
        *('""+SumMap("Size")', 'CountMap("Size")', 'CountMap("Hand")', "CountStack()", 'SumStack("Size")'),
        *('SumLocation("Size","0316","Main")', 'CountZone("Zone 20","Main")', 'CountMap("{Size>3}")'),
        *('GetMapProperty("Turn","Main")', 'GetZoneProperty("Turn","Zone 20")', "CountLocation()"),
    )
)


def bitmap(colour, extent, format="PNG", notch=False):
    image = Image.new("RGB", extent, COLOURS[colour])
    if notch:
        ImageDraw.Draw(image).rectangle((0, 0, extent[0] // 3, extent[1] // 3), COLOURS["black"])
    image.save(file := io.BytesIO(), format)
    return file.getvalue()


def new_module(*parts, board=(), extent=(400, 300), notch=False):
    """A module whose map, Main, has one white board. It has an image of each colour, such as `red.png`."""
    module = Module(name="Sample", version="1")
    for colour, shape in SIZES.items():
        module.add_image(f"{colour}.png", bitmap(colour, shape, notch=notch))
    for side in ("North", "South"):
        module.add(c.Side(name=side))
    map = module.add(c.Map(name="Main"))
    ground = map.add(c.Board(name="Ground", width=extent[0], height=extent[1], color=Color(255, 255, 255)))
    for part in parts:
        map.add(part)
    for part in board:
        ground.add(part)
    return module


def piece(colour, *traits, name=None):
    return Piece([t.BasicPiece(name=name or colour, image=colour and f"{colour}.png"), *traits])


def size(number):
    return t.Marker(properties={"Size": str(number)})


def stack(x, y, *pieces):
    return c.AtStartStack(name="Stack", x=x, y=y, children=[c.PieceSlot(piece=one) for one in pieces])


def deck(x, y, *pieces, **options):
    return c.Deck(name=f"Deck {x}", x=x, y=y, children=[c.Card(piece=one) for one in pieces], **options)


def table_of(module):
    return Builder(Catalogue(module)).start()


def pixels(picture):
    return Image.open(io.BytesIO(picture.png())).convert("RGB")


def seen(module, *points, side=None, secrets=False, **options):
    """The name of the colour at each point of a new game's map, or its numbers if it has none."""
    image = pixels(Snapshot.of(module, side=side, secrets=secrets).picture(**options))
    names = {value: name for name, value in COLOURS.items()}
    return [names.get(image.getpixel(point), image.getpixel(point)) for point in points]


def gallery():
    """A module that has every way of drawing, for comparing with Vassal."""
    pale = Color(255, 230, 150)
    words = [
        t.Label(text="Plain 12", font_size=12, background=pale),
        t.Label(text="Bold", font_size=18, font_style="bold", vertical="bottom", vertical_align="top"),
        t.Label(text="Serif", font="Serif", font_size=14, horizontal="right", horizontal_align="left"),
        t.Label(text="Mono", font="Monospaced", font_size=13, rotation=90, background=pale),
        t.Label(text="$BasicName$ $Turn$", font_size=11, vertical="center", vertical_align="center"),
        t.Label(text=expr('Turn > 2 ? "late" : "early"'), font_size=16, font_style="italic", x=7, y=-3),
        t.Label(text="<html>One<br><b>two</b> three</html>", font_size=12, background=pale),
        t.Label(text="<html><center><font color=red size=5>Big</font><br>small</center>", background=pale),
        t.Label(
            text='<html><div style="text-align:right">A<br><span style="font-size:12px">wide</span></div>'
        ),
        t.Label(
            text='<html><u>x</u> <font color="#0000ff" size="+1">y</font></html>',
            font_size=14,
            background=pale,
        ),
    ]
    over = {"images": ["yellow.png", "blue.png", "green.png"]}
    trail = {"visible": True, "map": "Map0", "line_width": 3.0, "line_color": Color(0, 0, 255)}
    styles = ("inset", "inset-center", "background", "plain", "image")
    masks = [t.Mask(image="green.png", access="side", display=style, masked_by="North") for style in styles]
    masks[-1].others_image = "yellow.png"
    looks = [
        *([one] for one in (*words, *masks)),
        [
            size(0),
            t.Mask(image="blue.png", access="side", masked_by="South"),
            t.Label(text="[$Size$]", font_size=14),
        ],
        [t.Invisible(access="side", hidden_by="North", background=Color(0, 0, 255))],
        [t.Invisible(access="side", hidden_by="South")],
        [t.Layer(**over, x=15, y=-13, level=2), words[0]],
        [t.Layer(**over, scale=1.7, level=2)],
        [t.Layer(**over, follow=True, expression="Turn")],
        [t.Layer(**over, follow=True, expression="Turn", only_property="Absent")],
        [t.Layer(**over, always_active=False)],
        [words[0], t.Rotate(facings=6, facing=1)],
        [t.Layer(**over, level=2, x=10), t.Rotate(facings=4, facing=3), words[0]],
        [t.Rotate(facings=1, angle=-20.0), t.MarkMoved(image="yellow.png", x=20, y=-20, moved=True)],
        [t.MarkMoved(x=20, y=-24, moved=True)],
        [t.BorderOutline(thickness=4, color=Color(0, 0, 255))],
        [t.NonRectangular(shape="dM -10 -30 L 10 -30 L 0 10 Z N red.png"), words[0]],
        [
            t.NonRectangular(shape="dM -30 0 C -30 -50 30 -50 30 0 Q 0 50 -30 0 Z"),
            t.BorderOutline(thickness=4),
        ],
        [t.AreaOfEffect(radius=1, opacity=60, color=Color(0, 0, 255))],
        [t.AreaOfEffect(radius=1, shader="Fog")],
        [t.Label(text=expr(TOTALS), font_size=14)],
    ]
    places = [(90 + 130 * (index % 8), 90 + 150 * (index // 8)) for index in range(len(looks))]
    cards = [piece("red", t.Mask(image="blue.png")) for _ in range(4)]
    hexes = c.HexGrid(visible=True, dx=39.0, dy=45.0, children=[c.HexGridNumbering(visible=True)])
    squares = c.SquareGrid(visible=True, children=[c.SquareGridNumbering(visible=True, font_size=12)])
    sideways = c.HexGrid(visible=True, dots_visible=True, sideways=True, color=Color(200, 0, 0))
    towns = c.RegionGrid(visible=True, font_size=12, children=[c.Region(name="Town", x=740, y=830)])
    zones = [
        c.Zone(
            name=f"Zone {x}", outline=[(x, 780), (x + 280, 780), (x + 260, 990), (x, 990)], children=[grid]
        )
        for x, grid in ((20, squares), (320, sideways), (620, towns))
    ]
    zones[-1].highlighted, zones[-1].highlight_property = True, "Turn"
    tint = c.ZoneHighlight(name="3", color=Color(0, 160, 0), opacity=50)
    module = new_module(
        *(stack(*place, piece("red", *traits)) for place, traits in zip(places, looks, strict=True)),
        stack(
            90,
            690,
            piece("red", size(2)),
            piece("blue", t.Rotate(facings=4, facing=1)),
            piece("yellow", size(5)),
        ),
        stack(220, 690, piece("red", t.MovementTrail(points=[(300, 640), (260, 720)], **trail))),
        deck(400, 690, *cards, shuffle="never"),
        deck(530, 690, *cards, face_down="never", shuffle="never"),
        deck(660, 690, outline=True, width=50, height=70),
        stack(790, 690, piece("green", t.Marker(properties={"Layer": "High"}))),
        stack(805, 700, piece("red", t.Marker(properties={"Layer": "Low"}))),
        *(stack(x, 880, piece("yellow", t.AreaOfEffect(opacity=50))) for x in (168, 448, 760)),
        c.PieceLayers(layers=["Low", "High"]),
        c.MapShader(name="Fog", always_on=True, pattern="solid", opacity=50, border=True),
        board=[c.ZonedGrid(children=[c.ZoneHighlights(children=[tint]), hexes, *zones])],
        extent=(1100, 1000),
        notch=True,
    )
    module.add(c.GlobalProperty(name="Turn", value="3"))
    unlayered = module.add(c.Map(name="Unlayered"))
    unlayered.add(c.Board(name="Felt", width=300, height=100, color=pale))
    unlayered.children += [stack(x, 40, piece("red")) for x in (50, 200)]
    unlayered.children += [stack(65, 55, piece("green", t.DoesNotStack())), deck(215, 55, piece("green"))]
    hand = module.add(c.PlayerHand(name="Hand", sides=["North"]))
    hand.add(c.Board(name="Cloth", width=150, height=80, color=pale))
    hand.add(stack(40, 40, piece("red"), piece("blue"), piece("green"), piece("red")))
    return module


_PROSE = "The quick brown fox jumps over a lazy dog"
HTML = [
    f'<div style="width:80px">{_PROSE}</div>',
    f'<div style="width:80pt;text-align:center">{_PROSE}</div>',
    '<body style="width:100px"><b>The quick</b> brown <i>fox jumps</i> over a <u>lazy</u> dog',
    f"<div width=90 align=right>{_PROSE}</div>",
    f'<p style="width:70px">{_PROSE}</p>',
    f'<body width="110">{_PROSE}',
    '<div style="width:30px">A counterattack fails</div>',
    '<div style="width:70px">A well-known counter-attack, north/south</div>',
    '<div style="width:90px">Short<br>and then a longer line</div>',
    '<div style="width:90px">Short</div>',
    "<p>One</p><p>Two</p>",
    "<h2>Title</h2>text",
    "<table><tr><td>One</td><td>2</td></tr><tr><td>3</td><td>Four four</td></tr></table>",
    "<table cellpadding=0 cellspacing=0><tr><th>A</th><td align=right>2<tr><td>Three<td>Four<br>five",
    f"<table width=120><tr><td align=center>{_PROSE}</td></tr></table>",
    f"<table><tr><td width=60 bgcolor=#99ccff>{_PROSE}<td valign=top>x</table>",
    "Over<table cellspacing=6 cellpadding=2 bgcolor=white><tr><td>a<td bgcolor=red>b</table>under",
    "<center>A long heading here<table><tr><td>a<td>b</table></center>",
]


def labels():
    """A module with a piece for each label in HTML."""
    look = {
        "font_size": 12,
        "background": Color(255, 230, 150),
        "vertical": "bottom",
        "vertical_align": "top",
    }
    pieces = [piece("yellow", t.Label(text=f"<html>{text}", **look), name=text) for text in HTML]
    stacks = (stack(100 + n % 6 * 170, 20 + n // 6 * 150, one) for n, one in enumerate(pieces))
    return new_module(*stacks, extent=(1060, 460))
