//! The values given to the root module's variables.

use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rustc_hash::FxHashMap;
use tfsh_stdlib::{Span, Str, Value};

use super::reader::{Reader, suggest};
use super::{Declaration, Module, Name, Variable};
use crate::eval::{Runtime, evaluate_constant};
use crate::syntax::{Diagnostic, Expr, Shape, parse_expression, parse_values_file};

/// A `-var` or `-var-file` option. Of two that set a variable, the later wins.
#[derive(Clone, Debug)]
pub enum Assignment {
    /// `NAME=VALUE`.
    Var(String),
    File(PathBuf),
}

/// Each name's winning value. It stays unread until there is a declaration to say how to read it.
#[derive(Clone, Debug, Default)]
pub struct Inputs(FxHashMap<Str, Given>);

#[derive(Clone, Debug)]
enum Given {
    Environment(String),
    Option(String),
    File { name_span: Span, value: Rc<Expr> },
}

/// Terraform names this many undeclared variables, and counts the rest.
const UNDECLARED_SHOWN: usize = 2;

impl Inputs {
    /// `files` are the names in the root folder, sorted.
    pub(super) fn read(reader: &mut Reader, files: &[String], assignments: &[Assignment]) -> Inputs {
        let mut inputs = Inputs::default();
        for (key, text) in reader.runtime.host.environment() {
            if let Some(name) = key.strip_prefix("TF_VAR_") {
                inputs.0.insert(name.into(), Given::Environment(text));
            }
        }
        let without_json = |name: &'_ String| name.strip_suffix(".json").unwrap_or(name).to_owned();
        let main = files.iter().filter(|name| without_json(name) == "terraform.tfvars");
        let automatic = files.iter().filter(|name| without_json(name).ends_with(".auto.tfvars"));
        main.chain(automatic).for_each(|name| inputs.add_file(reader, Path::new(name)));
        for assignment in assignments {
            match assignment {
                Assignment::Var(option) => inputs.add_option(reader, option),
                Assignment::File(path) => inputs.add_file(reader, path),
            }
        }
        inputs
    }

    fn add_option(&mut self, reader: &mut Reader, option: &str) {
        // The option is not quoted back, since it may be a secret that lacks its name.
        let detail = match option.split_once('=') {
            Some((name, _)) if name.ends_with(' ') => "Remove the space before the equals sign.",
            Some((name, text)) => return drop(self.0.insert(name.into(), Given::Option(text.to_owned()))),
            None => "Write -var NAME=VALUE.",
        };
        reader.report(Diagnostic::error("Invalid -var option", detail));
    }

    fn add_file(&mut self, reader: &mut Reader, path: &Path) {
        let name = path.to_string_lossy();
        let bytes = match reader.runtime.host.read(path) {
            Ok(bytes) => bytes,
            Err(error) => return reader.report(unreadable(&name, &error)),
        };
        let (mut body, syntax_errors) = parse_values_file(&reader.runtime.sources, &name, bytes);
        reader.diagnostics.extend(syntax_errors);
        for block in body.blocks.extract_if(.., |block| block.kind == "variable") {
            let detail = "This file gives values, as NAME = VALUE. Declare the variable in a .tf file.";
            reader.error(block.kind_span, "Variable declaration in .tfvars file", detail);
        }
        for attribute in reader.arguments(&body, Shape::Literal) {
            self.0.insert(
                attribute.name,
                Given::File { name_span: attribute.name_span, value: attribute.value },
            );
        }
    }

    /// A value for no variable is an error from `-var`, a warning from a file, and fine in the environment.
    pub(super) fn report_undeclared(&self, reader: &mut Reader, root: &Module) {
        let mut undeclared: Vec<_> =
            self.0.iter().filter(|(name, _)| root.get(&Name::Variable((*name).clone())).is_none()).collect();
        undeclared.sort_by_key(|(name, _)| *name);
        let mut in_files = 0;
        for (name, given) in undeclared {
            let title = "Value for undeclared variable";
            let detail = |place| format!("{place} sets \"{name}\", but there is no such variable block.");
            let diagnostic = match given {
                Given::Environment(_) => continue,
                Given::Option(_) => Diagnostic::error(title, detail("A -var option".to_owned())),
                Given::File { name_span, .. } => {
                    in_files += 1;
                    if in_files > UNDECLARED_SHOWN {
                        continue;
                    }
                    // With no span the line is not shown: it may be a secret under a misspelt name.
                    Diagnostic::warning(title, detail(reader.runtime.sources.locate(*name_span).to_string()))
                }
            };
            reader.report(suggest(diagnostic, name, root.variable_names()));
        }
        if in_files > UNDECLARED_SHOWN {
            let detail =
                format!("Values with no variable block, besides those: {}.", in_files - UNDECLARED_SHOWN);
            reader.report(Diagnostic::warning("Values for undeclared variables", detail));
        }
    }

    /// Where a file gives the variable its value.
    pub fn span(&self, name: &Str) -> Option<Span> {
        match self.0.get(name)? {
            Given::File { value, .. } => Some(value.span),
            Given::Environment(_) | Given::Option(_) => None,
        }
    }

    /// The final value of a root variable, or `None` if it needs one and has none.
    pub fn value(&self, variable: &Variable, runtime: &Runtime) -> Result<Option<Value>, Vec<Diagnostic>> {
        let Some(given) = self.0.get(&variable.name) else { return Ok(variable.default_value()) };
        let value = given.read(variable, runtime)?;
        let span = self.span(&variable.name).unwrap_or(variable.span);
        let accepted = variable.accept(value, span).map_err(|error| match given {
            Given::Environment(_) => error.note(format!("The value is from TF_VAR_{}.", variable.name)),
            Given::Option(_) => error.note("The value is from a -var option."),
            Given::File { .. } => error.note(format!("The value is from {}.", runtime.sources.locate(span))),
        });
        Ok(Some(accepted?))
    }

    /// The errors in the given values that are not constants at all, whatever their type.
    pub fn malformed(&self, root: &Module, runtime: &Runtime) -> Vec<Diagnostic> {
        let errors = root.in_source_order().into_iter().filter_map(|declaration| {
            let Declaration::Variable(variable) = declaration else { return None };
            self.0.get(&variable.name)?.read(variable, runtime).err()
        });
        errors.flatten().collect()
    }
}

impl Given {
    fn read(&self, variable: &Variable, runtime: &Runtime) -> Result<Value, Vec<Diagnostic>> {
        let value = match self {
            Given::File { value, .. } => evaluate_constant(value, runtime),
            Given::Environment(text) | Given::Option(text) => read_text(text, variable, runtime),
        };
        value.map_err(|errors| without_secrets(errors, variable))
    }
}

/// Text is an expression only for a variable whose declared type is not primitive.
fn read_text(text: &str, variable: &Variable, runtime: &Runtime) -> Result<Value, Vec<Diagnostic>> {
    if variable.constraint.as_ref().is_none_or(|constraint| constraint.ty.is_primitive()) {
        return Ok(Value::String(text.into()));
    }
    let file = runtime.sources.add(format!("<value for var.{}>", variable.name), text);
    evaluate_constant(&parse_expression(&runtime.sources, file)?, runtime)
}

/// Keeps only the titles of errors in a secret's text, since the rest would quote it.
fn without_secrets(errors: Vec<Diagnostic>, variable: &Variable) -> Vec<Diagnostic> {
    if variable.marks.is_empty() {
        return errors;
    }
    let detail = format!("The mistake is in the value given for var.{}, which is not shown.", variable.name);
    errors.iter().map(|error| Diagnostic::error(&error.title, &detail).at(variable.span)).collect()
}

fn unreadable(name: &str, error: &io::Error) -> Diagnostic {
    Diagnostic::error("Failed to read variables file", format!("Cannot read {name}: {error}."))
}
