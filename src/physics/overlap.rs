//! How deep the ragdoll's shapes are in each other, in any pose. It needs no physics world, so it runs on every tick.

use std::sync::LazyLock;

use glam::Vec3;
use wide::f32x4;

use super::segments::{Flesh, joints_between, segments};
use anim::WorldPose;

/// The capsules of all the segments together.
const SHAPES: usize = 19;
/// The balls that hold them are tested four at a time.
const LANES: usize = SHAPES.div_ceil(4);

fn lane_of(lane: usize) -> [usize; 4] {
    [0, 1, 2, 3].map(|slot| (4 * lane + slot).min(SHAPES - 1))
}

struct Anatomy {
    shapes: [&'static Flesh; SHAPES],
    /// The radius of the ball that holds each.
    bounds: [f32x4; LANES],
    /// For each, a bit for every earlier shape with which it shares no joint. Those that share one overlap by design.
    apart: [u32; SHAPES],
}

static ANATOMY: LazyLock<Anatomy> = LazyLock::new(|| {
    let owned = segments().iter().enumerate().flat_map(|(owner, part)| part.flesh.iter().map(move |it| (owner, it)));
    let owned: Vec<_> = owned.collect();
    let shapes = std::array::from_fn(|shape| owned[shape].1);
    let apart = |second: usize| {
        let earlier = (0..second).filter(|&first| joints_between(owned[first].0, owned[second].0) > 1);
        earlier.map(|first| 1 << first).sum()
    };
    let bounds = shapes.map(|flesh| flesh.ends[0].distance(flesh.ends[1]) / 2.0 + flesh.radius);
    let bounds = std::array::from_fn(|lane| f32x4::from_array(lane_of(lane).map(|shape| bounds[shape])));
    Anatomy { shapes, bounds, apart: std::array::from_fn(apart) }
});

/// In world space.
#[derive(Clone, Copy)]
struct Capsule {
    centre: Vec3,
    /// From the centre to an end of the axis, which is never zero.
    half: Vec3,
}

/// Two shapes that are in each other.
#[derive(Clone, Copy)]
pub struct Overlap {
    /// The joints that carry them, the one nearer the hips first.
    pub joints: [usize; 2],
    /// In metres.
    pub depth: f32,
    /// The nearest points of their axes.
    pub points: [Vec3; 2],
}

/// Visits each overlap of two shapes that share no joint, if it is deeper than `at_least` metres.
pub fn visit_overlaps(pose: &WorldPose, at_least: f32, mut visit: impl FnMut(Overlap)) {
    let Anatomy { shapes, bounds, apart } = &*ANATOMY;
    let capsules = shapes.map(|flesh| {
        let [from, to] = pose.points(flesh.joint, flesh.ends);
        let half = (to - from) / 2.0;
        Capsule { centre: from + half, half }
    });
    let centres: [[f32x4; 3]; LANES] = std::array::from_fn(|lane| {
        let [a, b, c, d] = lane_of(lane).map(|shape| capsules[shape].centre);
        [[a.x, b.x, c.x, d.x], [a.y, b.y, c.y, d.y], [a.z, b.z, c.z, d.z]].map(f32x4::from_array)
    });
    for second in 1..SHAPES {
        let [x, y, z] = capsules[second].centre.to_array().map(f32x4::splat);
        let (radius, mut near) = (f32x4::splat(bounds[second / 4].as_array()[second % 4] - at_least), 0);
        for lane in 0..second.div_ceil(4) {
            let (gap, within) =
                ([centres[lane][0] - x, centres[lane][1] - y, centres[lane][2] - z], bounds[lane] + radius);
            let apart = gap[0] * gap[0] + gap[1] * gap[1] + gap[2] * gap[2];
            near |= apart.simd_lt(within * within).to_bitmask() << (4 * lane);
        }
        near &= apart[second];
        while near != 0 {
            let first = near.trailing_zeros() as usize;
            near &= near - 1;
            let radii = shapes[first].radius + shapes[second].radius;
            if are_apart(&capsules[first], &capsules[second], radii - at_least) {
                continue;
            }
            let points = nearest_points(&capsules[first], &capsules[second]);
            let depth = radii - points[0].distance(points[1]);
            if depth > at_least {
                visit(Overlap { joints: [shapes[first].joint, shapes[second].joint], depth, points });
            }
        }
    }
}

/// A quick test that is never wrong when it says yes: along the line between their centres, are two capsules' axes more
/// than `metres` apart? It suits limbs that lie side by side, whose balls nearly always meet.
#[inline]
fn are_apart(a: &Capsule, b: &Capsule, metres: f32) -> bool {
    let gap = b.centre - a.centre;
    gap.length_squared() - gap.dot(a.half).abs() - gap.dot(b.half).abs() > (metres + 1e-4) * gap.length()
}

/// On two capsules' axes. Places on an axis run from -1 to 1.
#[inline]
fn nearest_points(a: &Capsule, b: &Capsule) -> [Vec3; 2] {
    let nearest = |capsule: &Capsule, point: Vec3| {
        let along = (point - capsule.centre).dot(capsule.half) / capsule.half.length_squared();
        capsule.centre + capsule.half * along.clamp(-1.0, 1.0)
    };
    // Start where the first comes nearest to the second's endless line. On parallel axes any place will do.
    let (gap, across) = (b.centre - a.centre, a.half.reject_from(b.half));
    let along = if across == Vec3::ZERO { 0.0 } else { gap.dot(across) / across.length_squared() };
    let on_b = nearest(b, a.centre + a.half * along.clamp(-1.0, 1.0));
    [nearest(a, on_b), on_b]
}

#[cfg(test)]
mod tests {
    use glam::Quat;
    use rapier3d::math::Pose;
    use rapier3d::parry::query::details::closest_points_segment_segment_with_locations;
    use rapier3d::parry::shape::Segment;

    use super::*;
    use crate::math::{Random, Transform};
    use crate::rig;
    use crate::trace::Side;

    fn deepest_overlap(pose: &WorldPose, mut deepest: f32) -> f32 {
        visit_overlaps(pose, deepest, |overlap| deepest = deepest.max(overlap.depth));
        deepest
    }

    #[test]
    fn every_shape_is_tested() {
        assert_eq!(segments().iter().map(|segment| segment.flesh.len()).sum::<usize>(), SHAPES);
    }

    #[test]
    fn the_distance_between_axes_is_parrys() {
        let mut random = Random::new(1, 0);
        let mut vector = || Vec3::from_array(std::array::from_fn(|_| random.between(-0.3, 0.3)));
        for case in 0..2000 {
            let a = Capsule { centre: vector(), half: vector() };
            let b = Capsule { centre: vector(), half: if case % 4 == 0 { a.half * -0.7 } else { vector() } };
            let [first, second] = [a, b].map(|it| Segment::new(it.centre - it.half, it.centre + it.half));
            let places = closest_points_segment_segment_with_locations(&Pose::IDENTITY, &first, &second);
            let wanted = first.point_at(&places.0).distance(second.point_at(&places.1));
            let [on_a, on_b] = nearest_points(&a, &b);
            assert!((on_a.distance(on_b) - wanted).abs() < 1e-4, "case {case}");
        }
    }

    #[test]
    fn the_overlap_is_the_deepest_of_any_pair() {
        let skeleton = rig::skeleton();
        let (mut pose, mut world) = (skeleton.bind_pose().clone(), WorldPose::new(skeleton));
        // A forearm, 4 cm thick, hangs 19 cm out, and the seat reaches 17 cm.
        assert!((deepest_overlap(&world, 0.0) - 0.02).abs() < 1e-3);
        // Each thigh swings in by 20°, so that their axes cross and the overlap is both of their radii.
        for side in Side::BOTH {
            pose.set_rotation(rig::joints(side).leg.upper, Quat::from_rotation_z(side.sign() * 20_f32.to_radians()));
        }
        pose.to_world(Transform::IDENTITY, &mut world);
        assert!((deepest_overlap(&world, 0.0) - 0.144).abs() < 1e-4, "{}", deepest_overlap(&world, 0.0));
        assert_eq!(deepest_overlap(&world, 0.2), 0.2);
    }
}
