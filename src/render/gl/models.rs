//! Imported models on the GPU. The browser decodes their images, which arrive some pictures later.

use std::sync::{Arc, Weak};

use bytemuck::cast_slice;
use footwork_files::{Material, Model, Primitive};
use glam::Vec4;
use glow::HasContext;
use web_sys::ImageBitmap;

use super::context::{Gl, Result};
use super::mesh::Mesh;
use super::programs::Program;
use super::textures::{Table, Texture};
use crate::render::Puppet;

/// model.vert assumes this.
const MATRICES_A_ROW: usize = 256;
/// The locations of model.vert's optional attributes, and what stands in for each when a primitive has none.
const UV: u32 = 2;
const COLOUR: u32 = 3;
const JOINTS: u32 = 4;
const WEIGHTS: u32 = 5;
const FALLBACKS: [(u32, Vec4); 4] = [(UV, Vec4::ZERO), (COLOUR, Vec4::ONE), (JOINTS, Vec4::ZERO), (WEIGHTS, Vec4::X)];

pub struct Models {
    loaded: Vec<Loaded>,
    matrices: Table,
    white: Texture,
    tickets: u32,
}

struct Loaded {
    /// Weak, so that it keeps no file in memory, and yet no other model can take its address.
    model: Weak<Model>,
    is_drawn: bool,
    /// Each mesh's primitives.
    meshes: Vec<Vec<Mesh>>,
    images: Vec<Image>,
}

enum Image {
    Unused,
    Wanted,
    /// With this ticket. One that cannot be decoded stays so, and its material shows its plain colour.
    Decoding(u32),
    Ready(Texture),
}

impl Models {
    pub fn new(gl: &Gl) -> Result<Self> {
        let (matrices, white) = (Table::new(gl, 4 * MATRICES_A_ROW)?, Texture::white(gl)?);
        Ok(Self { loaded: Vec::new(), matrices, white, tickets: 0 })
    }

    /// `program` is selected, and has model.vert.
    pub fn draw(&mut self, gl: &Gl, program: &Program, puppet: &Puppet) -> Result {
        let model = puppet.model();
        let loaded = match self.loaded.iter().position(|loaded| loaded.model.as_ptr() == Arc::as_ptr(model)) {
            Some(index) => self.loaded.remove(index),
            None => Loaded::new(gl, model)?,
        };
        self.matrices.reserve(gl, puppet.matrices().len().div_ceil(MATRICES_A_ROW));
        self.matrices.write(gl, 0, puppet.matrices().as_flattened());
        FALLBACKS.iter().for_each(|&(at, it)| unsafe { gl.vertex_attrib_4_f32(at, it.x, it.y, it.z, it.w) });
        let plain = Material { base_colour: [0.8, 0.8, 0.8, 1.0], ..Material::default() };
        for part in puppet.parts() {
            let material = part.primitive(model).material.map_or(&plain, |index| &model.materials[index]);
            self.use_material(gl, program, material, &loaded.images);
            program.set_index(gl, "firstMatrix", part.first_matrix);
            program.set_index(gl, "isSkinned", part.is_skinned.into());
            unsafe { gl.front_face(if puppet.is_mirrored(part) { glow::CW } else { glow::CCW }) };
            loaded.meshes[part.mesh][part.index].draw(gl);
        }
        unsafe { gl.front_face(glow::CCW) };
        gl.switch(glow::CULL_FACE, true);
        self.loaded.push(Loaded { is_drawn: true, ..loaded });
        Ok(())
    }

    /// Frees the models that have not been drawn since the last call.
    pub fn sweep(&mut self, gl: &Gl) {
        self.loaded.extract_if(.., |loaded| !std::mem::take(&mut loaded.is_drawn)).for_each(|loaded| loaded.free(gl));
    }

    /// An image that is waiting to be decoded: its ticket, and its bytes.
    pub fn next_image(&mut self) -> Option<(u32, Vec<u8>)> {
        self.loaded.iter_mut().find_map(|loaded| {
            let index = loaded.images.iter().position(|image| matches!(image, Image::Wanted))?;
            self.tickets += 1;
            loaded.images[index] = Image::Decoding(self.tickets);
            Some((self.tickets, loaded.model.upgrade()?.images[index].bytes.clone()))
        })
    }

    /// Does nothing if its model has gone meanwhile.
    pub fn set_image(&mut self, gl: &Gl, ticket: u32, pixels: &ImageBitmap) {
        let mut images = self.loaded.iter_mut().flat_map(|loaded| &mut loaded.images);
        if let Some(image) = images.find(|image| matches!(image, Image::Decoding(held) if *held == ticket))
            && let Ok(texture) = Texture::image(gl, pixels)
        {
            *image = Image::Ready(texture);
        }
    }

    fn use_material(&self, gl: &Gl, program: &Program, material: &Material, images: &[Image]) {
        if let Some(Image::Ready(texture)) = material.image.map(|index| &images[index]) {
            let [across, down] =
                material.repeats.map(|repeats| if repeats { glow::REPEAT } else { glow::CLAMP_TO_EDGE });
            let close_up = if material.pixelated { glow::NEAREST } else { glow::LINEAR };
            let settings =
                [(glow::TEXTURE_WRAP_S, across), (glow::TEXTURE_WRAP_T, down), (glow::TEXTURE_MAG_FILTER, close_up)];
            texture.bind_with(gl, &settings);
        } else {
            self.white.bind_with(gl, &[]);
        }
        program.set_vector(gl, "baseColour", material.base_colour.into());
        program.set_number(gl, "cutoff", material.alpha_cutoff.unwrap_or(-1.0));
        gl.switch(glow::CULL_FACE, !material.double_sided);
    }
}

impl Loaded {
    fn new(gl: &Gl, model: &Arc<Model>) -> Result<Self> {
        let mut meshes = Vec::new();
        for mesh in &model.meshes {
            meshes.push(mesh.primitives.iter().map(|primitive| upload(gl, primitive)).collect::<Result<_>>()?);
        }
        let mut images: Vec<_> = model.images.iter().map(|_| Image::Unused).collect();
        model.materials.iter().filter_map(|material| material.image).for_each(|index| images[index] = Image::Wanted);
        Ok(Self { model: Arc::downgrade(model), is_drawn: false, meshes, images })
    }

    fn free(self, gl: &Gl) {
        self.meshes.into_iter().flatten().for_each(|mesh| mesh.free(gl));
        for image in self.images {
            if let Image::Ready(texture) = image {
                texture.free(gl);
            }
        }
    }
}

fn upload(gl: &Gl, primitive: &Primitive) -> Result<Mesh> {
    let mut mesh = Mesh::empty(gl)?;
    let attributes: [(u32, i32, u32, &[u8]); 6] = [
        (0, 3, glow::FLOAT, cast_slice(&primitive.positions)),
        (1, 3, glow::FLOAT, cast_slice(&primitive.normals)),
        (UV, 2, glow::FLOAT, cast_slice(&primitive.uvs)),
        (COLOUR, 4, glow::FLOAT, cast_slice(&primitive.colours)),
        (JOINTS, 4, glow::UNSIGNED_SHORT, cast_slice(&primitive.joints)),
        (WEIGHTS, 4, glow::FLOAT, cast_slice(&primitive.weights)),
    ];
    for (location, size, kind, data) in attributes.into_iter().filter(|(.., data)| !data.is_empty()) {
        mesh.add_attributes(gl, location, &[size], kind, data)?;
    }
    mesh.set_indices(gl, &primitive.indices, glow::STATIC_DRAW);
    Ok(mesh)
}
