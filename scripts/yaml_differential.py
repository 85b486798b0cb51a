#!/usr/bin/env python3
"""Compare tfsh's yamldecode with Terraform's on seeded random documents, most of them damaged.

Exits 1 if any document gives another value, or fails in only one of the two.
"""

import argparse
import base64
import json
import random
import subprocess
import sys
import tempfile
from pathlib import Path

WORDS = ["a", "b", "c d", "1", "x:y", "-x", "é", "on", "~", "1.5", "<<", "a#b", "?x", ":x"]
SCALARS = [*WORDS, '"q"', "'s'", r'"a\n b"', '""', "'it''s'"]
PROPERTIES = [""] * 10 + ["&a ", "&b ", "!!str ", "&a !!str ", "!!map ", "!!seq "]
HEADS = [""] * 8 + ["---", "%YAML 1.1\n---", "%TAG !e! tag:yaml.org,2002:\n---"]
SPACES = ["\n", "\n ", "\n  ", "\n    ", "\n\n", " ", "\t", "\r\n", "\r", "\x85", "\u2028", "\ufeff"]
SIGNS = [": ", ":\n", "- ", "? ", ", ", " #c", "|-", ">+", "|2", "|\n  ", ">\n ", *":-?[]{},|>#\"'\\%@`"]
ESCAPES = ["\\\n", "\\'", r"\x41", r"\u00e9"]
NAMES = ["&a ", "&b", "*a", "*a ", "*b", "!!int ", "!!seq", "! ", "!x ", "!e!str ", "!<tag:yaml.org,2002:str> "]
MARKERS = ["---", "--- ", "\n---\n", "\n...\n", "...", *HEADS[-2:]]
TOKENS = SCALARS * 2 + SPACES * 2 + SIGNS + ESCAPES + PROPERTIES[10:] + NAMES + MARKERS
DECODE_ALL = 'base64encode(jsonencode([for y in jsondecode(file("all.json")) : try(jsonencode(yamldecode(y)), "")]))'


class Documents(random.Random):
    def scalar(self, indent: int) -> str:
        margin = " " * (indent + self.choice([1, 2, 2]))
        gap = "\n" * self.randint(1, 3) + margin
        quote, escape = self.choice("\"'"), self.choice(["", "\\"])
        lines = self.choices(["", "t", " u", "v w"], k=self.randint(0, 4))
        header = self.choice("|>") + self.choice(["", "-", "+", "1", "2-"])
        block = header + "".join(f"\n{margin}{line}" for line in lines)
        return self.choice([*self.choices(SCALARS, k=8), f"a{gap}b", f"{quote}a {escape}{gap}b{quote}", block])

    def flow(self, depth: int) -> str:
        if depth > 2 or self.random() < 0.5:
            return self.choice(PROPERTIES) + self.choice([*SCALARS, "*a"])
        separator, items = self.choice([", ", ",", ",\n  "]), [self.flow(depth + 1) for _ in range(self.randint(0, 3))]
        if self.random() < 0.5:
            return "[" + separator.join(self.choice(["", "", "k: ", "? k : "]) + item for item in items) + "]"
        return "{" + separator.join(self.choice(SCALARS) + self.choice([": ", ":", " : "]) + i for i in items) + "}"

    def key(self, indent: int) -> str:
        if self.random() < 0.9:
            return self.choice(PROPERTIES) + self.choice(SCALARS) + ":"
        return f"? {self.scalar(indent)}\n{' ' * indent}:"

    def block(self, parent: int, depth: int) -> str:
        kind = self.random()
        if depth > 3 or kind < 0.35:
            return " " + self.choice(PROPERTIES) + self.scalar(parent)
        if kind < 0.5:
            return " " + self.flow(0)
        indent = max(0, parent + self.choice([0, 1, 2, 2, 2, 4]))
        text = self.choice([""] * 6 + [" &a", " &b", " #c"])
        for _ in range(self.randint(1, 3)):
            text += "\n" + " " * indent + ("-" if kind < 0.7 else self.key(indent)) + self.block(indent, depth + 1)
        return " " + text.lstrip() if self.random() < 0.15 else text

    def document(self) -> str:
        if self.random() < 0.35:
            return "".join(self.choices(TOKENS, k=self.randint(1, 9)))
        text = self.choice(HEADS) + self.block(-1, self.randint(0, 2)) + self.choice(["", "\n"])
        for _ in range(self.choice([0, 1, 1, 2])):
            at = self.randint(0, len(text))
            text = text[:at] + self.choice(TOKENS + [""] * 40) + text[at + self.choice([0, 0, 1, 2]) :]
        return text


def decode_all(program: str, documents: list[str]) -> list[str]:
    """Each document as JSON, or an empty string for an error."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "all.json").write_text(json.dumps(documents))
        command = [program, "console", "-no-color"]
        done = subprocess.run(command, input=DECODE_ALL, cwd=folder, text=True, capture_output=True, check=True)
    answers: list[str] = json.loads(base64.b64decode(done.stdout.strip().strip('"')))
    return answers


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--count", type=int, default=100_000)
    parser.add_argument("--tfsh", type=Path, default=Path("target/release/tfsh"))
    args = parser.parse_args()
    generator = Documents(args.seed)
    drawn = {generator.document() for _ in range(args.count)}
    # After two byte order marks, Terraform drops the first character of every line.
    documents = sorted((text for text in drawn if not text.startswith("\ufeff" * 2)), key=len)
    wanted, given = decode_all("terraform", documents), decode_all(str(args.tfsh.absolute()), documents)
    differences = [row for row in zip(documents, wanted, given, strict=True) if row[1] != row[2]]
    for text, terraform, tfsh in differences[:20]:
        print(f"{text!r}\n  terraform: {terraform or 'an error'}\n  tfsh:      {tfsh or 'an error'}")
    print(f"{len(documents)} distinct documents, {sum(map(bool, wanted))} valid, {len(differences)} different")
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main())
