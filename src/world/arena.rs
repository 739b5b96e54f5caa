//! The arena: a walled square with pillars and walls to hide behind.

use glam::{Vec2, Vec3};

use super::Block;
use super::scene::Layout;

/// The low and the high corner of the floor inside the walls, as `(x, z)`.
pub const ARENA_FLOOR: [Vec2; 2] = [Vec2::new(-11.0, -8.0), Vec2::new(11.0, 14.0)];
/// Where enemies come in. Each is hidden from the origin, and the furthest from it is behind the wall ahead.
pub const ARENA_ENTRANCES: [Vec3; 4] =
    [Vec3::new(5.3, 0.0, 9.2), Vec3::new(-7.6, 0.0, 6.75), Vec3::new(9.3, 0.0, 3.1), Vec3::new(-8.6, 0.0, -4.0)];

/// Too high to jump on, and low enough for the camera to look over.
const FENCE_HEIGHT: f32 = 1.5;
/// Just over a head.
const COVER_HEIGHT: f32 = 1.95;
const PILLAR_HEIGHT: f32 = 2.3;
const THICKNESS: f32 = 0.4;

pub(super) fn arena() -> Layout {
    let [low, high] = ARENA_FLOOR;
    let across = [low.x - THICKNESS, high.x + THICKNESS];
    let pillar = |x: f32, z: f32| Block::ledge([x - 0.65, x + 0.65], [z - 0.65, z + 0.65], PILLAR_HEIGHT);
    let blocks = vec![
        Block::ledge(across, [low.y - THICKNESS, low.y], FENCE_HEIGHT),
        Block::ledge(across, [high.y, high.y + THICKNESS], FENCE_HEIGHT),
        Block::ledge([low.x - THICKNESS, low.x], [low.y, high.y], FENCE_HEIGHT),
        Block::ledge([high.x, high.x + THICKNESS], [low.y, high.y], FENCE_HEIGHT),
        Block::ledge([1.5, 6.5], [7.4, 7.4 + THICKNESS], COVER_HEIGHT),
        Block::ledge([-6.5 - THICKNESS, -6.5], [-4.5, -0.5], COVER_HEIGHT),
        pillar(-4.5, 4.0),
        pillar(-5.0, 10.0),
        pillar(6.0, 2.0),
        pillar(5.5, -4.0),
    ];
    Layout { blocks, ..Layout::default() }
}
