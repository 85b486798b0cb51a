locals {
  groups = yamldecode(file("${path.module}/groups.yaml"))
}

resource "aws_security_group" "this" {
  for_each = local.groups
  name     = each.key

  dynamic "ingress" {
    for_each = each.value.ingress
    content {
      protocol    = ingress.key
      from_port   = ingress.value.port
      to_port     = ingress.value.port
      cidr_blocks = [ingress.value.from]
    }
  }
}
