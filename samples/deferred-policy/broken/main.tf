provider "aws" {
  region = "eu-west-1"
}

variable "actions" {
  description = "What consumers may do with the queue. With none, there is no policy."
  default     = ["sqs:ReceiveMessage"]
}

resource "aws_sqs_queue" "orders" {
  name = "orders"
}

data "aws_iam_policy_document" "consume" {
  dynamic "statement" {
    for_each = var.actions
    content {
      actions   = [statement.value]
      resources = [aws_sqs_queue.orders.arn]
    }
  }
}

resource "aws_iam_policy" "consume" {
  # The mistake: the count reads the document, which can be built only once the queue exists.
  count = strcontains(data.aws_iam_policy_document.consume.json, "Statement") ? 1 : 0

  name   = "orders-consume"
  policy = data.aws_iam_policy_document.consume.json
}
