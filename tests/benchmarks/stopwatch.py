"""Runs one command and writes its status, seconds and peak megabytes: `stopwatch.py FILE PATIENCE CORES COMMAND...`.

It is a small process of its own because Linux counts a parent's memory in the peak of a child. 0 means no limit.
"""

import os
import signal
import sys
import time

record, patience, cores, *command = sys.argv[1:]
if int(cores):
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[: int(cores)])
start = time.perf_counter()
child = os.posix_spawn(command[0], command, os.environ)
signal.signal(signal.SIGALRM, lambda *_: os.kill(child, signal.SIGKILL))
signal.alarm(int(patience))
_, status, usage = os.wait4(child, 0)
seconds = time.perf_counter() - start
signal.alarm(0)
megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
with open(record, "w") as file:  # noqa: PTH123 (pathlib would add to the peak)
    print(os.waitstatus_to_exitcode(status), seconds, megabytes, file=file)
