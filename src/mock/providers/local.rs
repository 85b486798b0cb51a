//! The local provider's data sources.

use std::path::Path;

use tfsh_stdlib::Value;

use super::{Draft, Outcome, string};
use crate::host::unreadable;
use crate::mock::overrides::evaluate_alone;
use crate::syntax::{Call, Expr, ExprKind};

/// Each attribute, and the function that gives it from the file's name.
const DIGESTS: [(&str, &str); 8] = [
    ("content_base64", "filebase64"),
    ("content_base64sha256", "filebase64sha256"),
    ("content_base64sha512", "filebase64sha512"),
    ("content_md5", "filemd5"),
    ("content_sha1", "filesha1"),
    ("content_sha256", "filesha256"),
    ("content_sha512", "filesha512"),
    ("id", "filesha1"),
];

pub fn file(draft: &mut Draft) -> Outcome {
    let Some(filename) = draft.argument("filename") else { return Ok(()) };
    let (runtime, span) = (draft.runtime, draft.completion.span);
    let is_given = draft.known.overridden.or(draft.known.mocked).is_some();
    draft.derive(["content"], filename, |filename| match runtime.host.read(Path::new(string(filename))) {
        Ok(bytes) => Ok([Some(Value::from(&*String::from_utf8_lossy(&bytes)))]),
        Err(_) if is_given => Ok([None]),
        Err(error) => {
            let mut error = unreadable("file", string(filename), &error);
            error.title = "Read local file data source error".into();
            Err(error)
        }
    })?;
    draft.derive(DIGESTS.map(|(name, _)| name), filename, |filename| {
        Ok(DIGESTS.map(|(_, function)| {
            let arguments = vec![Expr { kind: ExprKind::Literal(filename.clone()), span }];
            let call = Call { name: function.into(), name_span: span, arguments, expand_last: false };
            evaluate_alone(&Expr { kind: ExprKind::Call(Box::new(call)), span }, runtime).ok()
        }))
    })
}
