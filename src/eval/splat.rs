//! `[*]` and `.*`.

use tfsh_stdlib::{Cause, Range, Refinements, StepKind, Type, Value, convert};

use super::access::Place;
use super::report::because;
use super::walk::{Evaluated, Walk, untyped};
use crate::syntax::Access;

impl Walk<'_> {
    pub fn splat(&mut self, source: &Value, each: &[Access], place: Place) -> Evaluated {
        let (source, marks) = source.unmark();
        let is_sequence = matches!(source.kind_name(), "list" | "set" | "tuple");
        let cause = || source.cause().then(StepKind::UnknownCollection, place.span);
        let result = match source {
            Value::Null(_) if is_sequence => {
                return Ok(self.fail_at("Splat of null value", place.span, place.whole, || {
                    because(format!("The value is a null {}, so it has no elements.", source.kind_name()))
                }));
            }
            Value::Null(_) => Value::tuple(Vec::new()),
            _ if source.is_untyped() => untyped(cause()),
            Value::Unknown(unknown) if is_sequence => {
                let range = match (unknown.ty(), source.length_range()) {
                    (Type::Tuple(_), _) | (_, (0, usize::MAX)) => Range::Any,
                    (_, (min, max)) => Range::Length { min, max },
                };
                let ty = self.splat_type(unknown.ty(), each, place)?;
                Value::refined_unknown(ty, Refinements { not_null: true, range }, cause())
            }
            _ if is_sequence => self.splat_elements(source, each, place)?,
            // Any other value stands for a tuple of itself, or an empty one should it turn out null.
            _ => {
                let result =
                    self.splat_elements(&Value::tuple(vec![source.clone().with_marks(marks)]), each, place)?;
                if source.is_definitely_not_null() { result } else { untyped(cause()) }
            }
        };
        Ok(result.with_marks(marks))
    }

    fn splat_elements(&mut self, source: &Value, each: &[Access], place: Place) -> Evaluated {
        let before = self.state.report.checkpoint();
        let mut items = Vec::with_capacity(source.elements().len());
        for item in source.elements() {
            self.runtime.budget.poll()?;
            items.push(self.accesses(item.clone(), each, self.state.report.checkpoint(), place.whole)?);
        }
        if self.state.report.failed_since(before) {
            let after = self.state.report.checkpoint();
            let ty = self.splat_type(&source.ty(), each, place)?;
            self.state.report.roll_back(after);
            return Ok(Value::unknown(ty));
        }
        let result = match source {
            Value::Tuple(_) => Value::tuple(items),
            _ if items.is_empty() => Value::sequence(self.splat_type(&source.ty(), each, place)?, items),
            _ => list_of_one_type(items).unwrap_or_else(|| {
                self.fail_at("Invalid nested splat expressions", place.span, place.whole, || {
                    because("The elements of the result differ in type, so they cannot form a list.")
                        .hint("A for expression gives a tuple, whose elements may differ.")
                })
            }),
        };
        self.built(result)
    }

    /// The type of the result, found by taking the accesses on unknown elements.
    fn splat_type(
        &mut self,
        source: &Type,
        each: &[Access],
        place: Place,
    ) -> Result<Type, tfsh_stdlib::Abort> {
        let mut of_element = |ty: &Type| {
            let (item, start) =
                (Value::unknown_because(ty.clone(), Cause::NONE), self.state.report.checkpoint());
            self.accesses(item, each, start, place.whole).map(|result| result.ty())
        };
        Ok(match source {
            Type::Tuple(types) => Type::tuple(types.iter().map(of_element).collect::<Result<_, _>>()?),
            _ => Type::list(of_element(source.element().unwrap_or(&Type::Dynamic))?),
        })
    }
}

/// Items with no type take that of the others.
fn list_of_one_type(mut items: Vec<Value>) -> Option<Value> {
    let ty = items.iter().find(|item| !item.is_untyped()).map_or(Type::Dynamic, Value::ty);
    for item in &mut items {
        if item.is_untyped() {
            *item = convert(item, &ty).ok()?;
        } else if !item.has_type(&ty) && !item.is_open() {
            return None;
        }
    }
    Some(Value::list(ty, items))
}
