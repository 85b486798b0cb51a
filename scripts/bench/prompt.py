"""How soon the prompt answers, on a pseudo-terminal, in a large configuration."""

import os
import pty
import select
import statistics
import subprocess
import termios
import time
from pathlib import Path

from measure import WrongAnswer

RUNS = 25
PATIENCE_SECONDS = 10
TYPED = b'{ for key, item in local.part_1 : "${key}-x" => merge(item, { size = 1 }) if length(var.setti'


def wait_for(terminal: int, text: bytes) -> None:
    seen = b""
    while text not in seen:
        if not select.select([terminal], [], [], PATIENCE_SECONDS)[0]:
            raise WrongAnswer(f"the prompt never showed {text!r}")
        seen += os.read(terminal, 65536)


def press(terminal: int, keys: bytes, shown: bytes) -> float:
    while select.select([terminal], [], [], 0.02)[0]:
        os.read(terminal, 65536)
    start = time.perf_counter()
    os.write(terminal, keys)
    wait_for(terminal, shown)
    return time.perf_counter() - start


def one_session(tfsh: str, folder: Path) -> dict[str, float]:
    terminal, other_end = pty.openpty()
    termios.tcsetwinsize(terminal, (50, 200))
    # The history goes to the scratch folder.
    environment = {"TERM": "xterm-256color", "HOME": str(folder)}
    start = time.perf_counter()
    with subprocess.Popen(
        [tfsh], stdin=other_end, stdout=other_end, stderr=other_end, cwd=folder, env=environment
    ) as shell:
        try:
            wait_for(terminal, b"> ")
            times = {"First prompt": time.perf_counter() - start}
            press(terminal, TYPED, b"setti")
            times["One keystroke"] = press(terminal, b"n", b"settin")
            times["One Tab"] = press(terminal, b"\t", b"setting_")
        finally:
            shell.kill()
    os.close(terminal)
    os.close(other_end)
    return times


def latencies(tfsh: str, folder: Path) -> dict[str, float]:
    """Median wall times in seconds."""
    sessions = [one_session(tfsh, folder) for _ in range(RUNS)]
    return {name: statistics.median(session[name] for session in sessions) for name in sessions[0]}
