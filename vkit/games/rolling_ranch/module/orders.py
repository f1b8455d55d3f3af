"""The menu entries and clicks by which a piece gives orders to its seat."""

from __future__ import annotations

from vkit.games.rolling_ranch.module import names
from vkit.games.rolling_ranch.module.common import BY_HAND, OBEY, role
from vkit.games.rolling_ranch.module.names import Order
from vkit.table.parts import gates
from vkit.vassal import traits as t
from vkit.vassal.values import Key, named


class Orders:
    """The orders that a piece can send to its seat's click handler, and when each is offered.

    Vassal builds an editor for each trait that sets a property, so the many pieces that give orders lack one.
    """

    def __init__(self) -> None:
        self._senders: list[t.Trait] = []
        self._gates: dict[str, list[Key]] = {}
        self._by_hand: list[str] = []

    def add(self, order: Order, menu: str = "", condition: str = "") -> Key:
        """The order's words may name the piece's properties, as `$Space$`."""
        key = named(f"order {len(self._senders) + 1}")
        handler, wish = role(names.CLICK_HANDLER, "current-zone"), {"Wish": str(order)}
        self._senders.append(
            t.GlobalKeyCommand(
                menu_text=menu,
                key=key,
                send=OBEY,
                target=handler,
                deck_count="0",
                parameters=wish,
                suppress_reports=False,
            )
        )
        if condition:
            self._gates.setdefault(condition, []).append(key)
        return key

    def by_hand(self, order: Order, menu: str, condition: str = "") -> Key:
        """A correction, which anybody may make. The referee judges it."""
        self._by_hand.append(menu)
        return self.add(order, menu, condition)

    def traits(self) -> list[t.Trait]:
        submenu = [t.SubMenu(menu_text=BY_HAND, entries=self._by_hand)] if self._by_hand else []
        return [*submenu, *reversed(self._senders), *gates(self._gates)]
