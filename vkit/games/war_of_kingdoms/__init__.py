"""War of Kingdoms, a two-player hex wargame."""
