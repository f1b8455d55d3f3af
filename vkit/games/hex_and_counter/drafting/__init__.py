"""From somebody's module to a game folder: a draft of its files, and a page on which to paint its terrain."""
