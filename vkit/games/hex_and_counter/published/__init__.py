"""Judging the logs of a module that vkit did not make, which show only drags, dice and deletions.

`binding` says what the module's pieces and points are, and `timeline` reads a chain of logs through it.
`turns` cuts the timeline into player turns, whose phases `movement` and `combat` explain by legal moves.
"""
