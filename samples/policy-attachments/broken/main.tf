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
  # Mistake 1: the policy's name is cut out of its ARN, which is not known until apply.
  for_each = { for a in local.attachments : "${a.role}/${split("/", a.arn)[1]}" => a }

  # Mistake 2: the name is right, but nothing says that the role must exist first.
  role       = each.value.role
  policy_arn = each.value.arn
}
