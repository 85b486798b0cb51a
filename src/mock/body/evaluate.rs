//! Evaluating a body to the object of what it sets, in which the rest is null or empty.

use tfsh_stdlib::{Abort, Cause, Keys, Marks, Span, StepKind, Str, Type, Value, convert};

use super::{Content, Form, Generator, Repeat};
use crate::eval::{Evaluator, Scope, describe};
use crate::mock::schema::{Member, Nesting, Schema, Syntax};
use crate::syntax::{Diagnostic, Expr};

/// Evaluates one instance's body. Errors go to the evaluator, and leave placeholders.
pub struct Expansion<'a, 'r> {
    pub evaluator: &'a mut Evaluator<'r>,
    pub scope: &'a dyn Scope,
    /// Whether the arguments are never stored, so that any may be ephemeral.
    pub allows_ephemeral: bool,
    /// Whether the provider is built on the older plugin SDK, whose errors have other titles.
    pub is_legacy: bool,
}

/// The blocks of one type that a body makes.
#[derive(Default)]
struct Made {
    labels: Vec<Str>,
    objects: Vec<Value>,
    spans: Vec<Span>,
    /// Why their number is unknown, if it is.
    unknown: Option<Cause>,
    marks: Marks,
}

impl Expansion<'_, '_> {
    /// `marks` are those of the `for_each` that made this block, which every argument takes on.
    pub fn object(&mut self, form: &Form, marks: Marks) -> Result<Value, Abort> {
        let Some(schema) = &form.schema else { return self.open_object(form, marks) };
        let mut values = vec![None; schema.members().len()];
        for item in &form.items {
            let Some(position) = schema.names().position(&item.name) else { continue };
            let member = &schema.members()[position];
            values[position] = Some(match &item.content {
                Content::Argument(expr) => self.argument(&item.name, member, expr, marks)?,
                Content::Blocks(generators) => {
                    let made = self.blocks(generators)?;
                    self.check_count(&item.name, member, &made, form.span);
                    collect(member, made)
                }
            });
        }
        let fill = |((name, member), value): ((&Str, &Member), Option<Value>)| {
            value.unwrap_or_else(|| {
                self.check_count(name, member, &Made::default(), form.span);
                absent(member)
            })
        };
        Ok(schema.object(schema.iter().zip(values).map(fill).collect()))
    }

    /// With no schema, the blocks of a type are taken for a list of open objects.
    fn open_object(&mut self, form: &Form, marks: Marks) -> Result<Value, Abort> {
        let mut entries = Vec::with_capacity(form.items.len());
        for item in &form.items {
            let value = match &item.content {
                Content::Argument(expr) => {
                    let value = self.evaluator.evaluate(expr, self.scope)?.with_marks(marks);
                    // Only a write-only argument may be ephemeral, and a plan shows those as null.
                    let is_dropped = value.deep_marks().is_ephemeral() && !self.allows_ephemeral;
                    if is_dropped { Value::NULL } else { value }
                }
                Content::Blocks(generators) => match self.blocks(generators)? {
                    Made { unknown: Some(cause), marks, .. } => {
                        Value::unknown_because(Type::Dynamic, cause).with_marks(marks)
                    }
                    made if made.labels.is_empty() => Value::tuple(made.objects),
                    made => Value::object(made.labels.into_iter().zip(made.objects).collect()),
                },
            };
            entries.push((item.name.clone(), value));
        }
        Ok(Value::object(entries))
    }

    fn argument(&mut self, name: &str, member: &Member, expr: &Expr, marks: Marks) -> Result<Value, Abort> {
        let Some(value) = self.evaluator.try_evaluate(expr, self.scope)? else {
            return Ok(Value::unknown(member.ty.clone()));
        };
        let value = value.with_marks(marks);
        let (title, detail) = match convert(&value, &member.constraint) {
            Err(error) if member.sensitive => {
                ("Incorrect attribute value type", format!("For \"{name}\", {}.", error.without_path()))
            }
            Err(error) => ("Incorrect attribute value type", format!("For \"{name}\", {error}.")),
            Ok(value) => match self.refusal(name, member, &value) {
                None => return Ok(value),
                Some(refusal) => refusal,
            },
        };
        self.evaluator.report(Diagnostic::error(title, detail).at(expr.span));
        Ok(Value::unknown(member.ty.clone()))
    }

    /// The title and text of the error for a value of the right type that the member may not have.
    fn refusal(&self, name: &str, member: &Member, value: &Value) -> Option<(&'static str, String)> {
        let title = |legacy, other| if self.is_legacy { legacy } else { other };
        if value.is_null() && member.required {
            let title = title("Missing required argument", "Missing Configuration for Required Attribute");
            Some((title, format!("\"{name}\" is required, and this value is null.")))
        } else if !value.is_null() && !member.is_settable() {
            let title =
                title("Value for unconfigurable attribute", "Invalid Configuration for Read-Only Attribute");
            Some((title, format!("The provider computes \"{name}\", so it cannot be set.")))
        } else if value.deep_marks().is_ephemeral() && !self.allows_ephemeral && !member.has_write_only() {
            let detail = format!("\"{name}\" is not write-only, so its value would be kept in the state.");
            Some(("Invalid use of ephemeral value", detail))
        } else {
            None
        }
    }

    fn blocks(&mut self, generators: &[Generator]) -> Result<Made, Abort> {
        let mut made = Made::default();
        for generator in generators {
            match &generator.repeat {
                None => self.block(generator, Marks::NONE, &mut made)?,
                Some(repeat) => self.dynamic(generator, repeat, &mut made)?,
            }
        }
        Ok(made)
    }

    fn block(&mut self, generator: &Generator, marks: Marks, made: &mut Made) -> Result<(), Abort> {
        if let Some(label) = &generator.label {
            let text = convert(&self.evaluator.evaluate(label, self.scope)?, &Type::String);
            let Ok(Value::String(text)) = text else {
                let detail = "A label must be a known string that is not sensitive.";
                self.evaluator
                    .report(Diagnostic::error("Invalid dynamic block label", detail).at(label.span));
                return Ok(());
            };
            made.labels.push(text);
        }
        let object = self.object(&generator.form, marks)?;
        self.evaluator.runtime().budget.spend(object.fresh_size() + size_of::<Made>() as u64)?;
        made.objects.push(object);
        made.spans.push(generator.span);
        Ok(())
    }

    fn dynamic(&mut self, generator: &Generator, repeat: &Repeat, made: &mut Made) -> Result<(), Abort> {
        let span = repeat.for_each.span;
        let Some(value) = self.evaluator.try_evaluate(&repeat.for_each, self.scope)? else {
            made.unknown = Some(Cause::NONE);
            return Ok(());
        };
        let (collection, marks) = value.unmark();
        let keys = Keys::from_sorted([Str::from("key"), Str::from("value")]);
        let is_primitive =
            collection.as_seq().is_none() && collection.as_dict().is_none() && collection.ty().is_primitive();
        if collection.is_null() || is_primitive {
            let detail = format!("A dynamic block needs a collection, but this is {}.", describe(&value));
            let hint =
                "For one block or none, write CONDITION ? [1] : [], or VALUE[*] where VALUE may be null.";
            self.evaluator
                .report(Diagnostic::error("Invalid dynamic for_each value", detail).at(span).hint(hint));
            made.unknown = Some(Cause::NONE);
        } else if !collection.is_known() || collection.is_open() {
            let cause = collection.cause().then(StepKind::UnknownCollection, span);
            made.unknown = Some(Cause::join(made.unknown.take().into_iter().chain([cause])));
            made.marks |= marks;
        } else {
            for (position, element) in collection.elements().iter().enumerate() {
                let key = match collection {
                    Value::Map(dict) | Value::Object(dict) => dict.keys()[position].clone().into(),
                    Value::Set(_) => element.clone(),
                    _ => position.into(),
                };
                let iterator = Value::object_with_keys(keys.clone(), vec![key, element.clone()]);
                self.evaluator.bind(repeat.iterator.clone(), iterator.with_marks(marks));
                let result = self.block(generator, marks, made);
                self.evaluator.unbind();
                result?;
            }
        }
        Ok(())
    }

    fn check_count(&mut self, name: &str, member: &Member, made: &Made, body: Span) {
        let Some(nested) = member.nested.as_ref().filter(|_| member.syntax == Syntax::Blocks) else { return };
        let (count, brace) = (made.objects.len(), Span { end: body.end.min(body.start + 1), ..body });
        let (min, max) = (nested.min, if nested.is_single() { 1 } else { nested.max });
        let (title, detail, span) = match made.spans.get(max) {
            _ if made.unknown.is_some() => return,
            Some(&span) if nested.is_single() => {
                (format!("Duplicate {name} block"), "There may be only one.".into(), span)
            }
            Some(&span) => (
                format!("Too many {name} blocks"),
                format!("There are {count}, and the most allowed is {max}."),
                span,
            ),
            None if count >= min => return,
            None if nested.is_single() => (format!("Missing {name} block"), "One is required.".into(), brace),
            None => {
                let detail = format!("There must be at least {min}, and there are {count}.");
                (format!("Insufficient {name} blocks"), detail, brace)
            }
        };
        self.evaluator.report(Diagnostic::error(title, detail).at(span));
    }
}

/// The value of a member that the body does not mention.
fn absent(member: &Member) -> Value {
    if member.syntax == Syntax::Blocks {
        collect(member, Made::default())
    } else {
        Value::Null(member.ty.clone())
    }
}

fn collect(member: &Member, made: Made) -> Value {
    let (Some(nested), None) = (&member.nested, &made.unknown) else {
        return Value::unknown_because(member.ty.clone(), made.unknown.unwrap_or_default())
            .with_marks(made.marks);
    };
    let ty = member.ty.clone();
    let empty = |schema: &Schema| schema.object(schema.members().iter().map(absent).collect());
    match nested.nesting {
        _ if member.syntax == Syntax::Either && made.objects.is_empty() => Value::Null(ty),
        Nesting::Single => made.objects.into_iter().next().unwrap_or(Value::Null(ty)),
        Nesting::Group => made.objects.into_iter().next().unwrap_or_else(|| empty(&nested.schema)),
        Nesting::List => Value::sequence(ty, made.objects),
        Nesting::Set => Value::set(nested.schema.ty.clone(), made.objects),
        Nesting::Map => {
            let (keys, objects) = Keys::split(made.labels.into_iter().zip(made.objects).collect());
            Value::dictionary(ty, keys, objects)
        }
    }
}
