//! The shader programs. Each is compiled when it is first used, so the first picture waits only for its own.

use std::cell::{OnceCell, RefCell};

use glam::{Mat4, Vec4};
use glow::HasContext;

use super::context::{Gl, Result};

/// What is drawn, which chooses the vertex shader.
#[derive(Clone, Copy)]
pub enum Shape {
    Figure,
    Model,
    Crowd,
    CrowdShadow,
    Prop,
    Block,
    Ground,
    Sky,
    Sketch,
}

/// How it is drawn.
#[derive(Clone, Copy)]
pub enum Look {
    Usual,
    /// Into a shadow map.
    Depth,
    Ghost,
}

/// A look, and the matrix from world space to clip space.
#[derive(Clone, Copy)]
pub struct Pass(pub Look, pub Mat4);

/// The texture units, in the order of their samplers' names.
#[derive(Clone, Copy)]
pub enum Unit {
    FigureShadow,
    BlockShadow,
    Poses,
    Image,
}

const SAMPLERS: [&str; 4] = ["figureShadow", "blockShadow", "poses", "image"];

#[derive(Default)]
pub struct Programs([[OnceCell<Program>; Look::Ghost as usize + 1]; Shape::Sketch as usize + 1]);

impl Programs {
    pub fn select(&self, gl: &Gl, shape: Shape, Pass(look, to_clip): Pass) -> Result<&Program> {
        let slot = &self.0[shape as usize][look as usize];
        let program = match slot.get() {
            Some(program) => program,
            None => {
                let program = Program::new(gl, vertex_source(shape), fragment_source(shape, look))?;
                slot.get_or_init(|| program)
            }
        };
        unsafe { gl.use_program(Some(program.linked)) };
        program.set(gl, "toClip", |at| unsafe { gl.uniform_matrix_4_f32_slice(at, false, to_clip.as_ref()) });
        Ok(program)
    }
}

fn vertex_source(shape: Shape) -> &'static [&'static str] {
    const MEMBER: &str = include_str!("shaders/member.glsl");
    match shape {
        Shape::Figure => &[include_str!("shaders/figure.vert")],
        Shape::Model => &[include_str!("shaders/model.vert")],
        Shape::Crowd => &[MEMBER, include_str!("shaders/crowd.vert")],
        Shape::CrowdShadow => &[MEMBER, include_str!("shaders/crowd_shadow.vert")],
        Shape::Prop => &[include_str!("shaders/prop.vert")],
        Shape::Block => &[include_str!("shaders/block.vert")],
        Shape::Ground => &[include_str!("shaders/ground.vert")],
        Shape::Sky => &[include_str!("shaders/sky.vert")],
        Shape::Sketch => &[include_str!("shaders/sketch.vert")],
    }
}

fn fragment_source(shape: Shape, look: Look) -> &'static [&'static str] {
    const LIGHT: &str = include_str!("shaders/light.glsl");
    const SHADING: &str = include_str!("shaders/shading.glsl");
    const PAINT: &str = include_str!("shaders/paint.glsl");
    match (shape, look) {
        (Shape::Model, Look::Depth) => &[PAINT, include_str!("shaders/model_depth.frag")],
        (_, Look::Depth) => &[include_str!("shaders/depth.frag")],
        (_, Look::Ghost) => &[include_str!("shaders/ghost.frag")],
        (Shape::Figure | Shape::Prop, _) => &[LIGHT, SHADING, include_str!("shaders/figure.frag")],
        (Shape::Model, _) => &[LIGHT, SHADING, PAINT, include_str!("shaders/model.frag")],
        (Shape::Crowd, _) => &[LIGHT, SHADING, include_str!("shaders/crowd.frag")],
        (Shape::CrowdShadow, _) => &[LIGHT, include_str!("shaders/crowd_shadow.frag")],
        (Shape::Block, _) => &[LIGHT, include_str!("shaders/block.frag")],
        (Shape::Ground, _) => &[LIGHT, include_str!("shaders/ground.frag")],
        (Shape::Sky, _) => &[include_str!("shaders/sky.frag")],
        (Shape::Sketch, _) => &[include_str!("shaders/sketch.frag")],
    }
}

pub struct Program {
    linked: glow::Program,
    /// Asking the browser for a location makes garbage, so each is asked for once.
    locations: RefCell<Vec<(&'static str, Option<glow::UniformLocation>)>>,
}

impl Program {
    fn new(gl: &Gl, vertex: &[&str], fragment: &[&str]) -> Result<Self> {
        unsafe {
            let linked = gl.create_program()?;
            let mut shaders = Vec::new();
            for (stage, parts) in [(glow::VERTEX_SHADER, vertex), (glow::FRAGMENT_SHADER, fragment)] {
                let shader = gl.create_shader(stage)?;
                gl.shader_source(shader, &[include_str!("shaders/common.glsl"), &parts.concat()].concat());
                gl.compile_shader(shader);
                gl.attach_shader(linked, shader);
                shaders.push(shader);
            }
            // Each question waits for the GPU's process, so the shaders are asked only after a failure.
            gl.link_program(linked);
            if !gl.get_program_link_status(linked) {
                let logs: String = shaders.into_iter().map(|shader| gl.get_shader_info_log(shader)).collect();
                return Err(format!("a shader did not compile: {logs}{}", gl.get_program_info_log(linked)));
            }
            gl.use_program(Some(linked));
            let program = Self { linked, locations: RefCell::default() };
            SAMPLERS.into_iter().zip(0..).for_each(|(name, unit)| program.set_index(gl, name, unit));
            Ok(program)
        }
    }

    /// Like the other setters, it needs this program selected, and ignores a uniform that the program lacks.
    pub fn set_index(&self, gl: &Gl, name: &'static str, value: usize) {
        self.set(gl, name, |at| unsafe { gl.uniform_1_i32(at, value as i32) });
    }

    pub fn set_number(&self, gl: &Gl, name: &'static str, value: f32) {
        self.set(gl, name, |at| unsafe { gl.uniform_1_f32(at, value) });
    }

    pub fn set_vector(&self, gl: &Gl, name: &'static str, value: Vec4) {
        self.set(gl, name, |at| unsafe { gl.uniform_4_f32(at, value.x, value.y, value.z, value.w) });
    }

    fn set(&self, gl: &Gl, name: &'static str, write: impl FnOnce(Option<&glow::UniformLocation>)) {
        let mut locations = self.locations.borrow_mut();
        let index = locations.iter().position(|(known, _)| *known == name).unwrap_or_else(|| {
            locations.push((name, unsafe { gl.get_uniform_location(self.linked, name) }));
            locations.len() - 1
        });
        if let Some(location) = &locations[index].1 {
            write(Some(location));
        }
    }
}
