"""Rolling Ranch as text: lines of play, `given` and `claim` lines, and score tables."""
