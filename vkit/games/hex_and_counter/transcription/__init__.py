"""Reading the logs of a hex game's module."""
