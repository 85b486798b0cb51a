//! Remembering what a large container was converted to, since a loop may ask for that on every turn.

use std::cell::RefCell;

use super::Value;
use crate::{ELEMENT_SIZE, Type};

/// Smaller containers are simply converted again.
const MIN_SIZE: u64 = 64 * ELEMENT_SIZE;

/// The result is kept only once the type is asked for twice, so that a single conversion holds no memory.
#[derive(Default)]
pub(super) struct LastConversion(RefCell<Option<(Type, Option<Value>)>>);

impl Value {
    /// The result of `convert`, which converts this value to `ty`.
    pub(crate) fn remembering_conversion<E>(
        &self,
        ty: &Type,
        convert: impl FnOnce() -> Result<Value, E>,
    ) -> Result<Value, E> {
        let Some(contents) = self.contents().filter(|contents| contents.summary.size() >= MIN_SIZE) else {
            return convert();
        };
        let last = &contents.rare().conversion.0;
        let is_repeat = match &*last.borrow() {
            Some((wanted, Some(result))) if wanted == ty => return Ok(result.clone()),
            last => last.as_ref().is_some_and(|(wanted, _)| wanted == ty),
        };
        let result = convert()?;
        // A container that held itself would never be freed.
        let kept = (is_repeat && !result.is_same_container(self)).then(|| result.clone());
        last.replace(Some((ty.clone(), kept)));
        Ok(result)
    }
}
