#!/usr/bin/env python3
"""Times the first prompt, a Tab and a keystroke on a pseudo-terminal, beside `tfsh -e 1` in an empty folder."""

import argparse
import os
import pty
import select
import statistics
import subprocess
import tempfile
import termios
import time
from collections import defaultdict
from pathlib import Path

# The line editor ends each drawing of the line with this.
DRAWN = b"\x1b[?2026l"
CLEAR_LINE = b"\x15"
LONG_ENTRY = b'{ for k, v in merge([for g in var.groups : { for u in g.users : "${g.name}/${u}" => g }]...) : k => upper(v'


def answer(terminal: int, keys: bytes, expected: bytes) -> float:
    """Seconds from pressing the keys until a drawing that holds `expected` is complete."""
    start, seen = time.perf_counter(), b""
    os.write(terminal, keys)
    while DRAWN not in seen.partition(expected)[2]:
        if not select.select([terminal], [], [], 10)[0]:
            raise SystemExit(f"{expected!r} never came after {keys!r}: {seen!r}")
        seen += os.read(terminal, 65536)
    return time.perf_counter() - start


def one_run(
    binary: Path, folder: Path, home: Path, tabs: list[str]
) -> dict[str, float]:
    environment = {"HOME": str(home), "TERM": "xterm"}
    start = time.perf_counter()
    subprocess.run(
        [binary, "-e", "1"],
        cwd=home,
        env=environment,
        stdout=subprocess.DEVNULL,
        check=True,
    )
    times = {"tfsh -e 1": time.perf_counter() - start}

    terminal, other_end = pty.openpty()
    termios.tcsetwinsize(terminal, (50, 200))
    start = time.perf_counter()
    shell = subprocess.Popen(
        [binary],
        cwd=folder,
        env=environment,
        stdin=other_end,
        stdout=other_end,
        stderr=other_end,
    )
    try:
        answer(terminal, b"", b"> ")
        times["first prompt"] = time.perf_counter() - start
        for typed, _, expected in (tab.partition("=") for tab in tabs):
            answer(
                terminal,
                b"\x1b[200~" + typed.encode() + b"\x1b[201~",
                typed[-1].encode(),
            )
            times[f"Tab after {typed}"] = answer(terminal, b"\t", expected.encode())
            answer(terminal, CLEAR_LINE, b"> ")
        answer(terminal, b"\x1b[200~" + LONG_ENTRY + b"\x1b[201~", b"upper")
        times["keystroke"] = answer(terminal, b"@", b"@")
    finally:
        shell.kill()
        shell.wait()
        os.close(terminal)
        os.close(other_end)
    return times


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("binary", type=Path)
    parser.add_argument("folder", type=Path, help="the module to open")
    parser.add_argument(
        "tabs", nargs="*", metavar="TYPED=COMPLETED", default=["setprod=setproduct"]
    )
    parser.add_argument("--runs", type=int, default=50)
    arguments = parser.parse_args()
    samples: defaultdict[str, list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as home:
        for _ in range(arguments.runs):
            for name, seconds in one_run(
                arguments.binary.resolve(), arguments.folder, Path(home), arguments.tabs
            ).items():
                samples[name].append(seconds)
    base = statistics.median(samples["tfsh -e 1"])
    print("| What | Median | Against `tfsh -e 1` |\n| --- | ---: | ---: |")
    for name, times in samples.items():
        median = statistics.median(times)
        print(f"| {name} | {median * 1000:.2f} ms | {median / base:.2f}x |")


if __name__ == "__main__":
    main()
