//! A stream is cut into the same lines however it arrives, and no line grows without bound.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use protocol::{Framer, MAX_LINE_BYTES, ParseError, parse};

/// Returns the lines of a stream that arrives in reads of `read_bytes`.
fn lines_of(stream: &[u8], read_bytes: usize) -> Vec<Vec<u8>> {
    let mut framer = Framer::default();
    let mut lines = Vec::new();
    for read in stream.chunks(read_bytes) {
        framer.feed(read, |line| lines.push(line.to_vec()));
    }
    framer.finish(|line| lines.push(line.to_vec()));
    lines
}

#[test]
fn an_endless_line_is_cut_and_refused() {
    let stream = "x".repeat(1_000_000) + "\nsuc\n";
    let lines = lines_of(stream.as_bytes(), 10_000);
    assert_eq!(lines[0].len(), MAX_LINE_BYTES + 1);
    assert_eq!(parse(&lines[0]), Err(ParseError::TooLong));
    assert_eq!(lines[1], b"suc");
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    })]

    #[test]
    fn framing_does_not_depend_on_where_reads_split(
        text in "[a-c \n\r]{0,200}",
        read_bytes in 1_usize..20,
    ) {
        let expected: Vec<&[u8]> = text.split_terminator('\n').map(str::as_bytes).collect();
        prop_assert_eq!(lines_of(text.as_bytes(), read_bytes), expected);
    }
}
