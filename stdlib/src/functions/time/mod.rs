//! Functions on dates and times.

mod duration;
mod layout;
mod moment;

use super::Family;
use super::arguments::{RETURNS_NUMBER, RETURNS_STRING, string_param, text};
use crate::{Call, CallError, Function, Value};
use moment::{Moment, Strictness};

const TIMING: Function = Function { returns: RETURNS_STRING, ..Function::BASE };

pub const FAMILY: Family = Family {
    title: "Dates and times",
    functions: &[
        Function {
            name: "formatdate",
            summary: "Lays out an RFC 3339 timestamp, with `YYYY`, `MM`, `MMM`, `DD`, `EEE` (weekday), `hh` (24-hour), \
                      `HH` and `AA` (12-hour), `mm`, `ss` and `Z`. Other letters go in single quotes.",
            examples: &[
                (r#"formatdate("YYYY-MM-DD", "2024-05-17T21:30:00Z")"#, r#""2024-05-17""#),
                (
                    r#"formatdate("EEE D MMM 'at' H:mmaa", "2024-05-17T21:30:00Z")"#,
                    r#""Fri 17 May at 9:30pm""#,
                ),
            ],
            params: &[string_param("format"), string_param("time")],
            body: |_, args| {
                let moment = moment_argument(args, 1, Strictness::Strict)?;
                layout::format(text(&args[0]), moment)
                    .map(Value::from)
                    .map_err(|message| CallError::argument(0, message))
            },
            ..TIMING
        },
        Function {
            name: "plantimestamp",
            summary: "The time at which the plan was made, in UTC. Unlike `timestamp`, a plan knows it.",
            examples: &[("can(timeadd(plantimestamp(), \"1h\"))", "true")],
            never_null: false,
            body: now,
            ..TIMING
        },
        Function {
            name: "timeadd",
            summary: "Adds a duration to an RFC 3339 timestamp. The units are `h`, `m`, `s`, `ms`, `us` and `ns`.",
            examples: &[(r#"timeadd("2024-02-28T23:00:00Z", "1h30m")"#, r#""2024-02-29T00:30:00Z""#)],
            params: &[string_param("timestamp"), string_param("duration")],
            never_null: false,
            body: |_, args| {
                let moment = Moment::parse(text(&args[0]), Strictness::Strict).map_err(CallError::failed)?;
                Ok(moment
                    .after(duration::parse(text(&args[1])).map_err(CallError::failed)?)
                    .to_string()
                    .into())
            },
            ..TIMING
        },
        Function {
            name: "timecmp",
            summary: "-1, 0 or 1, as the first timestamp is earlier than, the same instant as, or later than the second.",
            examples: &[(r#"timecmp("2024-05-17T12:00:00+02:00", "2024-05-17T10:00:00Z")"#, "0")],
            params: &[string_param("timestamp_a"), string_param("timestamp_b")],
            returns: RETURNS_NUMBER,
            body: |_, args| {
                let instant =
                    |index| moment_argument(args, index, Strictness::Lenient).map(Moment::since_epoch);
                Ok((instant(0)?.cmp(&instant(1)?) as i64).into())
            },
            ..TIMING
        },
        Function {
            name: "timestamp",
            summary: "The current time in UTC, in RFC 3339 form. A plan leaves it unknown.",
            examples: &[(r#"endswith(timestamp(), "Z")"#, "true")],
            impure: true,
            body: now,
            ..TIMING
        },
    ],
};

fn moment_argument(args: &[Value], index: usize, strictness: Strictness) -> Result<Moment, CallError> {
    Moment::parse(text(&args[index]), strictness).map_err(|message| CallError::argument(index, message))
}

fn now(call: &Call, _: &[Value]) -> Result<Value, CallError> {
    Ok(Moment::from_system(call.host.now()).to_string().into())
}
