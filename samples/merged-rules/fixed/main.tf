resource "aws_security_group" "this" {
  for_each = toset(["api", "db", "worker"])
  name     = each.key
}

module "db_ingress" {
  source = "./ingress"

  target_id  = aws_security_group.this["db"].id
  source_ids = { api = aws_security_group.this["api"].id, worker = aws_security_group.this["worker"].id }
  ports      = { metrics = 9187, postgres = 5432 }
}
