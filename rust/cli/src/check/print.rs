//! The findings of all games together, printed as a compiler would or as JSON.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, Write};

use annotate_snippets::{Annotation, AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use anstyle::Style;
use comfy_table::{CellAlignment, Table, presets};
use history::GameStart;
use protocol::{Verb, printable};
use serde_json::{Value, json};
use world::{Code, Finding, Findings, Severity};

/// How many lines are shown before a finding from a live server.
const CONTEXT_LINES: usize = 3;
const CONTEXT_CHARS: usize = 160;
const SOURCE_CHARS: usize = 500;
/// Wide enough that the renderer never shortens a line, which `printable` has bounded already.
const REPORT_COLUMNS: usize = 2000;
/// How many types of message share a row of the table of counts.
const COUNTS_PER_ROW: usize = 6;

/// What `check` has to say of a file or a server.
#[derive(Default)]
pub struct Verdict {
    /// The file's path or the server's address.
    pub source: String,
    /// What the check could not do.
    pub notes: Vec<String>,
    /// The lines before each finding, oldest first.
    context: BTreeMap<Code, Vec<String>>,
    findings: BTreeMap<Code, Located>,
    messages: BTreeMap<Verb, u64>,
}

/// A finding, counted over all games.
struct Located {
    /// Its first line, counted from the start of the file or the stream.
    line: u64,
    finding: Finding,
}

impl Verdict {
    /// Adds the findings of the game that begins at `start`.
    pub fn add(&mut self, start: GameStart, findings: &Findings) {
        for finding in findings.sorted() {
            if let Some(known) = self.findings.get_mut(&finding.code) {
                known.finding.count += finding.count;
            } else {
                let located = Located {
                    line: start.lines_before + u64::from(finding.line),
                    finding: finding.clone(),
                };
                self.findings.insert(finding.code, located);
            }
        }
        for (verb, count) in findings.messages() {
            *self.messages.entry(verb).or_default() += count;
        }
    }

    /// Keeps the lines just before each new finding. `recent` runs backwards from line `last` of the stream.
    pub fn keep_context(
        &mut self,
        start: GameStart,
        findings: &Findings,
        recent: &VecDeque<Vec<u8>>,
        last: u64,
    ) {
        for finding in findings.sorted() {
            if finding.is_request || self.context.contains_key(&finding.code) {
                continue;
            }
            let lines_since = last - (start.lines_before + u64::from(finding.line));
            let before = recent
                .iter()
                .skip(lines_since as usize + 1)
                .take(CONTEXT_LINES);
            let oldest_first = before.rev().map(|line| printable(line, CONTEXT_CHARS));
            self.context.insert(finding.code, oldest_first.collect());
        }
    }

    /// Whether any finding is an error.
    pub fn has_errors(&self) -> bool {
        self.count(Severity::Error) > 0
    }

    /// The verdict as `check --json` prints it.
    pub fn as_json(&self) -> Value {
        let findings: Vec<Value> = self.sorted().into_iter().map(Located::as_json).collect();
        let messages: BTreeMap<String, u64> = self
            .messages
            .iter()
            .map(|(verb, count)| (verb.to_string(), *count))
            .collect();
        json!({
            "source": self.source,
            "errors": self.count(Severity::Error),
            "warnings": self.count(Severity::Warning),
            "findings": findings,
            "messages": messages,
            "never_seen": self.never_seen(),
            "notes": self.notes,
        })
    }

    /// Prints the verdict for a person to read. It is in colour, which `out` strips when it is no terminal.
    pub fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let renderer = Renderer::styled().term_width(REPORT_COLUMNS);
        let source = printable(self.source.as_bytes(), SOURCE_CHARS);
        for located in self.sorted() {
            let report = self.report(located, &source);
            writeln!(out, "{}\n", renderer.render(&[report]))?;
        }
        for note in &self.notes {
            let report = Group::with_title(Level::NOTE.primary_title(note));
            writeln!(out, "{}\n", renderer.render(&[report]))?;
        }

        let bold = Style::new().bold();
        let errors = counted(self.count(Severity::Error), "error");
        let warnings = counted(self.count(Severity::Warning), "warning");
        writeln!(out, "{bold}{source}: {errors}, {warnings}{bold:#}\n")?;

        let counts = self.message_table();
        if !counts.is_empty() {
            writeln!(out, "Messages:\n{}", counts.trim_fmt())?;
        }
        let never_seen = self.never_seen();
        if never_seen.is_empty() {
            writeln!(out, "Never seen: none")
        } else {
            writeln!(out, "Never seen: {}", never_seen.join(" "))
        }
    }

    /// One finding, with the line or the request at fault and what the reference server does.
    fn report<'a>(&self, located: &Located, source: &'a str) -> Group<'a> {
        let finding = &located.finding;
        let code = finding.code;
        let level = match code.severity() {
            Severity::Error => Level::ERROR,
            Severity::Warning => Level::WARNING,
        };
        let mut report = Group::with_title(level.primary_title(code.fault()).id(code.to_string()));
        if finding.is_request {
            report = report.element(Origin::path(source).line(located.line as usize));
            report = report.element(Level::NOTE.message(format!("asked: {}", finding.text)));
        } else {
            report = report.element(self.snippet(located).path(source));
        }
        let seen = format!("seen {}", counted(finding.count, "time"));
        let reference = format!("the reference server {}", code.reference());
        report
            .element(Level::NOTE.message(seen))
            .element(Level::HELP.message(reference))
    }

    /// The line at fault, underlined, after the lines that were kept from before it.
    fn snippet<'a>(&self, located: &Located) -> Snippet<'a, Annotation<'a>> {
        let mut text = String::new();
        let mut first_line = located.line as usize;
        if let Some(context) = self.context.get(&located.finding.code) {
            first_line = first_line.saturating_sub(context.len());
            for line in context {
                text += line;
                text += "\n";
            }
        }
        let fault_start = text.len();
        text += &located.finding.text;
        let underline = AnnotationKind::Primary.span(fault_start..text.len());
        // The newline keeps a blank line at fault from being dropped.
        text += "\n";
        Snippet::source(text)
            .line_start(first_line)
            .fold(false)
            .annotation(underline)
    }

    /// The count of each type of message that was seen.
    fn message_table(&self) -> Table {
        let mut cells = Vec::new();
        for (verb, count) in &self.messages {
            if *count > 0 {
                cells.push([verb.to_string(), count.to_string()]);
            }
        }
        let mut table = Table::new();
        table.load_style(presets::NOTHING);
        for row in cells.chunks(COUNTS_PER_ROW) {
            table.add_row(row.concat());
        }
        // Types and counts take turns, and each count keeps close to its type.
        for count_column in table.column_iter_mut().skip(1).step_by(2) {
            count_column.set_cell_alignment(CellAlignment::Right);
            count_column.set_padding((0, 2));
        }
        table
    }

    /// The findings: errors first, then by line.
    fn sorted(&self) -> Vec<&Located> {
        let mut findings: Vec<_> = self.findings.values().collect();
        findings.sort_by_key(|located| (located.finding.code.severity(), located.line));
        findings
    }

    fn count(&self, severity: Severity) -> u64 {
        let codes = self.findings.keys();
        codes.filter(|code| code.severity() == severity).count() as u64
    }

    /// The types of message that never came.
    fn never_seen(&self) -> Vec<String> {
        let mut never_seen = Vec::new();
        for (verb, count) in &self.messages {
            // `eht` belongs to older editions, so no server is expected to send it.
            if *count == 0 && *verb != Verb::Eht {
                never_seen.push(verb.to_string());
            }
        }
        never_seen
    }
}

impl Located {
    fn as_json(&self) -> Value {
        let code = self.finding.code;
        json!({
            "code": code,
            "severity": code.severity(),
            "message": code.fault(),
            "line": self.line,
            "text": self.finding.text,
            "count": self.finding.count,
            "reference": format!("The reference server {}.", code.reference()),
        })
    }
}

/// A number and its noun, such as "1 error" or "2 errors".
fn counted(count: u64, noun: &str) -> String {
    if count == 1 {
        format!("1 {noun}")
    } else {
        format!("{count} {noun}s")
    }
}
