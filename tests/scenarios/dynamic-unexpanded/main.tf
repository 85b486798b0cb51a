# The content of a dynamic block is not evaluated until a block is made of it.
variable "none" {
  default = []
}

resource "terraform_data" "later" {
  input = ["a"]
}

data "aws_iam_policy_document" "empty" {
  dynamic "statement" {
    for_each = var.none
    content {
      sid       = each.key
      resources = local.undeclared
    }
  }
}

data "aws_iam_policy_document" "unknown" {
  dynamic "statement" {
    for_each = terraform_data.later.output
    content {
      sid = [][0]
    }
  }
}

output "json" {
  value = data.aws_iam_policy_document.empty.minified_json
}
