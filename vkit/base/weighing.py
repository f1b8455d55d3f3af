"""The memory that a small zip file's text may take once it is read, estimated before it is.

Text unpacks to hundreds of times its size, and each value in it becomes an object. A byte's cost is the most
that any command was measured to need for it, in a file that holds little else. Real files need about a tenth
of their estimate, which comes to as much as 2,700 times their size. So what is allowed grows with the size.
"""

import math
import os
from collections.abc import Mapping

from vkit.base import limits
from vkit.base.errors import InputError
from vkit.base.files import StrPath

_ANY_BYTE = 28
_OPERATORS = b"+-*/%&|^!?("
LOG = {b"\x1b": 5_000, _OPERATORS: 700, b";,\t": 300}
MODULE = {b"<": 5_000, b",": 1_300, _OPERATORS + b"\t": 1_000, b";=": 300}


def room_for(path: StrPath) -> float:
    """What a file's estimate may come to. It is infinite if the file is not small."""
    size = os.path.getsize(path)
    most = max(limits.SMALL_FILE_MEMORY_BYTES, size * limits.SMALL_FILE_MEMORY_RATIO)
    return most if size < limits.MB else math.inf


def weigh(data: bytes, costs: Mapping[bytes, int], room: float, path: StrPath) -> float:
    """The room that is left after some of a file's text. If there is none, the file is refused."""
    if room < math.inf:
        room -= len(data) * _ANY_BYTE
        room -= sum((len(data) - len(data.translate(None, marks))) * cost for marks, cost in costs.items())
    if room < 0:
        raise InputError(
            "it holds so much that it may pass the limit of memory for a file under 1 MB."
            " If you trust it, zip it again without compression",
            path,
        )
    return room
