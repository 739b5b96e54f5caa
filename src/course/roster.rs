//! A list of students' links, one a line and perhaps after a name, as pasted from a spreadsheet or from mail.

use crate::sim::{InputError, Link, is_invisible};

const MOST_ENTRIES: usize = 10_000;
const LONGEST_NAME: usize = 200;
/// How many bytes of a line are searched for the start of its link.
const SEARCHED: usize = 2000;
/// A line that is shorter than this was not broken for being too long.
const NARROWEST_WRAP: usize = 60;
/// What can stand between a name and its link.
const SEPARATORS: &[char] = &[' ', '\t', '\u{a0}', ',', ';', '|', '"', '<', '(', '['];

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// From 1.
    pub line: usize,
    pub name: String,
    /// As it was pasted. It may be no link at all.
    pub link: String,
}

impl Entry {
    pub const MAX_LIST_BYTES: usize = 128 << 20;

    /// An entry for each line but a blank one, a row of headings, or the rest of a wrapped link.
    pub fn list(text: &str) -> Result<Vec<Self>, InputError> {
        if text.len() > Self::MAX_LIST_BYTES {
            return Err(InputError(format!("the list of links is larger than {} MB", Self::MAX_LIST_BYTES >> 20)));
        }
        let lines = text.lines().flat_map(|line| line.split('\r')).map(unquoted).zip(1..);
        let lines: Vec<(&str, usize)> = lines.filter(|(line, _)| !line.trim_matches(SEPARATORS).is_empty()).collect();
        let mut rest = &lines[usize::from(lines.first().is_some_and(|(line, _)| is_heading(line)))..];
        let mut entries = Vec::new();
        while let Some(&(first, line)) = rest.first() {
            if entries.len() == MOST_ENTRIES {
                return Err(InputError(format!("the list has over {MOST_ENTRIES} lines")));
            }
            // Mail moves a long link to the line below its name.
            let named = first.ends_with(':') && rest.get(1).is_some_and(|(next, _)| name_length(next) == Some(0));
            let start = usize::from(named && name_length(first).is_none());
            let (own, others) = rest.split_at(start + 1 + continuations(&rest[start..]));
            let text = own.iter().map(|(text, _)| *text).collect::<Vec<_>>().join("\n");
            let length = name_length(&text).or_else(|| first.find(['\t', ',', ';'])).unwrap_or(0);
            entries.push(Self { line, name: tidy(&text[..length]), link: text[length..].to_owned() });
            rest = others;
        }
        Ok(entries)
    }
}

fn unquoted(line: &str) -> &str {
    line.trim_start_matches(|first: char| first.is_whitespace() || is_invisible(first) || first == '>').trim_end()
}

fn is_heading(line: &str) -> bool {
    let is_link =
        |cell: &str| ["link", "links", "url"].contains(&cell.trim_matches([' ', '"']).to_lowercase().as_str());
    line.len() < SEARCHED && name_length(line).is_none() && line.split(['\t', ',', ';']).any(is_link)
}

/// Where the link starts: at the first word that holds one, or failing that looks like an address.
fn name_length(text: &str) -> Option<usize> {
    let head = &text[..text.floor_char_boundary(SEARCHED)];
    let words = head.split_inclusive(|letter| SEPARATORS.contains(&letter) || letter == '\n');
    let mut words = words.scan(0, |start, word| Some((std::mem::replace(start, *start + word.len()), word)));
    let linked = words.clone().find(|(_, word)| Link::is_in(word));
    // On a later line, it may be only the end of a wrapped address.
    let on_first_line = linked.filter(|&(start, _)| !head[..start].contains('\n'));
    let (start, word) = on_first_line.or_else(|| words.find(|(_, word)| word.contains("://"))).or(linked)?;
    // A name may touch its link, as in `Ann:https://`.
    let address = word.find("http").or(word.find('#').filter(|&mark| !word[..mark].contains('/')));
    Some(start + address.filter(|&at| word[..at].ends_with(':')).unwrap_or(0))
}

fn tidy(name: &str) -> String {
    let name = name.replace(is_invisible, "").replace("\",\"", " ").replace("\"\"", "\"");
    let name = name.trim_end_matches(|last| SEPARATORS.contains(&last) || ":-–—]\n".contains(last));
    let words: Vec<&str> = name.trim_start_matches(['"', '[']).split_whitespace().collect();
    words.join(" ").chars().take(LONGEST_NAME).collect()
}

/// How many of the lines after the first hold the rest of its link.
fn continuations(lines: &[(&str, usize)]) -> usize {
    let first = lines[0].0;
    let mut joined = String::new();
    if first.len() > Link::MAX_BYTES || !first.contains(['#', '%', '/']) || reaches_end(&mut joined, first) {
        return 0;
    }
    // A generated link says where it ends.
    let mut opened = first.contains('#');
    for (count, pair) in lines.windows(2).enumerate() {
        let (above, line) = (pair[0].0, pair[1].0);
        let word = line.split_whitespace().next().unwrap_or_default();
        let follows_address =
            !opened && (!line.starts_with('#') || above.len() >= NARROWEST_WRAP || above.ends_with('='));
        if line.contains("://") || starts_link(word) && !follows_address {
            break;
        }
        opened |= starts_link(word);
        if reaches_end(&mut joined, word) {
            return count + 1;
        } else if word != line {
            break;
        }
    }
    // A typed one, or one that was cut, goes on while full lines are followed by what looks like more of it.
    let goes_on = |pair: &&[(&str, usize)]| {
        let (above, line) = (pair[0].0, pair[1].0);
        let is_piece = line.contains(['=', '&']) || line.starts_with(char::is_numeric) || line.len() == above.len();
        let is_new = line.contains("://") || starts_link(line) || line.starts_with("v=");
        above.len() >= NARROWEST_WRAP && is_piece && !is_new && !line.contains(char::is_whitespace)
    };
    lines.windows(2).take_while(goes_on).count()
}

fn starts_link(word: &str) -> bool {
    let is_bare = word.starts_with("n=") && word.contains("&v=");
    is_bare || word.contains("%23n%3D") || word.matches('#').count() > word.matches("&#").count()
}

/// Adds a line to those before it, and says whether the link's `end` has come.
fn reaches_end(joined: &mut String, line: &str) -> bool {
    const ENDS: [&str; 5] = ["&end", "&amp;end", "%26end", "%2526end", "&#38;end"];
    joined.drain(..joined.len().saturating_sub(8));
    joined.extend(line.chars().filter(|&letter| letter.is_ascii_graphic() && letter != '='));
    ENDS.iter().any(|end| joined.contains(end))
}
