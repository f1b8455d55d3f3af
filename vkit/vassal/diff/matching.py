"""Works out which component of one module is which of another."""

from __future__ import annotations

from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from typing import TypeVar

from vkit.vassal import components as c
from vkit.vassal.components.common import Folder
from vkit.vassal.diff.meaning import plain, spelled
from vkit.vassal.traits import Trait

T = TypeVar("T")


class Branch:
    """A component, with its place in the tree and its counterpart in the other."""

    def __init__(self, component: c.Component, parent: Branch | None = None) -> None:
        self.component = component
        self.parent = parent
        self.partner: Branch | None = None
        self.kind = component.tag or component.element_name
        self.name = component.configure_name
        data = plain(component)
        self.gpid = data.pop("gpid", "")
        self.own = hash(spelled({key: value for key, value in data.items() if key != "name"}))
        self.children = [Branch(child, self) for child in component.children]
        self.whole: int = hash((self.kind, self.name, self.own, *(child.whole for child in self.children)))

    @property
    def is_piece(self) -> bool:
        return isinstance(self.component, c.PieceSlot)

    @property
    def path(self) -> tuple[str, ...]:
        """The labels that lead to it, without the module's and those of mere holders."""
        labels, step = [self.component.label], self.parent
        if step and not self.name and (description := getattr(self.component, "description", "")):
            labels = [f'{labels[0]} "{description}"']
        while step and step.parent:
            if step.name or not step.component.single:
                labels.append(step.component.label)
            step = step.parent
        return tuple(reversed(labels))

    @property
    def is_edited(self) -> bool:
        """Whether its own values differ from its partner's."""
        other = self.partner or self
        return (self.own, self.name, self.gpid) != (other.own, other.name, other.gpid)

    @property
    def is_moved(self) -> bool:
        """Whether it is in another component than its partner is."""
        return bool(self.partner and self.partner.parent and self.partner.parent.partner is not self.parent)

    def strays(self) -> list[Branch]:
        """The fewest of its children without which the rest are in the same order as their partners."""
        positions = {
            id(child): index for index, child in enumerate(self.partner.children if self.partner else ())
        }
        kept = {
            positions[id(child.partner)]: child for child in self.children if id(child.partner) in positions
        }
        strays = out_of_order(list(kept))
        return [child for was, child in kept.items() if was in strays]

    def walk(self) -> Iterator[Branch]:
        yield self
        for child in self.children:
            yield from child.walk()


def pair_off(olds: Iterable[T], news: Iterable[T], key: Callable[[T], Hashable]) -> list[tuple[T, T]]:
    """The items with the same key, in order. A key of None matches nothing."""
    waiting: dict[Hashable, deque[T]] = defaultdict(deque)
    for old in olds:
        waiting[key(old)].append(old)
    waiting.pop(None, None)
    return [(queue.popleft(), new) for new in news if (queue := waiting.get(key(new)))]


def out_of_order(positions: Sequence[int]) -> set[int]:
    """The fewest of some distinct numbers without which the rest rise."""
    ends: list[int] = []
    before: dict[int, int | None] = {}
    for position in positions:
        length = bisect_left(ends, position)
        before[position] = ends[length - 1] if length else None
        ends[length : length + 1] = [position]
    strays, last = set(positions), ends[-1] if ends else None
    while last is not None:
        strays.remove(last)
        last = before[last]
    return strays


def match(old: Branch, new: Branch) -> None:
    """Give each node of the two trees its partner, if it has one."""
    _join(old, new)
    _pair(
        old.walk(),
        new.walk(),
        lambda node: (node.kind, node.name) if node.name and not node.is_piece else None,
    )
    _pair(old.walk(), new.walk(), lambda node: node.whole if _stands_alone(node) else None)  # moved
    homes = {id(node): id(node.partner) for node in old.walk() if node.partner}

    def home(node: Branch) -> int:
        return homes.get(id(node.parent), id(node.parent))

    keys: tuple[Callable[[Branch], Hashable], ...] = (
        lambda node: (node.gpid, node.name, node.own, home(node)),
        lambda node: (node.gpid, node.name) if node.gpid else None,
        lambda node: (node.name, node.own, home(node)),
        lambda node: (node.name, node.own),
        lambda node: (node.name, home(node)),
        lambda node: node.gpid or None,
        lambda node: node.name or None,
    )
    olds, news = ([node for node in tree.walk() if node.is_piece] for tree in (old, new))
    for key in keys:
        _pair(olds, news, key)


def match_traits(olds: Sequence[Trait], news: Sequence[Trait]) -> dict[int, int]:
    """For each new trait that was there before, its index and its old index."""
    traits = [*olds, *news]  # so that one number names a trait of either piece
    data = [plain(trait) for trait in traits]
    gone, come = dict.fromkeys(range(len(olds))), dict.fromkeys(range(len(olds), len(traits)))
    was: dict[int, int] = {}

    def same(name: str) -> Callable[[int], Hashable]:
        return lambda index: (data[index]["trait"], data[index][name]) if name in data[index] else None

    keys: tuple[Callable[[int], Hashable], ...] = (
        lambda index: (index % len(olds), spelled(data[index])) if len(olds) == len(news) else None,
        lambda index: spelled(data[index]),
        *map(same, ("name", "description", "key", "menu_text")),
        lambda index: traits[index].NAME,
    )
    for key in keys:
        for old, new in pair_off(gone, come, key):
            was[new - len(olds)] = old
            del gone[old], come[new]
    return dict(sorted(was.items()))


def _stands_alone(node: Branch) -> bool:
    """Whether it came or went by itself, or with nothing but folders, and not as part of something else."""
    above = node.parent
    while above and not above.partner and isinstance(above.component, Folder):
        above = above.parent
    return not node.is_piece and above is not None and above.partner is not None


def _pair(olds: Iterable[Branch], news: Iterable[Branch], key: Callable[[Branch], Hashable]) -> None:
    for old, new in pair_off((n for n in olds if not n.partner), (n for n in news if not n.partner), key):
        if not (old.partner or new.partner):
            _join(old, new)


def _join(old: Branch, new: Branch) -> None:
    old.partner, new.partner = new, old
    olds, news = ([child for child in node.children if not child.is_piece] for node in (old, new))
    keys: tuple[Callable[[Branch], Hashable], ...] = (
        lambda node: node.whole,
        lambda node: (node.kind, node.name, _contents(node)),
        lambda node: (node.kind, node.name, node.own),
        lambda node: (node.kind, node.name),
        lambda node: (node.kind, _contents(node)) if node.children else None,  # renamed
        lambda node: (node.kind, node.own),
    )
    for key in keys if olds and news else ():
        _pair(olds, news, key)


def _contents(node: Branch) -> Hashable:
    """The names of the nearest named things inside it."""
    return tuple(child.name or _contents(child) for child in node.children)
