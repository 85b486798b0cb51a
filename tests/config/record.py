#!/usr/bin/env python3
"""Record Terraform's answer to each case in cases.jsonl that has none.

A case has a name, files, an expr, and optionally args and env. Its answer is the output of
`terraform console`, or the title of its first error, and the titles of its warnings.
"""

import json
import os
import re
import subprocess
import tempfile
from pathlib import Path
from typing import Any

CASES = Path(__file__).with_name("cases.jsonl")
DIAGNOSTIC = re.compile(r"^(Error|Warning): (.*)$", re.MULTILINE)


def answer(case: dict[str, Any], folder: Path) -> dict[str, Any]:
    for name, text in case["files"].items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode())
    env = os.environ | {"CHECKPOINT_DISABLE": "1"} | case.get("env", {})
    commands = [["console", "-no-color", *case.get("args", [])]]
    if any('"m"' in text for text in case["files"].values()):
        commands.insert(0, ["get", "-no-color"])
    for command in commands:
        run = subprocess.run(
            ["terraform", *command],
            input=case["expr"] + "\n",
            cwd=folder,
            env=env,
            capture_output=True,
            text=True,
            check=False,
        )
        found = DIAGNOSTIC.findall(run.stderr + run.stdout)
        if errors := [title for kind, title in found if kind == "Error"]:
            return {"error": errors[0]}
    if found:
        return {"warnings": [title for _, title in found]}
    return {"output": run.stdout}


def main() -> None:
    cases = [json.loads(line) for line in CASES.read_text().splitlines()]
    for case in cases:
        if "answer" not in case:
            with tempfile.TemporaryDirectory() as folder:
                case["answer"] = answer(case, Path(folder))
    CASES.write_text("".join(json.dumps(case) + "\n" for case in cases))


if __name__ == "__main__":
    main()
