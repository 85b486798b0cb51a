//! Translates Go's regular expressions to the tree that the matching engines take.

use regex_syntax::hir::{Capture, Class, ClassUnicode, Dot, Hir, HirKind, Look, Repetition};

use super::class;
use crate::MAX_DEPTH;

/// Go's limit on a count, and on the product of counts that nest.
const MAX_REPEAT: u32 = 1000;

/// What is wrong with a pattern.
pub(super) type Fault = &'static str;

#[derive(Clone, Copy, Default)]
struct Flags {
    ignore_case: bool,
    multiline: bool,
    dot_all: bool,
    ungreedy: bool,
}

pub(super) struct Parser<'a> {
    pub rest: &'a str,
    flags: Flags,
    depth: usize,
    /// The name of each capturing group, which is empty if it has none.
    groups: Vec<&'a str>,
}

/// Gives the tree and the names of its groups, or the fault and how many bytes were read.
pub(super) fn parse(pattern: &str) -> Result<(Hir, Vec<&str>), (Fault, usize)> {
    let mut parser = Parser { rest: pattern, flags: Flags::default(), depth: 0, groups: Vec::new() };
    match parser.alternation() {
        Ok(hir) if parser.rest.is_empty() => Ok((hir, parser.groups)),
        Ok(_) => Err(("a ) has no (", pattern.len() - parser.rest.len() + 1)),
        Err(fault) => Err((fault, pattern.len() - parser.rest.len())),
    }
}

impl<'a> Parser<'a> {
    pub fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    pub fn next_char(&mut self) -> Option<char> {
        let c = self.rest.chars().next()?;
        self.rest = &self.rest[c.len_utf8()..];
        Some(c)
    }

    /// The text before `end`, moving past both.
    pub fn until(&mut self, end: &str) -> Option<&'a str> {
        let taken;
        (taken, self.rest) = self.rest.split_once(end)?;
        Some(taken)
    }

    /// Adds the other cases of each letter where they are to be ignored, before any negation.
    pub fn finish_class(&self, mut class: ClassUnicode, negated: bool) -> ClassUnicode {
        if self.flags.ignore_case {
            class.case_fold_simple();
        }
        if negated {
            class.negate();
        }
        class
    }

    fn alternation(&mut self) -> Result<Hir, Fault> {
        let mut branches = vec![self.sequence()?];
        while self.eat("|") {
            branches.push(self.sequence()?);
        }
        Ok(Hir::alternation(branches))
    }

    fn sequence(&mut self) -> Result<Hir, Fault> {
        let (mut items, mut just_repeated) = (Vec::new(), false);
        while !self.rest.is_empty() && !self.rest.starts_with(['|', ')']) {
            let counts = self.counts();
            match counts {
                Some(_) if just_repeated => return Err("a repetition cannot be repeated without ( )"),
                Some((min, max)) => {
                    let item = items.pop().ok_or("there is nothing before it to repeat")?;
                    items.push(self.repetition(item, min, max)?);
                }
                None => self.atom(&mut items)?,
            }
            just_repeated = counts.is_some();
        }
        Ok(Hir::concat(items))
    }

    /// Reads a repetition operator. Braces that hold anything else are plain text.
    fn counts(&mut self) -> Option<(u32, Option<u32>)> {
        for (operator, counts) in [("*", (0, None)), ("+", (1, None)), ("?", (0, Some(1)))] {
            if self.eat(operator) {
                return Some(counts);
            }
        }
        let inside = self.rest.strip_prefix('{')?;
        let (inside, after) = inside.split_at(inside.find(|c: char| !c.is_ascii_digit() && c != ',')?);
        let count = |digits: &str| {
            let is_plain =
                digits == "0" || !(digits.is_empty() || digits.starts_with('0') || digits.contains(','));
            is_plain.then(|| digits.parse().unwrap_or(u32::MAX))
        };
        let counts = match inside.split_once(',') {
            None => (count(inside)?, count(inside)),
            Some((min, "")) => (count(min)?, None),
            Some((min, max)) => (count(min)?, Some(count(max)?)),
        };
        self.rest = after.strip_prefix('}')?;
        Some(counts)
    }

    fn repetition(&mut self, item: Hir, min: u32, max: Option<u32>) -> Result<Hir, Fault> {
        let most = max.unwrap_or(min);
        if most < min || (most > 1 && most.saturating_mul(copies(&item)) > MAX_REPEAT) {
            return Err("a count must run upwards, and counts multiplied together must not pass 1000");
        }
        let greedy = self.eat("?") == self.flags.ungreedy;
        Ok(Hir::repetition(Repetition { min, max, greedy, sub: Box::new(item) }))
    }

    fn atom(&mut self, items: &mut Vec<Hir>) -> Result<(), Fault> {
        if self.eat(r"\Q") {
            let quoted = self.until(r"\E").unwrap_or_else(|| std::mem::take(&mut self.rest));
            items.extend(quoted.chars().map(|c| self.literal(c.into())));
        } else if self.eat("(") {
            items.extend(self.group()?);
        } else if let Some(look) = self.assertion() {
            items.push(Hir::look(look));
        } else if self.eat(".") {
            items.push(Hir::dot(if self.flags.dot_all { Dot::AnyChar } else { Dot::AnyCharExceptLF }));
        } else if self.eat("[") {
            items.push(Hir::class(Class::Unicode(self.bracketed_class()?)));
        } else if let Some(class) = self.escaped_class()? {
            items.push(Hir::class(Class::Unicode(class)));
        } else {
            let code = self.character()?;
            items.push(self.literal(code));
        }
        Ok(())
    }

    fn assertion(&mut self) -> Option<Look> {
        let (start, end) =
            if self.flags.multiline { (Look::StartLF, Look::EndLF) } else { (Look::Start, Look::End) };
        let spellings = [
            ("^", start),
            ("$", end),
            (r"\A", Look::Start),
            (r"\z", Look::End),
            (r"\b", Look::WordAscii),
            (r"\B", Look::WordAsciiNegate),
        ];
        spellings.into_iter().find(|(spelling, _)| self.eat(spelling)).map(|(_, look)| look)
    }

    fn literal(&self, code: u32) -> Hir {
        match char::from_u32(code) {
            Some(c) if !self.flags.ignore_case => Hir::literal(c.encode_utf8(&mut [0; 4]).as_bytes()),
            _ => Hir::class(Class::Unicode(self.finish_class(class::range(code, code), false))),
        }
    }

    /// Reads what follows `(`. A group that only sets flags gives nothing.
    fn group(&mut self) -> Result<Option<Hir>, Fault> {
        let outer = self.flags;
        if ["?=", "?!", "?<=", "?<!"].iter().any(|start| self.eat(start)) {
            return Err("look-ahead and look-behind are not supported");
        }
        let name = if self.eat("?P<") || self.eat("?<") {
            let is_name =
                |name: &&str| !name.is_empty() && name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_');
            Some(self.until(">").filter(is_name).ok_or("a group's name is made of letters, digits and _")?)
        } else if !self.eat("?") {
            Some("")
        } else if self.set_flags()? == ')' {
            return Ok(None);
        } else {
            None
        };
        self.groups.extend(name);
        let index = self.groups.len() as u32;
        self.depth += 1;
        if self.depth > MAX_DEPTH / 2 {
            return Err("groups nest deeper than tfsh's limit of 256");
        }
        let inner = self.alternation()?;
        if !self.eat(")") {
            return Err("a ( has no )");
        }
        (self.flags, self.depth) = (outer, self.depth - 1);
        Ok(Some(if name.is_some() {
            Hir::capture(Capture { index, name: None, sub: Box::new(inner) })
        } else {
            inner
        }))
    }

    /// Reads flags, and gives the `:` or `)` that ends them.
    fn set_flags(&mut self) -> Result<char, Fault> {
        let (mut on, mut previous) = (true, '?');
        loop {
            let c = self.next_char().ok_or("a ( has no )")?;
            match c {
                'i' => self.flags.ignore_case = on,
                'm' => self.flags.multiline = on,
                's' => self.flags.dot_all = on,
                'U' => self.flags.ungreedy = on,
                '-' if on => on = false,
                ':' | ')' if previous != '-' => return Ok(c),
                _ => return Err("the flags after (? are i, m, s and U"),
            }
            previous = c;
        }
    }
}

/// The most times that counted repetitions copy any part of the tree.
fn copies(hir: &Hir) -> u32 {
    let inner = hir.kind().subs().iter().map(copies).max().unwrap_or(1);
    match hir.kind() {
        HirKind::Repetition(repetition) => {
            inner.saturating_mul(repetition.max.unwrap_or(repetition.min).max(1))
        }
        _ => inner,
    }
}
