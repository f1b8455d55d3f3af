"""The memory that a small zip file's text may take once it is read, estimated before it is.

Text unpacks to hundreds of times its size, and each value in it becomes an object. A byte's cost is the most
that any command was measured to need for it, in a file that holds little else.
"""

import os
from collections.abc import Mapping

from vkit.base import limits
from vkit.base.errors import InputError
from vkit.base.files import StrPath

_ANY_BYTE = 28
_OPERATORS = b"+-*/%&|^!?("
LOG = {b"\x1b": 5_000, _OPERATORS: 700, b";,\t": 300}
MODULE = {b"<": 5_000, b",": 1_300, _OPERATORS + b"\t": 1_000, b";=": 300}


def is_small(path: StrPath) -> bool:
    return os.path.getsize(path) < limits.MB


def weigh(data: bytes, costs: Mapping[bytes, int], so_far: int, path: StrPath) -> int:
    """Add some of a small file's text to the estimate, and refuse the file if that passes the limit."""
    so_far += len(data) * _ANY_BYTE
    so_far += sum((len(data) - len(data.translate(None, marks))) * cost for marks, cost in costs.items())
    if so_far > limits.SMALL_FILE_MEMORY_BYTES:
        raise InputError(
            f"it holds so much that it may pass the limit of {limits.SMALL_FILE_MEMORY_BYTES >> 20} MB of"
            " memory for a file under 1 MB. If you trust it, zip it again without compression",
            path,
        )
    return so_far
