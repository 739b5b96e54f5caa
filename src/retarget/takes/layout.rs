//! Lays a start, a stop or a pivot along the path that the state machine expects of it.

use glam::Vec3;

use super::Study;
use super::staging::{Beat, Staging};
use super::take::Key;
use super::timing::{INTERVAL, Timing};
use crate::authoring::{Motion, Route};
use crate::math::{Transform, ease, forward, lerp};
use crate::rig::Foot;

/// The hips' sway from side to side stays in the pose, because the path is blurred over this many seconds that way.
const SWAY: f32 = 0.4;
/// Seconds over which the cycle gives way to the take, and over which it takes over again.
const LEAVING_CYCLE: f32 = 0.28;
const JOINING_CYCLE: f32 = 0.45;
/// In degrees: how far the chest and the head lead a half turn that the performer never made.
const LEAD: [f32; 2] = [28.0, 38.0];

pub struct Layout<'a> {
    pub timing: Timing,
    /// The take's line of travel, as a heading.
    pub line: f32,
    /// The new clip's whole turn, and the share of it that is done at each key.
    pub turn: f32,
    pub turned: &'a dyn Fn(usize) -> f32,
    /// The take's own facing at each key, if the turn is the performer's.
    pub own_turn: Option<&'a dyn Fn(usize) -> f32>,
    /// The gait's cycle, and its phase at the marker if the clip is entered from it.
    pub cycle: &'a Motion,
    pub entry: Option<f32>,
    /// The feet against the root on the first key and on the last, where the body is at rest then.
    pub ends: [Option<[Foot; 2]>; 2],
}

impl Layout<'_> {
    /// The point that is `metres` along the path, which turns its corner at the standstill.
    fn along(&self, metres: f32) -> Vec3 {
        let [origin, corner] = [0, self.timing.standstill].map(|key| self.timing.moments[key].root);
        Vec3::Z * (metres.min(corner) - origin) + forward(self.turn) * (metres - corner).max(0.0)
    }

    /// The weight of the cycle at a key, and the phase there. A performer slows down steps before the capsule does, so
    /// the clip begins as the cycle, and ends as it too. `own` gives the take's phase at a key.
    fn cycle_at(&self, key: usize, own: impl Fn(usize) -> f32) -> (f32, f32) {
        let since = (key as f32 - self.timing.marker as f32) * INTERVAL;
        let left = (self.timing.moments.len() - 1 - key) as f32 * INTERVAL;
        let joining = if self.ends[1].is_none() { ease(JOINING_CYCLE, 0.0, left) } else { 0.0 };
        let Some(entry) = self.entry else { return (joining, own(key)) };
        let leaving = ease(LEAVING_CYCLE, 0.0, since);
        (leaving.max(joining), lerp(own(key), entry + since / self.cycle.duration(), leaving))
    }
}

pub(super) fn lay(study: &Study, layout: &Layout, name: String) -> Motion {
    let Layout { timing: Timing { moments, marker, standstill }, turn, cycle, .. } = layout;
    let (swaying, own_phase, mut latest) = (study.take.path(SWAY), study.phase(), f32::MIN);
    let beat = |index: usize| {
        let (moment, turned) = (moments[index], (layout.turned)(index));
        let (weight, phase) = layout.cycle_at(index, |key| own_phase.at(moments[key].time));
        let (weight, in_cycle) = (weight * f32::from(!study.keeps_own_pace()), cycle.time_in_cycle(phase));
        let key = against_path(study, layout, index, &swaying).lerp(&Key::of(&cycle.clip, in_cycle), weight);
        let cycles_contact = cycle.contact.each_ref().map(|contact| contact.at(in_cycle) > 0.0);
        // A clip that is kept in step by its phase would stall wherever that did.
        latest = phase.max(latest + 1e-3);
        Beat {
            key: key.transformed(Transform::upright(layout.along(moment.body), turn * turned)),
            root: Transform::upright(layout.along(moment.root), turn * turned),
            down: if weight > 0.5 { cycles_contact } else { study.is_down(moment.time) },
            distance: moment.root - moments[0].root,
            turned,
            phase: latest,
        }
    };
    let beats: Vec<Beat> = (0..moments.len()).map(beat).collect();
    let roots = [beats[0].root, beats[beats.len() - 1].root];
    let ends = [0, 1].map(|end| layout.ends[end].map(|feet| feet.map(|foot| foot.transformed(roots[end]))));
    let corner = beats[*standstill].distance;
    let route = Route { standstill: *standstill as f32 * INTERVAL, corner, heading: *turn };
    Motion { marker: *marker as f32 * INTERVAL, ..Staging { beats, interval: INTERVAL, ends }.bake(name, route) }
}

/// The take at one of the new clip's keys, taken off its own path.
fn against_path(study: &Study, layout: &Layout, index: usize, swaying: &[Vec3]) -> Key {
    let (time, turned, line) = (layout.timing.moments[index].time, (layout.turned)(index), forward(layout.line));
    let [surging, swaying] = [&study.path, swaying].map(|path| study.take.read(path, time));
    let facing = layout.own_turn.map_or(study.facing(time), |own| own(index));
    let root = Transform::upright(swaying + line * (surging - swaying).dot(line), facing);
    let mut key = study.take.at(time).transformed(root.inverse());
    if layout.own_turn.is_none() {
        key.redirect_steps(forward(layout.line - facing), forward(layout.turn * (1.0 - turned)));
        let lead = layout.turn / 180.0 * ease(0.0, 0.3, turned) * ease(1.0, 0.4, turned);
        key.look_round([0.0, LEAD[0] * lead, LEAD[1] * lead]);
    }
    key
}
