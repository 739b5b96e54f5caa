//! The hair and the cape: smooth surfaces through the points of their chains, in centimetres about their anchors.

use std::sync::LazyLock;

use glam::{Quat, Vec3};

use super::surface::Surface;
use super::{Mannequin, Material, trunk};
use crate::math::{asin, cos, ease, hermite, lerp, sin};
use crate::nodes::{ChainView, LINKS};
use crate::rig::{HEAD, UPPER_CHEST};

pub fn build(outfit: &mut Mannequin, chains: &ChainView) {
    static SCALP: LazyLock<Surface> = LazyLock::new(scalp);
    let [hair, cloth @ ..] = chains.points.map(|strand| strand.map(|point| 100.0 * point));
    if chains.ponytail {
        // It grows from inside the head, so that its root is never seen.
        let spine: Vec<Vec3> = [Vec3::new(0.0, 11.0, -3.5)].into_iter().chain(hair).collect();
        outfit.attach(&SCALP, HEAD, Material::Hair);
        outfit.attach(&ponytail(&spine), HEAD, Material::Hair);
        outfit.attach(&hair_band(&spine), HEAD, Material::Cloth);
    }
    if chains.cape {
        outfit.attach(&cape(&cloth), UPPER_CHEST, Material::Cloth);
        outfit.attach(&collar(), UPPER_CHEST, Material::Cloth);
    }
}

/// The Catmull-Rom curve through the points, as `along` runs from 0 to 1.
fn curve(points: &[Vec3], along: f32) -> Vec3 {
    let last = points.len() - 1;
    let at = along.clamp(0.0, 1.0) * last as f32;
    let span = (at as usize).min(last - 1);
    let slope = |i: usize| {
        let (before, after) = (i.saturating_sub(1), (i + 1).min(last));
        (points[after] - points[before]) / (after - before) as f32
    };
    hermite(points[span], slope(span), points[span + 1], slope(span + 1), at - span as f32)
}

fn tangent(points: &[Vec3], along: f32) -> Vec3 {
    (curve(points, along + 0.02) - curve(points, along - 0.02)).normalize_or(Vec3::NEG_Y)
}

/// The head, a little larger behind the hairline and buried in front of it.
fn scalp() -> Surface {
    let centre = Vec3::new(0.0, 8.5, 0.8);
    trunk::head().warp(|point| {
        let behind_hairline = point.y - 7.4 - 0.66 * point.z;
        centre + (point - centre) * lerp(0.93, 1.07, ease(-3.5, 3.5, behind_hairline))
    })
}

/// A point `radius` from the hair's spine. Its ring is carried round each bend, so that the hair never twists.
fn round_hair(spine: &[Vec3], along: f32, angle: f32, radius: f32) -> Vec3 {
    let middle = tangent(spine, along / 2.0);
    let turn = Quat::from_rotation_arc(middle, tangent(spine, along))
        * Quat::from_rotation_arc(Vec3::NEG_Z, middle)
        * Quat::from_rotation_arc(Vec3::NEG_Y, Vec3::NEG_Z);
    curve(spine, along) + turn * Vec3::new(sin(angle), 0.0, cos(angle)) * radius
}

/// Gathered at the band, full below it, and tapering to a point. Shallow ridges read as locks.
fn ponytail(spine: &[Vec3]) -> Surface {
    Surface::tube(26, 20, |along, angle| {
        let fullness = lerp(1.7, 3.7, ease(0.24, 0.52, along)) * (1.0 - 0.96 * ease(0.5, 1.06, along));
        round_hair(spine, along, angle, fullness * (1.0 + 0.07 * cos(5.0 * angle + 150.0 * along)))
    })
}

fn hair_band(spine: &[Vec3]) -> Surface {
    Surface::tube(6, 14, |across, angle| {
        round_hair(spine, lerp(0.215, 0.275, across), angle, 1.7 + 0.9 * sin(180.0 * across))
    })
}

/// A thin slab that lies over the shoulders, then hangs from the four strands. Folds deepen toward a rounded hem.
fn cape(strands: &[[Vec3; LINKS + 1]; 4]) -> Surface {
    // The left half, from the edge inward: at the collar, then over the shoulder.
    const YOKE: [[Vec3; 2]; 2] = [
        [Vec3::new(7.2, 18.4, 0.5), Vec3::new(13.2, 16.7, -4.6)],
        [Vec3::new(2.8, 19.0, -6.0), Vec3::new(4.4, 16.0, -9.9)],
    ];
    let columns: [Vec<Vec3>; 4] = std::array::from_fn(|column| {
        let mirror = Vec3::new(if column < 2 { 1.0 } else { -1.0 }, 1.0, 1.0);
        YOKE[column.min(3 - column)].map(|point| point * mirror).into_iter().chain(strands[column]).collect()
    });
    Surface::tube(22, 56, |along, angle| {
        // Round the slab: across its inner face and back across its outer one, with points closest at the edges.
        let side = lerp(sin(angle), asin(sin(angle)) / 90.0, 0.7);
        let (across, down) = (0.5 - side / 2.0, along * (1.0 - 0.09 * side * side * side * side));
        let row = |down: f32| columns.each_ref().map(|column| curve(column, down));
        let (here, below) = (row(down - 0.02), row(down + 0.02));
        let outward =
            (curve(&below, across) - curve(&here, across)).cross(tangent(&here, across)).normalize_or(Vec3::NEG_Z);
        let fold = 1.15 * ease(0.15, 1.0, along) * (0.4 + cos(540.0 * side));
        let thickness = 0.4 * (4.0 * cos(angle)).clamp(-1.0, 1.0) * ease(1.02, 0.95, along);
        curve(&row(down), across) + outward * (fold - thickness)
    })
}

/// A roll of cloth round the neck, lower at the throat.
fn collar() -> Surface {
    Surface::tube(25, 8, |along, angle| {
        let out = Vec3::new(sin(360.0 * along), 0.0, -cos(360.0 * along));
        let middle = out * Vec3::new(7.0, 0.0, 7.1) + Vec3::new(0.0, 18.2 - 2.0 * out.z - 1.2 * out.z * out.z, 0.6);
        middle + (out * cos(angle) + Vec3::Y * sin(angle)) * 1.45
    })
}
