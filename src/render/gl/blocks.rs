//! The scene's blocks, as copies of one cube.

use super::context::{Gl, Result};
use super::mesh::Mesh;
use super::programs::{Pass, Programs, Shape};
use crate::world::Block;

/// Rotation, centre and opacity, and half of the size.
type Instance = [[f32; 4]; 3];

pub struct Blocks {
    cube: Mesh,
    instances: Vec<Instance>,
    /// Those that the blocks' shadow map shows.
    shadowed: Option<Vec<Instance>>,
}

impl Blocks {
    pub fn new(gl: &Gl) -> Result<Self> {
        Ok(Self { cube: Mesh::cube(gl)?.with_copies(gl, 2, &[4, 4, 4])?, instances: Vec::new(), shadowed: None })
    }

    /// Whether these differ from the last that were asked about, so that their shadow must be drawn again.
    pub fn have_moved(&mut self, blocks: &[Block]) -> bool {
        let now = || blocks.iter().map(|block| instance(block, 1.0));
        let moved = !self.shadowed.as_ref().is_some_and(|shadowed| shadowed.iter().copied().eq(now()));
        if moved {
            self.shadowed = Some(now().collect());
        }
        moved
    }

    /// Takes each block with its opacity.
    pub fn draw<'a>(
        &mut self,
        gl: &Gl,
        programs: &Programs,
        pass: Pass,
        blocks: impl Iterator<Item = (&'a Block, f32)>,
    ) -> Result {
        self.instances.clear();
        self.instances.extend(blocks.map(|(block, opacity)| instance(block, opacity)));
        if !self.instances.is_empty() {
            programs.select(gl, Shape::Block, pass)?;
            self.cube.fill(gl, bytemuck::cast_slice(&self.instances), glow::STREAM_DRAW);
            self.cube.draw_copies(gl, self.instances.len());
        }
        Ok(())
    }
}

fn instance(block: &Block, opacity: f32) -> Instance {
    [block.rotation.to_array(), block.centre.extend(opacity).to_array(), block.half_size.extend(0.0).to_array()]
}
