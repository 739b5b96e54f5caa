//! Cues as columns of small numbers, which compress several times better than their JSON.
//!
//! Play repeats a few kinds of cue at new times and headings. So each kind is kept once, as JSON without its time and
//! with `null` for its heading, and the columns give each cue's kind, the ticks since the last, and how much the turn
//! since the last has changed. A time or a heading that no column can hold exactly stays in the JSON.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde_json::Value as Json;

use super::Limits;
use super::zip::{Fault, column, take, take_counted};
use crate::formats::scenario::HEADINGS;
use crate::formats::{Cue, MAX_SECONDS};

/// Headings are counted in tenths of a degree.
const STEPS_PER_DEGREE: f64 = 10.0;

/// The time that live input is given on this tick: its start, down to a whole millisecond.
fn time_of(tick: i64, rate: i64) -> f64 {
    (tick.saturating_mul(1000) / rate) as f64 / 1000.0
}

fn tick_at(time: f64, rate: i64) -> Option<i64> {
    let tick = (time * rate as f64).round() as i64;
    (time_of(tick, rate) == time).then_some(tick)
}

/// Returns the kinds of cue, and the columns: the rate and counted kinds, then the waits, then the turns.
pub fn split(cues: Vec<Json>, rate: u32) -> (Vec<Json>, [Vec<u8>; 3]) {
    let fitting = |&rate: &i64| cues.iter().filter_map(|cue| tick_at(cue["at"].as_f64()?, rate)).count();
    // If the rate changed during play, milliseconds still fit.
    let rate = std::cmp::max_by_key(1000, i64::from(rate), fitting);
    let (mut kinds, mut known) = (Vec::new(), BTreeMap::new());
    let (mut picks, mut waits, mut turns) = (vec![rate, cues.len() as i64], Vec::new(), Vec::new());
    let (mut last_tick, mut last_heading, mut last_turn) = (0, 0, 0);
    for mut cue in cues {
        if let Some(tick) = cue["at"].as_f64().and_then(|time| tick_at(time, rate)) {
            waits.push(tick - std::mem::replace(&mut last_tick, tick));
            cue.as_object_mut().map(|cue| cue.remove("at"));
        }
        let steps = cue["look"].as_f64().map(|look| (look * STEPS_PER_DEGREE).round() as i64);
        if let Some(heading) = steps.filter(|&steps| cue["look"] == steps as f64 / STEPS_PER_DEGREE) {
            let turn = heading - std::mem::replace(&mut last_heading, heading);
            turns.push(turn - std::mem::replace(&mut last_turn, turn));
            cue["look"] = Json::Null;
        }
        picks.push(*known.entry(cue.to_string()).or_insert_with(|| {
            kinds.push(cue);
            kinds.len() as i64 - 1
        }));
    }
    (kinds, [picks, waits, turns].map(column))
}

/// What a kind of cue leaves to the columns.
pub struct Blanks {
    time: bool,
    heading: bool,
    /// What each cue of the kind counts for against the limit.
    bytes: usize,
}

impl Blanks {
    /// Leaves the kind readable as a cue.
    pub fn take(kind: &mut Json) -> Self {
        let bytes = kind.to_string().len() + r#""at":0.016,"#.len();
        let heading = kind.get("look").is_some_and(Json::is_null);
        if heading {
            kind["look"] = 0.into();
        }
        Self { time: kind.get("at").is_none(), heading, bytes }
    }
}

/// A few bytes can stand for millions of cues, so both limits are checked before any is made.
pub fn join(kinds: &[Cue], blanks: &[Blanks], mut columns: &[u8], limits: Limits) -> Result<Vec<Cue>, Fault> {
    let bytes = &mut columns;
    let rate = take(bytes)?.max(1);
    let known = |pick: i64| usize::try_from(pick).ok().filter(|&pick| pick < kinds.len()).ok_or(Fault::Damaged);
    let picks: Vec<usize> = take_counted(bytes, limits.cues)?.into_iter().map(known).collect::<Result<_, _>>()?;
    if picks.iter().map(|&pick| blanks[pick].bytes as u64).sum::<u64>() > limits.bytes as u64 {
        return Err(Fault::Oversized(limits.bytes));
    }
    let mut cues: Vec<Cue> = picks.iter().map(|&pick| kinds[pick].clone()).collect();
    let within =
        |value: f64, range: RangeInclusive<f64>| range.contains(&value).then_some(value).ok_or(Fault::OutOfRange);

    let (mut tick, mut heading, mut turn) = (0_i64, 0_i64, 0_i64);
    for (cue, _) in cues.iter_mut().zip(&picks).filter(|&(_, &pick)| blanks[pick].time) {
        tick = tick.saturating_add(take(bytes)?);
        cue.at = within(time_of(tick, rate), 0.0..=MAX_SECONDS)?;
    }
    for (cue, _) in cues.iter_mut().zip(&picks).filter(|&(_, &pick)| blanks[pick].heading) {
        turn = turn.saturating_add(take(bytes)?);
        heading = heading.saturating_add(turn);
        cue.look = Some(within(heading as f64 / STEPS_PER_DEGREE, HEADINGS)?);
    }
    Ok(cues)
}
