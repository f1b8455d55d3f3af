"""Rolling Ranch, a roll-and-write game by Jordy Adan."""
