"""How a game meets Vassal. A game supplies a `Tabletop`; identity, chains, undo and saves are done here."""

from vkit.table.tabletop import Reader, Seen, Tabletop

__all__ = ["Reader", "Seen", "Tabletop"]
