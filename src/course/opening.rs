//! Opening text that may be a scenario, an assignment or a link.

use serde_json::Value as Json;

use super::Assignment;
use crate::formats::syntax::CURLY_QUOTES;
use crate::formats::{Link, Scenario, View, parse};
use crate::json::{InputError, Located, Result, quoted};

/// Fields that an assignment has and a scenario has not.
const ASSIGNMENT_FIELDS: &[&str] = &["scenario", "unlocked", "targets"];
/// Other files that are JSON, each by a field that marks it.
const OTHER_FILES: &[(&str, &str)] = &[
    ("lessons", "a course's pkg.json"),
    ("presets", "a file of presets"),
    ("asset", "a glTF model"),
    ("output", "a graph"),
    ("digest", "the report of a run"),
];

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
        if has_any(&json, ASSIGNMENT_FIELDS) && (has_any(&json, &["scenario"]) || !has_any(&json, Scenario::CONTENTS)) {
            return Ok((Assignment::from_json(&json)?.handout(), Vec::new()));
        }
        check_is_scenario(&json)?;
        let (scenario, problems) = Located::new(&json, "").scenario(true);
        Ok((Link { scenario, view: View::default() }, problems))
    });
    read.map_or_else(|problem| (None, vec![problem]), |(link, problems)| (Some(link), problems))
}

/// Opening a scenario replaces the user's run, so a file of another kind must not pass for an empty one.
fn check_is_scenario(json: &Json) -> Result<()> {
    let has_contents = has_any(json, Scenario::CONTENTS);
    // A glTF model has a `scene` too, but no version beside it.
    let is_stated = json["version"].is_number();
    let other = OTHER_FILES.iter().find(|(field, _)| has_any(json, &[field]) && !(has_contents && is_stated));
    let mut fields = json.as_object().into_iter().flat_map(|fields| fields.keys());
    let stranger = fields.find(|&field| field != "version" && !has_contents && !is_stated);
    Err(InputError(match (other, stranger) {
        (Some((_, kind)), _) => format!("this is {kind}, not a scenario or an assignment"),
        (None, Some(field)) => {
            let expected = Scenario::CONTENTS.join(", ");
            format!(
                "this is not a scenario or an assignment: unknown field {} (expected version, {expected})",
                quoted(field)
            )
        }
        (None, None) => return Ok(()),
    }))
}

fn has_any(json: &Json, fields: &[&str]) -> bool {
    fields.iter().any(|field| json.get(field).is_some())
}

/// Whether the text is meant as JSON, be it valid or not. What `footwork link` prints counts as its link.
pub(super) fn is_json(text: &str) -> bool {
    let text = text.trim_start_matches('\u{feff}').trim_start();
    let Some(opening) = text.find(['{', '[']) else { return text.is_empty() };
    let (before, inside) = (&text[..opening], text[opening + 1..].trim_start());
    let has_key = inside.starts_with(['"', '\'', '\0']) || inside.starts_with(CURLY_QUOTES);
    let is_comment = |text: &str| ["//", "/*", "# "].iter().any(|mark| text.starts_with(mark));
    if before.is_empty() {
        // A link in Markdown starts with a bracket too.
        (has_key || is_comment(inside) || !Link::is_in(text)) && Link::printed_in(text).is_none()
    } else {
        text.contains('{') && (is_comment(before) && has_key || !Link::is_in(text))
    }
}
