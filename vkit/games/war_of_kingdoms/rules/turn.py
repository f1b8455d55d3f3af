"""W2 and W3: the set-up and the turn, as one state machine."""

from __future__ import annotations

from vkit.core.machine import Machine, Transition

ORDERS = ("move", "attack", "build", "replenish", "ignite", "confuse", "shoot")
SET_UP = ("capital", "city", "muster", "army")
TURN = ("draw", "deploy", "units")
OVER = "over"

CITY_NEXT = "blue's city is next"
MUSTER = "an army is next"
NO_MUSTER = "an army is next, with nothing to draw"
DRAW = "a turn begins"
NO_DRAW = "a turn begins, with nothing to draw"
WON = "the Capital falls"

MACHINE = Machine(
    "capital",
    [
        Transition("capital", ("place",), "city"),
        Transition("city", ("place",), "city"),
        Transition("city", ("end",), "capital", CITY_NEXT),
        *(Transition(phase, ("end",), "muster", MUSTER) for phase in ("city", "army")),
        *(Transition(phase, ("end",), "army", NO_MUSTER) for phase in ("city", "army")),
        Transition("muster", ("draw",), "army"),
        Transition("army", ("deploy",), "army"),
        *(Transition(phase, ("end",), "draw", DRAW) for phase in ("army", "deploy", "units")),
        *(Transition(phase, ("end",), "deploy", NO_DRAW) for phase in ("army", "deploy", "units")),
        Transition("draw", ("draw",), "deploy"),
        Transition("deploy", ("deploy",), "deploy"),
        *(Transition(phase, ORDERS, "units") for phase in ("deploy", "units")),
        *(Transition(phase, ("attack",), OVER, WON) for phase in ("deploy", "units")),
        *(Transition(phase, ("resign",), OVER) for phase in (*SET_UP, *TURN)),
    ],
)
