"""The lines of a record: play, given positions and claims."""
