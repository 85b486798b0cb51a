//! What a declaration is called within its module.

use std::fmt;

use tfsh_stdlib::Str;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Mode {
    Managed,
    Data,
    Ephemeral,
}

impl Mode {
    /// The word that opens the block.
    pub fn keyword(self) -> &'static str {
        match self {
            Mode::Managed => "resource",
            Mode::Data => "data",
            Mode::Ephemeral => "ephemeral",
        }
    }

    /// What comes before the type in an address.
    pub fn prefix(self) -> &'static str {
        match self {
            Mode::Managed => "",
            Mode::Data => "data.",
            Mode::Ephemeral => "ephemeral.",
        }
    }
}

/// A provider configuration, such as `aws` or `aws.west`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ProviderName {
    pub name: Str,
    pub alias: Option<Str>,
}

impl ProviderName {
    /// The default provider of a resource type: the part before the first underscore.
    pub fn implied_by(type_name: &str) -> ProviderName {
        let name = type_name.split_once('_').map_or(type_name, |(name, _)| name);
        ProviderName { name: name.into(), alias: None }
    }
}

impl fmt::Display for ProviderName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.alias {
            Some(alias) => write!(f, "{}.{alias}", self.name),
            None => write!(f, "{}", self.name),
        }
    }
}

/// Prints as it is referred to: `var.x`, `data.aws_region.here`, `module.net`.
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Name {
    Variable(Str),
    Local(Str),
    /// The mode, the type and the name.
    Resource(Mode, Str, Str),
    Call(Str),
    Output(Str),
    Check(Str),
    Provider(ProviderName),
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Name::Variable(name) => write!(f, "var.{name}"),
            Name::Local(name) => write!(f, "local.{name}"),
            Name::Resource(mode, type_name, name) => write!(f, "{}{type_name}.{name}", mode.prefix()),
            Name::Call(name) => write!(f, "module.{name}"),
            Name::Output(name) => write!(f, "output.{name}"),
            Name::Check(name) => write!(f, "check.{name}"),
            Name::Provider(name) => write!(f, "provider.{name}"),
        }
    }
}
