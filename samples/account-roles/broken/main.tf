variable "accounts" {
  description = "The prefix of the ID of each account."
  default     = { ci = "ci-runner", web = "web-server" }
}

variable "roles" {
  default = { logs = "roles/logging.logWriter", store = "roles/storage.objectViewer" }
}

resource "random_id" "suffix" {
  byte_length = 2
}

resource "google_service_account" "this" {
  for_each   = var.accounts
  project    = "example-project"
  account_id = "${each.value}-${random_id.suffix.hex}"
}

locals {
  # pair[0] is a whole account, not its email.
  grants = [
    for pair in setproduct(values(google_service_account.this), values(var.roles)) :
    { member = "serviceAccount:${pair[0]}", role = pair[1] }
  ]
}

resource "google_project_iam_member" "this" {
  for_each = { for g in local.grants : "${g.member} ${g.role}" => g }
  project  = "example-project"
  member   = each.value.member
  role     = each.value.role
}
