variable "target_id" {
  type = string
}

variable "source_ids" {
  type = list(string)
}

variable "ports" {
  type = map(number)
}

locals {
  # The mistake: every source makes a map with the same keys, so only the last source is left.
  rules = merge([
    for id in var.source_ids : {
      for service, port in var.ports : service => { source_id = id, port = port }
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
