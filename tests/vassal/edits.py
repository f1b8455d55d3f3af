"""Random edits such as a person makes in Vassal's editor. Each leaves a word by which it can be found."""

from vkit.vassal import Package, Piece
from vkit.vassal import components as c
from vkit.vassal import traits as t
from vkit.vassal.components.base import can_hold
from vkit.vassal.diff import outline


def reread(module):
    module.assign_ids()
    return Package.from_element(module.to_element(), module.files)


def words(module):
    return "\n".join(outline(module))


def pieces(module):
    return [one for one in module.walk() if getattr(one, "piece", None)]


def describe(module, rng, word):
    one = rng.choice([one for one in module.walk() if hasattr(one, "tooltip") or hasattr(one, "description")])
    setattr(one, "tooltip" if hasattr(one, "tooltip") else "description", word)


def add_trait(module, rng, word):
    traits = rng.choice(pieces(module)).piece.traits
    traits.insert(rng.randint(1, len(traits)), t.Clone(menu_text=word))


def edit_trait(module, rng, word):
    rng.choice(
        [trait for one in pieces(module) for trait in one.piece.traits if hasattr(trait, "menu_text")]
    ).menu_text = word


def add_component(module, rng, word):
    slot = c.PieceSlot(
        name=word, gpid=str(module.next_gpid), piece=Piece([t.BasicPiece(name=word), t.Delete()])
    )
    new = rng.choice(
        [slot, c.DiceButton(name=word), c.Side(name=word), c.MapFolder(name=word), c.Map(name=word)]
    )
    homes = [one for one in module.walk() if type(one) in (c.ScrollList, c.Panel, c.AtStartStack)]
    if new is not slot:
        homes = [one for one in module.walk() if one.tag and can_hold(type(one), type(new))]
    children = rng.choice(homes).children
    children.insert(rng.choice([len(children), rng.randint(0, len(children))]), new)
    module.next_gpid += new is slot


def add_file(module, rng, word):
    module.add_file(f"{word}.txt", word)


def remove(module, rng, word):
    kinds = (c.DiceButton, c.Side, c.Deck, c.PieceSlot, c.AtStartStack, c.HexGrid)
    module.remove(rng.choice([one for one in module.walk() if isinstance(one, kinds)]))


def remove_trait(module, rng, word):
    traits = rng.choice([one for one in pieces(module) if len(one.piece.traits) > 2]).piece.traits
    del traits[rng.randrange(1, len(traits))]


def move_to_folder(module, rng, word):
    board = rng.choice([one for one in module.find_all(c.Map) if type(one) is c.Map])
    folder = board.add(c.MapFolder(name=word))
    if movable := [
        one
        for one in board.children
        if can_hold(c.MapFolder, type(one)) and one is not folder and not one.single
    ]:
        board.children.remove(moved := rng.choice(movable))
        folder.children.append(moved)


EDITS = [
    describe,
    add_trait,
    edit_trait,
    add_component,
    add_component,
    add_file,
    remove,
    remove_trait,
    move_to_folder,
]


def edited(module, rng, name, count=4):
    """A copy with some edits, and the words of those that the later ones left."""
    copy, marks = reread(module), [f"{name}{number}x" for number in range(count)]
    for word in marks:
        rng.choice(EDITS)(copy, rng, word)
    copy = reread(copy)
    return copy, [word for word in marks if word in words(copy)]
