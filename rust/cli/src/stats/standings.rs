//! The standings of many games, for a terminal.

use std::io::{self, Write};

use comfy_table::CellAlignment;
use series::Summary;

use super::tables::without_borders;

/// Prints a summary's tables, and its verdict on the last line.
pub fn print(summary: &Summary, out: &mut impl Write) -> io::Result<()> {
    for table in summary.tables() {
        let mut printed = comfy_table::Table::new();
        printed.set_header(table.columns.iter().map(|column| &column.heading));
        printed.add_rows(&table.rows);
        for (column, printed_column) in table.columns.iter().zip(printed.column_iter_mut()) {
            if column.is_number {
                printed_column.set_cell_alignment(CellAlignment::Right);
            }
        }
        writeln!(out, "{}\n\n{}\n", table.title, without_borders(printed))?;
    }
    writeln!(out, "Verdict: {}", summary.verdict)
}
