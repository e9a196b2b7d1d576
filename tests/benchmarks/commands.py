"""Times whole commands against their targets: `make bench`. Each figure is the best of several runs."""

import os
import subprocess
import sys
import tempfile
import time

# Arguments, the target in seconds, and the target in megabytes.
TARGETS = [
    ("analyze lightning-craps", 0.25, 300),
    ("analyze lightning-aces", 0.25, 300),
    ("analyze craps", 2, 300),
    ("report lightning-craps -o report.pdf", 10, 300),
    ("report lightning-aces -o report.pdf", 10, 300),
    ("analyze baccarat --wager banker --wager player --wager tie", 1, 1000),
    ("analyze baccarat", 10, 1000),
    ("analyze three-card-poker", 5, 1000),
]


def measured(command, folder):
    """Seconds, peak megabytes and what was printed."""
    with tempfile.TemporaryFile("w+") as printed:
        start = time.perf_counter()
        process = subprocess.Popen(command, cwd=folder, stdout=printed, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - start
        process.returncode = os.waitstatus_to_exitcode(status)
        if process.returncode:
            raise SystemExit(f"failed: {' '.join(command)}")
        printed.seek(0)
        return seconds, usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10), printed.read()


def best(command, folder):
    runs = [measured(command, folder)]
    while len(runs) < 7 and sum(seconds for seconds, _, _ in runs) < 5:
        runs.append(measured(command, folder))
    return min(runs)


def main(wanted):
    print("| command | seconds | target | MB | target |\n| --- | --- | --- | --- | --- |")
    with tempfile.TemporaryDirectory() as folder:
        for arguments, most_seconds, most_memory in TARGETS:
            if all(word in arguments for word in wanted):
                seconds, memory, _ = best([sys.executable, "-m", "certify", *arguments.split()], folder)
                print(f"| `{arguments}` | {seconds:.2f} | {most_seconds} | {memory:.0f} | {most_memory} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
