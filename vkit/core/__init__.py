"""The game interface, and what every game shares. It names no game and knows nothing of Vassal."""
