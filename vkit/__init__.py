"""Build, inspect and referee board games on Vassal."""

__version__ = "1.0.0"
