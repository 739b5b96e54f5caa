//! A BVH file's words, with their line numbers, whatever its spacing and line ends.

use crate::Result;
use crate::limits::is_usable;
use crate::read::quoted;

#[derive(Clone)]
pub struct Words<'a> {
    rest: &'a [u8],
    /// Of the last word taken, from 1.
    pub line: usize,
}

impl<'a> Words<'a> {
    pub fn new(text: &'a [u8]) -> Self {
        Self { rest: text, line: 1 }
    }

    pub fn bytes_left(&self) -> usize {
        self.rest.len()
    }

    pub fn error(&self, cause: impl std::fmt::Display) -> String {
        format!("line {}: {cause}", self.line)
    }

    pub fn unexpected(&self, wanted: &str, found: Option<&[u8]>) -> String {
        self.error(match found {
            Some(word) => format!("expected {wanted}, not {}", quoted(&String::from_utf8_lossy(word))),
            None => format!("the file is cut short: expected {wanted}"),
        })
    }

    /// Takes a keyword in any letter case if it comes next, with or without a space after it.
    pub fn accept(&mut self, keyword: &str) -> bool {
        let mut ahead = self.clone();
        ahead.skip_space();
        let found = ahead.rest.split_off(..keyword.len()).is_some_and(|it| it.eq_ignore_ascii_case(keyword.as_bytes()));
        if found {
            *self = ahead;
        }
        found
    }

    pub fn expect(&mut self, keyword: &str) -> Result<()> {
        if self.accept(keyword) { Ok(()) } else { Err(self.refuse(keyword)) }
    }

    /// Says that the next word is not what was wanted.
    pub fn refuse(&mut self, wanted: &str) -> String {
        let found = self.next();
        self.unexpected(wanted, found)
    }

    pub fn number<T: std::str::FromStr>(&mut self, wanted: &str) -> Result<T> {
        let word = self.next();
        word.and_then(parse).ok_or_else(|| self.unexpected(wanted, word))
    }

    pub fn finite(&mut self) -> Result<f32> {
        let word = self.next();
        word.and_then(parse).filter(|&number| is_usable(number)).ok_or_else(|| self.unexpected("a number", word))
    }

    /// Whether the last word taken was the last of its line.
    pub fn at_line_end(&self) -> bool {
        self.rest.iter().find(|&&byte| byte > b' ' || matches!(byte, b'\n' | b'\r')).is_none_or(|&byte| byte <= b' ')
    }

    pub fn at_end(&self) -> bool {
        self.rest.iter().all(|&byte| byte <= b' ')
    }

    /// The end of the file counts as part of the last line that has a word.
    fn skip_space(&mut self) {
        let mut line = self.line;
        while let [byte @ ..=b' ', rest @ ..] = self.rest {
            line += usize::from(*byte == b'\n' || (*byte == b'\r' && rest.first() != Some(&b'\n')));
            self.rest = rest;
        }
        if !self.rest.is_empty() {
            self.line = line;
        }
    }
}

impl<'a> Iterator for Words<'a> {
    type Item = &'a [u8];

    /// A brace is a word by itself.
    fn next(&mut self) -> Option<&'a [u8]> {
        self.skip_space();
        let end = self.rest.iter().position(|&byte| byte <= b' ' || matches!(byte, b'{' | b'}'));
        self.rest.split_off(..end.unwrap_or(self.rest.len()).max(1))
    }
}

fn parse<T: std::str::FromStr>(word: &[u8]) -> Option<T> {
    str::from_utf8(word).ok()?.parse().ok()
}
