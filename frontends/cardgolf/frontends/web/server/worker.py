"""A worker process: pickled jobs come on standard input, and their outcomes go back."""

import faulthandler
import os
import pickle
import signal
import sys
from contextlib import suppress

from cardgolf.engine import Refusal
from cardgolf.frontends.output import reserved_stdout


def main(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # on Windows, Ctrl-C reaches the whole console
    if sys.platform != "win32":
        os.nice(niceness)
    with reserved_stdout() as outcomes, suppress(EOFError, BrokenPipeError):
        while True:
            job, seconds = pickle.load(sys.stdin.buffer)
            # This watchdog needs neither the GIL nor a living server, and shows where the bot hung.
            faulthandler.dump_traceback_later(seconds, exit=True)
            try:
                outcome = job()
            except Refusal as refusal:
                outcome = refusal
            faulthandler.cancel_dump_traceback_later()
            pickle.dump(outcome, outcomes)
            outcomes.flush()


if __name__ == "__main__":
    main(int(sys.argv[1]))
