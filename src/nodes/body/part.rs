//! The trunk and the four limbs, and an offset that holds one of them away from the animation for a while.

use anim::{Limb, Pose};
use glam::{Quat, Vec3};

use crate::graph::Context;
use crate::math::{Spring, Transform, atan2, ease};
use crate::rig::{self, CHEST, HEAD, HIPS, NECK, SPINE, UPPER_CHEST};
use crate::trace::Side;

const MOST_JOINTS: usize = 8;
/// The furthest that a knee or an elbow is posed, in degrees, and the furthest that its own speed can carry it.
const FULL_BEND: f32 = 148.0;
const FORCED_BEND: f32 = 158.0;
/// An offset of fewer radians and metres than this is over.
const SPENT: f32 = 2e-4;
/// From this need, a hand begins to take hold of the ground.
const BEARING: f32 = 0.8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Part {
    Trunk,
    Arm(Side),
    Leg(Side),
}

impl Part {
    /// The trunk is first, since it carries the rest.
    pub const ALL: [Self; 5] =
        [Self::Trunk, Self::Arm(Side::Left), Self::Arm(Side::Right), Self::Leg(Side::Left), Self::Leg(Side::Right)];

    /// The place in `ALL` of the part that a joint turns with.
    pub fn index_of(joint: usize) -> usize {
        Self::ALL.iter().position(|part| part.joints().contains(&joint)).unwrap_or(0)
    }

    /// The first carries the others.
    pub fn joints(self) -> &'static [usize] {
        const LEFT: rig::Joints = rig::joints(Side::Left);
        const RIGHT: rig::Joints = rig::joints(Side::Right);
        match self {
            Self::Trunk => &[HIPS, SPINE, CHEST, UPPER_CHEST, NECK, HEAD, LEFT.shoulder, RIGHT.shoulder],
            Self::Arm(Side::Left) => &[LEFT.arm.upper, LEFT.arm.lower, LEFT.arm.end],
            Self::Arm(Side::Right) => &[RIGHT.arm.upper, RIGHT.arm.lower, RIGHT.arm.end],
            Self::Leg(Side::Left) => &[LEFT.leg.upper, LEFT.leg.lower, LEFT.leg.end, LEFT.toes],
            Self::Leg(Side::Right) => &[RIGHT.leg.upper, RIGHT.leg.lower, RIGHT.leg.end, RIGHT.toes],
        }
    }

    pub fn limb(self) -> Option<Limb> {
        match self {
            Self::Trunk => None,
            Self::Arm(side) => Some(rig::joints(side).arm),
            Self::Leg(side) => Some(rig::joints(side).leg),
        }
    }

    /// From 0 to 1: how near a get-up is to putting weight on it.
    pub fn need(self, cx: &Context) -> f32 {
        match self {
            Self::Trunk => 0.0,
            Self::Arm(side) => cx.ragdoll.limbs_needed()[side as usize],
            Self::Leg(side) => cx.ragdoll.limbs_needed()[2 + side as usize],
        }
    }

    pub fn read(self, pose: &Pose) -> Posture {
        let mut turns = [Quat::IDENTITY; MOST_JOINTS];
        turns.iter_mut().zip(self.joints()).for_each(|(turn, &joint)| *turn = pose.get(joint).rotation);
        Posture { turns, place: pose.get(self.joints()[0]).translation }
    }

    pub fn write(self, pose: &mut Pose, posture: &Posture) {
        self.blend(pose, posture, posture, 0.0);
    }

    /// Poses it `share` of the way from one posture to another.
    pub fn blend(self, pose: &mut Pose, from: &Posture, to: &Posture, share: f32) {
        self.place(pose, from.place.lerp(to.place, share));
        for (i, &joint) in self.joints().iter().enumerate() {
            pose.set_rotation(joint, from.turns[i].lerp(to.turns[i], share));
        }
    }

    /// Where a limb's hinge, end and tip are, in model space.
    pub fn places(self, pose: &Pose) -> [Vec3; 3] {
        let (joints, last) = (self.joints(), self.joints()[self.joints().len() - 1]);
        [
            pose.model(joints[1]).translation,
            pose.model(joints[2]).translation,
            pose.model(last).point(rig::end_site(last)),
        ]
    }

    /// Draws a limb toward a posture, until its hinge and its end are about `metres` from there. Returns whether it had to.
    pub fn keep_within(self, metres: f32, wanted: &Posture, pose: &mut Pose) -> bool {
        let places = |pose: &Pose| [1, 2].map(|joint| pose.model(self.joints()[joint]).translation);
        let (shown, from) = (self.read(pose), places(pose));
        self.write(pose, wanted);
        let to = places(pose);
        let astray = from[0].distance(to[0]).max(from[1].distance(to[1]));
        self.blend(pose, wanted, &shown, if astray > metres { metres / astray } else { 1.0 });
        astray > metres
    }

    /// Draws its first joint to within `metres` of where a posture has that, over the feet.
    pub fn keep_near(self, metres: f32, wanted: &Posture, pose: &mut Pose) {
        let astray = self.read(pose).place - wanted.place;
        if astray.length() > metres {
            rig::over_the_feet(pose, |pose| self.place(pose, wanted.place + astray.clamp_length_max(metres)));
        }
    }

    pub fn place(self, pose: &mut Pose, translation: Vec3) {
        let first = self.joints()[0];
        pose.set(first, Transform { translation, ..pose.get(first) });
    }

    /// Bends its knee or elbow `degrees` further, and stops it at either end of its range.
    pub fn bend(self, pose: &mut Pose, degrees: f32) {
        self.bend_up_to(FORCED_BEND, pose, degrees);
    }

    pub fn keep_in_range(self, pose: &mut Pose) {
        self.bend_up_to(FULL_BEND, pose, 0.0);
    }

    fn bend_up_to(self, most: f32, pose: &mut Pose, degrees: f32) {
        let Some(limb) = self.limb() else { return };
        let rotation = pose.get(limb.lower).rotation;
        let (sine, cosine) = (rotation.xyz().dot(limb.hinge) * rotation.w.signum(), rotation.w.abs());
        // Half of the full bend has a tangent of over 3.4, and most ticks end here.
        if degrees == 0.0 && (0.0..3.4 * cosine).contains(&sine) {
            return;
        }
        let now = 2.0 * atan2(sine, cosine);
        let now = if now < -90.0 { now + 360.0 } else { now };
        let change = (now + degrees).clamp(0.0, most) - now;
        pose.set_rotation(limb.lower, Quat::from_axis_angle(limb.hinge, change.to_radians()) * rotation);
    }
}

/// What carries each arm, before the trunk gives way.
pub struct Shoulders([Transform; 2]);

impl Shoulders {
    pub fn of(pose: &Pose) -> Self {
        Self(Side::BOTH.map(|side| pose.parent_model(rig::joints(side).arm.upper)))
    }

    /// The trunk moves over a hand that bears weight, as it does over the feet.
    pub fn leave_hand(&self, side: Side, pose: &mut Pose, cx: &Context) {
        let (arm, bearing) = (rig::joints(side).arm, ease(BEARING, 1.0, Part::Arm(side).need(cx)));
        if bearing > 0.0 {
            let carried = pose.model(arm.end);
            let left = self.0[side as usize] * (pose.parent_model(arm.upper).inverse() * carried);
            arm.reach(pose, carried.translation.lerp(left.translation, bearing));
            pose.set_model_rotation(arm.end, carried.rotation.lerp(left.rotation, bearing));
            Part::Arm(side).bend(pose, 0.0);
        }
    }
}

/// One part's joints, each against its parent, and where the first of them is.
#[derive(Clone, Copy)]
pub struct Posture {
    turns: [Quat; MOST_JOINTS],
    place: Vec3,
}

/// From a part's animated posture to the one that is shown. It springs back to nothing.
#[derive(Clone, Default)]
pub struct Offset {
    pub is_on: bool,
    /// Axes, as long as their angles in radians.
    turns: [Spring<Vec3>; MOST_JOINTS],
    shift: Spring<Vec3>,
}

/// One for each part. They are nearly always at rest: a tick then reads none of them, and a snapshot leaves them out.
pub struct Offsets {
    each: Option<Box<[Offset; 5]>>,
    may_be_on: bool,
}

impl Offsets {
    pub fn at_rest() -> Self {
        Self { each: Some(Box::default()), may_be_on: false }
    }

    pub fn are_on(&mut self) -> bool {
        self.may_be_on = self.may_be_on && self.each().iter().any(|offset| offset.is_on);
        self.may_be_on
    }

    pub fn each(&mut self) -> &mut [Offset; 5] {
        self.may_be_on = true;
        self.each.get_or_insert_default()
    }
}

impl Clone for Offsets {
    fn clone(&self) -> Self {
        Self { each: if self.may_be_on { self.each.clone() } else { None }, ..*self }
    }
}

impl Offset {
    /// Roughly how far it has moved the part's end, in metres.
    pub fn reach(&self, part: Part) -> f32 {
        let bone = if let Part::Leg(_) = part { rig::LEG_BONE } else { 0.3 };
        self.shift.value.length() + bone * (2.0 * self.turns[0].value.length() + self.turns[1].value.length())
    }

    /// Lets it fade for a tick, and adds what is left to the pose.
    pub fn apply(&mut self, part: Part, pose: &mut Pose, half_life: f32, dt: f32) {
        if !self.is_on {
            return;
        }
        self.shift.step(Vec3::ZERO, half_life, dt);
        part.place(pose, pose.get(part.joints()[0]).translation + self.shift.value);
        for (turn, &joint) in self.turns.iter_mut().zip(part.joints()) {
            turn.step(Vec3::ZERO, half_life, dt);
            pose.set_rotation(joint, (Quat::from_scaled_axis(turn.value) * pose.get(joint).rotation).normalize());
        }
        part.bend(pose, 0.0);
        if self.turns.iter().chain([&self.shift]).all(|spring| spring.value.length() < SPENT) {
            *self = Self::default();
        }
    }

    /// Becomes whatever takes `animated` to the part's present posture.
    pub fn measure(&mut self, part: Part, animated: &Posture, pose: &Pose) {
        let shown = part.read(pose);
        (self.is_on, self.shift.value) = (true, shown.place - animated.place);
        for (i, turn) in self.turns.iter_mut().enumerate() {
            let by = shown.turns[i] * animated.turns[i].conjugate();
            turn.value = (by * by.w.signum()).to_scaled_axis();
        }
    }

    /// Leaves its return a `share` of its speed, for a part that could not keep up, or is resting against something.
    pub fn slow_to(&mut self, share: f32) {
        self.turns.iter_mut().chain([&mut self.shift]).for_each(|spring| spring.velocity *= share);
    }
}
