resource "terraform_data" "i" {
  for_each = toset(["a"])
  input    = { a = [1], b = sensitive("x"), s = toset(["q"]), m = tomap({ k = sensitive(1) }) }
}
resource "random_password" "p" { length = 4 }
module "m" {
  source = "./m"
  count  = 1
}
output "o" { value = toset([1]) }
output "s" {
  value     = random_password.p.result
  sensitive = true
}
