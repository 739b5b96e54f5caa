//! Finding a posture for a limb that is late: one that it can reach from its course, and that is in nothing.

use anim::Pose;
use glam::{Quat, Vec3};

use super::contacts::{self, Planting};
use super::momentum::Course;
use super::part::{Part, Posture};
use super::wriggle::wriggle;
use crate::graph::Context;
use crate::physics::{clearance, least_clearance};
use crate::rig::Foot;

/// A caught limb aims these metres nearer to the animation than its spring does, so that it works its way round.
const ONWARD: f32 = 0.05;
/// A foot that is dragged a metre too low is as bad as one that is this many metres inside something.
const DRAGGING: f32 = 0.5;

/// A part's posture in the animation, and where its offset's spring would have it on this tick.
#[derive(Clone, Copy)]
pub struct Lag {
    pub animated: Posture,
    pub sprung: Posture,
    /// A leg's foot in the animation.
    pub foot: Option<Foot>,
    /// Whether coasting got it no nearer to its spring, or jolted it after all.
    pub is_stuck: bool,
}

impl Lag {
    /// The metres by which the part's foot, if it has one, is too low in a pose where it is late.
    pub fn lacking(&self, part: Part, pose: &Pose, cx: &Context) -> f32 {
        let (Part::Leg(side), Some(animated)) = (part, &self.foot) else { return 0.0 };
        let late = Foot::of(pose, side);
        let [wanted, shown] = [animated, &late].map(|foot| clearance(foot, cx.body.root, cx.tick.world));
        (least_clearance(&late, animated, wanted) - shown).max(0.0)
    }
}

/// Looks for a posture that is both free of contacts and within `most` of the course, by putting each right in turn.
/// The course has the last word.
pub fn reconcile(course: &Course, part: Part, pose: &mut Pose, most: f32, cx: &mut Context) {
    if part == Part::Trunk {
        return;
    }
    let mut best = (faults(course, part, pose, most, cx), part.read(pose));
    for _ in 0..4 {
        let mut planting = Planting::loose(pose, cx);
        if let Part::Leg(side) = part {
            planting.keep_level(side, pose);
            contacts::stub_toe(side, pose, cx);
        }
        let is_touching = cx.body.give.is_some_and(|give| {
            contacts::free(pose, |other| other == part, give, &mut planting, cx).iter().any(|&depth| depth > 0.0)
        });
        draw_in(course, part, pose, most, &planting);
        let found = faults(course, part, pose, most, cx);
        if found <= best.0 {
            best = (found, part.read(pose));
        }
        if !is_touching && found.0 <= most {
            break;
        }
    }
    part.write(pose, &best.1);
}

/// Looks for the posture that is nearest to a limb's aim, of those that miss its course by at most `most` and are in nothing.
pub fn get_free(course: &Course, part: Part, pose: &mut Pose, lag: &Lag, most: f32, cx: &mut Context) {
    let (Some(give), late) = (cx.body.give, part.read(pose)) else { return };
    part.write(pose, &lag.animated);
    let home = part.places(pose);
    part.write(pose, &lag.sprung);
    let sprung = part.places(pose);
    let aim = [0, 1, 2].map(|joint| sprung[joint].move_towards(home[joint], ONWARD));
    part.write(pose, &late);
    wriggle(course, part, pose, &aim, most, |pose| {
        contacts::shows(part, pose, give, cx) + DRAGGING * lag.lacking(part, pose, cx)
    });
}

/// For comparing postures: first by how far past `most` they miss, now or on the next tick, and then by how deep they are in something.
fn faults(course: &Course, part: Part, pose: &Pose, most: f32, cx: &mut Context) -> (f32, f32) {
    let miss = course.miss(part, pose).max(course.whirl(part, pose));
    (miss.max(most), cx.body.give.map_or(0.0, |give| contacts::shows(part, pose, give, cx)))
}

/// Pulls at the joint of a limb that misses its course furthest, until none does by over `most`.
pub fn draw_in(course: &Course, part: Part, pose: &mut Pose, most: f32, planting: &Planting) {
    let Some(limb) = part.limb() else { return };
    for _ in 0..20 {
        let (joint, way) = course.worst_miss(part, pose);
        if way.length() <= most {
            break;
        }
        let push = course.root.rotation.conjugate() * way.move_towards(Vec3::ZERO, 0.95 * most);
        let bone = if joint == limb.lower { limb.upper } else { limb.lower };
        if joint > limb.end {
            // A heel or a toe is put right partly by the ankle.
            let ankle = pose.model(limb.end);
            let lever = pose.model(joint).translation - ankle.translation;
            let turn = Quat::from_scaled_axis(0.5 * lever.cross(push) / lever.length_squared());
            pose.set_model_rotation(limb.end, turn * ankle.rotation);
        }
        contacts::pull(bone, pose.model(joint).translation, push, pose, planting);
    }
}
