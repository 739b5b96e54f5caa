//! A stretch of a recording as bands and marks.

use serde::Serialize;

use super::Recording;
use crate::trace::{Event, Signal};

/// A stretch of time, in seconds, over which something held.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Band {
    pub from: f64,
    pub to: f64,
    /// A state's place in the `state` signal's names; for a foot, 1.
    pub value: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct EventMark {
    pub t: f64,
    pub kind: String,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Timeline {
    pub states: Vec<Band>,
    /// When the left and the right sole were on the ground, measured from the pose.
    pub feet: [Vec<Band>; 2],
    /// Without the changes of state, which the bands show.
    pub marks: Vec<EventMark>,
    /// When a slider moved.
    pub settings: Vec<f64>,
}

impl Recording {
    /// What is held of the time between `from` and `to`.
    pub fn timeline(&self, from: f64, to: f64) -> Timeline {
        let (mut timeline, (first, last)) = (Timeline::default(), self.span());
        let mut start = from.max(first);
        for sample in self.samples(from, to) {
            let band = |value| Band { from: start, to: sample.time(), value };
            extend(&mut timeline.states, band(sample.value(Signal::State as usize) as u8));
            for (bands, _) in timeline.feet.iter_mut().zip(sample.contacts()).filter(|(_, down)| *down) {
                extend(bands, band(1));
            }
            start = sample.time();
        }
        let events = self.simulation().known_events();
        let events = events[events.partition_point(|event| event.t < from)..].iter();
        for event in events.take_while(|event| event.t <= to.min(last)) {
            if !matches!(event.event, Event::State { .. }) {
                let kind = serde_json::json!(event.event)["kind"].as_str().unwrap_or_default().to_owned();
                timeline.marks.push(EventMark { t: event.t, kind });
            }
        }
        let input = &self.simulation().scenario().input;
        let input = input[input.partition_point(|cue| cue.at < from)..].iter().take_while(|cue| cue.at <= to);
        timeline.settings.extend(input.filter(|cue| !cue.set.is_empty()).map(|cue| cue.at));
        timeline
    }
}

fn extend(bands: &mut Vec<Band>, next: Band) {
    match bands.last_mut() {
        Some(last) if last.to == next.from && last.value == next.value => last.to = next.to,
        _ => bands.push(next),
    }
}
