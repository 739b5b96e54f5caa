//! What the enemy knows: its mesh and path, its sight, and where it expects the player.

use glam::{Vec3, Vec4};

use super::{Layers, Sketch, circle};
use crate::enemy::{Insight, view_along};
use crate::fight::Fight;
use crate::math::{cos, forward, planar, right, sin};
use crate::render::Frame;
use crate::render::palette::rgb;
use crate::trace::Task;
use crate::world::Block;

const MESH: u32 = 0x1d9e8f;
const PATH: u32 = 0x7445d6;
const CALM: u32 = 0xe8b400;
const ALARMED: u32 = 0xe0452b;
const PREDICTED: u32 = 0xc72a86;

/// Rays in the sight cone. Each is cut short by walls, so the cone shows where a player can hide.
const RAYS: usize = 160;

fn enemies<'a>(frame: &Frame<'a>) -> impl Iterator<Item = Insight<'a>> {
    frame.fight.into_iter().flat_map(Fight::insights)
}

pub fn navigation(layers: &mut Layers, frame: &Frame) {
    let Some(brain) = frame.fight.and_then(|fight| fight.foes().first()?.brain()) else { return };
    for (index, polygon) in brain.mesh().polygons().enumerate() {
        let mut corners: Vec<_> = polygon.collect();
        // Only the side that faces up is drawn.
        corners.reverse();
        layers.decals.polygon(&corners, rgb(MESH).extend(0.1 + 0.04 * (index % 3) as f32));
        corners.push(corners[0]);
        stripe(&mut layers.decals, &corners, 0.015, rgb(MESH).extend(0.8));
    }
    enemies(frame).for_each(|enemy| path(layers, &enemy));
}

fn path(layers: &mut Layers, enemy: &Insight) {
    let Some(&goal) = enemy.path.last() else { return };
    let colour = rgb(PATH).extend(1.0);
    layers.solids.wire(&[&[planar(enemy.position)], enemy.path].concat(), 0.035, colour);
    for &corner in enemy.path {
        layers.decals.polygon(&circle(corner, Vec3::Y, 0.11), colour);
    }
    layers.solids.wire(&circle(goal, Vec3::Y, 0.3), 0.025, colour);
}

pub fn senses(layers: &mut Layers, frame: &Frame) {
    for enemy in enemies(frame) {
        sight_cone(layers, &enemy, frame.blocks);
        belief(layers, &enemy);
    }
}

fn sight_cone(layers: &mut Layers, enemy: &Insight, blocks: &[Block]) {
    let (foot, params) = (planar(enemy.position), enemy.params);
    let sees = enemy.sighting.is_some_and(|player| player.age == 0.0);
    let colour = rgb(if sees { ALARMED } else { CALM });
    let rim = (0..=RAYS).map(|ray| {
        let direction = forward(enemy.facing + params.sight_angle * (0.5 - ray as f32 / RAYS as f32));
        foot + direction * view_along(blocks, enemy.position, direction).min(params.sight_range)
    });
    let cone: Vec<_> = [foot].into_iter().chain(rim).chain([foot]).collect();
    layers.decals.polygon(&cone, colour.extend(0.16));
    stripe(&mut layers.decals, &cone, 0.015, colour.extend(0.8));
}

/// Where it last saw the player or, while it sees them, where it expects them and how near that must be for a bash.
fn belief(layers: &mut Layers, enemy: &Insight) {
    let (Some(player), foot, params) = (enemy.sighting, planar(enemy.position), enemy.params) else { return };
    if player.age > 0.0 {
        let colour = rgb(CALM);
        // A post where the player was last seen, which sinks as the memory fades.
        let height = 1.8 * (1.0 - player.age / params.memory.max(player.age));
        layers.solids.wire(&[player.position, player.position + Vec3::Y * height], 0.04, colour.extend(1.0));
        layers.solids.wire(&circle(player.position, Vec3::Y, 0.3), 0.02, colour.extend(1.0));
    } else if enemy.shielded {
        let (predicted, colour) = (player.predicted(params.bash_look_ahead), rgb(PREDICTED).extend(1.0));
        stripe(&mut layers.decals, &circle(foot, Vec3::Y, params.bash_range), 0.015, colour);
        layers.solids.wire(&[player.position, predicted], 0.02, colour);
        layers.solids.lathe(predicted, Vec3::Y, &[(0.0, 0.0), (0.22, 0.09), (0.3, 0.0)], 8, colour);
    }
}

/// An exclamation mark over an enemy about to charge, and a question mark over one that has lost the player.
/// They are part of the game, and no switch hides them.
pub fn moods(layers: &mut Layers, frame: &Frame) {
    enemies(frame).for_each(|enemy| mood(&mut layers.on_top, &enemy, right(frame.camera.orbit().yaw)));
}

fn mood(sketch: &mut Sketch, enemy: &Insight, right: Vec3) {
    let at = |x: f32, y: f32| enemy.position + right * x + Vec3::Y * (2.0 + y);
    let lost = enemy.sighting.is_some_and(|player| player.age > 0.3);
    let (stroke, colour) = match enemy.task {
        Task::Brace | Task::Charge => (vec![at(0.0, 0.45), at(0.0, 0.14)], ALARMED),
        Task::Chase | Task::Search if lost => {
            let hook = (0..=8).map(|i| 28.0 * i as f32 - 80.0).map(|a| at(0.1 * sin(a), 0.35 + 0.1 * cos(a)));
            (hook.chain([at(0.0, 0.22), at(0.0, 0.14)]).collect(), CALM)
        }
        _ => return,
    };
    sketch.wire(&stroke, 0.035, rgb(colour).extend(1.0));
    sketch.wire(&[at(0.0, 0.0), at(0.0, 0.07)], 0.035, rgb(colour).extend(1.0));
}

/// A flat line through `points`.
fn stripe(sketch: &mut Sketch, points: &[Vec3], half_width: f32, colour: Vec4) {
    for pair in points.windows(2) {
        let aside = (pair[1] - pair[0]).cross(Vec3::Y).normalize_or_zero() * half_width;
        sketch.polygon(&[pair[0] - aside, pair[0] + aside, pair[1] + aside, pair[1] - aside], colour);
    }
}
