"""The rules R1 to R6, as pure functions of immutable states."""
