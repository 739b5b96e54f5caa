//! The crowd's plaza: level ground with low slabs on it, so that there are steps for foot IK.

use super::Block;
use super::scene::Layout;

const SLAB_HEIGHT: f32 = 0.15;
/// In metres: half of a slab's side, and the distance from one slab to the next.
const HALF_SIDE: f32 = 1.5;
const PITCH: f32 = 16.0;

pub(super) fn plaza() -> Layout {
    let spans = (-3_i8..3).map(|row| [-HALF_SIDE, HALF_SIDE].map(|edge| (f32::from(row) + 0.5) * PITCH + edge));
    let blocks = spans.clone().flat_map(|x| spans.clone().map(move |z| Block::ledge(x, z, SLAB_HEIGHT)));
    Layout { blocks: blocks.collect(), ..Layout::default() }
}
