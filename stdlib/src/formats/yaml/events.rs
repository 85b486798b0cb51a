//! A safe view of libyaml's event parser. Terraform's parser descends from libyaml too, so the two agree on
//! loose indentation that parsers of YAML 1.2 refuse.

use std::ffi::CStr;
use std::mem::MaybeUninit;

use libyaml_rs as sys;

use crate::formats::DecodeError;

pub(super) struct Parser<'a> {
    /// Boxed because the parser points at itself.
    state: *mut sys::yaml_parser_t,
    text: &'a str,
    has_escaped_slash: bool,
}

pub(super) struct Event(sys::yaml_event_t);

pub(super) enum Kind<'a> {
    StreamStart,
    StreamEnd,
    DocumentStart {
        minor_version: Option<i32>,
    },
    /// The end of a document, sequence or mapping.
    End,
    Alias(&'a str),
    Scalar(Properties<'a>, Scalar<'a>),
    Sequence(Properties<'a>),
    Mapping(Properties<'a>),
}

#[derive(Clone, Copy)]
pub(super) struct Properties<'a> {
    pub anchor: Option<&'a str>,
    pub tag: Option<&'a str>,
}

#[derive(Clone, Copy)]
pub(super) struct Scalar<'a> {
    pub text: &'a str,
    pub style: Style,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Style {
    Plain,
    Quoted,
    Block,
}

impl<'a> Parser<'a> {
    pub fn new(text: &'a str) -> Parser<'a> {
        let text = text.strip_prefix('\u{feff}').unwrap_or(text);
        let state: *mut sys::yaml_parser_t = Box::into_raw(Box::<sys::yaml_parser_t>::new_uninit()).cast();
        // SAFETY: `state` has room for a parser, which never moves, and `text` outlives it.
        unsafe {
            assert!(sys::yaml_parser_initialize(state).ok);
            sys::yaml_parser_set_input_string(state, text.as_ptr(), text.len() as u64);
        }
        Parser { state, text, has_escaped_slash: text.contains(r"\/") }
    }

    pub fn next(&mut self) -> Result<Event, DecodeError> {
        let mut event = MaybeUninit::uninit();
        // SAFETY: the parser is initialised, and on success it has filled in the event.
        let parsed = unsafe {
            sys::yaml_parser_parse(self.state, event.as_mut_ptr()).ok.then(|| Event(event.assume_init()))
        };
        match parsed {
            Some(event) if self.has_escaped_slash && self.escapes_a_slash(&event) => {
                Err(event.error(r"Terraform's YAML has no escape \/; write a plain /, or use jsondecode"))
            }
            Some(event) => Ok(event),
            None => Err(self.error()),
        }
    }

    fn escapes_a_slash(&self, event: &Event) -> bool {
        let source = self.text.get(event.0.start_mark.index as usize..event.0.end_mark.index as usize);
        matches!(event.kind(), Kind::Scalar(_, Scalar { style: Style::Quoted, .. }))
            && source.is_some_and(|source| source.ends_with('"') && source.replace(r"\\", "").contains(r"\/"))
    }

    fn error(&self) -> DecodeError {
        // SAFETY: the parser is initialised and idle. Its messages are null or static C strings.
        let (state, problem, context) = unsafe {
            let state = &*self.state;
            (state, optional_text(state.problem.cast()), optional_text(state.context.cast()))
        };
        let problem = problem.unwrap_or("the text is not valid YAML");
        if state.error == sys::YAML_READER_ERROR {
            return DecodeError::at(self.text, state.problem_offset as usize, problem.to_string());
        }
        let next = self.text.get(state.problem_mark.index as usize..).unwrap_or_default();
        let message = match context {
            _ if next.starts_with('\t') => "a tab cannot indent YAML; use spaces".to_string(),
            Some(context) => {
                format!("{problem} {context} that starts on line {}", state.context_mark.line + 1)
            }
            None => problem.to_string(),
        };
        invalid(state.problem_mark, message)
    }
}

impl Drop for Parser<'_> {
    fn drop(&mut self) {
        // SAFETY: `state` came from a box of this type and was initialised.
        unsafe {
            sys::yaml_parser_delete(self.state);
            drop(Box::from_raw(self.state.cast::<MaybeUninit<sys::yaml_parser_t>>()));
        }
    }
}

impl Event {
    pub fn line(&self) -> usize {
        self.0.start_mark.line as usize + 1
    }

    pub fn error(&self, message: impl Into<String>) -> DecodeError {
        invalid(self.0.start_mark, message.into())
    }

    #[inline]
    pub fn kind(&self) -> Kind<'_> {
        let data = &self.0.data;
        // SAFETY: the event's type says which field of the union is set. What that points to belongs to the
        // event. A scalar is copied from the UTF-8 input or encoded from checked escapes, so it is UTF-8.
        unsafe {
            let properties =
                |anchor, tag| Properties { anchor: optional_text(anchor), tag: optional_text(tag) };
            match self.0.type_ {
                sys::YAML_SCALAR_EVENT => {
                    let bytes = std::slice::from_raw_parts(data.scalar.value, data.scalar.length as usize);
                    let style = match data.scalar.style {
                        sys::YAML_PLAIN_SCALAR_STYLE => Style::Plain,
                        sys::YAML_LITERAL_SCALAR_STYLE | sys::YAML_FOLDED_SCALAR_STYLE => Style::Block,
                        _ => Style::Quoted,
                    };
                    let scalar = Scalar { text: str::from_utf8_unchecked(bytes), style };
                    Kind::Scalar(properties(data.scalar.anchor, data.scalar.tag), scalar)
                }
                sys::YAML_SEQUENCE_START_EVENT => {
                    Kind::Sequence(properties(data.sequence_start.anchor, data.sequence_start.tag))
                }
                sys::YAML_MAPPING_START_EVENT => {
                    Kind::Mapping(properties(data.mapping_start.anchor, data.mapping_start.tag))
                }
                sys::YAML_ALIAS_EVENT => Kind::Alias(optional_text(data.alias.anchor).unwrap_or_default()),
                sys::YAML_STREAM_START_EVENT => Kind::StreamStart,
                sys::YAML_DOCUMENT_START_EVENT => {
                    let version = data.document_start.version_directive.as_ref();
                    Kind::DocumentStart { minor_version: version.map(|version| version.minor) }
                }
                sys::YAML_DOCUMENT_END_EVENT | sys::YAML_SEQUENCE_END_EVENT | sys::YAML_MAPPING_END_EVENT => {
                    Kind::End
                }
                _ => Kind::StreamEnd,
            }
        }
    }
}

impl Drop for Event {
    fn drop(&mut self) {
        // SAFETY: the event was filled in by the parser, and is deleted only here.
        unsafe { sys::yaml_event_delete(&mut self.0) }
    }
}

/// # Safety
/// `pointer` is null, or points to a C string that lives for `'a`.
#[inline]
unsafe fn optional_text<'a>(pointer: *const u8) -> Option<&'a str> {
    // SAFETY: promised by the caller.
    (!pointer.is_null()).then(|| unsafe { CStr::from_ptr(pointer.cast()) }.to_str().unwrap_or("\u{fffd}"))
}

fn invalid(mark: sys::yaml_mark_t, message: String) -> DecodeError {
    DecodeError::Invalid {
        line: mark.line as usize + 1,
        column: mark.column as usize + 1,
        message: message.into(),
    }
}
