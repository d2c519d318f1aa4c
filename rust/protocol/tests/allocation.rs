//! The parser runs for millions of lines a second, so it must never allocate.

use protocol::{Message, parse};

/// These include the messages that have a list, a decimal number or free text.
const LINES: [&str; 5] = [
    "bct 3 14 10 1 2 3 4 5 6",
    "pin 7 3 14 10 1 2 3 4 5 6",
    "pic 1 1 1 #1 #2 #3pdi #2",
    "sgt 0.05",
    "pbc #1 hi",
];

#[test]
fn parsing_never_allocates() {
    let allocations = allocation_counter::measure(|| {
        for line in LINES {
            let parsed = parse(line.as_bytes()).unwrap();
            if let Message::RitualStarted { ids, .. } = parsed.message {
                assert_eq!(ids.count(), 3);
            }
        }
    });
    assert_eq!(allocations.count_total, 0);
}
