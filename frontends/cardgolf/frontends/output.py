"""Standard output as a channel for a protocol, which a plugin's `print` must not get into."""

import io
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, redirect_stdout
from typing import BinaryIO


@contextmanager
def reserved_stdout() -> Iterator[BinaryIO]:
    """Meanwhile, what Python, a C library or a child process prints goes to standard error."""
    stdout = sys.stdout
    with redirect_stdout(sys.stderr):
        try:
            descriptor = stdout.fileno()
        except io.UnsupportedOperation:  # a program that runs ours has put a buffer in its place
            yield stdout.buffer
            return
        with os.fdopen(os.dup(descriptor), "wb") as reserved:
            os.dup2(sys.stderr.fileno(), descriptor)
            try:
                yield reserved
            finally:
                stdout.flush()
                os.dup2(reserved.fileno(), descriptor)
