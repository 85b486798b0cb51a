//! How a call fails.

use std::borrow::Cow;

use crate::Abort;

/// Text for a user. Fixed text is always shown. Formatted text may quote an argument, so the call
/// hides it when an argument is sensitive or ephemeral.
pub type Message = Cow<'static, str>;

/// Messages are lower-case phrases with no full stop.
#[derive(Debug)]
pub enum CallError {
    /// Terraform's "Invalid function argument".
    Argument {
        index: usize,
        message: Message,
    },
    /// Terraform's "Error in function call".
    Failed(Message),
    Abort(Abort),
}

impl CallError {
    pub fn argument(index: usize, message: impl Into<Message>) -> CallError {
        CallError::Argument { index, message: message.into() }
    }

    pub fn failed(message: impl Into<Message>) -> CallError {
        CallError::Failed(message.into())
    }

    pub(crate) fn without_secrets(self) -> CallError {
        let hide = |message| match message {
            Cow::Owned(_) => {
                "the reason is hidden, because it could reveal a sensitive or ephemeral value".into()
            }
            fixed => fixed,
        };
        match self {
            CallError::Argument { index, message } => CallError::Argument { index, message: hide(message) },
            CallError::Failed(message) => CallError::Failed(hide(message)),
            abort => abort,
        }
    }
}

impl From<Abort> for CallError {
    fn from(abort: Abort) -> CallError {
        CallError::Abort(abort)
    }
}
