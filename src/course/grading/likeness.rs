//! Finds the rows whose answers are equal. That is for the teacher to weigh, and changes no result.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::{DefaultHasher, Hash, Hasher};

use super::Grade;
use crate::course::{Assignment, Work};

/// A row names at most so many others.
const MOST_NAMED: usize = 100;

/// Comments and spacing in code make no difference. An assignment of words alone has none.
pub(super) fn fingerprint(assignment: &Assignment, work: &Work) -> Option<u64> {
    let sliders = assignment.unlocked.iter().filter_map(|id| Some(work.params.get(id).ok()?.to_string()));
    let graph = assignment.brief.frees_graph().then(|| work.graph.to_json().to_string());
    let code = assignment.exercise().map(|coding| {
        let lines = work.answer.source.as_deref().unwrap_or(coding.starter.source()).lines();
        lines.filter_map(|line| line.split("//").next()).flat_map(str::split_whitespace).collect()
    });
    let (parts, mut hasher) = (sliders.chain(graph).chain(code).collect::<Vec<String>>(), DefaultHasher::new());
    parts.hash(&mut hasher);
    (!parts.is_empty()).then(|| hasher.finish())
}

/// Fills in `same_as` and `same_words_as`.
pub fn name_equals(grades: &mut [Grade]) {
    let same_work = others(grades, |grade| Vec::from_iter(grade.fingerprint));
    let same_words = others(grades, |grade| {
        let plain = |text: &String| text.to_lowercase().split_whitespace().collect::<Vec<_>>().join(" ");
        grade.written.iter().map(plain).enumerate().filter(|(_, text)| !text.is_empty()).collect()
    });
    for (grade, names) in grades.iter_mut().zip(same_work.into_iter().zip(same_words)) {
        (grade.same_as, grade.same_words_as) = names;
    }
}

/// For each row, the names of the other rows that share a key with it.
fn others<K: Ord>(grades: &[Grade], keys: impl Fn(&Grade) -> Vec<K>) -> Vec<Vec<String>> {
    let mut rows = BTreeMap::<K, Vec<usize>>::new();
    for (row, grade) in grades.iter().enumerate() {
        keys(grade).into_iter().for_each(|key| rows.entry(key).or_default().push(row));
    }
    let named = |(row, grade): (usize, &Grade)| {
        let sharing = keys(grade).into_iter().flat_map(|key| rows[&key].iter().take(MOST_NAMED + 1));
        let sharing: BTreeSet<_> = sharing.filter(|&&other| other != row).collect();
        sharing.into_iter().take(MOST_NAMED).map(|&other| grades[other].called()).collect()
    };
    grades.iter().enumerate().map(named).collect()
}
