"""One expression for each function family, and for each construct that could turn quadratic."""

from workload import UNKNOWN_ID, Job, Workload, evaluate, hosts, with_locals

DECLARATIONS = (
    UNKNOWN_ID
    + """
variable "secret" {
  default   = "hunter2"
  sensitive = true
}

locals {
  names   = local.hosts[*].name
  by_name = { for h in local.hosts : h.name => h }
  greet   = "$${name} has $${cores} cores"
}

terraform {
  required_providers {
    terraform = { source = "terraform.io/builtin/terraform" }
  }
}
"""
)
FILES = {
    "hosts.tftpl": "%{ for h in hosts ~}\n${h.name} ${h.zone}%{ if h.spot } spot%{ endif }\n%{ endfor ~}\n",
    "host.tftpl": "#!/bin/sh\nhostname ${name}\necho ${jsonencode(tags)} > /etc/tags.json\n",
}


def over_hosts(name: str, count: int, expression: str) -> Workload:
    """Prints a digest of the expression's value, with `count` hosts at scale 1."""

    def make(scale: float) -> Job:
        files = with_locals(DECLARATIONS, hosts=hosts(count * scale)) | FILES
        return evaluate(f"md5(jsonencode({expression}))", files)

    return Workload(name, make)


def each(*expressions: str) -> str:
    return f"[for i, h in local.hosts : [{', '.join(expressions)}]]"


def many_files(scale: float) -> Job:
    files = {f"hosts/{h['zone']}/{h['name']}.yaml": f"cores: {h['cores']}\n" for h in hosts(1000 * scale)}
    return evaluate(
        'md5(jsonencode({ for f in fileset("hosts", "**/*.yaml") : basename(f) => '
        '[yamldecode(file("hosts/${f}")), filesha256("hosts/${f}"), fileexists(f), dirname(f)] }))',
        files,
    )


FUNCTIONS = [
    over_hosts("string_functions", 5000, each(
        "title(h.tags.note)", 'split("-", h.zone)', "substr(h.tags.note, 2, 9)", "strrev(h.name)",
        'trimprefix(h.name, "host")', 'replace(h.zone, "-", "")', "length(h.tags.note)",
    )),
    over_hosts("format", 5000, each(
        'format("%-14s %8.2f %q %v", h.name, h.price, h.zone, h.tags)', 'formatlist("%s/%03x", h.name, [i, h.cores])',
    )),
    over_hosts("regex", 5000, each(
        'regex("^(?P<area>[a-z]+)-(?P<rest>.+)$", h.zone)', 'regexall("[0-9]{2}", h.name)',
        'can(regex("^team-[1-3]$", h.tags.team))',
    )),
    over_hosts("regex_per_item", 3000, each('length(regexall("^${h.name}(-[a-z]+)?$", "${h.name}-db"))')),
    over_hosts("numeric", 5000, each(
        "max(h.cores, 7, i)", "ceil(h.price)", "pow(h.cores, 2)", "log(i + 1, 10)", 'parseint("f${i}", 16)',
    )),
    over_hosts("collections", 3000, (
        "[zipmap(local.names, local.hosts[*].cores), sort(local.names), chunklist(local.names, 7), "
        "reverse(concat(local.names, keys(local.by_name))), compact(local.names), "
        "transpose({ for h in local.hosts : h.name => [h.zone, h.tags.team] })]"
    )),
    over_hosts("set_functions", 2000, (
        "[setunion(local.names, local.hosts[*].zone), "
        "setintersection(local.names, [for h in local.hosts : h.name if h.spot])]"
    )),
    over_hosts("json", 5000, each("jsondecode(jsonencode(h))")),
    over_hosts("yaml", 5000, "yamldecode(yamlencode(local.hosts))"),
    over_hosts("csv", 10000, (
        r'csvdecode(join("\n", concat(["name,zone,note"], '
        r'[for h in local.hosts : "${h.name},${h.zone},\"${h.tags.note}\""])))'
    )),
    over_hosts("base64_and_url", 5000, each(
        "base64decode(base64encode(h.tags.note))", "urlencode(h.tags.note)", 'textencodebase64(h.name, "UTF-16LE")',
    )),
    over_hosts("gzip", 2000, f'[base64gzip(file("hosts.json")), {each("base64gzip(h.tags.note)")}]'),
    over_hosts("tfvars", 2000, "provider::terraform::decode_tfvars(provider::terraform::encode_tfvars(local.by_name))"),
    over_hosts("templates", 2000, (
        '[templatefile("hosts.tftpl", { hosts = local.hosts }), '
        + each('templatefile("host.tftpl", h)', "templatestring(local.greet, h)") + "]"
    )),
    Workload("files", many_files),
    over_hosts("network", 5000, each(
        'cidrsubnet("10.0.0.0/8", 18, i)', 'cidrhost("fd00::/64", i)', 'cidrsubnets("10.${i % 256}.0.0/16", 4, 4, 8)',
    )),
    over_hosts("time", 5000, each(
        'formatdate("EEE, DD MMM YYYY hh:mm", timeadd("2024-01-01T00:00:00Z", "${i}h30m"))',
    )),
    over_hosts("hashes", 5000, each("sha256(h.name)", "base64sha512(h.name)", "sha1(h.name)", 'uuidv5("dns", h.name)')),
]  # fmt: skip

CONSTRUCTS = [
    over_hosts("index_large_map", 1500, each("local.by_name[h.name].zone")),
    over_hosts("lookup_large_map", 500, each("lookup(local.by_name, h.name, null)")),
    over_hosts("contains_large_list", 1000, each("contains(local.names, h.name)", "index(local.names, h.name)")),
    over_hosts("keys_in_loop", 500, each("contains(keys(local.by_name), h.name)", "length(values(local.by_name))")),
    over_hosts("element_in_loop", 1000, each("element(local.names, i + 1)", "length(local.hosts)")),
    over_hosts("sets_of_objects", 1000, "setsubtract(toset(local.hosts), [for h in local.hosts : h if h.spot])"),
    over_hosts("large_conditional", 1500, "length(local.hosts) > 1 ? local.hosts : []"),
    over_hosts("conditional_in_loop", 300, each("length(h.spot ? local.names : [])")),
    over_hosts("conversions", 1000, f"[tolist(local.hosts), tomap(local.by_name), {each('tomap(h.tags)')}]"),
    over_hosts("grouping", 10000, "{ for h in local.hosts : h.tags.team => h.name... if h.cores > 1 }"),
    over_hosts("try_failing", 5000, each('try(h.owner.email, h.tags["owner"], "none")', "can(tonumber(h.name))")),
    over_hosts("fractions", 3000, (
        f"[sum(local.hosts[*].price), {each('h.price * 730 * 1.19', 'h.price / h.cores', 'floor(h.price / 3 * 100)')}]"
    )),
    over_hosts("unknowns", 5000, (
        'keys({ for h in local.hosts : h.name => merge(h, { id = "i-${var.id}", big = length(var.id) > h.cores, '
        "tags = h.spot ? { id = upper(var.id) } : {} }) })"
    )),
    over_hosts("marks", 5000, (
        'nonsensitive(jsonencode([for h in local.hosts : merge(h, { url = "${h.name}:${var.secret}" })]))'
    )),
]  # fmt: skip
