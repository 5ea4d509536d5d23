"""Runs its arguments as a command, and prints the seconds and the peak bytes.

It is a small process of its own, because a child's peak starts from that of its parent.
"""

import resource
import subprocess
import sys
import threading
import time
from contextlib import suppress

import psutil

_SAMPLE_SECONDS = 0.5


def _sample(totals: list[int]) -> None:
    """The system only keeps the peak of the largest process, so the sum is sampled.

    Pages that they share count once.
    """
    while True:
        with suppress(psutil.Error):
            family = psutil.Process().children(recursive=True)
            totals.append(sum(member.memory_full_info().pss for member in family))
        time.sleep(_SAMPLE_SECONDS)


def main(*command: str) -> None:
    totals: list[int] = []
    threading.Thread(target=_sample, args=(totals,), daemon=True).start()
    start = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    elapsed = time.perf_counter() - start
    largest = 1024 * resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss
    print(elapsed, max([largest, *totals]))


if __name__ == "__main__":
    main(*sys.argv[1:])
