//! Programs, meshes and shadow maps, which live as long as the context.
//!
//! glow marks every call unsafe for native drivers' sake. WebGL checks its arguments, so a mistake is only a GL error.

use glam::{Mat4, Vec3};
use glow::{Context, HasContext};

pub struct Program(glow::Program);

impl Program {
    pub fn new(gl: &Context, vertex: &str, fragment: &str) -> Result<Self, String> {
        let (common, light) = (include_str!("shaders/common.glsl"), include_str!("shaders/light.glsl"));
        let stages = [
            (glow::VERTEX_SHADER, [common, vertex].concat()),
            (glow::FRAGMENT_SHADER, [common, light, fragment].concat()),
        ];
        unsafe {
            let program = gl.create_program()?;
            for (stage, source) in stages {
                let shader = gl.create_shader(stage)?;
                gl.shader_source(shader, &source);
                gl.compile_shader(shader);
                if !gl.get_shader_compile_status(shader) {
                    return Err(format!("a shader did not compile: {}", gl.get_shader_info_log(shader)));
                }
                gl.attach_shader(program, shader);
            }
            gl.link_program(program);
            if !gl.get_program_link_status(program) {
                return Err(format!("the shaders did not link: {}", gl.get_program_info_log(program)));
            }
            gl.use_program(Some(program));
            for (unit, name) in (0..).zip(["figureShadow", "blockShadow"]) {
                gl.uniform_1_i32(gl.get_uniform_location(program, name).as_ref(), unit);
            }
            Ok(Self(program))
        }
    }

    pub fn select(&self, gl: &Context) {
        unsafe { gl.use_program(Some(self.0)) }
    }

    /// Like the other setters, it needs this program selected.
    pub fn set_matrix(&self, gl: &Context, name: &str, value: Mat4) {
        unsafe { gl.uniform_matrix_4_f32_slice(gl.get_uniform_location(self.0, name).as_ref(), false, value.as_ref()) }
    }

    pub fn set_vector(&self, gl: &Context, name: &str, value: Vec3) {
        unsafe { gl.uniform_3_f32_slice(gl.get_uniform_location(self.0, name).as_ref(), value.as_ref()) }
    }

    pub fn set_number(&self, gl: &Context, name: &str, value: f32) {
        unsafe { gl.uniform_1_f32(gl.get_uniform_location(self.0, name).as_ref(), value) }
    }
}

pub struct Mesh {
    array: glow::VertexArray,
    vertices: glow::Buffer,
    indices: i32,
}

impl Mesh {
    /// `layout` gives the count of numbers in each attribute of a vertex.
    pub fn new(gl: &Context, layout: &[i32], vertices: &[f32], triangles: &[[u16; 3]]) -> Result<Self, String> {
        unsafe {
            let (array, buffer) = (gl.create_vertex_array()?, gl.create_buffer()?);
            gl.bind_vertex_array(Some(array));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(vertices), glow::STATIC_DRAW);
            gl.bind_buffer(glow::ELEMENT_ARRAY_BUFFER, Some(gl.create_buffer()?));
            gl.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(triangles), glow::STATIC_DRAW);
            let bytes = |attributes: &[i32]| 4 * attributes.iter().sum::<i32>();
            for (i, &size) in layout.iter().enumerate() {
                gl.enable_vertex_attrib_array(i as u32);
                gl.vertex_attrib_pointer_f32(i as u32, size, glow::FLOAT, false, bytes(layout), bytes(&layout[..i]));
            }
            Ok(Self { array, vertices: buffer, indices: 3 * triangles.len() as i32 })
        }
    }

    /// From -1 to 1 on each axis, as positions and normals.
    pub fn cube(gl: &Context) -> Result<Self, String> {
        let mut vertices = Vec::new();
        for normal in Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]) {
            let u = Vec3::new(normal.y, normal.z, normal.x);
            let v = normal.cross(u);
            vertices.extend([u + v, v - u, -u - v, u - v].map(|corner| [(normal + corner).to_array(), normal.into()]));
        }
        let triangles: Vec<_> = (0..24).step_by(4).flat_map(|i| [[i, i + 1, i + 2], [i, i + 2, i + 3]]).collect();
        Self::new(gl, &[3, 3], bytemuck::cast_slice(&vertices), &triangles)
    }

    /// For a mesh that changes shape from picture to picture.
    pub fn replace(&mut self, gl: &Context, vertices: &[f32], triangles: &[[u16; 3]]) {
        unsafe {
            gl.bind_vertex_array(Some(self.array));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.vertices));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(vertices), glow::STREAM_DRAW);
            gl.buffer_data_u8_slice(glow::ELEMENT_ARRAY_BUFFER, bytemuck::cast_slice(triangles), glow::STREAM_DRAW);
        }
        self.indices = 3 * triangles.len() as i32;
    }

    pub fn draw(&self, gl: &Context) {
        unsafe {
            gl.bind_vertex_array(Some(self.array));
            gl.draw_elements(glow::TRIANGLES, self.indices, glow::UNSIGNED_SHORT, 0);
        }
    }

    /// Replaces the vertices, and draws them three to a triangle.
    pub fn stream<Vertex: bytemuck::Pod>(&self, gl: &Context, vertices: &[Vertex]) {
        if vertices.is_empty() {
            return;
        }
        unsafe {
            gl.bind_vertex_array(Some(self.array));
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.vertices));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytemuck::cast_slice(vertices), glow::STREAM_DRAW);
            gl.draw_arrays(glow::TRIANGLES, 0, vertices.len() as i32);
        }
    }
}

pub struct ShadowMap {
    framebuffer: glow::Framebuffer,
    texture: glow::Texture,
    unit: u32,
    pub texels: i32,
}

impl ShadowMap {
    /// Shaders read it from the texture `unit`.
    pub fn new(gl: &Context, unit: u32, texels: i32) -> Result<Self, String> {
        unsafe {
            let (texture, framebuffer) = (gl.create_texture()?, gl.create_framebuffer()?);
            gl.active_texture(glow::TEXTURE0 + unit);
            gl.bind_texture(glow::TEXTURE_2D, Some(texture));
            gl.tex_storage_2d(glow::TEXTURE_2D, 1, glow::DEPTH_COMPONENT16, texels, texels);
            for (setting, value) in [
                (glow::TEXTURE_MIN_FILTER, glow::LINEAR),
                (glow::TEXTURE_MAG_FILTER, glow::LINEAR),
                (glow::TEXTURE_COMPARE_MODE, glow::COMPARE_REF_TO_TEXTURE),
            ] {
                gl.tex_parameter_i32(glow::TEXTURE_2D, setting, value as i32);
            }
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
            gl.framebuffer_texture_2d(glow::FRAMEBUFFER, glow::DEPTH_ATTACHMENT, glow::TEXTURE_2D, Some(texture), 0);
            Ok(Self { framebuffer, texture, unit, texels })
        }
    }

    /// Empties the map, sends drawing to it, and makes it the one that its unit holds.
    pub fn begin(&self, gl: &Context) {
        unsafe {
            gl.active_texture(glow::TEXTURE0 + self.unit);
            gl.bind_texture(glow::TEXTURE_2D, Some(self.texture));
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(self.framebuffer));
            gl.viewport(0, 0, self.texels, self.texels);
            gl.clear(glow::DEPTH_BUFFER_BIT);
        }
    }
}
