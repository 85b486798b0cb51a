"""Time tfsh beside Terraform and OpenTofu, and print the results as Markdown tables.

  cargo build --release && python3 scripts/bench [--vpc CHECKOUT]

It needs terraform, tofu and GNU time on the PATH. Each workload is a generated folder and a command, and
fails unless every program gives the same answer. "Small" is a hundredth of the size. "Growth" is what ten
times the input costs tfsh. The last table comes from `cargo bench --bench hcl_rs`.
"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import everyday
import expressions
import interfaces
import prompt
from measure import Comparison, Stopwatch, WrongAnswer, folder_of
from workload import Command, Job, Workload

PROJECT = Path(__file__).resolve().parents[2]
SMALL = 0.01
GROUPS = {
    "everyday": everyday.WORKLOADS,
    "functions": expressions.FUNCTIONS,
    "constructs": expressions.CONSTRUCTS,
    "interfaces": interfaces.WORKLOADS,
}
COLUMNS = [
    "Workload",
    "tfsh",
    "Peer",
    "Ratio",
    "Ratio, small",
    "tfsh MiB",
    "Peer MiB",
    "Growth: time",
    "Growth: memory",
]


def row(cells: list[str]) -> None:
    print(f"| {' | '.join(cells + [''] * (len(COLUMNS) - len(cells)))} |", flush=True)


def heading(title: str) -> None:
    print(f"\n### {title}\n")
    row(COLUMNS)
    row(["---"] + ["--:"] * (len(COLUMNS) - 1))


def duration(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1000:.{0 if seconds >= 0.1 else 1}f} ms"


def cells_of(name: str, large: Comparison, small: Comparison | None) -> list[str]:
    times = [duration(large.ours.seconds), duration(large.peer_seconds)]
    ratios = [f"{large.ratio:.0f}x", f"{small.ratio:.0f}x" if small else ""]
    return [f"`{name}`", *times, *ratios, f"{large.ours.mebibytes:.0f}", f"{large.peer_mebibytes:.0f}"]


@dataclass(frozen=True)
class Bench:
    stopwatch: Stopwatch
    tfsh: str

    def compare(self, job: Job, peers: list[str]) -> Comparison:
        with folder_of(job.files) as folder:
            return self.stopwatch.compare(self.tfsh, peers, job, folder)

    def workload(self, workload: Workload, peers: list[str]) -> float:
        """Prints one row, and gives its ratio."""
        large = self.compare(workload.make(1), peers)
        if workload.grows_from is None:
            row(cells_of(workload.name, large, None))
            return large.ratio
        small = self.compare(workload.make(SMALL), peers)
        before, after = (
            large.ours if scale == 1 else self.compare(workload.make(scale), []).ours
            for scale in (workload.grows_from, workload.grows_from * 10)
        )
        growth = [f"{after.seconds / before.seconds:.1f}x", f"{after.mebibytes / before.mebibytes:.1f}x"]
        row(cells_of(workload.name, large, small) + growth)
        return large.ratio

    def group(self, title: str, workloads: list[Workload], peers: list[str]) -> bool:
        """Prints one table, and tells whether every answer was right."""
        heading(title.capitalize())
        ratios = []
        for workload in workloads:
            try:
                ratios.append(self.workload(workload, peers))
            except WrongAnswer as wrong:
                row([f"`{workload.name}`", "wrong"])
                print(f"{workload.name}: {wrong}", file=sys.stderr)
        if peers and len(ratios) == len(workloads):
            names = " and ".join(Path(peer).name for peer in peers)
            against = f"the faster of {names}" if peers[1:] else names
            print(
                f"\nAgainst {against}: geometric mean {statistics.geometric_mean(ratios):.0f}x, worst {min(ratios):.0f}x."
            )
        return len(ratios) == len(workloads)

    def prompt(self) -> None:
        with folder_of({}) as empty:
            baseline = Stopwatch(use_cpu_time=False).cost(self.tfsh, Command(("-e", "1")), empty).seconds
        print(f"\n### Prompt\n\nIn `large_configuration`. `tfsh -e 1` in an empty folder takes {duration(baseline)}.\n")
        print("| Wait for | Time | Times `tfsh -e 1` |\n| --- | --: | --: |")
        with folder_of(interfaces.large_configuration(1).files) as folder:
            for name, seconds in prompt.latencies(self.tfsh, folder).items():
                print(f"| {name} | {duration(seconds)} | {seconds / baseline:.2f} |")

    def public_module(self, checkout: Path, terraform: str) -> None:
        heading("A public module")
        job = interfaces.plan_vpc()
        with folder_of(job.files) as folder:
            shutil.copytree(checkout, folder / "vpc")
            subprocess.run([terraform, "init"], cwd=folder, stdout=subprocess.DEVNULL, check=True)
            row(cells_of("plan_vpc", self.stopwatch.compare(self.tfsh, [terraform], job, folder), None))


def program(name: str) -> str:
    if not (found := shutil.which(name)):
        sys.exit(f"{name}: no such program")
    return os.path.abspath(found)


def main() -> int:
    parser = argparse.ArgumentParser(prog="bench", description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("only", nargs="*", help=f"workloads, or groups: {', '.join(GROUPS)}, prompt, hcl_rs")
    parser.add_argument("--tfsh", default=str(PROJECT / "target/release/tfsh"))
    parser.add_argument("--peers", default="terraform,tofu", help="all run the everyday group, the first the rest")
    parser.add_argument("--cpu", action="store_true", help="count CPU time, for a busy machine")
    parser.add_argument("--vpc", type=Path, help="also plan this checkout of terraform-aws-vpc; needs the aws provider")
    arguments = parser.parse_args()
    known = {"prompt", "hcl_rs", *GROUPS, *(workload.name for group in GROUPS.values() for workload in group)}
    if unknown := set(arguments.only) - known:
        parser.error(f"no workload {', '.join(sorted(unknown))}; there are {', '.join(sorted(known))}")
    only = set(arguments.only or known)
    os.environ.update(CHECKPOINT_DISABLE="1", AWS_EC2_METADATA_DISABLED="true")
    program("time")
    peers = [program(name) for name in arguments.peers.split(",") if name]
    bench = Bench(Stopwatch(arguments.cpu), program(arguments.tfsh))
    all_right = True
    for title, workloads in GROUPS.items():
        if chosen := [workload for workload in workloads if only & {title, workload.name}]:
            all_right &= bench.group(title, chosen, peers if title == "everyday" else peers[:1])
    if "prompt" in only:
        bench.prompt()
    if arguments.vpc:
        bench.public_module(arguments.vpc, peers[0] if peers else program("terraform"))
    if "hcl_rs" in only:
        print("\n### In process, beside hcl-rs\n", flush=True)
        all_right &= not subprocess.call(["cargo", "bench", "--quiet", "--bench", "hcl_rs"], cwd=PROJECT)
    return 0 if all_right else 1


if __name__ == "__main__":
    sys.exit(main())
