data "aws_iam_policy_document" "expanded" {
  dynamic "statement" {
    for_each = ["a"]
    content {
      sid       = each.key
      resources = local.undeclared
    }
  }
}

# A nested for_each is resolved even if no block is made.
data "aws_iam_policy_document" "nested" {
  dynamic "statement" {
    for_each = []
    content {
      dynamic "condition" {
        for_each = local.undeclared
        content {
          test     = "a"
          variable = "b"
          values   = []
        }
      }
    }
  }
}
