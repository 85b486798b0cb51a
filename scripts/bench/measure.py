"""Running whole processes, for their time and peak memory."""

import resource
import shutil
import statistics
import subprocess
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

from workload import Command, Job

# A program is run again until it has taken this long in all, or this many times.
ENOUGH_SECONDS = 0.8
ENOUGH_RUNS = 25


class WrongAnswer(Exception):
    """A program failed, or two disagreed."""


@dataclass(frozen=True)
class Cost:
    seconds: float
    mebibytes: float
    output: bytes


@dataclass(frozen=True)
class Comparison:
    ours: Cost
    # Of the fastest peer, and of the first, which is Terraform unless others were named.
    peer_seconds: float
    peer_mebibytes: float

    @property
    def ratio(self) -> float:
        return self.peer_seconds / self.ours.seconds


@contextmanager
def folder_of(files: dict[str, str]) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as scratch:
        for name, text in files.items():
            path = Path(scratch, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_text(text, encoding="utf-8")
        yield Path(scratch)


def cpu_seconds() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


@dataclass(frozen=True)
class Stopwatch:
    use_cpu_time: bool

    def run(self, program: list[str], command: Command, folder: Path) -> tuple[float, bytes, bytes]:
        """The seconds taken, standard output and standard error. Files keep this script's speed out of it."""
        clock = cpu_seconds if self.use_cpu_time else time.perf_counter
        with tempfile.TemporaryFile() as stdin, tempfile.TemporaryFile() as stdout:
            stdin.write(command.stdin.encode())
            stdin.seek(0)
            start = clock()
            done = subprocess.run(
                [*program, *command.arguments],
                stdin=stdin,
                stdout=stdout,
                stderr=subprocess.PIPE,
                cwd=folder,
                check=False,
            )
            seconds = clock() - start
            stdout.seek(0)
            output = stdout.read()
        if done.returncode or not output:
            raise WrongAnswer(f"{Path(program[-1]).name} failed: {done.stderr.decode(errors='replace').strip()[:400]}")
        return seconds, output, done.stderr

    def cost(self, program: str, command: Command, folder: Path) -> Cost:
        """The median time. The first run measures memory, and is timed only if it is long."""
        seconds, output, report = self.run([shutil.which("time") or "time", "-f", "%M", program], command, folder)
        times = [seconds] if seconds > ENOUGH_SECONDS else []
        while sum(times) < ENOUGH_SECONDS and len(times) < ENOUGH_RUNS:
            times.append(self.run([program], command, folder)[0])
        return Cost(statistics.median(times), int(report.split()[-1]) / 1024, output)

    def compare(self, tfsh: str, peers: list[str], job: Job, folder: Path) -> Comparison:
        ours = self.cost(tfsh, job.ours, folder)
        theirs = [self.cost(peer, job.theirs, folder) for peer in peers]
        if not all(job.agree(ours.output, cost.output) for cost in theirs):
            raise WrongAnswer("the outputs differ")
        theirs = theirs or [ours]
        return Comparison(ours, min(cost.seconds for cost in theirs), theirs[0].mebibytes)
