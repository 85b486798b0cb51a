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
  # The fix: the count asks the same question of the input, which every plan knows.
  count = length(var.actions) > 0 ? 1 : 0

  name   = "orders-consume"
  policy = data.aws_iam_policy_document.consume.json
}
