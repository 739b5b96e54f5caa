//! A fight's marks: the soft lock, the trails, and the casts that look for hits.

use glam::{Vec3, Vec4};

use super::{Layers, Sketch};
use crate::combat::{Arms, Cast};
use crate::math::{ease, forward, ramp};
use crate::render::palette::rgb;
use crate::render::{Frame, Quantity};

const START: u32 = 0xe0342b;
const TRAVEL: u32 = 0x2b6fe0;
/// Seconds for which a swing's casts stay in view, and its swoosh.
const CASTS_LAST: f32 = 2.5;
const SWOOSH_LASTS: f32 = 0.16;

/// What is always shown.
pub fn effects(layers: &mut Layers, frame: &Frame) {
    let Some(fight) = frame.fight else { return };
    let colour = Quantity::Velocity.colour(frame.theme);
    for arms in fight.actors.iter().map(|actor| &actor.character.arms) {
        streaks(&mut layers.solids, arms, colour);
        swoosh(&mut layers.solids, arms, Quantity::Facing.colour(frame.theme));
    }
    if let Some(foe) = fight.lock {
        lock(&mut layers.decals, fight.actors[foe].position());
    }
}

/// Four wedges that point at the marked foe's feet.
fn lock(sketch: &mut Sketch, foot: Vec3) {
    let at = |yaw: f32, radius: f32| foot + Vec3::Y * 0.004 + forward(yaw) * radius;
    for yaw in [45.0, 135.0, 225.0, 315.0] {
        sketch.polygon(&[at(yaw, 0.42), at(yaw + 11.0, 0.62), at(yaw - 11.0, 0.62)], rgb(START).extend(0.85));
    }
}

fn streaks(sketch: &mut Sketch, arms: &Arms, colour: Vec3) {
    let points = &arms.trail.points;
    for ((life, from), (_, to)) in points.iter().zip(points.iter().skip(1)) {
        for (&from, &to) in from.iter().zip(to).filter(|(from, to)| from.distance(**to) > 1e-3) {
            sketch.wire(&[from, to], 0.035 * life, colour.extend(0.4 * life));
        }
    }
}

/// A fan behind the outer half of the blade.
fn swoosh(sketch: &mut Sketch, arms: &Arms, colour: Vec3) {
    let Some(latest) = arms.sweep.casts.last().filter(|cast| !cast.round) else { return };
    for boxes in arms.sweep.casts.chunks_exact(3) {
        let strength = ease(SWOOSH_LASTS, 0.0, arms.sweep.age + latest.times[1] - boxes[0].times[1]);
        let [inner, outer] =
            [boxes[1], boxes[2]].map(|cast| [cast.from.translation, cast.from.translation + cast.travel]);
        let tip = |end: usize| inner[end].lerp(outer[end], 1.5);
        if strength > 0.0 {
            sketch.polygon(&[inner[0], tip(0), tip(1), inner[1]], colour.extend(0.16 * strength));
        }
    }
}

/// Each cast is red where it starts, and blue along its travel.
pub fn sweeps(sketch: &mut Sketch, frame: &Frame) {
    for sweep in frame.fight.iter().flat_map(|fight| &fight.actors).map(|actor| &actor.character.arms.sweep) {
        let opacity = ramp(CASTS_LAST, CASTS_LAST - 0.5, sweep.age);
        for cast in sweep.casts.iter().filter(|_| opacity > 0.0) {
            outline(sketch, cast, Vec3::ZERO, rgb(START).extend(0.9 * opacity));
            let ends = if cast.round { [0.0; 2] } else { [-1.0, 1.0] };
            let [near, far] = ends.map(|end| cast.from.point(Vec3::Z * cast.half_size.z * end));
            let blue = rgb(TRAVEL).extend(0.9 * opacity);
            sketch.polygon(&[near, far, far + cast.travel, near + cast.travel], blue.with_w(0.2 * opacity));
            sketch.wire(&[far, far + cast.travel], 0.004, blue);
            if cast.round {
                outline(sketch, cast, cast.travel, blue);
            }
        }
    }
}

fn outline(sketch: &mut Sketch, cast: &Cast, moved: Vec3, colour: Vec4) {
    let (size, centre) = (cast.half_size, cast.from.translation + moved);
    if cast.round {
        sketch.ball(centre, size.x, colour.with_w(0.45 * colour.w));
    } else {
        let corners = [(-1.0, -1.0), (-1.0, 1.0), (1.0, 1.0), (1.0, -1.0), (-1.0, -1.0)];
        sketch.wire(
            &corners.map(|(y, z)| centre + cast.from.rotation * (size * Vec3::new(0.0, y, 0.96 * z))),
            0.004,
            colour,
        );
    }
}
