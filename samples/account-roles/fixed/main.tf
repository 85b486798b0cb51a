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
  # The loop runs over the keys, which are known, and looks up the email, which is not.
  grants = [
    for pair in setproduct(keys(var.accounts), values(var.roles)) : {
      account = pair[0]
      member  = "serviceAccount:${google_service_account.this[pair[0]].email}"
      role    = pair[1]
    }
  ]
}

resource "google_project_iam_member" "this" {
  for_each = { for g in local.grants : "${g.account} ${g.role}" => g }
  project  = "example-project"
  member   = each.value.member
  role     = each.value.role
}
