"""Rolling Ranch's pictures, drawn from a ruleset's figures: for Vassal, the replay page and paper."""
