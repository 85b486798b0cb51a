resource "aws_subnet" "twice" {
  vpc_id = "x"
  timeouts {}
  timeouts {}
}

resource "aws_eks_cluster" "too_few" {
  name     = "x"
  role_arn = "arn:aws:iam::123456789012:role/a"
}

resource "aws_eks_cluster" "too_many" {
  name     = "x"
  role_arn = "arn:aws:iam::123456789012:role/a"
  dynamic "vpc_config" {
    for_each = [1, 2]
    content {
      subnet_ids = []
    }
  }
}

resource "aws_subnet" "labelled" {
  vpc_id = "x"
  timeouts "x" {}
}

resource "aws_subnet" "swapped" {
  vpc_id   = "x"
  timeouts = {}
  tags {}
}

resource "aws_subnet" "not_a_collection" {
  vpc_id = "x"
  dynamic "timeouts" {
    for_each = true
    content {}
  }
}

resource "aws_subnet" "no_content" {
  vpc_id = "x"
  dynamic "timeouts" {
    for_each = [1]
  }
}
