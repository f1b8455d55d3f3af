"""Play, simulate, replay and print any game, through the game interface alone."""
