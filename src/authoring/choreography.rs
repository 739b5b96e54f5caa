//! Lays a clip's footsteps along its path and puts the body over them.

use glam::Vec3;

use super::figure::{Figure, Trunk};
use super::footsteps::{Footsteps, Print};
use super::gait::GaitStyle;
use super::keys::{Keys, Track};
use super::motion::{Frame, Motion};
use super::path::Path;
use super::source::{Poses, Step, Transition};
use super::{Repeat, Route};
use crate::math::{Transform, ease, forward, right, sin, wrap_phase, yaw_rotation};
use crate::rig::LEG_BONE;
use crate::rig::soft_reach::{FOLDED, sink_needed, soften};
use crate::trace::Side;

/// The distance from hip to ankle with the knee bent 8°, as straight as a standing leg gets.
const LONGEST_LEG: f32 = 2.0 * LEG_BONE * 0.9975;
/// The hips start to sink this many seconds before a leg would overstretch.
const SINK_WARNING: f32 = 0.2;
/// A time beyond any clip, for feet that were always there or never leave.
const FOREVER: f32 = 1000.0;

/// Time 0 is the marker, where braking or accelerating begins.
pub struct Choreography<'a> {
    pub style: &'a GaitStyle,
    pub stand: &'a Figure,
    pub path: Path,
    /// A cycle has none: it is a stretch of the run-in.
    pub source: Option<&'a Transition>,
    pub poses: &'a Poses,
}

impl Choreography<'_> {
    /// Bakes the time from `start` to `end`.
    pub fn bake(&self, name: String, start: f32, end: f32) -> Motion {
        let root = |time: f32| Transform::upright(self.path.position(time), self.path.heading_out * self.turned(time));
        let (prints, phase) = self.lay_prints(start - 1.0, end + 1.0);
        let [left, right] = prints;
        let feet = [(Side::Left, left), (Side::Right, right)].map(|(side, prints)| Footsteps {
            prints,
            side,
            style: self.style,
            root: &root,
        });

        // Frames beyond both ends let the hips sink ahead of time there too, so that a cycle still loops.
        let (count, interval) = Motion::keys_for(end - start);
        let margin = (SINK_WARNING / interval) as usize;
        let mut frames: Vec<Frame> = (0..count + 2 * margin)
            .map(|key| {
                let time = start + (key as f32 - margin as f32) * interval;
                let (phase, to_model) = (phase.at(time).x, root(time).inverse());
                Frame {
                    figure: self.figure(time, phase),
                    feet: feet.each_ref().map(|steps| steps.foot(time).transformed(to_model)),
                    contact: feet.each_ref().map(|steps| steps.contact(time)),
                    distance: self.path.distance(time) - self.path.distance(start),
                    turned: self.turned(time),
                    phase,
                }
            })
            .collect();
        sink_hips_into_reach(&mut frames, margin);
        frames.iter_mut().for_each(soften_swinging_legs);
        Motion {
            marker: -start,
            ..Motion::solve(name, end - start, &frames[margin..margin + count], self.route(start))
        }
    }

    /// For a clip that begins at the time `start`.
    fn route(&self, start: f32) -> Route {
        let (path, standstill) = (&self.path, self.path.standstill());
        let corner = path.distance(standstill) - path.distance(start);
        let cornering = Route { standstill: standstill - start, corner, heading: path.heading_out };
        if self.source.is_some() { cornering } else { Route::along(path.heading_in) }
    }

    /// One stride of a steady gait that travels `heading` degrees right of the way it faces.
    pub fn cycle(name: String, style: &GaitStyle, stand: &Figure, heading: f32, keys: Keys) -> Motion {
        let path = Path { speed_in: style.speed, heading_in: heading, ..Path::default() };
        let steady = Choreography { style, stand, path, source: None, poses: &Poses { keys, ..Poses::default() } };
        Motion { repeat: Repeat::Stride, ..steady.bake(name, -3.0 * style.period(), -2.0 * style.period()) }
    }

    /// The 0..1 share of the turn that is done.
    fn turned(&self, time: f32) -> f32 {
        self.source.and_then(|source| source.turn.as_ref()).map_or(0.0, |turn| turn.at(time).x)
    }

    fn figure(&self, time: f32, phase: f32) -> Figure {
        let effort = self.source.map_or(1.0, |source| source.effort.at(time).x);
        let mut figure = self.stand.lerp(&self.style.figure(self.stand, phase), effort);
        self.poses.keys.add_to(&mut figure, if self.source.is_some() { time } else { wrap_phase(phase) }, 1.0);
        self.poses.turning.add_to(&mut figure, time, self.path.heading_out / 180.0);
        figure
    }

    /// Each foot's prints between two times, and the phase that their landings mark out.
    fn lay_prints(&self, from: f32, to: f32) -> ([Vec<Print>; 2], Track) {
        let half = self.style.period() / 2.0;
        let cycle_step = |foot: Side, land: f32| Step {
            foot,
            land,
            lift: None,
            push: None,
            spin: 0.0,
            at: None,
            face: Some(f32::from(land > 0.0)),
            strike: None,
            swing: None,
        };
        let mut prints = [Vec::new(), Vec::new()];
        let mut steps = Vec::new();
        if self.source.is_none() || self.path.speed_in > 0.0 {
            let since_left = self.source.map_or(0.0, |source| source.phase) * self.style.period();
            let (first, last) = ((from / half) as i32 - 4, (since_left / half).floor() as i32);
            steps.extend((first..=last).map(|n| cycle_step(Side::BOTH[n as usize & 1], n as f32 * half - since_left)));
        } else {
            prints = Side::BOTH.map(|side| vec![self.standing_print(side, -FOREVER, 0.0)]);
        }
        steps.extend(self.source.iter().flat_map(|source| &source.steps));
        while let Some(&last) = steps.last().filter(|last| self.path.speed_out > 0.0 && last.land < to + 2.0 * half) {
            steps.push(cycle_step(last.foot.other(), last.land + half));
        }
        for step in &steps {
            self.take_step(step, &mut prints[step.foot as usize]);
        }

        // One more half stride at each end keeps the phase moving before the first landing and after the last.
        let (first, last) = (steps[0], steps[steps.len() - 1]);
        let times = [first.land - 2.0 * half, first.land - half].into_iter().chain(steps.iter().map(|step| step.land));
        let first_phase = 0.5 * first.foot as usize as f32 - 1.0;
        let marks = times.chain([last.land + 2.0 * half]).zip((0..).map(|n| first_phase + 0.5 * n as f32));
        (prints, Track::through(marks))
    }

    fn take_step(&self, step: &Step, prints: &mut Vec<Print>) {
        let (style, turn) = (self.style, self.path.heading_out);
        if let Some(last) = prints.last_mut() {
            last.lift = step.lift.unwrap_or(last.land + style.stance * style.period());
            (last.push, last.spin) = (step.push.unwrap_or(style.push), step.spin * turn);
        }
        let mut print = self.standing_print(step.foot, step.land, turn * step.face.unwrap_or(1.0));
        (print.strike, print.swing) = (step.strike.unwrap_or(style.strike), step.swing.unwrap_or(style.swing));
        let comes_to_rest = step.at.is_none() && step.land > 0.0 && self.path.speed_out == 0.0;
        if !comes_to_rest {
            let travel = if step.land > self.path.standstill() { turn } else { 0.0 };
            // A foot lands as far into a sideways travel as it will be left behind by it.
            let lead = sin(self.path.heading_in) * self.path.speed_in * style.stance * style.period() / 2.0;
            let [aside, ahead] = step.at.unwrap_or([step.foot.sign() * style.print[0] + lead, style.print[1]]);
            print.position = self.path.position(step.land) + right(travel) * aside + forward(travel) * ahead;
            print.yaw = turn * step.face.unwrap_or(1.0) + step.foot.sign() * style.toe_out;
        }
        prints.push(print);
    }

    /// A foot in the standing pose, where the path comes to rest with the body facing `heading`.
    fn standing_print(&self, side: Side, land: f32, heading: f32) -> Print {
        let (offset, toe_out) = self.stand.print(side);
        let position = self.path.position(self.path.standstill()) + yaw_rotation(heading) * offset;
        let yaw = heading + toe_out;
        Print { land, lift: FOREVER, position, yaw, spin: 0.0, strike: 0.0, push: 0.0, swing: 0.0 }
    }
}

/// Lowers the hips wherever a foot on or near the ground is out of reach, easing in and out over `spread` frames.
pub(super) fn sink_hips_into_reach(frames: &mut [Frame], spread: usize) {
    let excess = |frame: &Frame, side: Side| {
        let leg: Vec3 = frame.figure.hip_socket(side) - frame.feet[side as usize].ankle.translation;
        sink_needed(leg, LONGEST_LEG) * ease(-0.06, 0.0, frame.contact[side as usize])
    };
    let needed: Vec<f32> =
        frames.iter().map(|frame| excess(frame, Side::Left).max(excess(frame, Side::Right))).collect();
    for (key, frame) in frames.iter_mut().enumerate() {
        let nearby = key.saturating_sub(spread)..needed.len().min(key + spread);
        let felt = nearby.map(|other| needed[other] * ease(spread as f32, 0.0, key.abs_diff(other) as f32));
        frame.figure[Trunk::Hips].y -= felt.fold(0.0, f32::max);
    }
}

/// Moves a foot in the air along its leg where the knee would snap straight, or fold too far.
fn soften_swinging_legs(frame: &mut Frame) {
    for side in Side::BOTH {
        let (hip, ankle) = (frame.figure.hip_socket(side), &mut frame.feet[side as usize].ankle.translation);
        let wanted = ankle.distance(hip);
        // Near the ground the foot has to meet its print, and the hips have sunk to allow it.
        let free = wanted.min(LONGEST_LEG) * ease(-0.9, 0.0, frame.contact[side as usize]);
        *ankle = hip + (*ankle - hip).clamp_length_max(soften(wanted, free)).clamp_length_min(FOLDED);
    }
}
