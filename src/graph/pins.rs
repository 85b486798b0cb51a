//! Laying the prompt's definitions over a node's value.

use std::rc::Rc;

use tfsh_stdlib::{Abort, Span, Str, Type, Value, convert};

use super::compute::Findings;
use super::nodes::NodeId;
use super::scope::Site;
use super::stored::attributes_unknown;
use super::{Definition, Workspace};
use crate::config::{Declaration, suggest};
use crate::syntax::{Diagnostic, Expr};

/// One `ADDRESS = EXPR`.
pub struct Pin {
    /// The keys that lead to the part it sets; none when it sets the whole.
    pub path: Vec<Value>,
    pub value: Rc<Expr>,
    /// Where it was typed, which is the node's module or one that holds it.
    pub home: Site,
    /// The address of the module instance that it applies to.
    pub only: Str,
    pub span: Span,
    pub order: u64,
    pub definition: Definition,
}

impl Pin {
    /// Whether it sets the whole value, in a module that has no other instance.
    pub fn replaces_all(&self) -> bool {
        self.path.is_empty() && !self.only.contains('[')
    }
}

impl Workspace {
    /// Where a pin is evaluated for the node at `site`.
    pub(super) fn home(&self, pin: &Pin, site: &Site) -> Site {
        Site { instance: self.enclosing_instance(site, pin.home.module), ..pin.home.clone() }
    }

    pub(super) fn apply_pins(
        &self,
        id: NodeId,
        pins: &[Rc<Pin>],
        site: &Site,
        value: &mut Value,
        findings: &mut Findings,
    ) -> Result<(), Abort> {
        let node = &self.nodes[id];
        let has_schema =
            matches!(self.nodes.declaration(id), Some(Declaration::Resource(_))) && !node.is_replaced();
        for pin in pins.iter().filter(|pin| pin.only == self.module_address(site.module, site.instance)) {
            let home = self.home(pin, site);
            let mut scope = self.at(&home);
            scope.own = node.name.as_ref().filter(|_| home.module == site.module).map(|name| (name, &*value));
            let Some(new) = scope.value(&pin.value, findings)? else { continue };
            let pinned = if pin.path.is_empty() { Ok(new) } else { set(value, &pin.path, new, has_schema) };
            match pinned {
                Ok(pinned) => *value = pinned,
                Err(error) => findings.add(error.at(pin.span)),
            }
        }
        Ok(())
    }
}

/// `old` with `new` at `path`. With a schema, no attribute is added and none changes its type.
fn set(old: &Value, path: &[Value], new: Value, has_schema: bool) -> Result<Value, Diagnostic> {
    let (old, marks) = old.unmark();
    let Some((key, rest)) = path.split_first() else {
        let keeps_type = has_schema && !matches!(old, Value::Object(_) | Value::Tuple(_));
        return Ok(if keeps_type { fit(&new, &old.ty())? } else { new }.with_marks(marks));
    };
    let container = match (attributes_unknown(old.clone()), key) {
        (Value::Unknown(unknown), Value::String(_))
            if matches!(unknown.ty(), Type::Dynamic | Type::Map(_)) =>
        {
            Value::open_object(Vec::new(), unknown.cause().clone())
        }
        (Value::Null(Type::Dynamic), Value::Number(_)) => Value::tuple(Vec::new()),
        (Value::Null(Type::Dynamic | Type::Object(_)), _) => Value::object(Vec::new()),
        (Value::Null(Type::Map(element)), _) => Value::map((*element).clone(), Vec::new()),
        (other, _) => other,
    };
    let changed =
        |item: Option<&Value>, ty: &Type| fit(&set(item.unwrap_or(&Value::NULL), rest, new, has_schema)?, ty);
    let result = match (&container, key) {
        (Value::Object(dict), Value::String(name)) if has_schema && dict.attribute(name).is_none() => {
            let error = Diagnostic::error("Unsupported attribute", format!("There is no \"{name}\" to set."));
            return Err(suggest(
                error,
                name,
                dict.keys().iter().filter(|_| marks.is_empty()).map(Str::as_str),
            ));
        }
        (Value::Object(dict) | Value::Map(dict), Value::String(name)) => {
            let mut entries: Vec<_> = dict.iter().map(|(key, item)| (key.clone(), item.clone())).collect();
            entries.push((name.clone(), changed(dict.attribute(name).as_ref(), dict.element_type())?));
            match (&container, dict.open()) {
                (Value::Map(_), _) => Value::map(dict.element_type().clone(), entries),
                (_, Some(cause)) => Value::open_object(entries, cause.clone()),
                _ => Value::object(entries),
            }
        }
        (Value::List(seq) | Value::Tuple(seq), Value::Number(index)) => {
            let index = index.to_i64().and_then(|index| usize::try_from(index).ok());
            let Some(index) = index.filter(|index| *index < seq.len() + usize::from(!has_schema)) else {
                return Err(Diagnostic::error("Invalid index", "There is no element at this index to set."));
            };
            let mut items = seq.to_vec();
            items.splice(index..seq.len().min(index + 1), [changed(seq.get(index), seq.element_type())?]);
            Value::sequence(
                if let Value::List(_) = container { container.ty() } else { Type::Dynamic },
                items,
            )
        }
        _ => {
            let known = if container.is_known() { "" } else { "unknown " };
            let detail =
                format!("This key does not lead into the {known}{} before it.", container.kind_name());
            return Err(Diagnostic::error("Invalid index", detail).hint("Define that value as a whole."));
        }
    };
    Ok(result.with_marks(marks))
}

fn fit(value: &Value, ty: &Type) -> Result<Value, Diagnostic> {
    convert(value, ty).map_err(|error| {
        let detail = format!("The value does not fit this place: {}.", error.without_path());
        Diagnostic::error("Incorrect attribute value type", detail)
    })
}
