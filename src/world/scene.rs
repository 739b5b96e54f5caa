//! What stands in each scene.

use serde::{Deserialize, Serialize};

use super::Block;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "kebab-case")]
pub enum Scene {
    #[default]
    Flat,
    Playground,
}

impl Scene {
    pub const ALL: [Self; 2] = [Self::Flat, Self::Playground];

    pub(super) fn blocks(self) -> Vec<Block> {
        match self {
            Self::Flat => Vec::new(),
            Self::Playground => playground(),
        }
    }
}

/// Two rows of obstacles, either side of an open lane along Z.
fn playground() -> Vec<Block> {
    const LEFT: [f32; 2] = [5.5, 9.0];
    const RIGHT: [f32; 2] = [-9.0, -5.5];
    vec![
        // Steps up to terraces, each one jump above the last. Drops of 0.2, 0.82 and 4 m land at 0.25, 0.5 and 1.
        Block::ledge(LEFT, [-1.0, 0.0], 0.2),
        Block::ledge(LEFT, [0.0, 1.0], 0.4),
        Block::ledge(LEFT, [1.0, 2.0], 0.6),
        Block::ledge(LEFT, [2.0, 6.0], 0.82),
        Block::ledge(LEFT, [6.0, 9.0], 1.6),
        Block::ledge(LEFT, [9.0, 12.0], 2.4),
        Block::ledge(LEFT, [12.0, 15.0], 3.2),
        Block::ledge(LEFT, [15.0, 19.0], 4.0),
        // A box to hop on.
        Block::ledge([6.0, 8.0], [-7.0, -5.0], 0.5),
        // A ramp to a deck.
        Block::ramp(RIGHT, [2.0, 11.0], 2.0),
        Block::ledge(RIGHT, [11.0, 15.0], 2.0),
        // A wall too high to jump.
        Block::ledge([-6.4, -6.0], [-9.0, -1.0], 2.4),
    ]
}
