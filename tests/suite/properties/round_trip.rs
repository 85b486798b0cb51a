//! What is printed reads back as the same data.

use tfsh::render::{Format, Output, ValueOptions};
use tfsh_stdlib::Budget;

use super::generate::{awkward_data, samples};
use crate::support::fixture_session;

#[test]
fn printed_hcl_reads_back_as_the_same_data() {
    let mut session = fixture_session();
    for source in samples(awkward_data(), 2000) {
        let value = session.evaluate(&source).unwrap();
        let mut printed = String::new();
        Output::new(Format::Hcl, ValueOptions::default())
            .write(&mut printed, &value, &Budget::default())
            .unwrap();
        let read =
            session.evaluate(&printed).unwrap_or_else(|errors| panic!("{source}\n{printed}{errors:?}"));
        assert_eq!(read, value, "{source} was printed as {printed}");
    }
}
