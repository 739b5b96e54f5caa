//! The capsules that stand for a body in hit tests.

use glam::Vec3;
use rapier3d::math::Pose;
use rapier3d::parry::query::details::closest_points_segment_segment_with_locations;
use rapier3d::parry::shape::{Capsule, Segment};

use super::{Cast, Contact};
use crate::rig::{self, CHEST, HEAD, HIPS, NECK, UPPER_CHEST};
use crate::trace::Side;

/// The trunk, the head, the legs and the left arm. The sword arm is left out, because the blade begins in it.
pub struct Volumes([(usize, Capsule); 9]);

impl Volumes {
    pub fn of(position: impl Fn(usize) -> Vec3) -> Self {
        let [left, right] = Side::BOTH.map(rig::joints);
        let (neck, head) = (position(NECK), position(HEAD));
        let bone = |joint, to, radius| (joint, Capsule::new(position(joint), position(to), radius));
        Self([
            bone(HIPS, CHEST, 0.14),
            (CHEST, Capsule::new(position(CHEST), position(UPPER_CHEST).lerp(neck, 0.3), 0.15)),
            (HEAD, Capsule::new(head, head + (head - neck), 0.095)),
            bone(left.leg.upper, left.leg.lower, 0.075),
            bone(right.leg.upper, right.leg.lower, 0.075),
            bone(left.leg.lower, left.leg.end, 0.05),
            bone(right.leg.lower, right.leg.end, 0.05),
            bone(left.arm.upper, left.arm.lower, 0.05),
            bone(left.arm.lower, left.arm.end, 0.04),
        ])
    }

    /// The first part that a cast touches.
    pub fn struck_by(&self, cast: &Cast) -> Option<Contact> {
        let touch = |(joint, capsule): &(usize, Capsule)| {
            Some(Contact { joint: *joint, ..cast.against(&Pose::IDENTITY, capsule)? })
        };
        self.0.iter().filter_map(touch).min_by(|a, b| a.time.total_cmp(&b.time))
    }

    /// The least gap between a line and the body, the line's point there, and the way that widens it.
    pub fn nearest(&self, [from, to]: [Vec3; 2]) -> (f32, Vec3, Vec3) {
        let line = Segment::new(from, to);
        let gaps = self.0.iter().map(|(_, part)| {
            let (ours, theirs) = closest_points_segment_segment_with_locations(&Pose::IDENTITY, &line, &part.segment);
            let (on_line, on_bone) = (line.point_at(&ours), part.segment.point_at(&theirs));
            (on_line.distance(on_bone) - part.radius, on_line, (on_line - on_bone).normalize_or(Vec3::Y))
        });
        gaps.fold((f32::MAX, from, Vec3::Y), |least, gap| if gap.0 < least.0 { gap } else { least })
    }
}
