//! What a recording has lost, and the words for it.

use std::ops::RangeInclusive;

use words::tr;

/// How many gaps a note lists by their line numbers.
const LISTED_GAPS: usize = 3;

/// What a recording counts. Its name chooses among the forms of a message.
#[derive(Clone, Copy)]
pub(super) struct Unit {
    name: &'static str,
}

impl Unit {
    /// The lines of a Zappy server.
    pub const LINE: Self = Self { name: "line" };
    /// The steps of a grid game.
    pub const STEP: Self = Self { name: "step" };
}

/// What has been found missing from a recording. Every line number counts the server's lines only.
#[derive(Debug, Default)]
pub(super) struct Losses {
    /// The first few gaps whose size a checkpoint told.
    gaps: Vec<RangeInclusive<u64>>,
    /// The size of all such gaps together.
    missing_lines: u64,
    /// Damage came after this line, and no checkpoint has told yet how much it cost.
    damage_after: Option<u64>,
    /// Some damage proved to cost none of the server's lines.
    has_harmless_damage: bool,
    /// A checkpoint after this line could not be squared with the lines before it.
    miscount_after: Option<u64>,
    /// The recording stops after this line, though it was not finished.
    cut_after: Option<u64>,
}

impl Losses {
    /// Returns how many lines the checkpoints have shown to be missing so far.
    pub fn missing_lines(&self) -> u64 {
        self.missing_lines
    }

    /// Notes that the header could not be read, which costs none of the server's lines.
    pub fn note_lost_header(&mut self) {
        self.has_harmless_damage = true;
    }

    /// Notes damage whose cost the next checkpoint will tell. Until then, the first place stands.
    pub fn note_damage(&mut self, after_line: u64) {
        self.damage_after.get_or_insert(after_line);
    }

    /// Notes that line numbers may be off from here on. Only the first such place is kept.
    pub fn note_miscount(&mut self, after_line: u64) {
        self.miscount_after.get_or_insert(after_line);
    }

    /// Notes that the recording stops here without having been finished. The first place stands.
    pub fn note_cut(&mut self, after_line: u64) {
        self.cut_after.get_or_insert(after_line);
    }

    /// Notes how many lines a checkpoint has shown to be missing, which is usually none.
    pub fn note_gap(&mut self, after_line: u64, missing: u64) {
        let damage_after = self.damage_after.take();
        if missing == 0 {
            self.has_harmless_damage |= damage_after.is_some();
            return;
        }
        self.missing_lines += missing;
        // In unpacked text, good lines may follow a damaged one before the checkpoint comes.
        if let Some(line) = damage_after
            && line < after_line
        {
            self.note_miscount(line);
        } else if self.gaps.len() < LISTED_GAPS {
            self.gaps.push(after_line + 1..=after_line + missing);
        }
    }

    /// Returns one sentence on all that is lost, if anything is.
    pub fn describe(&self, unit: Unit) -> Option<String> {
        let name = unit.name;
        let mut clauses = Vec::new();
        if !self.gaps.is_empty() {
            clauses.push(self.describe_gaps(name));
        }
        if let Some(line) = self.first_doubt() {
            clauses.push(tr!("loss-doubt", unit = name, after = line));
        }
        if let Some(line) = self.cut_after {
            // Half a frame at the end looks the same as a whole one that is damaged.
            clauses.push(if self.damage_after == Some(line) {
                tr!("loss-cut-or-damaged", unit = name, after = line)
            } else {
                tr!("loss-cut", unit = name, after = line)
            });
        }
        if clauses.is_empty() && self.has_harmless_damage {
            clauses.push(tr!("loss-harmless", unit = name));
        }
        let all = clauses
            .into_iter()
            .reduce(|first, second| tr!("loss-both", first = first, second = second))?;
        Some(tr!("loss-sentence", clauses = all))
    }

    /// Returns the first line after which the numbers cannot be vouched for.
    fn first_doubt(&self) -> Option<u64> {
        if self.damage_after == self.cut_after {
            return self.miscount_after;
        }
        self.miscount_after.or(self.damage_after)
    }

    fn describe_gaps(&self, name: &str) -> String {
        let mut listed_lines = 0;
        let mut ranges = Vec::new();
        for gap in &self.gaps {
            listed_lines += gap.end() - gap.start() + 1;
            ranges.push(tr!("loss-range", first = gap.start(), last = gap.end()));
        }
        if listed_lines < self.missing_lines {
            ranges.push(tr!("loss-more", count = self.missing_lines - listed_lines));
        }
        let ranges = ranges.join(&tr!("loss-range-separator"));
        tr!("loss-gaps", unit = name, ranges = ranges)
    }
}
