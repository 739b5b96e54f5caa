//! Finding a posture for a limb that is late: one that it can reach from its course, and that is in nothing.

use anim::Pose;
use glam::{Quat, Vec3};

use super::contacts::{self, Planting};
use super::momentum::Course;
use super::part::{Part, Posture};
use crate::graph::Context;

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

/// Gets a limb out of what it is seen in, with the utmost effort: from where it is, or from nearer to the `animated`
/// posture, which is free.
pub fn hurry(course: &Course, part: Part, pose: &mut Pose, animated: &Posture, cx: &mut Context) {
    let late = part.read(pose);
    let mut best = (faults(course, part, pose, course.utmost, cx), late);
    for share in [0.0, 0.3, 1.0] {
        part.blend(pose, &late, animated, share);
        reconcile(course, part, pose, course.utmost, cx);
        let found = faults(course, part, pose, course.utmost, cx);
        if found < best.0 {
            best = (found, part.read(pose));
        }
        if best.0 <= (course.utmost, 0.0) {
            break;
        }
    }
    part.write(pose, &best.1);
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
