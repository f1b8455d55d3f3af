"""How a game meets Vassal. A game supplies a `Tabletop`; identity, chains, undo and saves are done here."""

from vkit.table.reading import EntryReader, Reader, Seen
from vkit.table.tabletop import Tabletop

__all__ = ["EntryReader", "Reader", "Seen", "Tabletop"]
