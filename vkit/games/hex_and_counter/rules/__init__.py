"""The engine: what every hex-and-counter game shares, and the fixed points at which it calls mechanics."""
