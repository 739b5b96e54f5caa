//! The foot lock: decides when a pinned foot must step, lowers the hips to keep it in reach, and solves the legs.

use glam::Vec3;

use super::foothold::Foothold;
use super::pin::{FootPin, Request};
use super::{Footing, Stance};
use crate::math::{Spring, Transform, ease, forward, origin_near, planar, right};
use crate::motion::rig::HIPS;
use crate::motion::{Foot, soft_reach};
use crate::params::FootLockParams;
use crate::pose::Pose;
use crate::trace::{Side, Signal};
use crate::world::Tick;

/// A block is a wall to the feet from this height up, and they stay this far from it.
const WALL_HEIGHT: f32 = 0.48;
const WALL_GAP: f32 = 0.015;
/// A foot steps rather than pull the hips down further than this.
const DEEPEST_SINK: f32 = 0.025;
/// A foot that is not yet down comes in rather than drop the hips faster than this, in m/s.
const FASTEST_SINK: f32 = 0.9;
/// The most that a trailing heel is raised beyond the clip's, in degrees.
const HIGHEST_HEEL: f32 = 32.0;
/// A foot starts to push off this many seconds before it would have to.
const FORESIGHT: f32 = 0.04;
/// Ankles this far apart, across the body, have no need to go round each other.
const PASSING_GAP: f32 = 0.24;
/// At rest, a foot steps into place from this share of the release distance and twist.
const TIDY_SHARE: f32 = 0.35;

#[derive(Clone, Debug, Default)]
pub struct FootLock {
    pins: [FootPin; 2],
    /// How far each heel is raised beyond the clip's, in degrees.
    heels: [Spring<f32>; 2],
    /// How far the hips are lowered, in metres.
    sink: Spring<f32>,
    /// Where the pins count from. Far out in world space, rounding would make a pinned foot creep.
    origin: Vec3,
}

impl FootLock {
    pub fn apply(
        &mut self,
        pose: &mut Pose,
        stance: Stance,
        footing: &Footing,
        holds: &[Foothold; 2],
        tick: &mut Tick,
    ) {
        let origin = origin_near(stance.root.translation);
        self.carry(self.origin - origin);
        self.origin = origin;
        let root = stance.root.seen_from(origin);
        let (params, to_model) = (&tick.params.foot_lock, root.inverse());
        self.let_go(footing.at_rest, holds, tick);
        let requests = Side::BOTH.map(|side| {
            let mut foot = self.pushing_off(side, pose, root, footing, tick.dt).transformed(root);
            let (offset, nudge) = (self.pins[side as usize].offset_in(0.0), holds[side as usize].nudge);
            let sole = foot.sole().map(|point| point + offset + origin);
            foot.ankle.translation += tick.world.clear_of_walls(stance.in_world(), WALL_HEIGHT, &sole, WALL_GAP);
            let detour = self.round_other_leg(side, root, footing, holds) + nudge;
            let seconds = footing.strikes[side as usize].seconds.max(self.step_left(side));
            let deadline = holds[side as usize].is_chosen().then_some(seconds);
            Request { foot, contact: footing.contact[side as usize], detour, deadline }
        });
        let placed = [0, 1].map(|i| self.pins[i].place(&requests[i], params, tick.dt));
        let mut feet = placed.map(|(foot, _)| foot.transformed(to_model));

        let coming = self.coming_sink(pose, &feet, to_model, footing);
        let reach = self.sink_hips(pose, &feet, placed.map(|(_, height)| height), coming, footing, tick);
        for side in Side::BOTH {
            let (i, hip) = (side as usize, soft_reach::hip(pose, side));
            let ankle = &mut feet[i].ankle.translation;
            *ankle = hip + (*ankle - hip).clamp_length_max(reach[i]);
            self.pins[i].shown_at(&feet[i].transformed(root), tick.dt);
        }
        // At less than full weight the lock still runs in full, and only part of its result is shown.
        let mut hips = pose.get(HIPS);
        hips.translation.y += self.sink.value * (1.0 - params.weight);
        pose.set(HIPS, hips);
        let pulls = Side::BOTH.map(|side| {
            let animated = &footing.feet[side as usize];
            let shown = animated.lerp(&feet[side as usize], params.weight);
            shown.reach(pose, side);
            shown.ankle.translation.distance(animated.ankle.translation)
        });
        self.report(pulls[0].max(pulls[1]), tick);
    }

    pub fn carry(&mut self, by: Vec3) {
        self.pins.iter_mut().for_each(|pin| pin.carry(by));
    }

    /// Seconds left of a step that the lock itself is taking.
    pub fn step_left(&self, side: Side) -> f32 {
        self.pins[side as usize].step_left()
    }

    /// How far a foot will be from the clip's after `seconds` of heading for its foothold.
    pub fn offset_after(&self, side: Side, seconds: f32, hold: &Foothold, params: &FootLockParams) -> Vec3 {
        planar(self.pins[side as usize].settled(hold.nudge, hold.is_chosen().then_some(seconds), params, seconds).value)
    }

    /// The clip's foot, with its heel raised if the body has left it behind. A person does this before sinking.
    fn pushing_off(&mut self, side: Side, pose: &Pose, root: Transform, footing: &Footing, dt: f32) -> Foot {
        let (i, mut foot) = (side as usize, footing.feet[side as usize]);
        let ankle = foot.ankle.translation + root.rotation.conjugate() * self.pins[i].offset_in(FORESIGHT);
        let leg = soft_reach::hip(pose, side) - ankle;
        let stretch = leg.length() - footing.extension[i].max(soft_reach::EASY - 0.03);
        let behind = ease(0.05, 0.3, leg.dot(forward(foot.yaw())));
        self.heels[i].step(HIGHEST_HEEL * ease(0.0, 0.14, stretch) * behind, 0.04, dt);
        foot.raise_heel(self.heels[i].value);
        foot
    }

    /// On a tight curve the pinned foot ends up across the other's path, and the swinging one must go round it.
    fn round_other_leg(&self, side: Side, root: Transform, footing: &Footing, holds: &[Foothold; 2]) -> Vec3 {
        let (this, other) = (side as usize, side.other() as usize);
        let outward = root.rotation * right(footing.feet[other].yaw()) * side.sign();
        let intrusion = (self.pins[other].offset_in(0.1) - holds[other].nudge).dot(outward).clamp(0.0, 0.3);
        let passing = ease(0.0, -0.08, footing.contact[this]);
        // In a side-step the feet may be far apart whatever the pin has done.
        let apart = root.rotation * (footing.feet[this].ankle.translation - footing.feet[other].ankle.translation);
        let lacking = (PASSING_GAP - apart.dot(outward) + intrusion).max(0.0);
        if self.pins[other].pinned { outward * (1.5 * intrusion).min(lacking) * passing } else { Vec3::ZERO }
    }

    /// Starts a step with the foot that the clip has left further behind, unless the other is already up.
    fn let_go(&mut self, at_rest: bool, holds: &[Foothold; 2], tick: &Tick) {
        let params = &tick.params.foot_lock;
        let strain = [0, 1].map(|i| {
            let (pin, hold) = (&self.pins[i], &holds[i]);
            let (distance, twist) = (planar(pin.offset_in(FORESIGHT) - hold.nudge).length(), pin.twist());
            let in_place =
                |foot: &Foot| foot.transformed(Transform { translation: self.origin, ..Transform::IDENTITY });
            let missed = at_rest && pin.shown().is_some_and(|foot| hold.is_missed_by(&in_place(foot), tick.world));
            let strain = (distance / params.max_distance).max(twist / params.max_twist).max(f32::from(missed));
            if pin.pinned { strain } else { 0.0 }
        });
        let worse = usize::from(strain[1] > strain[0]);
        let tolerance = match (self.pins[1 - worse].pinned, at_rest) {
            (true, true) => TIDY_SHARE,
            (true, false) => 1.0,
            (false, _) => 1.15,
        };
        if strain[worse] > tolerance {
            self.pins[worse].take_step();
        }
    }

    /// The sink that a pinned foot is about to need. Starting on it early spares the knee a jolt.
    fn coming_sink(&self, pose: &Pose, feet: &[Foot; 2], to_model: Transform, footing: &Footing) -> f32 {
        let needs = Side::BOTH.map(|side| {
            let (i, pin) = (side as usize, &self.pins[side as usize]);
            let drift = to_model.rotation * (pin.offset_in(2.0 * FORESIGHT) - pin.offset_in(0.0));
            let leg = soft_reach::hip(pose, side) - feet[i].ankle.translation - drift;
            soft_reach::sink_needed(leg, soft_reach::soften_pinned(leg.length(), footing.extension[i]))
                * f32::from(pin.pinned)
        });
        needs[0].max(needs[1]).min(2.0 * DEEPEST_SINK)
    }

    /// Lowers the hips just enough for the soft reach of each grounded leg, and returns that reach.
    fn sink_hips(
        &mut self,
        pose: &mut Pose,
        feet: &[Foot; 2],
        heights: [f32; 2],
        coming: f32,
        footing: &Footing,
        tick: &Tick,
    ) -> [f32; 2] {
        let before = self.sink.value;
        self.sink.step(coming, 0.05, tick.dt);
        let reach = Side::BOTH.map(|side| {
            let i = side as usize;
            let leg: Vec3 = soft_reach::hip(pose, side) - feet[i].ankle.translation;
            let reach = soft_reach::soften_pinned(leg.length(), footing.extension[i]);
            let needed = soft_reach::sink_needed(leg, reach);
            // A foot held under the clip's, as at a take-off, is a reason to reach down and not to step.
            let allowed = DEEPEST_SINK + (footing.feet[i].lowest() - feet[i].lowest()).max(0.0);
            if needed > allowed && self.pins[i].pinned {
                self.pins[i].take_step();
            }
            // A foot well clear of the ground gives way itself.
            let needed = needed.min(allowed + 0.15) * ease(0.06, 0.006, heights[i]);
            let needed = if self.pins[i].pinned { needed } else { needed.min(before + FASTEST_SINK * tick.dt) };
            if needed > self.sink.value {
                self.sink = Spring { value: needed, velocity: 0.0 };
            }
            reach
        });
        let mut hips = pose.get(HIPS);
        hips.translation.y -= self.sink.value;
        pose.set(HIPS, hips);
        reach
    }

    fn report(&mut self, pull: f32, tick: &mut Tick) {
        let weight = tick.params.foot_lock.weight;
        let [left, right] = self.pins.each_ref().map(|pin| planar(pin.offset_in(0.0)).length());
        tick.trace.set(Signal::LeftPlanted, self.pins[0].pinned && weight > 0.0);
        tick.trace.set(Signal::RightPlanted, self.pins[1].pinned && weight > 0.0);
        tick.trace.set(Signal::LockOffset, 100.0 * weight * left.max(right));
        tick.trace.set(Signal::LockPull, 100.0 * pull);
        let steps: u8 = self.pins.iter_mut().map(|pin| std::mem::take(&mut pin.steps_begun)).sum();
        tick.trace.set(Signal::LockSteps, if weight > 0.0 { steps } else { 0 });
    }
}
