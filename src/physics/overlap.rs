//! How deep the ragdoll's shapes are in each other, in any pose. It needs no physics world, so it runs on every tick.

use std::sync::LazyLock;

use glam::Vec3;

use super::segments::{Flesh, joints_between, segments};
use anim::WorldPose;

/// The capsules of all the segments together.
const SHAPES: usize = 19;

struct Anatomy {
    shapes: [&'static Flesh; SHAPES],
    /// The shapes that share no joint. Those that do overlap by design.
    pairs: Vec<[usize; 2]>,
}

static ANATOMY: LazyLock<Anatomy> = LazyLock::new(|| {
    let owned = segments().iter().enumerate().flat_map(|(owner, part)| part.flesh.iter().map(move |it| (owner, it)));
    let owned: Vec<_> = owned.collect();
    let pairs = (0..owned.len()).flat_map(|second| (0..second).map(move |first| [first, second]));
    Anatomy {
        shapes: std::array::from_fn(|shape| owned[shape].1),
        pairs: pairs.filter(|&[first, second]| joints_between(owned[first].0, owned[second].0) > 1).collect(),
    }
});

/// In world space.
#[derive(Clone, Copy)]
struct Capsule {
    centre: Vec3,
    /// From the centre to an end of the axis, which is never zero.
    half: Vec3,
    radius: f32,
    /// Of the ball that holds it.
    bound: f32,
}

/// The deepest overlap of two shapes that share no joint, in metres, or `at_least` if that is more. Passing the
/// deepest so far spares most pairs the exact test.
pub fn deepest_overlap(pose: &WorldPose, at_least: f32) -> f32 {
    let capsules = ANATOMY.shapes.map(|flesh| {
        let [from, to] = flesh.ends.map(|end| pose.matrix(flesh.joint).transform_point3(end));
        let half = (to - from) / 2.0;
        Capsule { centre: from + half, half, radius: flesh.radius, bound: half.length() + flesh.radius }
    });
    ANATOMY.pairs.iter().fold(at_least, |deepest, &[first, second]| {
        let (a, b) = (&capsules[first], &capsules[second]);
        let within = a.bound + b.bound - deepest;
        let may_be_deeper = a.centre.distance_squared(b.centre) < within * within;
        if may_be_deeper { deepest.max(a.radius + b.radius - between_axes(a, b)) } else { deepest }
    })
}

/// The least distance between two capsules' axes. Places on an axis run from -1 to 1.
fn between_axes(a: &Capsule, b: &Capsule) -> f32 {
    let nearest = |capsule: &Capsule, point: Vec3| {
        let along = (point - capsule.centre).dot(capsule.half) / capsule.half.length_squared();
        capsule.centre + capsule.half * along.clamp(-1.0, 1.0)
    };
    // Start where the first comes nearest to the second's endless line. On parallel axes any place will do.
    let (gap, across) = (b.centre - a.centre, a.half.reject_from(b.half));
    let along = if across == Vec3::ZERO { 0.0 } else { gap.dot(across) / across.length_squared() };
    let on_b = nearest(b, a.centre + a.half * along.clamp(-1.0, 1.0));
    nearest(a, on_b).distance(on_b)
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

    #[test]
    fn every_shape_is_tested() {
        assert_eq!(segments().iter().map(|segment| segment.flesh.len()).sum::<usize>(), SHAPES);
    }

    #[test]
    fn the_distance_between_axes_is_parrys() {
        let mut random = Random::new(1, 0);
        let mut vector = || Vec3::from_array(std::array::from_fn(|_| random.between(-0.3, 0.3)));
        for case in 0..2000 {
            let a = Capsule { centre: vector(), half: vector(), radius: 0.0, bound: 0.0 };
            let b = Capsule { centre: vector(), half: if case % 4 == 0 { a.half * -0.7 } else { vector() }, ..a };
            let [first, second] = [a, b].map(|it| Segment::new(it.centre - it.half, it.centre + it.half));
            let places = closest_points_segment_segment_with_locations(&Pose::IDENTITY, &first, &second);
            let wanted = first.point_at(&places.0).distance(second.point_at(&places.1));
            assert!((between_axes(&a, &b) - wanted).abs() < 1e-4, "case {case}");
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
