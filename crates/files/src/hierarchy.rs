//! Checks that the nodes form trees, and that no pose of them overflows.

use crate::limits::{LARGEST, MAX_DEPTH};
use crate::read::quoted;
use crate::{Interpolation, Model, Node, Property, Result, Track};

/// Every node's index, parents before their children.
pub fn order(nodes: &[Node]) -> Result<Vec<usize>> {
    let mut depths = Vec::with_capacity(nodes.len());
    for index in 0..nodes.len() {
        let lineage = || std::iter::successors(Some(index), |&node| nodes[node].parent);
        let depth = lineage().take(MAX_DEPTH + 1).count();
        if depth > MAX_DEPTH {
            // No honest line of ancestors is longer than the list of nodes.
            return Err(match lineage().nth(nodes.len()) {
                Some(looped) => format!("nodes[{looped}]: it is its own ancestor, in a cycle"),
                None => format!("nodes[{index}]: its nesting depth is over the limit of {MAX_DEPTH}"),
            });
        }
        depths.push(depth);
    }
    let mut order: Vec<_> = (0..nodes.len()).collect();
    order.sort_by_key(|&node| depths[node]);
    Ok(order)
}

/// Scales multiply down a chain, so numbers that are each in range can still add up to infinity.
pub fn check_reach(model: &Model) -> Result<()> {
    let largest = |vector: glam::Vec3| f64::from(vector.abs().max_element());
    let mut offsets: Vec<_> = model.nodes.iter().map(|node| largest(node.rest.translation)).collect();
    let mut scales: Vec<_> = model.nodes.iter().map(|node| largest(node.rest.scale)).collect();
    for track in model.clips.iter().flat_map(|clip| &clip.tracks) {
        let bound = match track.property {
            Property::Translation => &mut offsets[track.node],
            Property::Scale => &mut scales[track.node],
            Property::Rotation => continue,
        };
        *bound = bound.max(furthest(track));
    }
    for &index in &model.order {
        if let Some(parent) = model.nodes[index].parent {
            offsets[index] = offsets[parent] + scales[parent] * offsets[index];
            scales[index] *= scales[parent];
        }
        if offsets[index].max(scales[index]) > f64::from(LARGEST) {
            let name = quoted(&model.nodes[index].name);
            return Err(format!("nodes[{index}] {name}: its place or scale in the world can pass {LARGEST:e}"));
        }
    }
    Ok(())
}

/// No part of a translation or a scale gets larger than this, on the keys or between them.
fn furthest(track: &Track) -> f64 {
    let largest = |numbers: &[f32]| f64::from(numbers.iter().fold(0.0, |most, number| number.abs().max(most)));
    if track.interpolation != Interpolation::Cubic {
        return largest(&track.values);
    }
    let gap = f64::from(track.times.windows(2).fold(0.0, |most, pair| (pair[1] - pair[0]).max(most)));
    // Each of a span's two tangents adds at most 4/27 of its length times the gap.
    let bulge = |key: &[f32]| 8.0 / 27.0 * gap * largest(&key[..3]).max(largest(&key[6..]));
    let keys = || track.values.chunks(9);
    keys().map(|key| largest(&key[3..6])).fold(0.0, f64::max) + keys().map(bulge).fold(0.0, f64::max)
}
