variable "token" {
  ephemeral = true
  default   = "x"
}

resource "aws_vpc" "computed" {
  arn = "x"
}

resource "aws_vpc" "id" {
  id = "x"
}

resource "aws_subnet" "null" {
  vpc_id = null
}

resource "aws_vpc_security_group_ingress_rule" "framework" {
  security_group_id = null
  ip_protocol       = "-1"
  cidr_ipv4         = "0.0.0.0/0"
  arn               = "x"
}

resource "aws_vpc" "ephemeral" {
  cidr_block = var.token
}

resource "aws_vpcx" "misspelt" {}

data "aws_vpcx" "misspelt" {}
