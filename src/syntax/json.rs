use super::{Body, Diagnostic, Shape};
#[derive(Clone, Debug)]
pub(super) enum Object {}
impl Object {
    pub(super) fn read(&self, _: &dyn Fn(&str) -> Shape, _: &mut Vec<Diagnostic>) -> Body {
        match *self {}
    }
}
