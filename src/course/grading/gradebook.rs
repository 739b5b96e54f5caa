//! Grades as CSV, in which nothing that a student wrote can run as a spreadsheet's formula.

use serde_json::{Value as Json, json};

use super::attempt::out_of;
use super::{Grade, Standing};
use crate::course::Assignment;
use crate::json::InputError;
use crate::metrics::Metrics;

/// A cell that starts with one of these is a formula. East Asian spreadsheets take the wide forms too.
const FORMULA_SIGNS: &[char] = &['=', '+', '-', '@', '＝', '＋', '－', '＠'];

/// The course software whose import a table is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Gradebook {
    Moodle,
    Canvas,
}

/// A row a grade: the verdict, the unlocked sliders, the targets' metrics, the other metrics, and then the points.
pub fn grades_csv(assignment: &Assignment, grades: &[Grade]) -> String {
    let all = json!(Metrics::default());
    let mut metrics: Vec<&String> = all.as_object().into_iter().flat_map(|metrics| metrics.keys()).collect();
    metrics
        .sort_by_key(|&name| assignment.targets.iter().position(|target| target.metric == *name).unwrap_or(usize::MAX));

    let marks = grades.iter().find(|grade| grade.metrics.is_some()).into_iter().flat_map(Grade::marks);
    let marks: Vec<String> = marks.map(|mark| format!("points for {}", mark.label)).collect();
    let mut header = vec!["line", "name", "result", "reasons", "changed"];
    header.extend(assignment.unlocked.iter().chain(metrics.iter().copied()).map(String::as_str));
    header.extend(["points", "out_of"].into_iter().chain(marks.iter().map(String::as_str)));
    header.extend(
        ["student", "same_as", "same_words_as"].into_iter().chain(assignment.brief.written.iter().map(String::as_str)),
    );
    let row = |grade: &Grade| {
        let (mut cells, mut points) =
            (cells(assignment, grade, &metrics), grade.marks().map(|it| it.points.to_string()));
        cells.extend([grade.points, grade.out_of].map(|points| points.to_string()));
        cells.extend(marks.iter().map(|_| points.next().unwrap_or_default()));
        cells.extend(
            [&grade.student, &grade.same_as.join(" | "), &grade.same_words_as.join(" | ")].map(|it| text_cell(it)),
        );
        cells.extend(
            (0..assignment.brief.written.len()).map(|it| text_cell(grade.written.get(it).map_or("", String::as_str))),
        );
        cells
    };
    table([header.into_iter().map(text_cell).collect()].into_iter().chain(grades.iter().map(row)))
}

/// The table to import, and the names that it leaves out. Importing a blank would erase a grade, so it has only
/// the rows that passed or failed, and only students whom that software can find.
pub fn gradebook_table(
    assignment: &Assignment,
    grades: &[Grade],
    book: Gradebook,
) -> Result<(String, Vec<String>), InputError> {
    let title = text_cell(if assignment.brief.title.trim().is_empty() { "Footwork" } else { &assignment.brief.title });
    let is_marked = |grade: &&Grade| matches!(grade.result, Standing::Pass | Standing::Fail);
    let texts = |texts: &[&str]| texts.iter().copied().map(text_cell).collect::<Vec<_>>();
    let (mut rows, kept): (Vec<Vec<String>>, Vec<&Grade>);
    match book {
        Gradebook::Canvas => {
            let has_name = |grade: &&Grade| !grade.name.is_empty();
            kept = grades.iter().filter(is_marked).filter(has_name).collect();
            rows = vec![
                texts(&["Student", "ID", "SIS User ID", "SIS Login ID", "Section"]),
                texts(&["Points Possible", "", "", "", ""]),
            ];
            rows[0].push(title);
            rows[1].push(out_of(assignment).to_string());
            rows.extend(kept.iter().map(|Grade { name, identity: who, points, .. }| {
                let login = if who.username.is_empty() { &who.email } else { &who.username };
                [texts(&[name, &who.canvas, &who.number, login, ""]), vec![points.to_string()]].concat()
            }));
        }
        Gradebook::Moodle => {
            // It matches on one column, and gives a row that is blank there to the student above.
            let keys = |grade: &Grade| {
                [&grade.identity.email, &grade.identity.number, &grade.identity.username].map(String::clone)
            };
            let filled = |column: &usize| grades.iter().filter(|grade| !keys(grade)[*column].is_empty()).count();
            let column = (0..3).rev().filter(|it| filled(it) > 0).max_by_key(filled).ok_or_else(|| {
                InputError(
                    "Moodle finds students by email address, ID number or username, and the list has none".into(),
                )
            })?;
            kept = grades.iter().filter(is_marked).filter(|grade| !keys(grade)[column].is_empty()).collect();
            rows = vec![texts(&[["Email address", "ID number", "Username"][column], "Full name"])];
            rows[0].extend([title, "Feedback".into()]);
            rows.extend(kept.iter().map(|grade| {
                let ends = vec![grade.points.to_string(), text_cell(&grade.reasons.join("; "))];
                [texts(&[&keys(grade)[column], &grade.name]), ends].concat()
            }));
        }
    }
    let is_left = |grade: &&Grade| kept.binary_search_by_key(&grade.line, |kept| kept.line).is_err();
    Ok((table(rows.into_iter()), grades.iter().filter(is_left).map(Grade::called).collect()))
}

fn cells(assignment: &Assignment, grade: &Grade, metrics: &[&String]) -> Vec<String> {
    let changed: Vec<String> = grade.changed.iter().map(|(id, value)| format!("{id}={value}")).collect();
    let result = json!(grade.result);
    let texts = [&grade.name, result.as_str().unwrap_or_default(), &grade.reasons.join("; "), &changed.join(" ")];
    let start = assignment.version(&grade.student).scenario.params;
    let slider = |id: &String| {
        let value = grade.changed.get(id).copied().or(start.get(id).ok());
        value.filter(|_| grade.metrics.is_some()).map_or(String::new(), |value| value.to_string())
    };
    let figures = json!(grade.metrics);
    let is_void = |name: &str| grade.targets.iter().any(|mark| mark.label == name && !mark.applies);
    let figure = |name: &&String| {
        let value = figures.get(name).and_then(Json::as_f64).filter(|_| !is_void(name));
        value.map(|value| (value as f32).to_string())
    };

    let mut cells = vec![grade.line.to_string()];
    cells.extend(texts.map(text_cell));
    cells.extend(assignment.unlocked.iter().map(slider));
    cells.extend(metrics.iter().map(|name| figure(name).unwrap_or_default()));
    cells
}

fn table(rows: impl Iterator<Item = Vec<String>>) -> String {
    let table: String = rows.map(|cells| cells.join(",") + "\r\n").collect();
    // Excel reads UTF-8 only after a byte-order mark.
    if table.is_ascii() { table } else { format!("\u{feff}{table}") }
}

/// An apostrophe keeps a cell as text. Where the comma is a decimal sign, a spreadsheet starts one at each semicolon.
fn text_cell(text: &str) -> String {
    let inert = |part: &str| {
        let start = part.trim_start_matches(|letter: char| letter.is_whitespace() || letter == '"');
        if start.starts_with(FORMULA_SIGNS) { format!("'{part}") } else { part.to_owned() }
    };
    let text = text.replace(char::is_control, " ").split(';').map(inert).collect::<Vec<_>>().join(";");
    if text.contains([',', '"', ';']) { format!("\"{}\"", text.replace('"', "\"\"")) } else { text }
}
