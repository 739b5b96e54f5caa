//! Grades as CSV, in which nothing that a student wrote can run as a spreadsheet's formula.

use serde_json::{Value as Json, json};

use super::{Assignment, Grade};
use crate::metrics::Metrics;

/// A cell that starts with one of these is a formula. East Asian spreadsheets take the wide forms too.
const FORMULA_SIGNS: &[char] = &['=', '+', '-', '@', '＝', '＋', '－', '＠'];

impl Assignment {
    /// A row a grade: the verdict, the unlocked sliders, the targets' metrics, and then the other metrics.
    pub fn csv(&self, grades: &[Grade]) -> String {
        let all = json!(Metrics::default());
        let mut metrics: Vec<&String> = all.as_object().into_iter().flat_map(|metrics| metrics.keys()).collect();
        metrics
            .sort_by_key(|&name| self.targets.iter().position(|target| target.metric == *name).unwrap_or(usize::MAX));

        let mut header = vec!["line", "name", "result", "reasons", "changed"];
        header.extend(self.unlocked.iter().chain(metrics.iter().copied()).map(String::as_str));
        let rows = grades.iter().map(|grade| self.cells(grade, &metrics).join(","));
        let table: String = std::iter::once(header.join(",")).chain(rows).map(|row| row + "\r\n").collect();
        // Excel reads UTF-8 only after a byte-order mark.
        if table.is_ascii() { table } else { format!("\u{feff}{table}") }
    }

    fn cells(&self, grade: &Grade, metrics: &[&String]) -> Vec<String> {
        let changed: Vec<String> = grade.changed.iter().map(|(id, value)| format!("{id}={value}")).collect();
        let result = json!(grade.result);
        let texts = [&grade.name, result.as_str().unwrap_or_default(), &grade.reasons.join("; "), &changed.join(" ")];
        let slider = |id: &String| {
            let value = grade.changed.get(id).copied().or(self.scenario.params.get(id).ok());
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
        cells.extend(self.unlocked.iter().map(slider));
        cells.extend(metrics.iter().map(|name| figure(name).unwrap_or_default()));
        cells
    }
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
