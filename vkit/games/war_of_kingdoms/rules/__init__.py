"""The rules of War of Kingdoms, as pure functions of immutable states."""
