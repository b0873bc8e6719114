"""A command's output."""

import os
import sys


def write_out(data: bytes) -> None:
    """As bytes, or Windows would double a CSV's line ends and choose its encoding."""
    try:
        sys.stdout.buffer.write(data)
        sys.stdout.flush()
    except BrokenPipeError:  # as under `| head`; Python would complain again as it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
