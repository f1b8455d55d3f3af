"""`value` declares a class whose instances are made by the million.

It is like `attrs.frozen` and takes a third of the time, since only type checkers refuse a change.
"""

from typing import TYPE_CHECKING

import attrs

__all__ = ["value"]

if TYPE_CHECKING:
    from attrs import frozen as value
else:
    value = attrs.define(unsafe_hash=True)
