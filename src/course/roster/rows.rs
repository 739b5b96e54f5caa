//! A list's rows and cells as the CSV library reads them, with each link whole again.

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::lines::reaches_end;
use crate::formats::Link;

/// As many as a spreadsheet has.
const MOST_COLUMNS: usize = 16_384;
/// Each cell costs memory, even an empty one.
const MOST_CELLS: usize = 4_000_000;

pub struct Row<'a> {
    /// Its first and last line, from 1. A quoted cell may hold line breaks.
    pub line: usize,
    pub last_line: usize,
    /// As it stands in the list.
    pub text: &'a str,
    pub cells: Vec<String>,
    /// The columns that hold a link.
    pub links: Vec<usize>,
}

/// The rows that have several cells and are not blank. Lines must end in `\n`.
pub fn rows(text: &str, delimiter: u8) -> impl Iterator<Item = Row<'_>> {
    let mut reader = ReaderBuilder::new().delimiter(delimiter).build();
    let (mut unquoted, mut ends) = (vec![0; text.len() + 1], vec![0; MOST_COLUMNS]);
    let (mut at, mut line, mut cells_read) = (0, 1, 0);
    let all = std::iter::from_fn(move || {
        let (start, mut written, mut width) = (at, 0, 0);
        loop {
            let (result, read, wrote, ended) =
                reader.read_record(&text.as_bytes()[at..], &mut unquoted[written..], &mut ends[width..]);
            (at, written, width) = (at + read, written + wrote, width + ended);
            match result {
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::Record => break,
                _ => return None,
            }
        }
        let whole = text.get(start..at)?;
        let first = line + whole.len() - whole.trim_start_matches('\n').len();
        line += whole.matches('\n').count();
        let text = whole.trim_matches('\n');
        let starts = std::iter::once(0).chain(ends.iter().copied());
        let cells = starts.zip(&ends[..width]).map(|(from, &to)| String::from_utf8_lossy(&unquoted[from..to]).into());
        cells_read += width;
        let last_line = first + text.matches('\n').count();
        (cells_read <= MOST_CELLS).then(|| Row {
            line: first,
            last_line,
            text,
            cells: cells.collect(),
            links: Vec::new(),
        })
    });
    all.filter(|row| row.cells.len() > 1 && row.cells.iter().any(|cell| !cell.trim().is_empty()))
}

/// Every link states its version, which tells it from an answer such as "lean.gain=2 looks best".
pub fn holds_link(cell: &str) -> bool {
    ["v=", "v%", "v-3D"].iter().any(|version| cell.contains(version)) && Link::is_in(cell)
}

impl Row<'_> {
    /// Finds its links. One that was typed without quotes has been split at its own commas, and is joined again.
    /// `width` is how many cells the headings promise, or 0 without any.
    pub fn with_links(mut self, delimiter: u8, width: usize) -> Self {
        let delimiter = char::from(delimiter).to_string();
        let mut column = 0;
        while let Some(cell) = self.cells.get(column) {
            if holds_link(cell) {
                self.links.push(column);
                if delimiter != "\t" && self.text.contains(&format!("{cell}{delimiter}")) {
                    let pieces =
                        column..column + count_pieces(&self.cells[column..], self.cells.len().saturating_sub(width));
                    let link = self.cells[pieces.clone()].join(&delimiter);
                    self.cells.splice(pieces, [link]);
                }
            }
            column += 1;
        }
        self
    }

    /// Whether a quote that never closes has made one row of several lines.
    pub fn has_run_on(&self) -> bool {
        self.last_line > self.line && self.text.matches('"').count() % 2 == 1
    }
}

/// How many cells the link in the first one takes. `surplus` is how many more the row has than it should.
fn count_pieces(cells: &[String], surplus: usize) -> usize {
    let (mut joined, mut count) = (String::new(), 1);
    for (index, pair) in cells.windows(2).enumerate() {
        let piece = &pair[1];
        let word = piece.split(char::is_whitespace).next().unwrap_or_default();
        if reaches_end(&mut joined, &pair[0]) || word.is_empty() || word.contains("://") || word.contains("#n=") {
            break;
        }
        // A typed link has no marked end. Digits that may be its own are kept, so that `1,5` is never read as 1.
        let is_number = word.starts_with(|first: char| first.is_ascii_digit() || first == '-');
        let is_end = pair[0].ends_with("&amp") && word.starts_with("end");
        if word.contains(['&', '=']) || is_end || is_number && index < surplus {
            count = index + 2;
        }
        if word != piece {
            break;
        }
    }
    count
}
