//! A foot as a thing of its own, apart from the leg that carries it.

use glam::{Quat, Vec3};

use super::{BALL, HEEL, TIP};
use crate::math::{Transform, forward, yaw_of, yaw_rotation};
use crate::trace::Side;
use anim::Pose;

#[derive(Clone, Copy, Debug, Default)]
pub struct Foot {
    pub ankle: Transform,
    /// The toes' rotation against the foot.
    pub toes: Quat,
}

/// Changes the body over the feet, and then bends the legs so that they are where they were.
pub fn over_the_feet(pose: &mut Pose, change: impl FnOnce(&mut Pose)) {
    let feet = Side::BOTH.map(|side| (side, Foot::of(pose, side)));
    change(pose);
    feet.into_iter().for_each(|(side, foot)| foot.reach(pose, side));
}

/// The height of a sole's lowest point.
#[inline(always)]
pub fn lowest_of([heel, ball, tip]: [Vec3; 3]) -> f32 {
    Vec3::new(heel.y, ball.y, tip.y).min_element()
}

impl Foot {
    /// In degrees: `yaw` is the heading, `pitch` raises the toes, and `toe_bend` curls them up from the sole.
    pub fn new(ankle: Vec3, yaw: f32, pitch: f32, toe_bend: f32) -> Self {
        let up = |degrees: f32| Quat::from_rotation_x(-degrees.to_radians());
        Self { ankle: Transform { rotation: yaw_rotation(yaw) * up(pitch), translation: ankle }, toes: up(toe_bend) }
    }

    /// A foot that would lie flat with its ankle over `print`, rolled onto its heel or its ball.
    pub fn rolled(print: Vec3, yaw: f32, pitch: f32, toe_bend: f32) -> Self {
        let pivot = if pitch > 0.0 { HEEL } else { BALL };
        let mut foot = Self::new(Vec3::ZERO, yaw, pitch, toe_bend);
        foot.ankle.translation = print + yaw_rotation(yaw) * pivot.with_y(0.0) - foot.ankle.rotation * pivot;
        foot
    }

    /// The foot of a pose, in model space.
    pub fn of(pose: &Pose, side: Side) -> Self {
        let joints = super::joints(side);
        Self { ankle: pose.model(joints.leg.end), toes: pose.get(joints.toes).rotation }
    }

    /// The same foot in the space that `frame` stands in.
    #[inline]
    pub fn transformed(self, frame: Transform) -> Self {
        Self { ankle: frame * self.ankle, ..self }
    }

    pub fn lerp(&self, to: &Self, share: f32) -> Self {
        let rotation = self.ankle.rotation.lerp(to.ankle.rotation, share);
        let translation = self.ankle.translation.lerp(to.ankle.translation, share);
        Self { ankle: Transform { rotation, translation }, toes: self.toes.lerp(to.toes, share) }
    }

    /// The heading. It is read from the foot's width, which stays level however far the toes point down.
    pub fn yaw(&self) -> f32 {
        yaw_of(self.ankle.rotation * Vec3::X) + 90.0
    }

    /// Heel, ball and tip.
    #[inline(always)]
    pub fn sole(&self) -> [Vec3; 3] {
        self.spread().map(|point| self.ankle.translation + point)
    }

    /// The way from the ankle to each of those.
    #[inline(always)]
    pub fn spread(&self) -> [Vec3; 3] {
        let turn = self.ankle.rotation;
        [turn * HEEL, turn * BALL, turn * (BALL + self.toes * TIP)]
    }

    /// The height of the lowest point of the sole.
    #[inline]
    pub fn lowest(&self) -> f32 {
        lowest_of(self.sole())
    }

    /// Rolls the foot forward about its ball, with the toes staying as they lie.
    pub fn raise_heel(&mut self, degrees: f32) {
        let (ball, roll) = (self.ankle.point(BALL), Quat::from_rotation_x(degrees.to_radians()));
        self.ankle.rotation *= roll;
        self.ankle.translation = ball - self.ankle.rotation * BALL;
        self.toes = roll.conjugate() * self.toes;
    }

    /// Rolls the foot forward about its heel.
    pub fn lower_toes(&mut self, degrees: f32) {
        let heel = self.ankle.point(HEEL);
        self.ankle.rotation *= Quat::from_rotation_x(degrees.to_radians());
        self.ankle.translation = heel - self.ankle.rotation * HEEL;
    }

    /// Where the ball would be if the foot rolled flat. It stays still from heel strike to toe-off.
    pub fn print(&self) -> Vec3 {
        let [heel, ball, _] = self.sole();
        if heel.y < ball.y { heel + forward(self.yaw()) * (BALL.z - HEEL.z) } else { ball }
    }

    /// Bends the leg so that its foot is this one, which is in model space.
    pub fn reach(&self, pose: &mut Pose, side: Side) {
        super::joints(side).leg.reach(pose, self.ankle.translation);
        self.orient(pose, side);
    }

    /// Like `reach`, and rolls the leg so that the knee's hinge lies along `hinge`.
    pub fn reach_with_knee(&self, pose: &mut Pose, side: Side, hinge: Vec3) {
        let leg = super::joints(side).leg;
        leg.reach(pose, self.ankle.translation);
        leg.aim_hinge(pose, hinge);
        self.orient(pose, side);
    }

    /// Turns the foot and its toes as this one's are.
    pub fn orient(&self, pose: &mut Pose, side: Side) {
        let joints = super::joints(side);
        pose.set_model_rotation(joints.leg.end, self.ankle.rotation);
        pose.set_rotation(joints.toes, self.toes);
    }
}
