//! Shadow maps, tables of numbers for the vertex shaders, and images.

use glow::{HasContext, PixelUnpackData, TEXTURE_2D};
use web_sys::ImageBitmap;

use super::context::{Gl, Result};
use super::programs::Unit;

pub struct Texture {
    name: glow::Texture,
    unit: Unit,
}

impl Texture {
    /// It is left bound.
    fn new(gl: &Gl, unit: Unit, filter: u32) -> Result<Self> {
        let texture = Self { name: unsafe { gl.create_texture()? }, unit };
        texture.bind_with(gl, &[(glow::TEXTURE_MIN_FILTER, filter), (glow::TEXTURE_MAG_FILTER, filter)]);
        Ok(texture)
    }

    /// One white pixel, for a material that has no image.
    pub fn white(gl: &Gl) -> Result<Self> {
        let (texture, pixel) = (Self::new(gl, Unit::Image, glow::NEAREST)?, PixelUnpackData::Slice(Some(&[255; 4])));
        unsafe { gl.tex_image_2d(TEXTURE_2D, 0, glow::RGBA8 as i32, 1, 1, 0, glow::RGBA, glow::UNSIGNED_BYTE, pixel) };
        Ok(texture)
    }

    pub fn image(gl: &Gl, pixels: &ImageBitmap) -> Result<Self> {
        let texture = Self::new(gl, Unit::Image, glow::LINEAR)?;
        texture.bind_with(gl, &[(glow::TEXTURE_MIN_FILTER, glow::LINEAR_MIPMAP_LINEAR)]);
        unsafe {
            gl.tex_image_2d_with_image_bitmap(
                TEXTURE_2D,
                0,
                glow::RGBA8 as i32,
                glow::RGBA,
                glow::UNSIGNED_BYTE,
                pixels,
            );
            gl.generate_mipmap(TEXTURE_2D);
        }
        Ok(texture)
    }

    /// Makes it the one that its unit holds, and changes these of its settings.
    pub fn bind_with(&self, gl: &Gl, settings: &[(u32, u32)]) {
        unsafe {
            gl.active_texture(glow::TEXTURE0 + self.unit as u32);
            gl.bind_texture(TEXTURE_2D, Some(self.name));
            settings.iter().for_each(|&(setting, value)| gl.tex_parameter_i32(TEXTURE_2D, setting, value as i32));
        }
    }

    pub fn free(self, gl: &Gl) {
        unsafe { gl.delete_texture(self.name) };
    }
}

pub struct ShadowMap {
    framebuffer: glow::Framebuffer,
    texture: Texture,
    /// Along each side; 0 until it is first drawn.
    texels: i32,
}

impl ShadowMap {
    pub fn new(gl: &Gl, unit: Unit) -> Result<Self> {
        let texture = Texture::new(gl, unit, glow::LINEAR)?;
        texture.bind_with(gl, &[(glow::TEXTURE_COMPARE_MODE, glow::COMPARE_REF_TO_TEXTURE)]);
        Ok(Self { framebuffer: unsafe { gl.create_framebuffer()? }, texture, texels: 0 })
    }

    /// Empties the map, gives it this size, and sends drawing to it.
    pub fn begin(&mut self, gl: &Gl, texels: i32) {
        self.texture.bind_with(gl, &[]);
        unsafe {
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.framebuffer));
            if std::mem::replace(&mut self.texels, texels) != texels {
                let (stored, format, kind) = (glow::DEPTH_COMPONENT16, glow::DEPTH_COMPONENT, glow::UNSIGNED_SHORT);
                let nothing = PixelUnpackData::Slice(None);
                gl.tex_image_2d(TEXTURE_2D, 0, stored as i32, texels, texels, 0, format, kind, nothing);
                let name = Some(self.texture.name);
                gl.framebuffer_texture_2d(glow::FRAMEBUFFER, glow::DEPTH_ATTACHMENT, TEXTURE_2D, name, 0);
            }
            gl.viewport(0, 0, texels, texels);
            gl.clear(glow::DEPTH_BUFFER_BIT);
        }
    }
}

/// Rows of `vec4`. Uniforms are sure to hold only 64 matrices, and a texture holds a million.
pub struct Table {
    pub texture: Texture,
    columns: usize,
    rows: usize,
}

impl Table {
    pub fn new(gl: &Gl, columns: usize) -> Result<Self> {
        Ok(Self { texture: Texture::new(gl, Unit::Poses, glow::NEAREST)?, columns, rows: 0 })
    }

    /// Binds it, and makes room for this many rows. What it held may be lost.
    pub fn reserve(&mut self, gl: &Gl, rows: usize) {
        self.texture.bind_with(gl, &[]);
        if rows > self.rows {
            self.rows = rows.next_power_of_two();
            let (width, height, nothing) = (self.columns as i32, self.rows as i32, PixelUnpackData::Slice(None));
            let stored = glow::RGBA32F as i32;
            unsafe { gl.tex_image_2d(TEXTURE_2D, 0, stored, width, height, 0, glow::RGBA, glow::FLOAT, nothing) };
        }
    }

    /// Call after `reserve`. The last row need not be full.
    pub fn write(&self, gl: &Gl, first_row: usize, cells: &[[f32; 4]]) {
        let rows = cells.len() / self.columns;
        let (full, rest) = cells.split_at(rows * self.columns);
        for (row, height, cells) in [(first_row, rows, full), (first_row + rows, 1, rest)] {
            if !cells.is_empty() {
                let [row, width, height] = [row, cells.len() / height, height].map(|count| count as i32);
                let data = PixelUnpackData::Slice(Some(bytemuck::cast_slice(cells)));
                unsafe { gl.tex_sub_image_2d(TEXTURE_2D, 0, 0, row, width, height, glow::RGBA, glow::FLOAT, data) };
            }
        }
    }
}
