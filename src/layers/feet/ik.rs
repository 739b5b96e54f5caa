//! Foot IK: raises, lowers and tilts each foot to the ground, and moves the pelvis so that both legs reach.

use glam::{Quat, Vec3};

use super::height::{self, Swing};
use super::strike::Strike;
use super::{Footing, Stance};
use crate::locomotion::Controller;
use crate::math::{Spring, Transform, asin, atan2, ease, forward, lerp, planar};
use crate::motion::rig::{self, BALL, HEEL, HIPS, SPINE};
use crate::motion::{Foot, soft_reach};
use crate::pose::Pose;
use crate::trace::{Side, Signal};
use crate::world::{STEP_HEIGHT, Tick, World};

/// A sole lower than this over its floor is planted.
const TOUCHING: f32 = 0.006;
/// In degrees: how far an ankle bends before the heel comes up, the most that it comes up, and the steepest foot.
const ANKLE_BEND: f32 = 24.0;
const HIGHEST_HEEL: f32 = 35.0;
const TIPTOE: f32 = 18.0;
const STEEPEST_FOOT: f32 = 55.0;
/// Degrees that the trunk leans forward on a slope of one in one, going up and going down.
const TRUNK_LEAN: [f32; 2] = [22.0, 3.0];

#[derive(Clone, Debug, Default)]
pub struct FootIk {
    legs: [Leg; 2],
    /// How far the hips are raised, in metres.
    pelvis: Spring<f32>,
}

#[derive(Clone, Debug, Default)]
struct Leg {
    /// The height in the world to which the clips' floor is moved under this foot.
    floor: Spring<f32>,
    /// The gradient that the sole is tilted to.
    slope: Spring<Vec3>,
    /// How far the heel is raised beyond the clip's, and how far it should be, in degrees.
    heel: Spring<f32>,
    wanted_heel: f32,
    /// On the last tick: the ball, and the height of the body's floor.
    last: Option<(Vec3, f32)>,
    /// How far the foot is raised, in metres.
    lift: f32,
    /// Where the ankle will land, in the level space of that moment, with the body's travel taken off.
    landing: Vec3,
}

impl FootIk {
    /// `strikes` are in level space.
    pub fn apply(
        &mut self,
        pose: &mut Pose,
        stance: Stance,
        footing: &Footing,
        strikes: [Strike; 2],
        capsule: &Controller,
        tick: &Tick,
    ) {
        let is_new = self.legs[0].last.is_none();
        let level = Side::BOTH.map(|side| Foot::of(pose, side));
        let fitted = [0, 1].map(|i| {
            let foot = self.legs[i].fit(level[i].transformed(stance.root), strikes[i], stance.floor, capsule, tick);
            level[i].lerp(&foot.transformed(stance.root.inverse()), tick.params.foot_ik.weight)
        });
        // The length that the animator gave each leg.
        let lengths = Side::BOTH.map(|side| soft_reach::extension(pose, side).max(footing.extension[side as usize]));
        // How much of the body each foot carries, or is about to.
        let bearing = [0, 1].map(|i| ease(0.2, 0.02, strikes[i].seconds) * ease(0.15, 0.0, level[i].lowest()));
        let bent = Side::BOTH.map(|side| ankle_bend(pose, side));

        // The hips start down before a foot lands on lower ground.
        let coming = Side::BOTH.map(|side| {
            let (i, soon) = (side as usize, strikes[side as usize].seconds);
            let leg = stance.root.point(soft_reach::hip(pose, side)) - self.legs[i].landing;
            let room = soft_reach::headroom(leg, lengths[i].max(soft_reach::EASY + 0.03))
                .max(self.legs[i].lift - 0.1)
                .min(0.3);
            let lower = ease(0.0, -0.08, self.legs[i].landing.y + HEEL.y) * tick.params.foot_ik.weight;
            lerp(0.3, room, ease(0.3, 0.15, soon) * f32::from(soon > 0.0) * lower)
        });
        self.move_pelvis(pose, &fitted, lengths, bearing, coming[0].min(coming[1]), is_new, tick);
        for side in Side::BOTH {
            let (i, mut foot) = (side as usize, fitted[side as usize]);
            let stretch = foot.ankle.translation.distance(soft_reach::hip(pose, side)) - lengths[i];
            foot.ankle.translation = soft_reach::limit_planted(pose, side, foot.ankle.translation, lengths[i]);
            foot.reach(pose, side);
            let lowered = (-self.pelvis.value).max(0.0) * f32::from(!footing.at_rest);
            self.legs[i].want_heel(&level[i], ankle_bend(pose, side) - bent[i].max(ANKLE_BEND), stretch + lowered);
        }
        lean_into_slope(pose, stance.root, capsule, tick);
    }

    /// The hips follow the lower foot, so that its leg is as straight as in the clip and the other bends more.
    fn move_pelvis(
        &mut self,
        pose: &mut Pose,
        feet: &[Foot; 2],
        lengths: [f32; 2],
        bearing: [f32; 2],
        ceiling: f32,
        snap: bool,
        tick: &Tick,
    ) {
        let params = &tick.params.foot_ik;
        let legs = Side::BOTH.map(|side| soft_reach::hip(pose, side) - feet[side as usize].ankle.translation);
        let between_feet = params.weight * (self.legs[0].lift + self.legs[1].lift) / 2.0;
        let wanted =
            (0..2).map(|i| soft_reach::headroom(legs[i], lengths[i])).fold(between_feet.min(ceiling), f32::min);
        self.pelvis.step(wanted, if snap { 0.0 } else { params.half_life }, tick.dt);
        // The spring lags, and a planted foot cannot wait for it.
        for i in 0..2 {
            let leg = legs[i] + Vec3::Y * self.pelvis.value;
            let sink = soft_reach::sink_needed(leg, soft_reach::soften(leg.length(), lengths[i])) * bearing[i];
            self.pelvis.value -= sink.min(params.reach);
        }
        self.pelvis.value = self.pelvis.value.clamp(-params.reach, params.reach) * f32::from(params.pelvis);
        let mut hips = pose.get(HIPS);
        hips.translation.y += self.pelvis.value;
        pose.set(HIPS, hips);
    }

    /// Whether it changes nothing on level ground.
    pub fn is_settled(&self) -> bool {
        let is_level = |leg: &Leg| leg.lift.abs() + leg.slope.value.length() + leg.heel.value / 100.0 < 1e-4;
        self.pelvis.value.abs() < 1e-4 && self.legs.iter().all(is_level)
    }

    pub fn report(&self, tick: &mut Tick) {
        let params = &tick.params.foot_ik;
        tick.trace.set(Signal::IkLeft, 100.0 * params.weight * self.legs[0].lift);
        tick.trace.set(Signal::IkRight, 100.0 * params.weight * self.legs[1].lift);
        tick.trace.set(Signal::IkPelvis, 100.0 * self.pelvis.value);
        tick.trace.set(Signal::IkTilt, params.weight * atan2(self.legs[0].slope.value.length(), 1.0));
    }
}

impl Leg {
    /// Takes the foot in level space, whose floor is at the height `level`, and returns it on the ground.
    fn fit(&mut self, mut foot: Foot, strike: Strike, level: f32, capsule: &Controller, tick: &Tick) -> Foot {
        let (world, params, dt) = (tick.world, &tick.params.foot_ik, tick.dt);
        let (clearance, ball) = (foot.lowest().max(0.0), planar(foot.sole()[1]));
        let planted = clearance < TOUCHING;
        let landing = if planted { foot } else { strike.foot };
        let support = capsule.position.with_y(world.support_under(capsule.position));
        let ground = world.height_reached(support, landing.print(), STEP_HEIGHT + 0.05);
        let slope = slope_under(&landing, ground, world) * params.tilt;
        // A foot that is high in the air hangs from its shank.
        let near = ease(0.3, 0.06, clearance).max(ease(0.3, 0.15, strike.seconds) * f32::from(strike.seconds > 0.0));
        self.slope.step(slope * near, if self.last.is_some() { 0.04 } else { 0.0 }, dt);
        // Stairs are gone down toes first.
        let on_stairs = world.incline(support).rise.is_some() && !planted;
        let tiptoe = TIPTOE * capsule.vertical.climb.descent() * f32::from(on_stairs);
        self.heel.step(self.wanted_heel.max(tiptoe * ease(0.3, 0.15, strike.seconds)) * params.heel, 0.05, dt);
        let pivot = foot.print().with_y(clearance);
        foot.raise_heel(self.heel.value);
        let foot = tilted(foot, pivot, self.slope.value);

        let mut landing = landing;
        landing.raise_heel(tiptoe * params.heel);
        let landing = if planted { foot } else { tilted(landing, landing.print().with_y(0.0), slope) };
        let (ankle, landing) = (landing.ankle.translation, landing.sole());
        let height = height::resting_floor(landing, ground, world) + if planted { clearance } else { 0.0 };
        let (was_at, old_level) = self.last.replace((ball, level)).unwrap_or_else(|| {
            self.floor.value = if planted { height } else { level };
            (ball, level)
        });
        let travel = capsule.ground_velocity().with_y((level - old_level) / dt) * strike.seconds;
        self.landing = ankle + Vec3::Y * (height - level) - travel;
        let (before, sole) = (self.floor.value, foot.sole());
        if planted {
            self.floor = height::toward(self.floor, Spring { value: height, velocity: 0.0 }, 0.0, dt);
        } else if capsule.vertical.in_air || capsule.roll.is_some() {
            // Off its feet, the body keeps only the ground's shape, and takes it along.
            self.floor.value += level - old_level;
            self.floor.step(level + (height - support.y) * ease(0.5, 0.1, clearance), 0.05, dt);
        } else {
            let swing = Swing { sole, velocity: (ball - was_at) / dt, landing, height, seconds: strike.seconds };
            self.floor = swing.advance(self.floor, world, dt);
        }
        let least = height::lowest_floor(sole, self.floor.value + clearance, 0.0, world) + clearance.min(0.015);
        height::rescue(&mut self.floor, before, least, dt);

        // A swinging foot may need more than a planted one, to clear an edge.
        let reach = params.reach * (1.0 + 0.5 * ease(0.0, 0.08, strike.seconds));
        self.lift = (self.floor.value - level).clamp(-reach, reach);
        foot.transformed(Transform::upright(Vec3::Y * self.lift, 0.0))
    }

    /// A heel comes up when the ankle is `overbent` degrees past its range, or the leg is `short` metres too short.
    fn want_heel(&mut self, foot: &Foot, overbent: f32, short: f32) {
        let for_the_ankle = overbent + self.heel.value;
        // Each degree gives about 2 mm.
        let for_the_leg = (short + 0.002 * self.heel.value) / 0.005 * ease(0.0, -0.06, self.lift);
        // A foot that is coming down on its heel must keep it down.
        let toes_up = asin((foot.ankle.rotation * Vec3::Z).y);
        let room = (STEEPEST_FOOT + toes_up) * ease(4.0, 0.0, toes_up);
        self.wanted_heel = for_the_ankle.max(for_the_leg).min(room).clamp(0.0, HIGHEST_HEEL);
    }
}

/// The gradient for a foot whose ball is at the height `ground`. Across a hollow it lies between the two faces, and
/// across an edge it follows the ball's.
fn slope_under(foot: &Foot, ground: f32, world: &World) -> Vec3 {
    let (ahead, length, ball) = (forward(foot.yaw()), BALL.z - HEEL.z, foot.print().with_y(ground));
    let heel = ball - ahead * length;
    let heel = heel.with_y(world.height_at(heel, 0.0));
    let [front, back] = [ball, heel].map(|point| world.gradient(point));
    let [a, b] = [front.dot(ahead), back.dot(ahead)];
    front + ahead * (((ball.y - heel.y) / length).clamp(a.min(b), a) - a)
}

/// Turns a foot about `pivot`, from lying on the level to lying on `gradient`.
fn tilted(foot: Foot, pivot: Vec3, gradient: Vec3) -> Foot {
    let normal = (Vec3::Y - gradient).normalize();
    let rotation = Quat::from_vec4(Vec3::Y.cross(normal).extend(1.0 + normal.y)).normalize();
    foot.transformed(Transform { rotation, translation: pivot - rotation * pivot })
}

/// How far the shank leans over the foot, in degrees.
fn ankle_bend(pose: &Pose, side: Side) -> f32 {
    let shank = pose.get(rig::joints(side).leg.end).rotation.conjugate() * Vec3::Y;
    atan2(shank.z, shank.y)
}

/// A climber's weight has to be over the upper foot.
fn lean_into_slope(pose: &mut Pose, root: Transform, capsule: &Controller, tick: &Tick) {
    let grade = capsule.vertical.climb.effort.value.dot(root.rotation * Vec3::Z);
    let params = &tick.params.foot_ik;
    let degrees = grade.abs() * TRUNK_LEAN[usize::from(grade < 0.0)] * params.lean * params.weight;
    // The neck takes some of it back, to keep the eyes on the way ahead.
    for (joint, share) in [(SPINE, 0.7), (rig::CHEST, 0.3), (rig::NECK, -0.4)] {
        pose.set_rotation(joint, Quat::from_rotation_x((share * degrees).to_radians()) * pose.get(joint).rotation);
    }
}
