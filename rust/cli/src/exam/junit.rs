//! The results as a JUnit report, which CI systems show. Each area is a test suite.

use std::io::{self, BufWriter, Write};

use exam::{Area, Check, Outcome, Results, Tally};
use quick_xml::Writer;
use quick_xml::events::{BytesDecl, BytesText, Event};
use quick_xml::writer::ElementWriter;

use super::print;
use super::recordings::Recordings;

const INDENT: usize = 2;

/// Writes the report.
pub fn write(
    out: impl Write,
    results: &Results,
    recordings: &Recordings,
    seconds: f64,
) -> io::Result<()> {
    let mut xml = Writer::new_with_indent(BufWriter::new(out), b' ', INDENT);
    xml.write_event(Event::Decl(BytesDecl::new("1.0", Some("UTF-8"), None)))?;
    with_counts(
        xml.create_element("testsuites"),
        "zappy_gui exam",
        results.tally(None),
    )
    .with_attribute(("time", format!("{seconds:.3}").as_str()))
    .write_inner_content(|xml| {
        for area in results.areas() {
            write_suite(xml, area, results, recordings)?;
        }
        Ok(())
    })?;
    let mut out = xml.into_inner();
    writeln!(out)?;
    out.flush()
}

fn with_counts<'a, W: Write>(
    element: ElementWriter<'a, W>,
    name: &str,
    tally: Tally,
) -> ElementWriter<'a, W> {
    let tests = tally.passed + tally.failed + tally.skipped;
    element
        .with_attribute(("name", name))
        .with_attribute(("tests", tests.to_string().as_str()))
        .with_attribute(("failures", tally.failed.to_string().as_str()))
        .with_attribute(("skipped", tally.skipped.to_string().as_str()))
}

fn write_suite(
    xml: &mut Writer<impl Write>,
    area: Area,
    results: &Results,
    recordings: &Recordings,
) -> io::Result<()> {
    let suite = xml.create_element("testsuite");
    with_counts(suite, &area.to_string(), results.tally(Some(area))).write_inner_content(
        |xml| {
            for (check, outcome) in &results.outcomes {
                if check.area() == area {
                    write_case(xml, *check, outcome, recordings)?;
                }
            }
            Ok(())
        },
    )?;
    Ok(())
}

fn write_case(
    xml: &mut Writer<impl Write>,
    check: Check,
    outcome: &Outcome,
    recordings: &Recordings,
) -> io::Result<()> {
    let case = xml
        .create_element("testcase")
        .with_attribute(("name", check.to_string().as_str()))
        .with_attribute(("classname", check.area().to_string().as_str()));
    match outcome {
        Outcome::Pass => case.write_empty()?,
        Outcome::Skip(reason) => case.write_inner_content(|xml| {
            let skipped = xml.create_element("skipped");
            skipped
                .with_attribute(("message", allowed_in_xml(reason).as_str()))
                .write_empty()?;
            Ok(())
        })?,
        Outcome::Fail(failure) => {
            let message = format!("expected {}, got {}", failure.expected, failure.got);
            let mut details = anstream::StripStream::new(Vec::new());
            print::failure(&mut details, check, failure, recordings)?;
            let details = allowed_in_xml(&String::from_utf8_lossy(&details.into_inner()));
            case.write_inner_content(|xml| {
                xml.create_element("failure")
                    .with_attribute(("message", allowed_in_xml(&message).as_str()))
                    .write_text_content(BytesText::new(&details))?;
                Ok(())
            })?
        }
    };
    Ok(())
}

/// Replaces the two characters that are safe to print, but that no XML document may hold.
fn allowed_in_xml(text: &str) -> String {
    text.replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
