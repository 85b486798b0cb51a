//! Reading a format string.

/// One `%` directive.
#[derive(Default)]
pub(super) struct Verb<'a> {
    /// As it was written, for messages.
    pub text: &'a str,
    pub flags: &'a str,
    pub width: usize,
    pub precision: Option<usize>,
    /// The argument it names, counted from one.
    pub argument: Option<usize>,
    pub letter: char,
}

impl<'a> Verb<'a> {
    /// Reads the directive at the start of `text`, which starts with `%`.
    pub fn parse(text: &'a str) -> Result<Self, String> {
        let mut rest = &text[1..];
        let flags = take_while(&mut rest, |c| matches!(c, '0' | '#' | '-' | '+' | ' '));
        let mut verb = Self { flags, width: take_number(&mut rest), ..Self::default() };
        if let Some(after) = rest.strip_prefix('.') {
            rest = after;
            verb.precision = Some(take_number(&mut rest));
        }
        if let Some(after) = rest.strip_prefix('[').filter(|after| !after.starts_with(['0', ']'])) {
            rest = after;
            verb.argument = Some(take_number(&mut rest));
            rest = rest.strip_prefix(']').ok_or("an argument's number is written like %[1]s")?;
        }
        let read = &text[..text.len() - rest.len()];
        verb.letter = rest.chars().next().filter(char::is_ascii_alphabetic).ok_or_else(|| {
            format!("{read:?} must be followed by a letter such as s or d; write %% for a percent sign")
        })?;
        verb.text = &text[..=read.len()];
        Ok(verb)
    }

    pub fn has(&self, flag: char) -> bool {
        self.flags.bytes().any(|byte| char::from(byte) == flag)
    }
}

fn take_while<'a>(rest: &mut &'a str, accept: impl Fn(char) -> bool) -> &'a str {
    let taken;
    (taken, *rest) = rest.split_at(rest.find(|c| !accept(c)).unwrap_or(rest.len()));
    taken
}

fn take_number(rest: &mut &str) -> usize {
    take_while(rest, |c| c.is_ascii_digit())
        .bytes()
        .fold(0, |sum: usize, digit| sum.saturating_mul(10).saturating_add((digit - b'0').into()))
}
