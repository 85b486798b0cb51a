"""Ten everyday transforms, timed beside both Terraform and OpenTofu."""

import json

from workload import UNKNOWN_ID, Job, Workload, evaluate, groups, with_locals


def startup(_: float) -> Job:
    return evaluate('merge({ a = 1 }, { b = upper("x") })', {})


def setproduct(scale: float) -> Job:
    users = {f"user{i}": f"u{i}" for i in range(int(400 * scale))}
    roles = {f"role{i}": f"roles/service{i}.admin" for i in range(100)}
    return evaluate(
        "md5(jsonencode({ for p in setproduct(keys(local.users), values(local.roles)) : "
        '"${p[0]} ${p[1]}" => { user = local.users[p[0]], role = p[1] } }))',
        with_locals(users=users, roles=roles),
    )


def merge_ellipsis(scale: float) -> Job:
    return evaluate(
        "md5(jsonencode(merge([for name, g in local.groups : { for i, r in g.rules : "
        '"${name}:${i}" => merge(r, { owner = g.owner }) }]...)))',
        with_locals(groups=groups(1500 * scale)),
    )


def flatten_unknowns(scale: float) -> Job:
    return evaluate(
        'md5(join(",", keys({ for x in flatten([for name, g in local.groups : [for r in g.rules : '
        '[for c in r.cidrs : { key = "${name}/${r.port}/${c}", arn = "arn:${var.id}/${name}" }]]]) : '
        "x.key => x.arn })))",
        with_locals(UNKNOWN_ID, groups=groups(1500 * scale)),
    )


def yamldecode(scale: float) -> Job:
    lines = []
    for name, group in groups(2000 * scale).items():
        lines += [f"{name}:", f"  owner: {group['owner']}", "  rules:"]
        for rule in group["rules"]:
            lines += [f"    - port: {rule['port']}", f"      protocol: {rule['protocol']}"]
            lines += [f"      cidrs: {json.dumps(rule['cidrs'])}"]
    return evaluate(
        'sum(flatten(values(yamldecode(file("groups.yaml")))[*].rules[*].port))',
        {"groups.yaml": "\n".join(lines)},
    )


def sets(scale: float) -> Job:
    names = [f"host-{i * 7919 % int(4000 * scale)}" for i in range(int(5000 * scale))]
    return evaluate(
        'md5(join(",", setsubtract(toset(local.names), [for n in local.names : n if endswith(n, "7")])))',
        with_locals(names=names),
    )


def distinct(scale: float) -> Job:
    return evaluate(
        "md5(jsonencode(distinct(flatten([for g in local.groups : "
        "[for r in g.rules : { owner = g.owner, port = r.port % 50 }]]))))",
        with_locals(groups=groups(100 * scale)),
    )


def typed_variable(scale: float) -> Job:
    main = (
        'variable "groups" {\n  type = map(object({ owner = string, note = optional(string, "none"), '
        "rules = list(object({ port = number, protocol = string, cidrs = set(string) })) }))\n}\n"
    )
    return evaluate(
        'md5(jsonencode({ for name, g in var.groups : g.owner => "${name} ${g.note}"... }))',
        {"main.tf": main, "terraform.tfvars.json": json.dumps({"groups": groups(600 * scale)})},
    )


def strings(scale: float) -> Job:
    return evaluate(
        'md5(join("", flatten([for name, g in local.groups : [for i, r in g.rules : format("%s-%05d %s", '
        'replace(upper(name), "/[^A-Z0-9]+/", "_"), r.port, cidrhost(cidrsubnet(r.cidrs[0], 3, i), 1))]])))',
        with_locals(groups=groups(1500 * scale)),
    )


def printing(scale: float) -> Job:
    return evaluate("local.groups", with_locals(groups=groups(1500 * scale)))


SIZED = [setproduct, merge_ellipsis, flatten_unknowns, yamldecode, sets, distinct, typed_variable, strings, printing]
WORKLOADS = [Workload("startup", startup, grows_from=None), *(Workload(make.__name__, make) for make in SIZED)]
