//! Bracing: a runner who is about to hit something sits back and puts out both hands, and is then thrown against it.

use anim::Pose;
use glam::{Quat, Vec3, vec3};

use crate::gameplay::MotionState;
use crate::graph::{Context, Inputs, Kind, Notice, Number, PoseNode, Setup};
use crate::math::{Spring, ease, planar};
use crate::rig::{self, CHEST, NECK, SPINE};
use crate::trace::{Side, Signal};
use crate::world::Tick;

/// It looks this many seconds ahead.
const FORESIGHT: f32 = 0.22;
/// Closing speeds, in m/s, that are nothing to fear and that get the whole reaction.
const ALARMING: [f32; 2] = [2.0, 4.5];
/// Seconds for which the hands stay out after it was last alarmed.
const HELD: f32 = 0.2;
/// Degrees: how far the trunk sits back beforehand, and how fast each m/s of the blow pitches it on, a second.
const SITTING_BACK: f32 = 9.0;
const PITCH_RATE: f32 = 110.0;
const FASTEST_BLOW: f32 = 6.5;
/// From the left shoulder to its wrist, in metres, before it is turned toward the obstacle.
const HAND: Vec3 = vec3(0.03, -0.14, 0.3);

settings! {
    BraceNode {
        weight: Number = "body.brace" [0.0..=2.0, "×"], "Scales the reaction.";
    }
}

impl PoseNode for BraceNode {
    const KIND: Kind =
        Kind::layer("brace", "Puts out the hands before a collision, and pitches the trunk with the blow.");

    type State = Brace;

    fn start(&self, _: &Setup) -> Brace {
        Brace::default()
    }

    fn evaluate(&self, brace: &mut Brace, _: &mut Inputs, cx: &mut Context, pose: &mut Pose) {
        let (closing, weight) = (closing_velocity(cx.motion, &cx.tick), self.weight.get(cx));
        if closing != Vec3::ZERO || brace.alarm.value.length() + brace.pitch.value.length() > 1e-3 {
            brace.update(closing, cx.motion, cx.tick.dt);
            let to_model = cx.body.root.rotation.conjugate();
            let alarm = to_model * brace.alarm.value * weight;
            tip_trunk(pose, to_model * brace.pitch.value * weight - alarm * SITTING_BACK);
            let is_empty = [!cx.arms.shielded, !cx.arms.sword.in_hand];
            Side::BOTH
                .into_iter()
                .filter(|&side| is_empty[side as usize])
                .for_each(|side| put_out_hand(pose, side, alarm));
        }
        cx.tick.trace.set(Signal::BodyBrace, brace.alarm.value.length() * weight);
    }

    fn notice(brace: &mut Brace, notice: Notice) {
        if let Notice::Placed = notice {
            *brace = Brace::default();
        }
    }
}

/// Vectors are level, in world space, and point at the obstacle.
#[derive(Clone, Default)]
pub struct Brace {
    /// At most 1 long; what it is making for, and for how many more seconds.
    alarm: Spring<Vec3>,
    wanted: (Vec3, f32),
    /// In degrees.
    pitch: Spring<Vec3>,
}

impl Brace {
    fn update(&mut self, closing: Vec3, capsule: &MotionState, dt: f32) {
        let alarming =
            |velocity: Vec3| velocity.normalize_or_zero() * ease(ALARMING[0], ALARMING[1], velocity.length());
        let ((held, left), now) = (self.wanted, alarming(closing));
        self.wanted = if now.length() >= held.length() || left <= 0.0 { (now, HELD) } else { (held, left - dt) };
        self.alarm.step(
            self.wanted.0,
            if self.wanted.0.length() > self.alarm.value.length() { 0.06 } else { 0.12 },
            dt,
        );
        if capsule.montage.is_none() && capsule.acceleration.length() > 2.0 * capsule.acceleration_limit {
            let lost = (-capsule.acceleration * dt).clamp_length_max(FASTEST_BLOW);
            self.pitch.velocity += lost * self.wanted.0.length() * PITCH_RATE;
        }
        self.pitch.step(Vec3::ZERO, 0.12, dt);
    }
}

/// The velocity that something is taking away, or soon will. A montage has its own use for the arms.
fn closing_velocity(capsule: &MotionState, tick: &Tick) -> Vec3 {
    if capsule.montage.is_some() {
        return Vec3::ZERO;
    } else if !capsule.vertical.near_blocks || capsule.vertical.in_air || capsule.blocked {
        return capsule.impact;
    }
    let travel = capsule.ground_velocity * FORESIGHT;
    let into = (travel - planar(tick.world.walk_capsule(capsule.position, travel, 0.0))).normalize_or_zero();
    into * capsule.ground_velocity.dot(into).max(0.0) + capsule.impact
}

/// Toward `degrees`, a level vector in model space. The head stays nearly upright.
fn tip_trunk(pose: &mut Pose, degrees: Vec3) {
    let axis = Vec3::Y.cross(degrees).map(f32::to_radians);
    for (joint, share) in [(SPINE, 0.6), (CHEST, 0.4), (NECK, -0.5)] {
        pose.set_rotation(joint, Quat::from_scaled_axis(axis * share) * pose.get(joint).rotation);
    }
}

/// A hand goes out to what is ahead or on its own side, and never across the body or behind it.
fn put_out_hand(pose: &mut Pose, side: Side, alarm: Vec3) {
    let (arm, outward) = (rig::joints(side).arm, Vec3::NEG_X * side.sign());
    let (ahead, aside) = (alarm.z.max(0.0), alarm.dot(outward).max(0.0));
    let share = (ahead * ahead + aside * aside).sqrt().min(1.0);
    let toward = Vec3::Z * HAND.z * (1.0 - 0.4 * aside.min(1.0)) + outward * (HAND.x + 0.1 * aside) + Vec3::Y * HAND.y;
    let (hand, shoulder) = (pose.model(arm.end).translation, pose.model(arm.upper).translation);
    // It goes round the shoulder, since a straight line from behind would fold the elbow shut.
    let (from, to) = (hand - shoulder, toward);
    let length = from.length() + (to.length() - from.length()) * share;
    arm.reach(pose, shoulder + from.lerp(to, share).normalize_or(Vec3::NEG_Y) * length);
    let palm_out = Quat::from_rotation_y(side.sign() * 80_f32.to_radians()) * Quat::from_rotation_z(-side.sign() * 0.7);
    pose.set_rotation(arm.end, pose.get(arm.end).rotation.lerp(palm_out, share));
}
