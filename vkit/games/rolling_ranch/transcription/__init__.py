"""Reading the logs of the Vassal module."""
