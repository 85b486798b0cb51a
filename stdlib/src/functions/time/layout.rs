//! The layouts of `formatdate`.

use super::moment::Moment;
use crate::Message;

const MONTHS: [&str; 12] = [
    "January",
    "February",
    "March",
    "April",
    "May",
    "June",
    "July",
    "August",
    "September",
    "October",
    "November",
    "December",
];
const WEEKDAYS: [&str; 7] = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

pub(super) fn format(layout: &str, moment: Moment) -> Result<String, Message> {
    let (mut out, mut rest) = (String::new(), layout);
    while let Some(first) = rest.chars().next() {
        let length = match first {
            '\'' => copy_quoted(&mut out, rest).ok_or("a ' is not closed; write '' for an apostrophe")?,
            _ if first.is_ascii_alphabetic() => {
                let run = &rest[..rest.find(|c| c != first).unwrap_or(rest.len())];
                out += &field(run, moment).ok_or_else(|| unknown_field(run))?;
                run.len()
            }
            _ => {
                out.push(first);
                first.len_utf8()
            }
        };
        rest = &rest[length..];
    }
    Ok(out)
}

fn unknown_field(run: &str) -> String {
    format!(
        "{run:?} is not a part of a date, so put it in 'quotes' or use one of \
         YYYY YY MMMM MMM MM M DD D EEEE EEE hh h HH H AA aa mm m ss s ZZZZZ ZZZZ ZZZ Z"
    )
}

/// Copies the quoted text at the start of `text`, and gives the length that it had.
fn copy_quoted(out: &mut String, text: &str) -> Option<usize> {
    let mut rest = &text[1..];
    if rest.starts_with('\'') {
        out.push('\'');
        return Some(2);
    }
    loop {
        let plain;
        (plain, rest) = rest.split_once('\'')?;
        out.push_str(plain);
        let Some(after) = rest.strip_prefix('\'') else { return Some(text.len() - rest.len()) };
        out.push('\'');
        rest = after;
        // Terraform lets a doubled quote at the very end close the text too.
        if rest.is_empty() {
            return Some(text.len());
        }
    }
}

fn field(run: &str, moment: Moment) -> Option<String> {
    let clock = moment.clock;
    let digits = |value: i16| format!("{value:0width$}", width = run.len());
    let name = |name: &str| if run.len() == 3 { &name[..3] } else { name }.to_owned();
    let half = |morning: &str, evening: &str| if clock.hour() < 12 { morning } else { evening }.to_owned();
    Some(match run {
        "YYYY" => digits(moment.year()),
        "YY" => digits(moment.year() % 100),
        "MMMM" | "MMM" => name(MONTHS[clock.month() as usize - 1]),
        "MM" | "M" => digits(clock.month().into()),
        "DD" | "D" => digits(clock.day().into()),
        "EEEE" | "EEE" => name(WEEKDAYS[clock.weekday().to_monday_zero_offset() as usize]),
        "hh" | "h" => digits(clock.hour().into()),
        "HH" | "H" => digits(((clock.hour() + 11) % 12 + 1).into()),
        "AA" => half("AM", "PM"),
        "aa" => half("am", "pm"),
        "mm" | "m" => digits(clock.minute().into()),
        "ss" | "s" => digits(clock.second().into()),
        "ZZZZZ" => moment.zone(":", None),
        "ZZZZ" => moment.zone("", None),
        "ZZZ" => moment.zone("", Some("UTC")),
        "Z" => moment.zone(":", Some("Z")),
        _ => return None,
    })
}
