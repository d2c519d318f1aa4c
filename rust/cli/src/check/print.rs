//! The findings of all games together, printed as a compiler would or as JSON.

use std::collections::{BTreeMap, VecDeque};
use std::io::{self, Write};

use anstyle::{AnsiColor, Style};
use history::GameStart;
use protocol::{Verb, printable};
use serde_json::{Value, json};
use world::{Code, Finding, Findings, Severity};

const CONTEXT_LINES: usize = 3;

#[derive(Default)]
pub struct Verdict {
    pub source: String,
    /// What the check could not do.
    pub notes: Vec<String>,
    /// The lines before each finding, the nearest first.
    context: BTreeMap<Code, Vec<String>>,
    /// Each with its line in the whole file.
    findings: BTreeMap<Code, (u64, Finding)>,
    messages: BTreeMap<Verb, u64>,
}

impl Verdict {
    pub fn add(&mut self, start: GameStart, findings: &Findings) {
        for finding in findings.sorted() {
            let first = || {
                (
                    start.lines_before + u64::from(finding.line),
                    Finding {
                        count: 0,
                        ..finding.clone()
                    },
                )
            };
            self.findings
                .entry(finding.code)
                .or_insert_with(first)
                .1
                .count += finding.count;
        }
        findings
            .messages()
            .for_each(|(verb, count)| *self.messages.entry(verb).or_default() += count);
    }

    /// `recent` runs backwards from line `last` of the stream.
    pub fn keep_context(
        &mut self,
        start: GameStart,
        findings: &Findings,
        recent: &VecDeque<Vec<u8>>,
        last: u64,
    ) {
        for finding in findings
            .sorted()
            .into_iter()
            .filter(|finding| !finding.is_request)
        {
            let since = last - (start.lines_before + u64::from(finding.line));
            let before = recent.iter().skip(since as usize + 1).take(CONTEXT_LINES);
            self.context
                .entry(finding.code)
                .or_insert_with(|| before.map(|line| printable(line, 160)).collect());
        }
    }

    pub fn has_errors(&self) -> bool {
        self.count(Severity::Error) > 0
    }

    pub fn as_json(&self) -> Value {
        let finding = |(
            line,
            Finding {
                code, text, count, ..
            },
        ): &(u64, Finding)| {
            json!({
                "code": code, "severity": code.severity(), "message": code.fault(), "line": line, "text": text,
                "count": count, "reference": format!("The reference server {}.", code.reference()),
            })
        };
        json!({
            "source": self.source,
            "errors": self.count(Severity::Error),
            "warnings": self.count(Severity::Warning),
            "findings": self.sorted().into_iter().map(finding).collect::<Vec<_>>(),
            "messages": self.messages.iter().map(|(verb, count)| (verb.to_string(), count)).collect::<BTreeMap<_, _>>(),
            "never_seen": self.never_seen(),
            "notes": self.notes,
        })
    }

    pub fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let (bold, frame) = (Style::new().bold(), AnsiColor::Blue.on_default().bold());
        let source = printable(self.source.as_bytes(), 500);
        for (
            line,
            Finding {
                code,
                text,
                count,
                is_request,
                ..
            },
        ) in self.sorted()
        {
            let severity = code.severity();
            let tint = if severity == Severity::Error {
                AnsiColor::Red
            } else {
                AnsiColor::Yellow
            }
            .on_default()
            .bold();
            let gutter = " ".repeat(line.to_string().len());
            writeln!(
                out,
                "{tint}{severity}[{code}]{tint:#}{bold}: {}{bold:#}",
                code.fault()
            )?;
            writeln!(out, "{gutter}{frame}-->{frame:#} {source}:{line}")?;
            for (back, text) in self
                .context
                .get(code)
                .map_or(&[][..], Vec::as_slice)
                .iter()
                .enumerate()
                .rev()
            {
                writeln!(
                    out,
                    "{frame}{:>1$} |{frame:#} {text}",
                    line.saturating_sub(back as u64 + 1),
                    gutter.len()
                )?;
            }
            match is_request {
                true => writeln!(out, "{gutter} {frame}|{frame:#} asked: {text}")?,
                false => writeln!(out, "{frame}{line} |{frame:#} {bold}{text}{bold:#}")?,
            }
            writeln!(
                out,
                "{gutter} {frame}={frame:#} seen {}",
                counted(*count, "time")
            )?;
            writeln!(
                out,
                "{gutter} {frame}={frame:#} the reference server {}\n",
                code.reference()
            )?;
        }
        self.notes
            .iter()
            .try_for_each(|note| writeln!(out, "{bold}note{bold:#}: {note}\n"))?;
        let (errors, warnings) = (self.count(Severity::Error), self.count(Severity::Warning));
        writeln!(
            out,
            "{bold}{source}: {}, {}{bold:#}\n",
            counted(errors, "error"),
            counted(warnings, "warning")
        )?;

        let seen: Vec<_> = self
            .messages
            .iter()
            .filter(|(_, count)| **count > 0)
            .collect();
        let width = seen
            .iter()
            .map(|(_, count)| count.to_string().len())
            .max()
            .unwrap_or(0);
        for (row, counts) in seen.chunks(6).enumerate() {
            let counts: Vec<_> = counts
                .iter()
                .map(|(verb, count)| format!("{verb} {count:>width$}"))
                .collect();
            writeln!(
                out,
                "{:12}{}",
                if row == 0 { "Messages:" } else { "" },
                counts.join("   ")
            )?;
        }
        let unseen = self.never_seen();
        writeln!(
            out,
            "Never seen: {}",
            if unseen.is_empty() {
                "none".to_owned()
            } else {
                unseen.join(" ")
            }
        )
    }

    fn sorted(&self) -> Vec<&(u64, Finding)> {
        let mut findings: Vec<_> = self.findings.values().collect();
        findings.sort_by_key(|(line, finding)| (finding.code.severity(), *line));
        findings
    }

    fn count(&self, severity: Severity) -> u64 {
        self.findings
            .keys()
            .filter(|code| code.severity() == severity)
            .count() as u64
    }

    /// `eht` belongs to older editions, so no server is expected to send it.
    fn never_seen(&self) -> Vec<String> {
        let unseen = self
            .messages
            .iter()
            .filter(|(verb, count)| **count == 0 && **verb != Verb::Eht);
        unseen.map(|(verb, _)| verb.to_string()).collect()
    }
}

fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
