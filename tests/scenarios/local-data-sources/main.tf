locals {
  sets = [[["z", "a"], ["q"], ["b", "c", "d"]], [["x"], ["y"]], [["arn:1", "arn:2"], ["arn:3", "arn:0"], ["k"], ["l"]]]
}
data "aws_iam_policy_document" "merged_blocks" {
  dynamic "statement" {
    for_each = local.sets
    content {
      dynamic "principals" {
        for_each = statement.value
        content {
          type        = "AWS"
          identifiers = principals.value
        }
      }
      dynamic "condition" {
        for_each = statement.value
        content {
          test     = "StringLike"
          variable = "s3:prefix"
          values   = condition.value
        }
      }
    }
  }
}
data "aws_iam_policy_document" "layered" {
  source_policy_documents = [jsonencode({
    Version = "2008-10-17", Id = "source"
    Statement = [
      { Sid = "Kept", Effect = "Allow", Action = ["a"], Principal = { AWS = ["b", "a", "c"], Service = ["x"] }, Condition = { Bool = { a = true, n = ["1"], m = ["b", "a"] }, NumericEquals = { x = 1, y = "2" } } },
      { Sid = "Replaced", Action = "x", Principal = "*" },
    ]
  }), ""]
  override_policy_documents = [jsonencode({ Statement = [{ Sid = "Overridden", Effect = "Deny", Action = "o" }, { Effect = "Deny" }] })]
  statement {
    sid     = "Overridden"
    actions = ["old"]
  }
  statement {
    sid           = "Replaced"
    not_resources = ["<home>/&{aws:username}", "b"]
    not_principals {
      type        = "*"
      identifiers = ["*"]
    }
  }
}
data "aws_iam_policy_document" "empty" {}
data "aws_service_principal" "logs" {
  service_name = "logs"
  region       = "cn-north-1"
}
data "aws_arn" "role" {
  arn = "arn:aws:iam::123456789012:role/a:b"
}
data "local_file" "note" {
  filename = "note.txt"
}
output "documents" {
  value = [
    for document in [data.aws_iam_policy_document.merged_blocks, data.aws_iam_policy_document.layered, data.aws_iam_policy_document.empty] :
    [document.id, document.json, document.minified_json]
  ]
}
output "others" {
  value = [data.aws_service_principal.logs, data.aws_arn.role, data.local_file.note]
}
