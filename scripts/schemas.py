#!/usr/bin/env python3
"""Measure what a provider's plans fill in, and write its schema to data/schemas/NAME.tsv.

  scripts/schemas.py NAME ...        (needs terraform on the PATH)

A schema does not tell an argument's default, so defaults are measured (except for azurerm, which
needs a login to plan): every resource type is planned with only its required arguments, all
unknown, once bare and once for each nested block down to two levels. data/schemas/README.md
describes the output.
"""

import hashlib
import json
import os
import re
import socket
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

Json = Any
Probe = tuple[str, Json, Json]  # Resource type, its schema block, a configuration.
UNKNOWN = "${jsondecode(terraform_data.unknown.id)}"  # Unknown, and of any type.
SETTINGS: dict[str, Json] = {
    "aws": {"region": "us-east-1", "access_key": "dummy", "secret_key": "dummy", "max_retries": 1,
            "skip_credentials_validation": True, "skip_metadata_api_check": "true", "skip_requesting_account_id": True},
    "google": {"project": "dummy-project", "region": "us-central1", "zone": "us-central1-a", "request_timeout": "1s",
               "credentials": json.dumps({"type": "service_account", "private_key": "dummy"})},
    "local": {}, "null": {}, "random": {},
}
# These follow the provider block or other arguments, so they are not constants.
DERIVED = {"region", "aws_region", "project", "zone", "tags_all", "effective_labels", "terraform_labels"}
# Common types that refuse a plan in which everything is unknown, and the arguments that they need.
TARGET_GROUP = {"port": 80, "protocol": "HTTP", "vpc_id": "vpc-1"}
SEEDS: dict[str, Json] = {
    "aws_alb_target_group": TARGET_GROUP,
    "aws_api_gateway_authorizer": {"authorizer_uri": "uri"},
    "aws_ecs_capacity_provider": {"auto_scaling_group_provider": [{"auto_scaling_group_arn": UNKNOWN}]},
    "aws_kinesis_stream": {"shard_count": 1},
    "aws_lambda_function": {"filename": "code.zip", "handler": "main", "runtime": "python3.12"},
    "aws_lb_target_group": TARGET_GROUP,
    "aws_secretsmanager_secret_rotation": {"rotation_rules": [{"automatically_after_days": UNKNOWN}]},
    "google_compute_firewall": {"allow": [{"protocol": "tcp"}], "source_ranges": ["10.0.0.0/8"]},
    "google_compute_health_check": {"tcp_health_check": [{"port": UNKNOWN}]},
    "google_compute_region_health_check": {"tcp_health_check": [{"port": UNKNOWN}]},
    "google_secret_manager_secret": {"replication": [{"auto": [{}]}]},
}
VERSIONS = {"aws": "6.46.0", "azurerm": "4.74.0", "google": "7.33.0", "local": "2.9.0", "null": "3.3.0", "random": "3.9.0"}
GROUPS = {"resource_schemas": "resource", "data_source_schemas": "data", "ephemeral_resource_schemas": "ephemeral"}
FLAGS = {"required": "r", "optional": "o", "computed": "c", "sensitive": "s", "write_only": "w"}
OUT = Path(__file__).resolve().parent.parent / "data" / "schemas"
# These stop the version check and the providers' probes for a cloud metadata server.
ENV = {"CHECKPOINT_DISABLE": "1", "AWS_EC2_METADATA_DISABLED": "true",
       "GOOGLE_APPLICATION_CREDENTIALS": os.devnull, "GCE_METADATA_HOST": "not a host"}
MISSING = re.compile(r"one of `([^`]+)` must be specified|(?:least|xactly|only) one\)? [^\[]*\[([^\]]+)\]|Block (\w+) must have")
CRASH = ("Plugin did not respond", "Request cancelled", "Plugin error")
BATCH = 400


def terraform(folder: Path, *args: str) -> bytes:
    """Some types call their API while planning, so all but init get a proxy that refuses every call."""
    with socket.socket() as refusing:
        refusing.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{refusing.getsockname()[1]}"
        fence = {} if args[0] == "init" else {"HTTP_PROXY": proxy, "HTTPS_PROXY": proxy, "NO_PROXY": "", "no_proxy": ""}
        return subprocess.run(["terraform", *args], cwd=folder, env=os.environ | ENV | fence, capture_output=True, check=False).stdout


def paths(block: Json, depth: int) -> Iterator[tuple[str, ...]]:
    yield ()
    for name, child in block.get("block_types", {}).items() if depth else ():
        if name != "timeouts":
            yield from ((name, *rest) for rest in paths(child["block"], depth - 1))


def body(block: Json, path: tuple[str, ...]) -> Json:
    """The required arguments and blocks, and the blocks along the path."""
    result: Json = {name: UNKNOWN for name, a in block.get("attributes", {}).items() if a.get("required")}
    for name, child in block.get("block_types", {}).items():
        if path[:1] == (name,) or child.get("min_items"):
            result[name] = [body(child["block"], path[1:] if path[:1] == (name,) else ())]
    return result


def repaired(probe: Probe, complaints: list[str]) -> Probe | None:
    """The probe with the arguments that the provider says are missing, if it names any."""
    kind, block, config = probe
    wanted: Json = {}
    for text in complaints:
        for group in MISSING.findall(text):
            names = [name for name in re.split(r"[,\s]+", "".join(group)) if name]
            if name := next((n for n in names if n in block.get("attributes", {})), None):
                wanted[name] = UNKNOWN
            elif name := next((n for n in names if n in block.get("block_types", {})), None):
                wanted[name] = [body(block["block_types"][name]["block"], ())]
    return (kind, block, wanted | config) if wanted.keys() - config.keys() else None


def plan(folder: Path, probes: dict[str, Probe]) -> dict[str, Json]:
    """Planned changes by probe name. A probe that the provider refuses is repaired or dropped."""
    planned: dict[str, Json] = {}
    while probes:
        lines = [json.dumps({kind: {name: config}}) for name, (kind, _, config) in probes.items()]
        (folder / "probes.tf.json").write_text('{"resource": [\n' + ",\n".join(lines) + "]}")  # Probe i is on line i + 2.
        (folder / "plan").unlink(missing_ok=True)
        names = list(probes)
        complaints: dict[str, list[str]] = {}
        crashed = False
        for message in map(json.loads, terraform(folder, "plan", "-json", "-out=plan").splitlines()):
            error = message.get("diagnostic", {})
            if error.get("summary") in CRASH:
                crashed = True
            elif error.get("severity") == "error" and error.get("range", {}).get("filename") == "probes.tf.json":
                complaints.setdefault(names[error["range"]["start"]["line"] - 2], []).append(error["detail"])
        if (folder / "plan").exists():
            changes = json.loads(terraform(folder, "show", "-json", "plan") or "{}").get("resource_changes", [])
            planned |= {c["name"]: c["change"] for c in changes if c["name"] in probes}
        left = {name: repaired(probe, complaints[name]) if name in complaints else probe
                for name, probe in probes.items() if name not in planned}
        stuck = crashed or left == probes
        probes = {name: probe for name, probe in left.items() if probe}
        if stuck:  # Halve the batch to find the cause.
            items, half = list(probes.items()), len(probes) // 2
            return planned | (plan(folder, dict(items[:half])) | plan(folder, dict(items[half:])) if half else {})
    return planned


def record(block: Json, path: tuple[str, ...], change: Json, seed: Json) -> None:
    """Note on the block at the path what the plan made of its unset arguments and blocks."""
    value, unknown = change["after"], change["after_unknown"]
    for step in path:
        block = block["block_types"][step]["block"]
        value, unknown = first(value.get(step)), first(unknown.get(step)) or {}
        seed = first(seed.get(step)) or {}
        if not isinstance(value, dict):
            return
    unset = {k: a for k, a in block.get("attributes", {}).items() if a.get("optional") and k not in seed}
    known = {k: a for k, a in unset.items() if value.get(k) is not None}
    block["derived"] = [k for k, a in known.items() if k in DERIVED and a.get("computed")]
    block["defaults"] = {k: value[k] for k in known if k not in block["derived"]}
    block["computed_blocks"] = [k for k in block.get("block_types", {}) if unknown.get(k) is True]


def first(value: Json) -> Json:
    return value[0] if isinstance(value, list) and value else value


def measure(folder: Path, types: Json, kinds: list[str]) -> None:
    """A type with a seed is planned without it too, since the seed may rule out some of its blocks."""
    seeds: dict[str, list[Json]] = {kind: [{}, SEEDS[kind]] if kind in SEEDS else [{}] for kind in kinds}
    targets = [(kind, path, seed) for kind in kinds for path in paths(types[kind]["block"], 2) for seed in seeds[kind]]
    for start in range(0, len(targets), BATCH):
        batch = {f"p{start + i}": target for i, target in enumerate(targets[start : start + BATCH])}
        probes = {name: (kind, types[kind]["block"], body(types[kind]["block"], path) | seed)
                  for name, (kind, path, seed) in batch.items()}
        for name, change in plan(folder, probes).items():
            kind, path, seed = batch[name]
            record(types[kind]["block"], path, change, seed)
        print(f"{min(start + BATCH, len(targets))} of {len(targets)} blocks", file=sys.stderr)


def compact(value: Json) -> str:
    return json.dumps(value, separators=(",", ":"))


def packed(block: Json, rows: dict[str, str]) -> str:
    """The block in short form. Its nested blocks become rows, so that equal ones are kept once."""
    short = {k: block[k] for k in ("derived", "computed_blocks") if block.get(k)}
    if "defaults" in block:
        short["defaults"] = block["defaults"]
    for name, a in block.get("attributes", {}).items():
        flags = "".join(letter for flag, letter in FLAGS.items() if a.get(flag))
        short.setdefault("attributes", {})[name] = [flags, a["type"]] if "type" in a else a
    for name, child in block.get("block_types", {}).items():
        text = packed(child["block"], rows)
        key = "block " + hashlib.sha256(text.encode()).hexdigest()[:10]
        if rows.setdefault(key, text) != text:
            raise ValueError(f"two blocks share the key {key}")
        short.setdefault("block_types", {})[name] = child | {"block": key}
    return compact(short)


def write(name: str, provider: Json) -> None:
    rows: dict[str, str] = {}
    for group, mode in GROUPS.items():
        for kind, schema in provider.get(group, {}).items():
            rows[f"{mode} {kind}"] = packed(schema["block"], rows)
    (OUT / f"{name}.tsv").write_bytes("".join(f"{key}\t{rows[key]}\n" for key in sorted(rows)).encode())


def prepare(folder: Path, name: str) -> None:
    required = {"required_providers": {name: {"source": f"hashicorp/{name}", "version": VERSIONS[name]}}}
    config = {"terraform": required, "provider": {name: SETTINGS.get(name, {})}, "resource": {"terraform_data": {"unknown": {}}}}
    (folder / "main.tf.json").write_text(json.dumps(config))
    terraform(folder, "init")


def main(names: list[str]) -> None:
    for name in names:
        with tempfile.TemporaryDirectory() as scratch:
            folder = Path(scratch)
            prepare(folder, name)
            schemas = json.loads(terraform(folder, "providers", "schema", "-json"))["provider_schemas"]
            provider = next(v for k, v in schemas.items() if k.endswith(f"/{name}"))
            types = provider["resource_schemas"]
            if name in SETTINGS:
                measure(folder, types, list(types))
        write(name, provider)


if __name__ == "__main__":
    main(sys.argv[1:]) if sys.argv[1:] else sys.exit(__doc__)
