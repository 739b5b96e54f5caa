//! Foot IK: raises, lowers and tilts each foot to the ground, and moves the pelvis so that both legs reach.

use glam::{Quat, Vec3};

use super::FootGoals;
use super::hands::Hands;
use super::leg::Leg;
use crate::gameplay::MotionState;
use crate::graph::{Condition, Context, Inputs, Kind, Notice, Number, PoseNode, Setup};
use crate::math::{Spring, Transform, asin, atan2, ease, lerp};
use crate::rig;
use crate::rig::{Foot, HEEL, HIPS, SPINE, soft_reach};
use crate::trace::{Side, Signal};
use crate::world::Tick;
use anim::Pose;

/// How far an ankle bends before its heel comes up, in degrees: on the move, and standing.
const ANKLE_BEND: [f32; 2] = [24.0, 55.0];
/// The shortest that a swinging leg is folded, from hip to ankle, unless the clip folds it further.
const FOLDED: f32 = 0.45;
/// Degrees that the trunk leans forward on a slope of one in one, going up and going down.
const TRUNK_LEAN: [f32; 2] = [22.0, 3.0];

settings! {
    FootIkNode {
        enabled: Condition = "stage.foot_ik", "Off, the feet stay on the level.";
        weight: Number = "foot_ik.weight" [0.0..=1.0, "weight"], "The share of the fit that is shown.";
    }
}

impl PoseNode for FootIkNode {
    const KIND: Kind = Kind {
        is_ik: true,
        needs: Some("foot_goals"),
        ..Kind::layer("foot_ik", "Fits the feet to stairs and slopes, and keeps the hands out of walls.")
            .drawn(&["legs"])
            .reading(&["foot_ik"])
    };

    type State = (FootIk, Hands);

    fn start(&self, _: &Setup) -> Self::State {
        Default::default()
    }

    fn evaluate(&self, state: &mut Self::State, _: &mut Inputs, cx: &mut Context, pose: &mut Pose) {
        let (goals, capsule, weight) = (&cx.body.feet, cx.motion, self.weight.get(cx));
        let on_level_ground = !capsule.vertical.near_blocks && goals.level.floor.abs() < 1e-4 && state.0.is_settled();
        if on_level_ground || !self.enabled.holds(cx) {
            *state = Default::default();
        } else {
            state.0.apply(pose, goals, capsule, weight, &cx.tick);
            state.1.keep_out_of_walls(pose, cx.body.root, capsule, weight, &cx.tick);
        }
        state.0.report(weight, &mut cx.tick);
    }

    fn notice(state: &mut Self::State, notice: Notice) {
        if let Notice::Placed | Notice::Lifted(_) = notice {
            *state = Default::default();
        }
    }
}

#[derive(Clone, Debug, Default)]
pub struct FootIk {
    legs: [Leg; 2],
    /// How far the hips are raised, in metres.
    pelvis: Spring<f32>,
}

/// What one leg asks of the pelvis.
#[derive(Clone, Copy)]
struct Demand {
    /// From the fitted ankle to the hip.
    leg: Vec3,
    /// The length that the clip gives the leg.
    length: f32,
    /// From 0 to 1: how much of the body the foot carries, or is about to.
    bearing: f32,
    /// The highest that the pelvis should be, for the foot's next landing.
    ceiling: f32,
}

impl FootIk {
    fn apply(&mut self, pose: &mut Pose, goals: &FootGoals, capsule: &MotionState, weight: f32, tick: &Tick) {
        let (is_new, level_space) = (self.legs[0].is_new(), goals.level);
        let strikes = Side::BOTH.map(|side| goals.expected_strike(side));
        let level = Side::BOTH.map(|side| Foot::of(pose, side));
        let fitted = [0, 1].map(|i| {
            let foot = self.legs[i].fit(level[i].transformed(level_space.root), strikes[i], level_space, capsule, tick);
            level[i].lerp(&foot.transformed(level_space.root.inverse()), weight)
        });
        let demands = Side::BOTH.map(|side| {
            let (i, hip) = (side as usize, soft_reach::hip(pose, side));
            let length = soft_reach::extension(pose, side).max(goals.extension[i]);
            Demand {
                leg: hip - fitted[i].ankle.translation,
                length,
                bearing: ease(0.2, 0.02, strikes[i].seconds) * ease(0.15, 0.0, level[i].lowest()),
                ceiling: ceiling(&self.legs[i], level_space.root.point(hip), length, strikes[i].seconds, weight),
            }
        });
        let bent = Side::BOTH.map(|side| ankle_bend(pose, side).max(ANKLE_BEND[usize::from(goals.at_rest)]));
        self.move_pelvis(pose, demands, is_new, weight, tick);
        for side in Side::BOTH {
            let (i, mut foot) = (side as usize, fitted[side as usize]);
            let span = foot.ankle.translation.distance(soft_reach::hip(pose, side));
            let stretch = span - demands[i].length;
            // A heel kick and a stair together would fold the knee too far, so the kick gives way.
            let overfolded = (soft_reach::extension(pose, side).min(FOLDED) - span).max(0.0);
            foot.ankle.translation.y -= (0.8 * overfolded).min(level[i].lowest().max(0.0) * 0.7);
            foot.ankle.translation = soft_reach::limit_planted(pose, side, foot.ankle.translation, demands[i].length);
            foot.reach(pose, side);
            let lowered = (-self.pelvis.value).max(0.0) * f32::from(!goals.at_rest);
            self.legs[i].want_heel(&level[i], ankle_bend(pose, side) - bent[i], stretch + lowered);
        }
        lean_into_slope(pose, level_space.root, capsule, weight, tick);
    }

    /// The hips follow the lower foot, so that its leg is as straight as in the clip and the other bends more.
    fn move_pelvis(&mut self, pose: &mut Pose, demands: [Demand; 2], snap: bool, weight: f32, tick: &Tick) {
        let params = &tick.params.foot_ik;
        let between_feet = weight * (self.legs[0].lift + self.legs[1].lift) / 2.0;
        let room = demands.map(|demand| soft_reach::headroom(demand.leg, demand.length).min(demand.ceiling));
        self.pelvis.step(between_feet.min(room[0]).min(room[1]), if snap { 0.0 } else { params.half_life }, tick.dt);
        // The spring lags, and a planted foot cannot wait for it.
        for Demand { leg, length, bearing, .. } in demands {
            let leg = leg + Vec3::Y * self.pelvis.value;
            self.pelvis.value -= bearing * soft_reach::sink_needed(leg, soft_reach::soften(leg.length(), length));
        }
        self.pelvis.value = self.pelvis.value.clamp(-params.reach, params.reach) * f32::from(params.pelvis);
        pose.translate(HIPS, Vec3::Y * self.pelvis.value);
    }

    /// Whether it changes nothing on level ground.
    fn is_settled(&self) -> bool {
        self.pelvis.value.abs() < 1e-4 && self.legs.iter().all(Leg::is_level)
    }

    fn report(&self, weight: f32, tick: &mut Tick) {
        tick.trace.set(Signal::IkLeft, 100.0 * weight * self.legs[0].lift);
        tick.trace.set(Signal::IkRight, 100.0 * weight * self.legs[1].lift);
        tick.trace.set(Signal::IkPelvis, 100.0 * self.pelvis.value);
        tick.trace.set(Signal::IkTilt, weight * atan2(self.legs[0].slope.value.length(), 1.0));
    }
}

/// The hips start down before a foot lands on lower ground, `seconds` from now. `hip` is in level space.
fn ceiling(leg: &Leg, hip: Vec3, length: f32, seconds: f32, weight: f32) -> f32 {
    const UNHINDERED: f32 = 0.3;
    let room = soft_reach::headroom(hip - leg.landing, length.max(soft_reach::EASY + 0.03));
    let (lower, soon) = (ease(0.0, -0.08, leg.landing.y + HEEL.y), ease(0.3, 0.15, seconds) * f32::from(seconds > 0.0));
    lerp(UNHINDERED, room.max(leg.lift - 0.1).min(UNHINDERED), soon * lower * weight)
}

/// How far the shank leans over the foot, in degrees.
fn ankle_bend(pose: &Pose, side: Side) -> f32 {
    let shank = pose.get(rig::joints(side).leg.end).rotation.conjugate() * Vec3::Y;
    asin(shank.z)
}

/// A climber's weight has to be over the upper foot.
fn lean_into_slope(pose: &mut Pose, root: Transform, capsule: &MotionState, weight: f32, tick: &Tick) {
    let grade = capsule.vertical.climb.effort.value.dot(root.rotation * Vec3::Z);
    let params = &tick.params.foot_ik;
    let degrees = grade.abs() * TRUNK_LEAN[usize::from(grade < 0.0)] * params.lean * weight;
    // The neck takes some of it back, to keep the eyes on the way ahead.
    for (joint, share) in [(SPINE, 0.7), (rig::CHEST, 0.3), (rig::NECK, -0.4)] {
        pose.set_rotation(joint, Quat::from_rotation_x((share * degrees).to_radians()) * pose.get(joint).rotation);
    }
}
