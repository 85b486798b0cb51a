//! Times tfsh beside the evaluator of hcl-rs, in one process, and prints a Markdown table.
//!
//! hcl-rs has no functions of its own, so the transforms use none. Each is parsed and evaluated on every run,
//! with its data already in memory. Both sides use the allocator of the `tfsh` program.

use std::hint::black_box;
use std::time::{Duration, Instant};

use hcl::eval::{Context, Evaluate};
use serde_json::json;
use tfsh_stdlib::Budget;
use tfsh_stdlib::formats::json;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const TRANSFORMS: [(&str, &str); 7] = [
    ("literals", r#"{ name = "web-${1 + 2}", ports = [80, 443], public = 2 > 1 ? true : false }"#),
    ("keyed", "{ for h in hosts : h.name => { zone = h.zone, team = h.tags.team } }"),
    ("filtered", "[for h in hosts : h.name if h.cores > 4 && !h.spot]"),
    ("grouped", "{ for h in hosts : h.tags.team => h.name... }"),
    ("nested", r#"[for h in hosts : [for port in h.ports : "${h.name}:${port}"]]"#),
    ("arithmetic", "[for i, h in hosts : h.spot ? h.cores * 3 + i : h.cores % 5 - i]"),
    ("splat", "hosts[*].tags.team"),
];

fn hosts(count: usize) -> String {
    let host = |index: usize| {
        json!({
            "name": format!("host-{:07}", index * 7919 % 1_000_003),
            "zone": format!("zone-{}", index % 3),
            "cores": 1 << (index % 6),
            "spot": index.is_multiple_of(4),
            "ports": [22, 80, 8000 + index % 100],
            "tags": { "team": format!("team-{}", index % 53) },
        })
    };
    serde_json::Value::from_iter((0..count).map(host)).to_string()
}

/// The median of as many runs as fit in half a second.
fn time<T>(mut run: impl FnMut() -> T) -> Duration {
    let (began, mut times) = (Instant::now(), Vec::new());
    while began.elapsed() < Duration::from_millis(500) {
        let start = Instant::now();
        black_box(run());
        times.push(start.elapsed());
    }
    times.sort();
    times[times.len() / 2]
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let hosts = hosts(5000);
    let mut context = Context::new();
    context.declare_var("hosts", serde_json::from_str::<hcl::Value>(&hosts)?);
    let mut shell = tfsh::Shell::new();
    shell.run(&format!("hosts = {hosts}"))?;

    println!("| Transform | tfsh | hcl-rs | Ratio |\n| --- | --: | --: | --: |");
    for (name, text) in TRANSFORMS {
        let theirs = || {
            text.parse::<hcl::edit::expr::Expression>().map(|it| hcl::Expression::from(it).evaluate(&context))
        };
        let answer: serde_json::Value = serde_json::to_value(theirs()??)?;
        let ours =
            json::encode(&shell.evaluate(text)?, &Budget::default()).expect("the result is plain data");
        assert!(ours.parse::<serde_json::Value>()? == answer, "the answers to {name} differ");
        let (ours, theirs) = (time(|| shell.evaluate(text)), time(theirs));
        println!("| `{name}` | {ours:.1?} | {theirs:.1?} | {:.1}x |", theirs.div_duration_f64(ours));
    }
    Ok(())
}
