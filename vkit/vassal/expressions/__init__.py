"""BeanShell, `$formats$` and old-style conditions: one parser, whose tree is checked or evaluated."""

from vkit.vassal.expressions.checks import (
    FUNCTIONS,
    Comparison,
    Problem,
    check,
    comparisons_in,
    names_bound,
    names_in,
    with_gaps,
)
from vkit.vassal.expressions.evaluator import LookUp, evaluate
from vkit.vassal.expressions.java import UnknownError, parse_int
from vkit.vassal.expressions.parser import ExpressionError, Node, parse

__all__ = [
    "FUNCTIONS",
    "Comparison",
    "ExpressionError",
    "LookUp",
    "Node",
    "Problem",
    "UnknownError",
    "check",
    "comparisons_in",
    "evaluate",
    "names_bound",
    "names_in",
    "parse",
    "parse_int",
    "with_gaps",
]
