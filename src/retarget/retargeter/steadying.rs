//! Inertia for a retargeted body.
//!
//! A pose is fitted with no thought of the last one, and a large head that meets a wall or a long arm that meets the ground
//! can be fitted in quite another way a tick later. So this does what the `inertia` node does for the mannequin: a part
//! that would be jolted coasts instead, and springs back.

use anim::Pose;
use glam::Vec3;

use super::arms::ArmFit;
use super::legs::LegFit;
use super::physique::Physique;
use super::standing::Standing;
use crate::math::{Transform, ease, planar, ramp};
use crate::nodes::{Course, Momentum, Offsets, Part, Planting, draw_in, wriggle};
use crate::physics::joint_frames;
use crate::rig::{self, Foot, JOINTS};
use crate::trace::Side;

/// It allows this share of the limit, and so leaves alone a body that moves just as the mannequin does. A limb may have the
/// second share, to stay out of the ground.
const LEEWAY: [f32; 2] = [1.12, 1.2];
/// Above this height, in metres, the limit grows with the body, whose limbs the same angles swing further.
const GIANT: f32 = 2.5;
/// The trunk is left no further behind than this share of the body's height. A large head is fitted a long way from a wall.
const LAG_FOR_HEIGHT: f32 = 0.4;
/// A trunk that is already late gets this share of its limit, since short limbs have little slack to follow it with.
const LATE_TRUNK: f32 = 0.75;
/// A late foot that is these metres too low looks for another way.
const SCRAPING: f32 = 0.005;

#[derive(Clone)]
pub struct Steadying {
    ours: Momentum,
    worn: Momentum,
    offsets: Offsets,
}

/// One tick's terms.
pub struct Jolts {
    /// The hardest that the mannequin is allowed, in m/s².
    pub limit: f32,
    pub half_life: f32,
    pub dt: f32,
}

impl Steadying {
    pub fn new(body: &Physique) -> Self {
        let [ours, worn] = [rig::skeleton(), &body.skeleton].map(|it| Momentum::new(it.bind_pose()));
        Self { ours, worn, offsets: Offsets::at_rest() }
    }

    /// `worn` has just been fitted to the pose that is `standing`.
    pub fn apply(&mut self, body: &Physique, standing: &Standing, jolts: &Jolts, worn: &mut Pose) {
        let (&Jolts { limit, half_life, dt }, root) = (jolts, standing.root);
        let course_of = |momentum: &Momentum, size: f32| {
            momentum.course(root, LEEWAY.map(|share| Course::miss_within(size * share * limit, dt)), dt)
        };
        let (our_course, course) = (course_of(&self.ours, 1.0), course_of(&self.worn, (body.height / GIANT).max(1.0)));
        let feet = Side::BOTH.map(|side| Foot::of(worn, side));
        for (index, part) in Part::ALL.into_iter().enumerate().filter(|_| self.worn.is_known()) {
            let [most, utmost] = course.limits(part);
            let leg = if let Part::Leg(side) = part { Some(side) } else { None };
            let keep_clear = |worn: &mut Pose| keep_above_ground(body, standing, part, &feet, worn);
            // A late trunk moves over its feet.
            if let Some(side) = leg.filter(|_| self.offsets.each()[0].is_on) {
                LegFit { body, standing }.solve_leg(side as usize, feet[side as usize], 1.0, worn);
            }
            let (fitted, offset) = (part.read(worn), &mut self.offsets.each()[index]);
            if offset.is_on {
                // A leg that should be bearing weight has to hurry.
                let need = leg.map_or(0.0, |side| ease(0.1, 0.0, standing.clearance(side as usize)));
                let braking = course.braking(offset.reach(part), dt);
                offset.apply(part, worn, half_life.max(braking) * (1.0 - 0.75 * need), dt);
                keep_clear(worn);
            }
            // What jolts the mannequin, such as a blow or a teleport, jolts its character too.
            let miss = course.miss(part, worn).max(course.whirl(part, worn));
            if miss > most && our_course.miss(part, standing.pose) <= our_course.utmost {
                let most = if part == Part::Trunk && offset.is_on { LATE_TRUNK * most } else { most };
                let aim = part.limb().map(|_| part.places(worn));
                self.worn.coast_toward_animation(part, worn, &course, [most / miss, most], dt);
                part.keep_near(LAG_FOR_HEIGHT * body.height, &fitted, worn);
                let (coasting, least) = (part.read(worn), course.miss(part, worn));
                keep_clear(worn);
                part.blend(worn, &coasting, &part.read(worn), ramp(least, course.miss(part, worn).max(utmost), utmost));
                draw_in(&course, part, worn, utmost, &Planting::none(worn));
                let too_low = |worn: &Pose| leg.map_or(0.0, |side| lacking(body, standing, side, &feet, worn));
                if let Some(aim) = aim.filter(|_| course.miss(part, worn) > utmost || too_low(worn) > SCRAPING) {
                    wriggle(&course, part, worn, &aim, utmost, too_low);
                }
                offset.slow_to(most / miss);
                offset.measure(part, &fitted, worn);
            }
        }
        self.ours.record(standing.pose, root, points_of(standing.pose, root), dt);
        self.worn.record(worn, root, points_of(worn, root), dt);
    }
}

/// A late limb stays out of the ground. A foot keeps clear of it until it is back where it was `fitted`, so that it steps
/// and does not slide.
fn keep_above_ground(body: &Physique, standing: &Standing, part: Part, fitted: &[Foot; 2], worn: &mut Pose) {
    match part {
        Part::Trunk => {}
        Part::Arm(side) => ArmFit { body, standing }.raise_arm(rig::joints(side).arm, worn),
        Part::Leg(side) => {
            let mut foot = Foot::of(worn, side);
            foot.ankle.translation.y += lacking(body, standing, side, fitted, worn);
            foot.reach(worn, side);
        }
    }
}

/// The metres by which a late foot is too low.
fn lacking(body: &Physique, standing: &Standing, side: Side, fitted: &[Foot; 2], worn: &Pose) -> f32 {
    let late = Foot::of(worn, side);
    let astray = planar(late.ankle.translation - fitted[side as usize].ankle.translation).length();
    LegFit { body, standing }.clear_ground(side as usize, late, astray).ankle.translation.y - late.ankle.translation.y
}

fn points_of(pose: &Pose, root: Transform) -> [Vec3; JOINTS] {
    joint_frames(pose, root).map(|frame| frame.translation)
}
