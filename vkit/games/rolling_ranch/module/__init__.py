"""The Vassal module."""
