//! What the creature's traces found, and what it made of them.

use glam::{Vec2, Vec3, Vec4};

use super::{Layers, Sketch, circle};
use crate::creature::{Figure, Halt, Kind, Verdict, Walker};
use crate::formats::Overlay;
use crate::math::atan2;
use crate::render::palette::{BONE, rgb};
use crate::render::{CreatureView, Frame, Quantity};
use crate::world::Block;

/// A search stays on show for this many seconds.
const FRESH: f32 = 0.12;

pub fn draw(layers: &mut Layers, frame: &Frame, view: &CreatureView) {
    let colour = |quantity: Quantity| quantity.colour(frame.theme).extend(1.0);
    let (walker, sketch) = (&view.creature.walker, &mut layers.solids);
    for overlay in frame.overlays {
        match overlay {
            Overlay::Traces => traces(sketch, walker, colour(Quantity::Input)),
            Overlay::Rest => rest_points(sketch, view, colour(Quantity::Facing)),
            Overlay::Predicted => targets(sketch, view, colour(Quantity::Velocity)),
            Overlay::Rejected => rejected(sketch, walker, colour(Quantity::Right), colour(Quantity::Skid)),
            Overlay::Support => support(sketch, walker, colour(Quantity::Left)),
            Overlay::Skeleton => bones(&mut layers.on_top, &view.figure, 0.25, rgb(BONE).extend(1.0)),
            _ => {}
        }
    }
    if let Some(goal) = view.creature.goal() {
        pin(sketch, goal, colour(if walker.pilot.halt.is_some() { Quantity::Skid } else { Quantity::Input }));
    }
    if let Some(hand) = walker.dragged {
        sketch.wire(&[view.figure.centre(), hand], 0.008, colour(Quantity::Acceleration));
        ring(sketch, hand, walker.body.up(), 0.07, colour(Quantity::Acceleration));
    }
    // A ring on its lid tells a box that can be moved from one that cannot.
    for solid in view.creature.course.solids().iter().filter(|solid| solid.kind == Kind::Crate) {
        for radius in [0.12, 0.2] {
            ring(sketch, solid.centre + Vec3::Y * solid.half_size.y, Vec3::Y, radius, colour(Quantity::Right));
        }
    }
    view.panes.iter().for_each(|pane| edges(sketch, pane, colour(Quantity::Facing).with_w(0.6)));
    if let Some(ghost) = view.ghost.as_ref().filter(|&ghost| *ghost != view.figure) {
        bones(sketch, ghost, 0.6, colour(Quantity::Twin).with_w(0.55));
    }
    halt(&mut layers.on_top, walker, colour(Quantity::Skid));
}

/// The trace that each foot in the air is following, fainter ones for the others, and the gaps that the body measured.
fn traces(sketch: &mut Sketch, walker: &Walker, colour: Vec4) {
    for limb in walker.limbs.iter().filter(|limb| limb.searched < FRESH) {
        for trace in limb.candidates.all() {
            let (radius, opacity) = if trace.verdict == Verdict::Chosen { (0.007, 1.0) } else { (0.003, 0.45) };
            sketch.wire(&[trace.from, trace.to], radius, colour.with_w(opacity));
        }
    }
    for gap in [walker.space.headroom, walker.space.width].into_iter().flatten() {
        gauge(sketch, gap.0, colour);
    }
}

/// A ring at each rest point, tied to the foot that strays from it.
fn rest_points(sketch: &mut Sketch, view: &CreatureView, colour: Vec4) {
    let walker = &view.creature.walker;
    let lag = view.figure.centre() - walker.figure.centre();
    for (limb, pose) in walker.limbs.iter().zip(view.figure.limbs()) {
        ring(sketch, limb.rest + lag, walker.body.up(), 0.06, colour);
        sketch.wire(&[limb.rest + lag, pose.foot], 0.004, colour.with_w(0.6));
    }
}

/// A cone on each predicted target, and the arc that the foot will take to where its trace landed.
fn targets(sketch: &mut Sketch, view: &CreatureView, colour: Vec4) {
    let (walker, around) = (&view.creature.walker, view.creature.course.surroundings());
    for (limb, step) in walker.limbs.iter().filter_map(|limb| Some((limb, limb.step?))) {
        sketch.lathe(limb.target, walker.body.up(), &[(0.0, 0.0), (0.1, 0.04), (0.1, 0.0)], 8, colour);
        let arc: [Vec3; 15] = std::array::from_fn(|i| step.arc(i as f32 / 14.0, around));
        sketch.wire(&arc, 0.005, colour);
    }
}

/// A ring where a foothold lost on its score, and a cross where it could not be used.
fn rejected(sketch: &mut Sketch, walker: &Walker, outscored: Vec4, unusable: Vec4) {
    let rotation = walker.figure.rotation;
    for trace in walker.limbs.iter().filter(|limb| limb.searched < FRESH).flat_map(|limb| limb.candidates.all()) {
        match trace.verdict {
            Verdict::Outscored => {
                ring(sketch, trace.to, (trace.from - trace.to).normalize_or(Vec3::Y), 0.03, outscored)
            }
            Verdict::Unusable | Verdict::Blocked => {
                for arm in [Vec3::new(0.04, 0.0, 0.04), Vec3::new(0.04, 0.0, -0.04)].map(|arm| rotation * arm) {
                    sketch.wire(&[trace.to - arm, trace.to + arm], 0.008, unusable);
                }
            }
            Verdict::Missed | Verdict::Chosen => {}
        }
    }
}

/// The convex hull of the planted feet, seen along the body's up.
fn support(sketch: &mut Sketch, walker: &Walker, colour: Vec4) {
    let (up, to_body) = (walker.body.up(), walker.body.frame().inverse());
    let planted = walker.limbs.iter().filter(|limb| limb.step.is_none());
    let mut feet: Vec<Vec3> = planted.map(|limb| limb.pose.foot + up * 0.012).collect();
    let middle = feet.iter().sum::<Vec3>() / feet.len().max(1) as f32;
    let flat = |foot: Vec3| {
        let local = to_body.rotation * (foot - middle);
        Vec2::new(local.z, local.x)
    };
    feet.sort_by(|a, b| atan2(flat(*a).y, flat(*a).x).total_cmp(&atan2(flat(*b).y, flat(*b).x)));
    let dent = |feet: &[Vec3]| {
        let at = |i: usize| flat(feet[i % feet.len()]);
        (1..=feet.len()).find(|&i| (at(i) - at(i - 1)).perp_dot(at(i + 1) - at(i)) < 0.0).map(|i| i % feet.len())
    };
    while let Some(index) = dent(&feet).filter(|_| feet.len() > 3) {
        feet.remove(index);
    }
    if let Some(&first) = feet.first() {
        sketch.wire(&[&feet[..], &[first]].concat(), 0.006, colour);
        sketch.polygon(&feet, colour.with_w(0.18));
    }
}

/// Points at what has stopped it.
fn halt(sketch: &mut Sketch, walker: &Walker, colour: Vec4) {
    match (walker.pilot.halt, walker.space.obstacle) {
        (Some(Halt::TooLow(gap) | Halt::TooNarrow(gap)), _) => gauge(sketch, gap.0, colour),
        (Some(Halt::Wall), Some(wall)) => ring(sketch, wall.point, wall.normal, 0.2, colour),
        (Some(Halt::NoFoothold | Halt::OutOfReach), _) => {
            for limb in
                walker.limbs.iter().filter(|limb| limb.at_a_loss || limb.extension(walker.figure.limb_length) > 0.95)
            {
                ring(sketch, limb.pose.foot, walker.body.up(), 0.1, colour);
            }
        }
        _ => {}
    }
}

/// The figure's collision shapes, at a share of their thickness.
fn bones(sketch: &mut Sketch, figure: &Figure, girth: f32, colour: Vec4) {
    for [from, to] in figure.bones() {
        let (length, axis) = (from.centre.distance(to.centre), (to.centre - from.centre).normalize_or(Vec3::Y));
        let [near, far] = [from, to].map(|ball| girth * ball.radius);
        sketch.lathe(
            from.centre,
            axis,
            &[(-0.5 * near, 0.0), (0.0, near), (length, far), (length + 0.5 * far, 0.0)],
            8,
            colour,
        );
    }
}

/// Glass alone does not show where it ends.
fn edges(sketch: &mut Sketch, pane: &Block, colour: Vec4) {
    for axis in 0..3 {
        let [along, u, v] = [0, 1, 2].map(|turn| Vec3::AXES[(axis + turn) % 3] * pane.half_size);
        for corner in [u + v, u - v, -u - v, v - u] {
            sketch.wire(&[pane.centre + corner - along, pane.centre + corner + along], 0.008, colour);
        }
    }
}

fn pin(sketch: &mut Sketch, point: Vec3, colour: Vec4) {
    sketch.lathe(point, Vec3::Y, &[(0.0, 0.0), (0.22, 0.06), (0.26, 0.05), (0.28, 0.0)], 10, colour);
    ring(sketch, point + Vec3::Y * 0.005, Vec3::Y, 0.25, colour);
}

/// A line with a ring at each end.
fn gauge(sketch: &mut Sketch, ends: [Vec3; 2], colour: Vec4) {
    sketch.wire(&ends, 0.008, colour);
    ends.into_iter().for_each(|end| ring(sketch, end, (ends[1] - ends[0]).normalize_or(Vec3::Y), 0.06, colour));
}

fn ring(sketch: &mut Sketch, centre: Vec3, axis: Vec3, radius: f32, colour: Vec4) {
    sketch.wire(&circle(centre, axis, radius), 0.006, colour);
}
