variable "target_id" {
  type = string
}

variable "source_ids" {
  type = map(string)
}

variable "ports" {
  type = map(number)
}

locals {
  # The fix: the caller names each source, and the name is part of the key.
  rules = merge([
    for name, id in var.source_ids : {
      for service, port in var.ports : "${name}-${service}" => { source_id = id, port = port }
    }
  ]...)
}

resource "aws_vpc_security_group_ingress_rule" "this" {
  for_each                     = local.rules
  security_group_id            = var.target_id
  referenced_security_group_id = each.value.source_id
  ip_protocol                  = "tcp"
  from_port                    = each.value.port
  to_port                      = each.value.port
}
