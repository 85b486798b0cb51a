"""Each way to run tfsh, beside the nearest thing that Terraform offers."""

import json
import re
from collections.abc import Callable

from expressions import DECLARATIONS
from workload import (
    CONSOLE,
    Command,
    Job,
    Workload,
    console,
    evaluate,
    hosts,
    with_locals,
)

PLAN = Command(("plan", "-no-color"))
TERRAFORM_PLAN = Command(("plan", "-no-color", "-input=false", "-lock=false"))


def says(words: bytes) -> Callable[[bytes, bytes], bool]:
    """For output that Terraform has no match for."""
    return lambda ours, _: words in ours


def same_instances(ours: bytes, theirs: bytes) -> bool:
    listed = [sorted(re.findall(rb"# (\S+) will be created", plan)) for plan in (ours, theirs)]
    return listed[0] == listed[1] != []


def last_value(ours: bytes, theirs: bytes) -> bool:
    """`terraform console` evaluates every piped line, but prints only the last value."""
    return ours.endswith(theirs)


def entries(count: float) -> list[str]:
    return [f'format("%s-%d", upper("web"), {i} * 2 + length([for x in [1, 2] : x]))' for i in range(int(count))]


def script(scale: float) -> Job:
    text = "".join(f"{entry}\n" for entry in entries(100_000 * scale))
    return Job({}, Command((), text), Command(CONSOLE, text), last_value)


def definitions(scale: float) -> Job:
    count = int(2000 * scale)
    chain = "n0 = 0\n" + "".join(f"n{i + 1} = local.n{i} + 1\n" for i in range(count))
    last = f"local.n{count}"
    theirs = Command(("-chdir=declared", *CONSOLE), f"{last}\n")
    return Job({"declared/main.tf": f"locals {{\n{chain}}}\n"}, Command((), f"{chain}{last}\n"), theirs)


def transcript(scale: float) -> Job:
    lines = entries(2000 * scale)
    body = "".join(f'> {entry}\n"WEB-{i * 2 + 2}"\n' for i, entry in enumerate(lines))
    files = {"notes.md": f"```tfsh\n{body}```\n"}
    return Job(files, Command(("test", "notes.md")), console("\n".join(lines)), says(b"Passed"))


def on_hosts(name: str, arguments: tuple[str, ...], theirs: str, expected: bytes = b"host-0000000") -> Workload:
    def make(scale: float) -> Job:
        files = with_locals(DECLARATIONS, hosts=hosts(5000 * scale))
        return Job(files, Command(arguments), console(theirs), says(expected))

    return Workload(name, make)


def output(name: str, theirs: str) -> Workload:
    return on_hosts(f"output_{name}", ("-o", name, "-e", "local.hosts"), theirs)


def command(name: str, expression: str, expected: bytes = b"host-0000000") -> Workload:
    return on_hosts(name, ("-e", f":{name} {expression}"), expression, expected)


def state(scale: float) -> Job:
    """About 100 MB at scale 1."""
    count = max(1, int(1000 * scale))
    inventory = hosts(150)
    host_type = {"name": "string", "zone": "string", "cores": "number", "price": "number", "spot": "bool"}
    typed = {"value": inventory, "type": ["list", ["object", host_type | {"tags": ["map", "string"]}]]}
    instance = {"schema_version": 0, "attributes": {"id": "@id", "input": typed, "output": typed}, "index_key": "@key"}
    text = json.dumps(instance, indent=2).replace("\n", "\n" + " " * 8)
    instances = ",".join(text.replace("@id", f"id-{i}").replace('"@key"', str(i)) for i in range(count))
    provider = 'provider["terraform.io/builtin/terraform"]'
    resource = {"mode": "managed", "type": "terraform_data", "name": "site", "provider": provider, "instances": ["@"]}
    whole = {"version": 4, "terraform_version": "1.5.0", "serial": 1, "lineage": "bench", "resources": [resource]}
    files = {
        "main.tf": f'resource "terraform_data" "site" {{\n  count = {count}\n}}\n',
        "terraform.tfstate": json.dumps(whole).replace('"@"', instances),
    }
    return evaluate('md5(join(",", terraform_data.site[*].id))', files)


def plan(scale: float) -> Job:
    main = f"""
resource "terraform_data" "host" {{
  count = {int(2000 * scale)}
  input = {{ name = format("host-%04d", count.index), address = cidrhost("10.0.0.0/8", count.index) }}
}}
"""
    return Job({"main.tf": main}, PLAN, TERRAFORM_PLAN, same_instances)


def plan_vpc() -> Job:
    """Needs a checkout of terraform-aws-vpc in `vpc`. The provider's settings keep it from making any call."""
    main = """
provider "aws" {
  region                      = "eu-west-1"
  access_key                  = "dummy"
  secret_key                  = "dummy"
  skip_credentials_validation = true
  skip_metadata_api_check     = true
  skip_region_validation      = true
  skip_requesting_account_id  = true
}

module "vpc" {
  source             = "./vpc"
  name               = "bench"
  cidr               = "10.0.0.0/16"
  azs                = ["eu-west-1a", "eu-west-1b", "eu-west-1c"]
  public_subnets     = [for i in range(3) : cidrsubnet("10.0.0.0/16", 8, i)]
  private_subnets    = [for i in range(3) : cidrsubnet("10.0.0.0/16", 8, i + 4)]
  database_subnets   = [for i in range(3) : cidrsubnet("10.0.0.0/16", 8, i + 8)]
  intra_subnets      = [for i in range(3) : cidrsubnet("10.0.0.0/16", 8, i + 12)]
  enable_nat_gateway = true
}
"""
    return Job({"main.tf": main}, PLAN, TERRAFORM_PLAN, same_instances)


def plan_references(scale: float) -> Job:
    """500 instances at scale 1, half of which refer to the others."""
    main = """
resource "terraform_data" "host" {
  for_each = { for h in local.hosts : h.name => h }
  input    = each.value
}

resource "terraform_data" "record" {
  for_each = terraform_data.host
  input    = { name = "${each.key}.example.com", target = each.value.id }
}
"""
    return Job(with_locals(main, hosts=hosts(250 * scale)), PLAN, TERRAFORM_PLAN, same_instances)


def plan_modules(scale: float) -> Job:
    main = """
module "host" {
  source   = "./host"
  for_each = { for h in local.hosts : h.name => h }
  host     = each.value
}

output "ids" {
  value = { for name, host in module.host : name => host.id }
}
"""
    child = """
variable "host" {
  type = object({ name = string, cores = number, disks = optional(number, 2), tags = map(string) })
}

resource "terraform_data" "disk" {
  count = var.host.disks
  input = merge(var.host.tags, { name = "${var.host.name}-${count.index}" })
}

output "id" {
  value = terraform_data.disk[0].id
}
"""
    installed = {"Modules": [{"Key": "host", "Source": "./host", "Dir": "host"}]}
    files = {"host/main.tf": child, ".terraform/modules/modules.json": json.dumps(installed)}
    return Job(with_locals(main, hosts=hosts(200 * scale)) | files, PLAN, TERRAFORM_PLAN, same_instances)


def large_configuration(scale: float) -> Job:
    """About 8,000 lines at scale 1, which is the size of terraform-aws-eks with its child modules."""
    block = """
variable "setting_@" {
  description = "Settings of part @. Every attribute is optional, and has the provider's default."
  type        = map(object({ name = optional(string), size = optional(number, 1), tags = optional(map(string), {}) }))
  default     = {}
}

locals {
  part_@ = { for key, item in var.setting_@ : key => merge(item, { name = coalesce(item.name, "@-${key}") }) }
}

resource "terraform_data" "part_@" {
  for_each = local.part_@
  input    = try(each.value.tags["Name"], each.value.name)
}
"""
    parts = [block.replace("@", str(i)) for i in range(max(1, int(530 * scale)))]
    return evaluate("local.part_0", {f"part_{i}.tf": "".join(parts[i::20]) for i in range(20)})


APPLY_TIME_KEYS = '{ for h in local.hosts : h.name => merge(h, { id = "${var.id}/${h.zone}" }) }'
WORKLOADS = [
    Workload("script_100k", script, grows_from=0.1),
    Workload("definitions", definitions),
    on_hosts("eval_flag", ("-e", "local.by_name"), "local.by_name"),
    on_hosts("input_flag", ("--input", "in=hosts.json", "-e", "var.in[*].name"), "local.names"),
    output("json", "jsonencode(local.hosts)"),
    output("json-typed", "jsonencode(local.hosts)"),
    output("yaml", "yamlencode(local.hosts)"),
    output("hcl", "provider::terraform::encode_expr(local.hosts)"),
    on_hosts("output_raw", ("-o", "raw", "-e", r'join("\n", local.names)'), r'join("\n", local.names)'),
    command("table", "local.hosts"),
    command("why", APPLY_TIME_KEYS, b"var.id"),
    command("for_each", APPLY_TIME_KEYS),
    command("steps", APPLY_TIME_KEYS),
    Workload("test", transcript),
    Workload("large_configuration", large_configuration),
    Workload("state_100mb", state, grows_from=0.1),
    Workload("plan", plan),
    Workload("plan_references", plan_references),
    Workload("plan_modules", plan_modules),
]
