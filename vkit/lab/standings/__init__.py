"""How each player of a ladder has done, from the verdicts of its games."""
