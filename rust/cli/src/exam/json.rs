//! The results as `--json` prints them.

use exam::{Check, Direction, Entry, Outcome, Results};
use serde_json::{Value, json};

use super::recordings::Recordings;

/// Returns the whole report.
pub fn report(results: &Results, recordings: &Recordings, seconds: f64) -> Value {
    let outcomes = results.outcomes.iter();
    let checks: Vec<Value> = outcomes
        .map(|(check, outcome)| describe(*check, outcome, recordings))
        .collect();
    let tally = results.tally(None);
    json!({
        "checks": checks,
        "passed": tally.passed,
        "failed": tally.failed,
        "skipped": tally.skipped,
        "seconds": seconds,
    })
}

fn describe(check: Check, outcome: &Outcome, recordings: &Recordings) -> Value {
    let mut described = json!({
        "name": check.to_string(),
        "area": check.area().to_string(),
        "rule": check.rule(),
        "result": "pass",
        "expected": null,
        "got": null,
    });
    match outcome {
        Outcome::Pass => {}
        Outcome::Skip(reason) => {
            described["result"] = json!("skip");
            described["reason"] = json!(reason);
        }
        Outcome::Fail(failure) => {
            let evidence = &failure.evidence;
            let recording = recordings.of(check);
            described["result"] = json!("fail");
            described["expected"] = json!(failure.expected);
            described["got"] = json!(failure.got);
            described["exchange"] = evidence.exchange.iter().map(describe_entry).collect();
            described["command"] = json!(evidence.command);
            described["server_output"] = json!(evidence.server_output);
            described["recording"] =
                json!(recording.map(|recording| recording.path.to_string_lossy()));
            described["line"] = json!(recording.map(|recording| recording.line));
        }
    }
    described
}

fn describe_entry(entry: &Entry) -> Value {
    let direction = match entry.direction {
        Direction::Sent => "sent",
        Direction::Received => "received",
        Direction::Note => "note",
    };
    json!({
        "millis": entry.at.as_millis() as u64,
        "who": entry.who,
        "direction": direction,
        "text": entry.shown_text(),
    })
}
