//! Vertices and triangles on the GPU.

use bytemuck::{Pod, cast_slice};
use glam::Vec3;
use glow::HasContext;

use super::context::{Gl, Result};

pub struct Mesh {
    array: glow::VertexArray,
    /// The indices, then each list of attributes.
    buffers: Vec<glow::Buffer>,
    indices: usize,
    index_type: u32,
}

impl Mesh {
    pub fn empty(gl: &Gl) -> Result<Self> {
        unsafe {
            let (array, indices) = (gl.create_vertex_array()?, gl.create_buffer()?);
            gl.bind_vertex_array(Some(array));
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(indices));
            Ok(Self { array, buffers: vec![indices], indices: 0, index_type: glow::UNSIGNED_SHORT })
        }
    }

    /// `layout` gives the count of numbers in each attribute of a vertex.
    pub fn new(gl: &Gl, layout: &[i32], vertices: &[f32], triangles: &[[u16; 3]]) -> Result<Self> {
        let mut mesh = Self::empty(gl)?;
        mesh.add_attributes(gl, 0, layout, glow::FLOAT, cast_slice(vertices))?;
        mesh.set_indices(gl, triangles.as_flattened(), glow::STATIC_DRAW);
        Ok(mesh)
    }

    /// From -1 to 1 on each axis, as positions and normals.
    pub fn cube(gl: &Gl) -> Result<Self> {
        let mut vertices = Vec::new();
        for normal in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            let u = Vec3::new(normal.y, normal.z, normal.x);
            let v = normal.cross(u);
            vertices.extend([u + v, v - u, -u - v, u - v].map(|corner| [(normal + corner).to_array(), normal.into()]));
        }
        Self::new(gl, &[3, 3], cast_slice(&vertices), &quads(6))
    }

    /// Adds a list of attributes from the location `first` on. `kind` is `FLOAT` or `UNSIGNED_SHORT`.
    pub fn add_attributes(&mut self, gl: &Gl, first: u32, layout: &[i32], kind: u32, data: &[u8]) -> Result {
        let bytes = |attributes: &[i32]| attributes.iter().sum::<i32>() * if kind == glow::FLOAT { 4 } else { 2 };
        self.buffers.push(unsafe { gl.create_buffer()? });
        self.fill(gl, data, glow::STATIC_DRAW);
        for (i, &size) in layout.iter().enumerate() {
            unsafe {
                gl.enable_vertex_attrib_array(first + i as u32);
                gl.vertex_attrib_pointer_f32(first + i as u32, size, kind, false, bytes(layout), bytes(&layout[..i]));
            }
        }
        Ok(())
    }

    /// Adds attributes that change with each copy of the mesh, and not with each vertex.
    pub fn with_copies(mut self, gl: &Gl, first: u32, layout: &[i32]) -> Result<Self> {
        self.add_attributes(gl, first, layout, glow::FLOAT, &[])?;
        (first..first + layout.len() as u32).for_each(|location| unsafe { gl.vertex_attrib_divisor(location, 1) });
        Ok(self)
    }

    /// Takes `u16` or `u32`.
    pub fn set_indices<Index: Pod>(&mut self, gl: &Gl, indices: &[Index], usage: u32) {
        self.indices = indices.len();
        self.index_type = if size_of::<Index>() == 2 { glow::UNSIGNED_SHORT } else { glow::UNSIGNED_INT };
        unsafe {
            gl.bind_vertex_array(Some(self.array));
            gl.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, cast_slice(indices), usage);
        }
    }

    /// Replaces the list of attributes that was added last.
    pub fn fill(&self, gl: &Gl, data: &[u8], usage: u32) {
        unsafe {
            gl.bind_vertex_array(Some(self.array));
            gl.bind_buffer(glow::ARRAY_BUFFER, self.buffers.last().copied());
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, data, usage);
        }
    }

    pub fn draw(&self, gl: &Gl) {
        self.draw_copies(gl, 1);
    }

    pub fn draw_copies(&self, gl: &Gl, copies: usize) {
        if self.indices * copies > 0 {
            gl.count_draw(self.indices / 3 * copies);
            unsafe {
                gl.bind_vertex_array(Some(self.array));
                gl.draw_elements_instanced(glow::TRIANGLES, self.indices as i32, self.index_type, 0, copies as i32);
            }
        }
    }

    /// Replaces the vertices, and draws them three to a triangle.
    pub fn stream<Vertex: Pod>(&self, gl: &Gl, vertices: &[Vertex]) {
        self.fill(gl, cast_slice(vertices), glow::STREAM_DRAW);
        gl.count_draw(vertices.len() / 3);
        unsafe { gl.draw_arrays(glow::TRIANGLES, 0, vertices.len() as i32) };
    }

    pub fn free(self, gl: &Gl) {
        unsafe { gl.delete_vertex_array(self.array) };
        self.buffers.into_iter().for_each(|buffer| unsafe { gl.delete_buffer(buffer) });
    }
}

/// The triangles of this many quadrilaterals, each with four vertices of its own.
pub fn quads(count: u16) -> Vec<[u16; 3]> {
    (0..4 * count).step_by(4).flat_map(|i| [[i, i + 1, i + 2], [i, i + 2, i + 3]]).collect()
}
