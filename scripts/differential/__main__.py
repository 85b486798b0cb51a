"""Compare tfsh with Terraform on seeded random expressions: values, types, marks and error titles.

Exits 1 if a difference is neither a crash of Terraform nor an answer that Terraform gives on other runs.
"""

import argparse
import json
import re
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path

from console import PROBES, Answer, Console
from generator import Expression, Generator

# Terraform takes time quadratic in the batch to print its errors.
BATCH = 150

# Terraform walks a map in random order, and some orders come up only one time in eight.
REPEATS = 64


@dataclass
class Comparison:
    terraform: Console
    tfsh: Console
    record: Path | None
    tally: Counter[str] = field(default_factory=Counter)
    called: set[str] = field(default_factory=set)
    reported: set[str] = field(default_factory=set)

    def check(self, batch: list[Expression]) -> None:
        texts = [expression.text for expression in batch]
        differing = []
        for expression, want, got in zip(
            batch, self.terraform.ask_all(texts), self.tfsh.ask_all(texts), strict=True
        ):
            self.called.update(re.findall(r"(\w+)\(", expression.text))
            if want == got and "crash" not in got:
                self.tally[f"same: {describe(want)}"] += 1
            else:
                differing.append(expression)
        parts = sorted({text for expression in differing for text in expression.subexpressions()}, key=len)
        answers = dict(
            zip(parts, zip(self.terraform.ask_all(parts), self.tfsh.ask_all(parts), strict=True), strict=True)
        )
        for expression in differing:
            culprits = [text for text in expression.subexpressions() if differ(*answers[text])]
            smallest = min(culprits, key=len, default=expression.text)
            self.tally[self.explain(smallest, *answers[smallest])] += 1

    def explain(self, text: str, want: Answer, got: Answer) -> str:
        if "crash" not in got:
            if "crash" in want and "crash" in self.terraform.ask(text):
                return "explained: Terraform crashes"
            if any(self.terraform.ask_all([text]) == [got] for _ in range(REPEATS)):
                return "explained: Terraform varies from run to run"
        if text not in self.reported:
            self.reported.add(text)
            self.report(text, want, got)
        return "unexplained"

    def report(self, text: str, want: Answer, got: Answer) -> None:
        """Shows the first probe that differs when asked by itself."""
        for probe in PROBES:
            alone = self.terraform.ask(text, probe), self.tfsh.ask(text, probe)
            if differ(*alone):
                text, (want, got) = probe.format(text), alone
                if self.record and "crash" not in want and not ("\n" in text and probe.startswith("type")):
                    with self.record.open("a", encoding="utf-8") as cases:
                        print(json.dumps({"expr": text, **want}, ensure_ascii=False), file=cases)
                break
        print(f"{text}\n  terraform {want}\n  tfsh      {got}", flush=True)


def differ(want: Answer, got: Answer) -> bool:
    return want != got or "crash" in got


def describe(answer: Answer) -> str:
    if "error" in answer:
        return "error"
    value = answer["out"].partition('"v" = ')[2]
    if "(sensitive value)" in value or "(ephemeral value)" in value:
        return "value with marks"
    if value.startswith("(known after apply)"):
        return "unknown value"
    return "partly unknown value" if "(known after apply)" in value else "known value"


def function_names(terraform: str) -> set[str]:
    listing = subprocess.run([terraform, "metadata", "functions", "-json"], capture_output=True, check=True)
    return {name for name in json.loads(listing.stdout)["function_signatures"] if "::" not in name}


def program(name: str) -> str:
    if not (found := shutil.which(name)):
        raise argparse.ArgumentTypeError(f"{name}: no such program")
    return str(Path(found).resolve())


def main() -> int:
    parser = argparse.ArgumentParser(prog="python3 scripts/differential", description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=50_000, help="how many distinct expressions to compare")
    parser.add_argument("--tfsh", type=program, default="target/release/tfsh")
    parser.add_argument("--terraform", type=program, default="terraform")
    parser.add_argument(
        "--record", type=Path, help="add each difference to this file of cases, with Terraform's answer"
    )
    args = parser.parse_args()

    generator = Generator(args.seed)
    distinct: dict[str, Expression] = {}
    while len(distinct) < args.count:
        expression = generator.expression()
        distinct[expression.text] = expression
    expressions = list(distinct.values())

    with tempfile.TemporaryDirectory() as scratch:
        terraform = Console.in_copy_of_fixture(args.terraform, Path(scratch, "terraform"))
        comparison = Comparison(
            terraform, Console.in_copy_of_fixture(args.tfsh, Path(scratch, "tfsh")), args.record
        )
        for start in range(0, len(expressions), BATCH):
            comparison.check(expressions[start : start + BATCH])

    functions = function_names(args.terraform)
    print(
        f"seed {args.seed}: {args.count} expressions call {len(functions & comparison.called)} of {len(functions)} functions"
    )
    for outcome, count in sorted(comparison.tally.items()):
        print(f"{count:8}  {outcome}")
    return 1 if comparison.tally["unexplained"] else 0


if __name__ == "__main__":
    sys.exit(main())
