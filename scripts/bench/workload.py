"""What a workload is, and the generated data that several share."""

import json
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

CONSOLE = ("console", "-no-color")
UNKNOWN_ID = 'variable "id" { type = string }\n'


@dataclass(frozen=True)
class Command:
    arguments: tuple[str, ...]
    stdin: str = ""


@dataclass(frozen=True)
class Job:
    """A folder's files, what tfsh runs there, and what a peer runs for the same answer."""

    files: dict[str, str]
    ours: Command
    theirs: Command
    # Whether the two outputs, tfsh's first, give the same answer.
    agree: Callable[[bytes, bytes], bool] = field(default=lambda ours, theirs: ours == theirs)


@dataclass(frozen=True)
class Workload:
    name: str
    make: Callable[[float], Job]
    # Growth is measured from this scale to ten times it. None where the job has one size.
    grows_from: float | None = 1


def console(expression: str) -> Command:
    return Command(CONSOLE, f"{expression}\n")


def with_locals(extra: str = "", **values: Any) -> dict[str, str]:
    """Files that make each value a local, read from JSON."""
    lines = "".join(f'  {name} = jsondecode(file("{name}.json"))\n' for name in values)
    data = {f"{name}.json": json.dumps(value) for name, value in values.items()}
    return {"main.tf": f"locals {{\n{lines}}}\n{extra}", **data}


def evaluate(expression: str, files: dict[str, str]) -> Job:
    return Job(files, console(expression), console(expression))


def groups(count: float) -> dict[str, Any]:
    """Security groups of eight rules each."""
    return {
        f"sg-{g}": {
            "owner": f"team-{g % 37}",
            "rules": [
                {
                    "port": 1000 + (g * 7 + r * 13) % 9000,
                    "protocol": "udp" if r % 3 == 0 else "tcp",
                    "cidrs": [f"10.{g % 256}.{r}.0/24", "192.168.0.0/16"],
                }
                for r in range(8)
            ],
        }
        for g in range(int(count))
    }


def hosts(count: float) -> list[dict[str, Any]]:
    """An inventory, in no particular order."""
    return [
        {
            "name": f"host-{h * 7919 % 1000003:07d}",
            "zone": f"eu-west-1{'abc'[h % 3]}",
            "cores": 1 << h % 6,
            "price": round(0.013 * (h % 997 + 1), 3),
            "spot": h % 4 == 0,
            "tags": {"team": f"team-{h % 53}", "note": f"Größe {h} <prod> & co"},
        }
        for h in range(max(2, int(count)))
    ]
