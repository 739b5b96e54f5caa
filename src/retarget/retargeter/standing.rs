//! How the mannequin stands, and the ground and the walls round it. Everything here is in model space.

use anim::Pose;
use glam::{Quat, Vec3};

use crate::math::{Transform, asin, ease, lerp, planar};
use crate::physics::joint_frames;
use crate::retarget::humanoid::SIDES;
use crate::rig::flesh::balls;
use crate::rig::{self, Foot, JOINTS, LEG_BONE, SPINE, TIP, UPPER_CHEST};
use crate::trace::Side;
use crate::world::{STEP_HEIGHT, World};

/// Our hip sockets' height on straight legs, in metres.
pub const HIP_HEIGHT: f32 = rig::HIPS_HEIGHT + rig::HIP_SOCKET.y;
/// A sole this near the ground, in metres, is where it must be.
pub const SKIMMING: f32 = 0.03;
/// Flesh gives this many metres before the ground or a wall pushes back.
const GIVE: f32 = 0.015;
/// A bank can make flesh that lies beside a step seem about this many metres deep.
const OVERSTATED: f32 = 0.05;
/// Flesh begins to slow down this many metres from where a wall will stop it.
const CUSHION: f32 = 0.07;
/// A wall holds back limbs that pass a little over it too, and our pose has seen to that. So flesh counts as this much higher.
const OVER: f32 = 0.1;
/// The steepest ground that a body lies along, in metres climbed in a metre.
const STEEPEST: f32 = 0.7;

/// How high the hips are in a posture, in metres.
pub const CROUCHING: f32 = 0.55;
const STOOPING: f32 = 0.5;
pub const KNEELING: f32 = 0.3;
const LYING: f32 = 0.12;

/// Centres and radii.
pub trait Balls: IntoIterator<Item = (Vec3, f32), IntoIter: Clone> + Clone {}
impl<T: IntoIterator<Item = (Vec3, f32), IntoIter: Clone> + Clone> Balls for T {}

pub struct Standing<'a> {
    world: &'a World,
    pub pose: &'a Pose,
    pub root: Transform,
    pub joints: [Transform; JOINTS],
    /// The point between its hip sockets.
    pub hips: Vec3,
    /// The height that its hips' is counted from. In the air, that hangs a straight leg below them.
    pub floor: f32,
    /// The hips over the ground under the lower foot.
    height: f32,
    /// From 0, upright, to 1 when it is low or its trunk is level, as in a dive.
    pub bowed: f32,
    pub feet: [Foot; 2],
    /// How high each heel, ball and tip is above the ground.
    pub clearances: [Vec3; 2],
    /// Each leg's span, as a share of its length.
    pub straightness: [f32; 2],
}

impl<'a> Standing<'a> {
    pub fn of(ours: &'a Pose, root: Transform, world: &'a World) -> Self {
        let joints = joint_frames(ours, Transform::IDENTITY);
        let sockets = SIDES.map(|side| joints[side.leg.upper].translation);
        let (hips, feet) = (sockets[0].midpoint(sockets[1]), Side::BOTH.map(|side| Foot::of(ours, side)));
        let straightness = [0, 1].map(|side| sockets[side].distance(feet[side].ankle.translation) / (2.0 * LEG_BONE));
        let mut standing = Self {
            world,
            pose: ours,
            root,
            joints,
            hips,
            floor: 0.0,
            height: 0.0,
            bowed: 0.0,
            feet,
            clearances: [Vec3::ZERO; 2],
            straightness,
        };
        let clearance = |point: Vec3| (point.y - standing.ground_up_to(point.y + SKIMMING, point)).max(0.0);
        standing.clearances = feet.map(|foot| Vec3::from(foot.sole().map(clearance)));
        // On its feet that is the model's own floor, which glides over stairs. A fallen body lies on the ground itself.
        let within_reach = |floor: f32| floor.clamp(hips.y - HIP_HEIGHT, hips.y);
        let ground = within_reach(standing.under(0).min(standing.under(1)));
        standing.height = hips.y - ground;
        standing.floor = lerp(within_reach(0.0), ground, standing.lowered_to(STOOPING));
        let trunk = (joints[UPPER_CHEST].translation - hips).normalize_or_zero();
        standing.bowed = standing.lowered_to(STOOPING).max(ease(0.7, 0.35, trunk.y));
        standing
    }

    /// 0 on its feet, and 1 once its hips are as low as `height`.
    pub fn lowered_to(&self, height: f32) -> f32 {
        1.0 - ease(height, height + 0.25, self.height)
    }

    /// The height of a sole over the ground.
    pub fn clearance(&self, side: usize) -> f32 {
        self.clearances[side].min_element()
    }

    /// The height of the ground under a foot.
    pub fn under(&self, side: usize) -> f32 {
        self.feet[side].lowest() - self.clearance(side)
    }

    /// From 0 to 1: how far a leg lies on the ground, and does not stand on its sole.
    pub fn lying(&self, side: usize) -> f32 {
        let is_flat = ease(0.4, 0.8, (self.feet[side].ankle.rotation * Vec3::Y).y);
        self.lowered_to(LYING) * (1.0 - is_flat * ease(0.95, 0.8, self.straightness[side]))
    }

    /// Toes of another length cannot roll over our tip without scraping, so they bend to leave the ground with the ball.
    /// Their ball is `raised` above ours.
    pub fn toe_bend(&self, side: usize, length: f32, raised: f32) -> Quat {
        let [_, ball_up, tip_up] = self.clearances[side].to_array();
        let (dip, margin) = ((ball_up - tip_up) / TIP.z, (length - TIP.z).abs().min(0.015));
        let allowed = dip.min((ball_up + raised - margin).max(0.0) / length);
        Quat::from_rotation_x((asin(allowed.min(0.98)) - asin(dip.min(0.98))).to_radians())
    }

    /// The height of the ground at a point, of all that is not much higher than a `ceiling`. It has a bank against every
    /// step, so that it never jumps.
    pub fn ground_up_to(&self, ceiling: f32, point: Vec3) -> f32 {
        let level = self.root.translation.y;
        self.world.smooth_ground(self.root.point(point), ceiling + level) - level
    }

    /// The ground that flesh of this joint might rest on, at a point. That is no more than a slope's climb from our joint,
    /// and an upright body does not rest on the ledge beside it.
    pub fn ground(&self, joint: usize, point: Vec3) -> f32 {
        self.ground_up_to(self.ceiling(joint, point), point)
    }

    fn ceiling(&self, joint: usize, point: Vec3) -> f32 {
        let ours = self.joints[joint].translation;
        (ours.y + STEEPEST * planar(point - ours).length()).min(self.floor + 0.2 + self.bowed)
    }

    /// How deep the deepest of some balls on a joint is in the ground.
    pub fn depth(&self, joint: usize, balls: impl Balls) -> f32 {
        balls.into_iter().fold(0.0, |deepest, (centre, radius)| {
            let (ceiling, underside) = (self.ceiling(joint, centre), centre.y - radius);
            // Most of a body is higher than any ground that counts.
            let is_clear = ceiling.max(-self.root.translation.y) - underside <= deepest;
            if is_clear { deepest } else { deepest.max(self.ground_up_to(ceiling, centre) - underside) }
        })
    }

    /// How deep flesh of these joints may be in the ground: as deep as ours, which a bank overstates.
    pub fn allowance(&self, joints: &[usize]) -> f32 {
        joints.iter().map(|&joint| self.depth(joint, self.flesh(joint))).fold(GIVE, f32::max).min(OVERSTATED)
    }

    /// How much deeper in the ground some balls on a joint are than they may be.
    pub fn sunk(&self, joint: usize, balls: impl Balls) -> f32 {
        let depth = self.depth(joint, balls);
        if depth > GIVE { (depth - self.allowance(&[joint])).max(0.0) } else { 0.0 }
    }

    /// The height of a sole over the ground that our feet could step on. In a bank it is negative.
    pub fn height_of(&self, sole: [Vec3; 3]) -> f32 {
        let ceiling = self.under(0).max(self.under(1)).max(self.floor) + 0.8 * STEP_HEIGHT;
        sole.map(|point| point.y - self.ground_up_to(ceiling, point)).into_iter().fold(f32::MAX, f32::min)
    }

    /// The metres that the ground climbs over a level `way` from a point.
    pub fn climb(&self, point: Vec3, way: Vec3) -> f32 {
        let place = self.root.point(point);
        let ground = place.with_y(self.world.ground_below(place + Vec3::Y * SKIMMING));
        self.world.gradient(ground).dot(self.root.rotation * way)
    }

    /// The level move that keeps some balls on a joint as far out of the walls as our flesh is, and on our side of them.
    pub fn clear_of_walls(&self, joint: usize, balls: impl Balls) -> Vec3 {
        let push = self.way_from_walls(joint, balls);
        if push == Vec3::ZERO {
            push
        } else {
            push.move_towards(Vec3::ZERO, self.way_from_walls(joint, self.flesh(joint)).length())
        }
    }

    fn way_from_walls(&self, joint: usize, balls: impl Balls) -> Vec3 {
        // A hand may be over a wall, so the waist says which side its arm is on.
        let in_arm = SIDES.iter().any(|side| (side.arm.upper..=side.arm.end).contains(&joint));
        let inside = self.joints[if in_arm { SPINE } else { joint }].translation.with_y(self.floor);
        let radius = balls.clone().into_iter().map(|ball| ball.1).fold(0.0, f32::max);
        let centres = balls.into_iter().map(|ball| self.root.point(ball.0) + Vec3::Y * OVER);
        self.root.rotation.conjugate()
            * self.world.clear_of_walls(self.root.point(inside), centres, radius - GIVE, CUSHION)
    }

    fn flesh(&self, joint: usize) -> impl Balls {
        let place = self.joints[joint];
        balls().iter().filter(move |ball| ball.joint == joint).map(move |ball| (place.point(ball.centre), ball.radius))
    }
}
