//! A file of the course, and what is wrong at a place in it.

use std::fmt::Display;
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{file}:{line}: {cause}")]
pub struct Problem {
    pub file: String,
    pub line: usize,
    pub cause: String,
}

pub type Result<T> = std::result::Result<T, Problem>;

#[derive(Clone, Copy)]
pub struct Source<'a> {
    pub file: &'a str,
    pub text: &'a str,
}

impl<'a> Source<'a> {
    pub fn new(file: &'a str, text: &'a str) -> Self {
        Self { file, text: text.trim_start_matches('\u{feff}') }
    }

    pub fn line(&self, offset: usize) -> usize {
        1 + self.text.bytes().take(offset).filter(|&byte| byte == b'\n').count()
    }

    pub fn problem(&self, span: Range<usize>, cause: impl Display) -> Problem {
        Problem { file: self.file.to_owned(), line: self.line(span.start), cause: cause.to_string() }
    }

    /// The first place at or after `from` where `word` stands, or else `from` itself.
    pub fn find(&self, word: &str, from: Range<usize>) -> Range<usize> {
        let found = self.text.get(from.start..).and_then(|rest| rest.find(word));
        found.map_or(from.clone(), |at| from.start + at..from.start + at + word.len())
    }
}
