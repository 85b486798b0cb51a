#!/usr/bin/env python3
"""Seeds the fuzz targets from the repository's own files, then runs each in turn.

Needs cargo-fuzz (`cargo install --locked cargo-fuzz`), and works on stable Rust.
An input that fails is saved under .fuzz/artifacts, and the exit code is 1.
"""

import argparse
import hashlib
import json
import re
import shutil
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

FUZZ = Path(__file__).resolve().parent
ROOT = FUZZ.parent
# The files that seed each target.
SUFFIXES = {
    "hcl": (".tf", ".tfvars", ".tf.json", ".tfsh"),
    "template": (".tftpl",),
    "json": (".json",),
    "yaml": (".yaml", ".yml"),
    "csv": (".csv",),
    "state": (".tfstate",),
    "lesson": (".md",),
    "evaluate": (),
    "module": (".tf",),
}
MAX_INPUT_BYTES = 4096


def seeds(target: str) -> Iterator[bytes]:
    for folder in ("samples", "tests"):
        for path in (ROOT / folder).rglob("*"):
            if path.is_file() and path.name.endswith(SUFFIXES[target]):
                yield path.read_bytes()
    for path in (ROOT / "tests/cases").glob("*.jsonl"):
        for line in path.read_bytes().splitlines():
            expr: str = json.loads(line)["expr"]
            if target in ("hcl", "evaluate"):
                yield expr.encode()
            elif target == "template" and path.stem == "templates":
                yield expr.strip('"').encode()
            elif document := re.fullmatch(rf'{target}decode\("(.*)"\)', expr):
                yield document[1].replace("\\n", "\n").replace('\\"', '"').encode()


def fuzz(target: str, seconds: int) -> bool:
    corpus = FUZZ / "corpus" / target
    corpus.mkdir(parents=True, exist_ok=True)
    for seed in seeds(target):
        (corpus / hashlib.sha1(seed).hexdigest()).write_bytes(seed)
    limits = [f"-max_total_time={seconds}", f"-max_len={MAX_INPUT_BYTES}", "-timeout=10"]
    build = [f"--fuzz-dir={FUZZ}", "--sanitizer=none", "--codegen-units=16"]
    command = ["cargo", "fuzz", "run", *build, target, "--", *limits]
    return subprocess.run(command, cwd=ROOT, check=False).returncode == 0


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("targets", nargs="*", help=f"any of {', '.join(SUFFIXES)}; all by default")
    parser.add_argument("--seconds", type=int, default=150, help="for each target")
    arguments = parser.parse_args()
    targets = arguments.targets or list(SUFFIXES)
    if unknown := set(targets) - set(SUFFIXES):
        parser.error(f"no such target: {', '.join(unknown)}")
    # So that the dependencies have the versions that tfsh is built with.
    shutil.copyfile(ROOT / "Cargo.lock", FUZZ / "Cargo.lock")
    failed = [target for target in targets if not fuzz(target, arguments.seconds)]
    print(f"Failed: {', '.join(failed)}" if failed else "No target failed.")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main())
