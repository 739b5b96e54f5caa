//! Compares a student's scenario with the teacher's: what they made, and what else they changed.

use std::collections::BTreeMap;

use super::{Assignment, Work};
use crate::formats::{Cue, Link, Scenario};
use crate::params::{Params, Value};

/// A run stops on a whole tick, which at the lowest rate can be this many seconds after its stated end.
const LAST_TICK: f64 = 0.101;

pub struct Review {
    pub work: Work,
    /// The parameters that differ from the teacher's, locked or not.
    pub changed: BTreeMap<String, Value>,
    /// Each change that the assignment does not allow.
    pub flags: Vec<String>,
}

/// When a parameter is set during a run, and to what.
type Moves = Vec<(f64, Value)>;

pub(in crate::course) fn review(assignment: &Assignment, link: &Link) -> Review {
    let (ours, theirs, hook) =
        (&assignment.scenario, &link.scenario, assignment.exercise().and_then(|coding| coding.hook));
    let mut answer = link.view.answer.clone().unwrap_or_default();
    answer.written.resize(assignment.brief.written.len(), String::new());
    let running = hook.and_then(|hook| theirs.scripts.get(hook)).map(|script| script.source().to_owned());
    answer.source = answer.source.or(running).filter(|_| assignment.exercise().is_some());

    let others = |run: &Scenario| hook.map_or_else(|| run.scripts.clone(), |hook| run.scripts.with(hook, None));
    let mut flags = differences(ours, theirs);
    flags.extend(assignment.breach(&theirs.graph));
    flags.extend((others(ours) != others(theirs)).then(|| "changes the scripts".to_owned()));
    let work = Work { params: theirs.params, graph: theirs.graph.clone(), answer };
    let mut review = Review { work, changed: BTreeMap::new(), flags };
    let (mut our_moves, mut their_moves) = (moves(ours), moves(theirs));
    for spec in Params::specs() {
        let id = spec.id();
        let [scripted, moved] = [&mut our_moves, &mut their_moves].map(|all| all.remove(&*id).unwrap_or_default());
        let mut own = moved.iter().filter(|change| !scripted.contains(change));
        let (start, mut value) = (spec.get(&ours.params), spec.get(&theirs.params));
        if assignment.unlocked.contains(&id) {
            // Where the slider stood when the link was made.
            value = own.rfind(|(at, _)| *at <= theirs.seconds() + 0.001).map_or(value, |&(_, value)| value);
            spec.set(&mut review.work.params, value).expect("a cue holds only checked values");
        } else if value != start {
            review.flags.push(format!("changes the locked {id} from {start} to {value}"));
        } else if moved != scripted {
            let first = own.next();
            value = first.map_or(value, |&(_, value)| value);
            review.flags.push(match first {
                Some((at, value)) => format!("sets the locked {id} to {value} at {at} s"),
                None => format!("alters the assignment's own changes of the locked {id}"),
            });
        }
        review.changed.extend((value != start).then_some((id, value)));
    }
    review
}

fn moves(scenario: &Scenario) -> BTreeMap<&str, Moves> {
    let mut moves: BTreeMap<&str, Moves> = BTreeMap::new();
    for cue in &scenario.input {
        cue.set.iter().for_each(|(id, &value)| moves.entry(id).or_default().push((cue.at, value)));
    }
    moves
}

/// What differs in the parts that no student may change. A shorter run is no fault: a link ends where it was shared.
fn differences(ours: &Scenario, theirs: &Scenario) -> Vec<String> {
    let name = |scenario: &Scenario| serde_json::json!(scenario.scene);
    let longer = theirs.seconds.filter(|&seconds| seconds > ours.seconds() + LAST_TICK);
    let flags = [
        (theirs.scene != ours.scene).then(|| format!("changes the scene from {} to {}", name(ours), name(theirs))),
        (theirs.seed != ours.seed).then(|| format!("changes the seed from {} to {}", ours.seed, theirs.seed)),
        longer.map(|seconds| format!("changes the length from {} s to {seconds} s", ours.seconds())),
        (theirs.imports != ours.imports).then(|| "changes the imports".to_owned()),
        first_difference(&ours.input, &theirs.input).map(|at| format!("changes the input, first at {at} s")),
    ];
    flags.into_iter().flatten().collect()
}

/// When two inputs first part, leaving aside the sliders.
fn first_difference(ours: &[Cue], theirs: &[Cue]) -> Option<f64> {
    let steering = |cue: &Cue| Cue { set: BTreeMap::new(), verb: cue.verb.clone(), ..*cue };
    let [mut ours, mut theirs] = [ours, theirs].map(|input| input.iter().map(steering).filter(|cue| !cue.is_empty()));
    loop {
        let pair = [ours.next(), theirs.next()];
        if pair[0] != pair[1] || pair[0].is_none() {
            return pair.iter().flatten().map(|cue| cue.at).reduce(f64::min);
        }
    }
}
