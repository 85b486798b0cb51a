variable "roles" {
  description = "The policies of each role."
  type        = map(list(string))
  default = {
    api    = ["read-orders"]
    worker = ["read-orders", "send-mail"]
  }
}

resource "aws_iam_policy" "this" {
  for_each = { read-orders = "dynamodb:GetItem", send-mail = "ses:SendEmail" }
  name     = each.key
  policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = each.value, Resource = "*" }]
  })
}

resource "aws_iam_role" "this" {
  for_each = var.roles
  name     = each.key
  assume_role_policy = jsonencode({
    Version   = "2012-10-17"
    Statement = [{ Effect = "Allow", Action = "sts:AssumeRole", Principal = { Service = "ec2.amazonaws.com" } }]
  })
}

locals {
  attachments = flatten([
    for role, policies in var.roles : [
      for policy in policies : { role = role, policy = policy, arn = aws_iam_policy.this[policy].arn }
    ]
  ])
}

resource "aws_iam_role_policy_attachment" "this" {
  # Fix 1: the key is made of names that the configuration states.
  for_each = { for a in local.attachments : "${a.role}/${a.policy}" => a }

  # Fix 2: the name comes through the role, so the attachment waits for it.
  role       = aws_iam_role.this[each.value.role].name
  policy_arn = each.value.arn
}
