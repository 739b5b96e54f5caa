//! Opening text that may be a scenario, an assignment or a link.

use super::Assignment;
use crate::sim::node::{Node, parse};
use crate::sim::{InputError, Link, View};

/// Reads all that is valid in a scenario, an assignment or a link, and says what was left out.
/// Text that holds none of them, or too much, gives nothing.
pub fn open(text: &str) -> (Option<Link>, Vec<InputError>) {
    if !is_json(text) {
        if !text.contains(['#', '=']) && !Link::is_in(text) {
            return (None, vec![InputError("the scenario is not valid JSON, and holds no link".into())]);
        }
        let (link, problems) = Link::salvage(text);
        return ((text.len() <= Link::MAX_BYTES).then_some(link), problems);
    }
    let read = parse(text, "scenario").and_then(|json| {
        if json.get("scenario").is_some() {
            return Ok((Assignment::from_json(&json)?.handout(), Vec::new()));
        }
        let (scenario, problems) = Node::new(&json, "").scenario(true);
        Ok((Link { scenario, view: View::default() }, problems))
    });
    read.map_or_else(|problem| (None, vec![problem]), |(link, problems)| (Some(link), problems))
}

/// A link in Markdown starts with a bracket too.
pub(super) fn is_json(text: &str) -> bool {
    let text = text.trim_start_matches('\u{feff}').trim_start();
    text.is_empty() || text.starts_with(['{', '[']) && (text[1..].trim_start().starts_with('"') || !Link::is_in(text))
}
