//! The mannequin's flesh as a few dozen balls, for asking whether a pose is inside the scene.

use std::sync::LazyLock;

use glam::{Vec3, vec3};

use super::{BALL, CHEST, HEAD, HEEL, HIPS, SPINE, TIP, UPPER_CHEST};
use crate::trace::Side;
use anim::Pose;

pub const BALLS: usize = 48;
pub const TRUNK_BALLS: usize = 8;

#[derive(Clone, Copy, Debug)]
pub struct Ball {
    pub joint: usize,
    /// In the joint's space.
    pub centre: Vec3,
    pub radius: f32,
}

impl Ball {
    /// In model space.
    pub fn centre_in(&self, pose: &Pose) -> Vec3 {
        pose.model(self.joint).point(self.centre)
    }
}

/// The trunk's come first.
pub fn balls() -> &'static [Ball; BALLS] {
    static TABLE: LazyLock<[Ball; BALLS]> = LazyLock::new(|| {
        let all: Vec<_> = trunk().into_iter().chain(Side::BOTH.into_iter().flat_map(limbs)).collect();
        std::array::from_fn(|ball| all[ball])
    });
    &TABLE
}

/// The height of the underside of the lowest of these balls, in model space.
pub fn lowest(balls: &[Ball], pose: &Pose) -> f32 {
    let underside = |ball: &Ball| ball.centre_in(pose).y - ball.radius;
    balls.iter().map(underside).fold(f32::INFINITY, f32::min)
}

fn trunk() -> [Ball; TRUNK_BALLS] {
    [
        (HIPS, vec3(0.055, -0.03, -0.005), 0.105),
        (HIPS, vec3(-0.055, -0.03, -0.005), 0.105),
        (SPINE, vec3(0.0, 0.03, 0.01), 0.1),
        (CHEST, vec3(0.0, 0.04, 0.01), 0.11),
        (UPPER_CHEST, vec3(0.07, 0.04, 0.0), 0.105),
        (UPPER_CHEST, vec3(-0.07, 0.04, 0.0), 0.105),
        (HEAD, vec3(0.0, 0.09, 0.005), 0.09),
        (HEAD, vec3(0.0, 0.02, 0.04), 0.06),
    ]
    .map(|(joint, centre, radius)| Ball { joint, centre, radius })
}

fn limbs(side: Side) -> [Ball; 20] {
    let super::Joints { arm, leg, toes, .. } = super::joints(side);
    let down = |joint, metres: f32, radius| Ball { joint, centre: Vec3::NEG_Y * metres, radius };
    let on_sole = |joint, point: Vec3, radius: f32| Ball { joint, centre: point + Vec3::Y * radius, radius };
    [
        down(arm.upper, 0.02, 0.055),
        down(arm.upper, 0.16, 0.048),
        down(arm.lower, 0.0, 0.039),
        down(arm.lower, 0.09, 0.04),
        down(arm.lower, 0.18, 0.028),
        down(arm.end, 0.0, 0.028),
        down(arm.end, 0.08, 0.028),
        down(arm.end, 0.15, 0.028),
        down(leg.upper, 0.08, 0.08),
        down(leg.upper, 0.2, 0.074),
        down(leg.upper, 0.32, 0.06),
        down(leg.lower, 0.0, 0.052),
        down(leg.lower, 0.11, 0.052),
        down(leg.lower, 0.22, 0.045),
        down(leg.lower, 0.33, 0.033),
        down(leg.end, 0.0, 0.036),
        on_sole(leg.end, HEEL + Vec3::Z * 0.015, 0.02),
        on_sole(leg.end, (HEEL + BALL) / 2.0, 0.03),
        on_sole(toes, Vec3::ZERO, 0.012),
        on_sole(toes, TIP * 0.85, 0.012),
    ]
}
