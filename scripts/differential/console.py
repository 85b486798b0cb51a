"""Asking a Terraform-style console about expressions, many at a time or one by one."""

import re
import shutil
import subprocess
from bisect import bisect_right
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path

FIXTURE = Path(__file__).resolve().parents[2] / "tests" / "fixture"
TITLE = re.compile(r"^Error: (.+?)\s*$", re.MULTILINE)
LINE = re.compile(r"case\.tf(?: line |:)(\d+)")
SEPARATOR = "@@ next @@"

# Printing hides an unknown's type, marks and refinements, so these ask for them.
PROBES = ["{}", "type({})", "issensitive({})", "{} == null"]

Answer = dict[str, str]


@dataclass(frozen=True)
class Console:
    program: str
    folder: Path

    @staticmethod
    def in_copy_of_fixture(program: str, folder: Path) -> "Console":
        shutil.copytree(FIXTURE, folder)
        return Console(program, folder)

    def run(self, line: str, local: str | None) -> tuple[int, str, str]:
        """Evaluates `line`, with `local.case` set to `local`."""
        (self.folder / "case.tf").write_bytes(f"locals {{\n  case = {local}\n}}\n".encode() if local else b"")
        command = [self.program, "console", "-no-color"]
        try:
            done = subprocess.run(
                command,
                input=f"{line}\n".encode(),
                cwd=self.folder,
                capture_output=True,
                timeout=120,
                check=False,
            )
        except subprocess.TimeoutExpired:
            return -1, "", "no answer in time"
        return done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace")

    def ask(self, expression: str, probe: str = "{}") -> Answer:
        """One answer in the form of a recorded case, from a process of its own."""
        in_local = "\n" in expression
        code, out, err = self.run(
            probe.format("local.case" if in_local else expression), expression if in_local else None
        )
        if code in (0, 1) and (title := TITLE.search(err)):
            return {"error": title[1]}
        return {"out": out.removesuffix("\n")} if code == 0 else {"crash": err.strip()[:300]}

    def ask_all(self, expressions: list[str]) -> list[Answer]:
        """Every probe's answer, or the first error's title, for each expression."""
        answers = self.ask_together(expressions) if expressions else []
        if answers is not None:
            return answers
        if len(expressions) == 1:
            return [{"crash": "no answer"}]
        half = len(expressions) // 2
        return self.ask_all(expressions[:half]) + self.ask_all(expressions[half:])

    def ask_together(self, expressions: list[str]) -> list[Answer] | None:
        """A tuple reports the errors of all its elements. Once those are left out, it gives the others' values."""
        probes = f'flatten([for x in local.case : [{{ v = x, s = issensitive(x), n = x == null }}, "{SEPARATOR}"]])'
        local = "[\n" + "".join(f"{expression},\n" for expression in expressions) + "]"
        code, values, err = self.run(probes, local)
        if code not in (0, 1):
            return None
        if errors := errors_by_index(err, expressions):
            others = iter(
                self.ask_all([text for index, text in enumerate(expressions) if index not in errors])
            )
            return [
                {"error": errors[index]} if index in errors else next(others)
                for index in range(len(expressions))
            ]
        _, types, _ = self.run("type([for x in local.case : { next_case = x }])", local)
        value_texts, type_texts = values.split(f'"{SEPARATOR}",\n')[:-1], types.split("next_case: ")[1:]
        if not len(value_texts) == len(type_texts) == len(expressions):
            return None
        return [
            {"out": value.removeprefix("[\n").strip(), "type": kind.rpartition("\n    }),")[0]}
            for value, kind in zip(value_texts, type_texts, strict=True)
        ]


def errors_by_index(report: str, expressions: list[str]) -> dict[int, str]:
    first_lines = list(accumulate((text.count("\n") + 1 for text in expressions), initial=3))
    errors: dict[int, str] = {}
    pieces = TITLE.split(report)[1:]
    for title, detail in zip(pieces[::2], pieces[1::2], strict=True):
        line = LINE.search(detail)
        if line and first_lines[0] <= int(line[1]) < first_lines[-1]:
            errors.setdefault(bisect_right(first_lines, int(line[1])) - 1, title)
    return errors
