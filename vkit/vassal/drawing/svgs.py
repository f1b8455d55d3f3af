"""An SVG image written anew, so that it stands alone: with no script, and no link to any other file."""

from __future__ import annotations

import copy
import re
from collections.abc import Iterator
from typing import NamedTuple

from lxml import etree
from lxml.etree import _Element as Node

from vkit.base import limits
from vkit.scene import SVG, Image
from vkit.vassal.drawing.omissions import DAMAGED, TOO_LARGE, UnfitError
from vkit.vassal.grids import image_size

NAMESPACE = "http://www.w3.org/2000/svg"
_HREF = "{http://www.w3.org/1999/xlink}href"
_ACTIVE = {"script", "foreignObject", "animate", "animateColor", "animateMotion", "animateTransform", "set"}
_OUTSIDE_STYLE = re.compile(r"""@import[^;]*;?|url\((?!\s*["']?#)[^)]*\)?""", re.IGNORECASE)
_FAMILY = re.compile(r"(font-family\s*:[^;}]*)")
_STROKE = re.compile(r"stroke\s*:(?!\s*none)")
_WHOLE_SHIFT = re.compile(r"(translate\([-0-9, ]*\))?")
_FIGURE = re.compile(r"[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]+)?")
_REFERENCE = re.compile(r"""(url\(\s*["']?#)([^"')]+)""")


class Reference(NamedTuple):
    """A link to another file, which has been taken off its element."""

    node: Node
    target: str

    @property
    def is_image(self) -> bool:
        return _local(self.node.tag) in ("image", "feImage")

    def embed(self, image: Image) -> None:
        self.node.set(_HREF, image.url())


class Drawing:
    """An SVG file, cleaned. Each of its ids gains `prefix`, so that others can borrow its elements."""

    def __init__(self, data: bytes, prefix: str = "") -> None:
        if len(data) > limits.SVG_BYTES or data.count(b"<") > 2 * limits.SVG_ELEMENTS:
            raise UnfitError(TOO_LARGE)
        parser = etree.XMLParser(
            resolve_entities="internal",  # type: ignore[arg-type]
            no_network=True,
            remove_comments=True,
            remove_pis=True,
            huge_tree=True,  # for embedded bitmaps
        )
        try:
            self._root = etree.fromstring(data, parser)
        except etree.XMLSyntaxError:
            raise UnfitError(DAMAGED) from None
        self.links: list[Reference] = []
        self._prefix = prefix
        self._by_id: dict[str, Node] = {}
        for node in list(self._root.iter("{*}*")):
            self._clean(node)
        self.costly = [node for node in self._root.iter("{*}filter") if _work(node) > limits.SVG_FILTER_WORK]
        """The filters that are left out."""
        for node in self.costly:
            node[:] = [etree.Element(f"{{{NAMESPACE}}}feOffset")]  # which changes nothing
        if b"geometricPrecision" not in data:
            self._sharpen()

    def borrow(self, link: Reference, library: Drawing, id: str) -> int:
        """Copy in an element of another file and all that it refers to. Gives the bytes that this adds."""
        wanted, size = [library._prefix + id], 0
        if wanted[0] not in library._by_id:
            raise UnfitError(DAMAGED)
        link.node.set(_HREF, f"#{wanted[0]}")
        for name in wanted:
            if name in library._by_id and name not in self._by_id and size <= limits.SVG_BYTES:
                borrowed = copy.deepcopy(library._by_id[name])
                etree.SubElement(self._root, f"{{{NAMESPACE}}}defs").append(borrowed)
                size += len(etree.tostring(borrowed))
                for node in borrowed.iter("{*}*"):
                    self._by_id.setdefault(node.get("id", ""), node)
                    wanted += _references(node)
        return size

    def repeats(self) -> int:
        """How many more elements it has once each `use` stands for what it names."""
        counted: dict[Node, int] = {}
        if (extent := self._extent(self._root, 0, counted)) > limits.SVG_ELEMENTS:
            raise UnfitError(TOO_LARGE)
        return extent - len(counted)

    def image(self) -> Image:
        root = self._root
        size = image_size(etree.tostring(etree.Element("svg", _attributes(root))))
        if size is None or _local(root.tag) != "svg":
            raise UnfitError(DAMAGED)
        usual = {"font-family": "sans-serif", "font-size": "12"} | _attributes(root)
        for name, value in (usual | {"width": str(size[0]), "height": str(size[1])}).items():
            root.set(name, value)
        if root.tag == "svg":
            root.set("xmlns", NAMESPACE)
        return Image(*size, SVG, etree.tostring(root, encoding="utf-8"))

    def _clean(self, node: Node) -> None:
        tag = _local(node.tag)
        if tag in _ACTIVE:
            node.clear()
            node.tag = f"{{{NAMESPACE}}}desc"
        if tag == "style":
            node.text = self._style("".join(map(str, node.itertext())))
            del node[:]
        for name, value in _attributes(node).items():
            local = _local(name)
            if name == "id":
                node.set(name, self._prefix + value)
                self._by_id.setdefault(self._prefix + value, node)
            elif local == "href" and value.startswith("#") and tag != "image":
                node.set(name, f"#{self._prefix}{value[1:]}")
            elif local in ("href", "base") or local.startswith("on"):
                del node.attrib[name]
                self.links += [Reference(node, value.strip())] if local == "href" and tag != "a" else []
            elif local == "font-family":
                node.set(name, f"{value},sans-serif")
            elif "(" in value or local == "style":
                node.set(name, self._style(value))

    def _sharpen(self) -> None:
        """Java moves a line that lies between two rows of pixels onto one, which keeps borders crisp."""
        given = _attributes(self._root)
        view, size = given.get("viewBox", "").split()[2:], [given.get("width"), given.get("height")]
        waiting = [self._root] if not view or view == size else []
        for node in waiting:
            given = _attributes(node)
            if not _WHOLE_SHIFT.fullmatch(transform := given.get("transform", "")):
                continue
            waiting += node.iterchildren("{*}*")
            stroked = _STROKE.search(f"stroke:{given.get('stroke', 'none')};{given.get('style', '')}")
            whole = all(given.get(name, "0").removeprefix("-").isdigit() for name in ("x", "y", "x1", "y1"))
            if stroked and whole and _local(node.tag) in ("rect", "line"):
                node.set("transform", f"{transform} translate(.5 .5)".strip())

    def _style(self, text: str) -> str:
        """A style with no link, whose fonts fall back on sans-serif as Vassal's do."""
        text = _FAMILY.sub(r"\1,sans-serif", _OUTSIDE_STYLE.sub("", text))
        return _REFERENCE.sub(rf"\g<1>{self._prefix}\2", text)

    def _extent(self, node: Node, depth: int, counted: dict[Node, int]) -> int:
        """How many elements one is, once each `use` stands for what it names."""
        if depth > limits.XML_NESTING:
            raise UnfitError(TOO_LARGE)
        if node not in counted:
            counted[node] = 0
            ids = _references(node) if _local(node.tag) == "use" else ()
            inside = (*node, *(self._by_id[id] for id in ids if id in self._by_id))
            counted[node] = 1 + sum(self._extent(inner, depth + 1, counted) for inner in inside)
        return counted[node]


def _work(filter: Node) -> float:
    """About how many times a filter reads each pixel."""
    work = 0.0
    for step in filter:
        octaves, order, radius = (
            max(map(float, _FIGURE.findall(step.get(name, ""))), default=0)
            for name in ("numOctaves", "order", "radius")
        )
        work += 10 * octaves + order * order + (2 * radius + 1) * (2 * radius + 1)
    return work


def _references(node: Node) -> Iterator[str]:
    """The ids that an element refers to."""
    for name, value in _attributes(node).items():
        if _local(name) != "href":
            yield from (found[2] for found in _REFERENCE.finditer(value))
        elif value.startswith("#"):
            yield value[1:]


def _attributes(node: Node) -> dict[str, str]:
    return {str(name): str(value) for name, value in node.items()}


def _local(name: object) -> str:
    return str(name).rpartition("}")[2]
