"""The games that ship with vkit. Each is found through the `vkit.games` entry point."""
