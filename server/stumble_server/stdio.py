"""Keeps a process's standard streams for its protocol."""

import os
from typing import BinaryIO


def claim_streams() -> tuple[BinaryIO, BinaryIO]:
    """Returns input and output. From now on, whatever a library prints goes to standard error."""
    incoming, outgoing = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    with open(os.devnull, "rb") as nothing:  # noqa: PTH123
        os.dup2(nothing.fileno(), 0)
    os.dup2(2, 1)
    return incoming, outgoing
