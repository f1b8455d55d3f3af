"""The pictures of a game folder: drawn from its data, or made of its author's own images."""
