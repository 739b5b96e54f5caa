//! The WebGL2 passes: shadows, the scene, then the overlays.

mod globals;
mod objects;

use glam::{Mat4, Vec3};
use globals::Views;
use glow::{Context, HasContext};
use objects::{Mesh, Program, ShadowMap};

use super::camera::bounds;
use super::light::{block_bounds, block_opacity, sun_view};
use super::mannequin::Mannequin;
use super::overlay::{Layers, Sketch};
use super::{Extras, Figure, Frame, Props, Quantity};
use crate::layers::ChainView;
use crate::world::Block;

/// The figure's shadow map covers a ball that holds it in any pose. A fixed size keeps the shadow's edge still.
const FIGURE_RADIUS: f32 = 1.4;
const FIGURE_TEXELS: i32 = 352;
/// With other figures or props about, a map this many times as wide takes its place. Its texels are as large.
const WIDER: i32 = 4;

/// Indices into the outfits.
const FIGURE: usize = 0;
const GUEST: usize = 1;

pub struct Renderer {
    gl: Context,
    programs: Programs,
    globals: glow::Buffer,
    mannequin: Mesh,
    /// The hair and the cape of the figure, and of whichever other is being drawn.
    outfits: [Mesh; 2],
    cube: Mesh,
    sketch: Mesh,
    props: Mesh,
    figure_shadow: ShadowMap,
    wide_shadow: ShadowMap,
    block_shadow: ShadowMap,
    /// The blocks that `block_shadow` shows: it is redrawn only when they change.
    shadowed: Option<Vec<(Mat4, Vec3)>>,
}

struct Programs {
    figure: Program,
    figure_depth: Program,
    ghost: Program,
    prop: Program,
    prop_depth: Program,
    block: Program,
    block_depth: Program,
    ground: Program,
    sky: Program,
    sketch: Program,
}

impl Programs {
    fn new(gl: &Context) -> Result<Self, String> {
        let (figure, block) = (include_str!("shaders/figure.vert"), include_str!("shaders/block.vert"));
        let (prop, depth) = (include_str!("shaders/prop.vert"), include_str!("shaders/depth.frag"));
        Ok(Self {
            figure: Program::new(gl, figure, include_str!("shaders/figure.frag"))?,
            figure_depth: Program::new(gl, figure, depth)?,
            ghost: Program::new(gl, figure, include_str!("shaders/ghost.frag"))?,
            prop: Program::new(gl, prop, include_str!("shaders/figure.frag"))?,
            prop_depth: Program::new(gl, prop, depth)?,
            block: Program::new(gl, block, include_str!("shaders/block.frag"))?,
            block_depth: Program::new(gl, block, depth)?,
            ground: Program::new(gl, include_str!("shaders/ground.vert"), include_str!("shaders/ground.frag"))?,
            sky: Program::new(gl, include_str!("shaders/sky.vert"), include_str!("shaders/sky.frag"))?,
            sketch: Program::new(gl, include_str!("shaders/sketch.vert"), include_str!("shaders/sketch.frag"))?,
        })
    }
}

impl Renderer {
    /// Wants a context with `antialias`, `depth` and `stencil` on. After a lost context, make a new renderer.
    pub fn new(gl: Context) -> Result<Self, String> {
        let figure = Mannequin::build();
        Ok(Self {
            programs: Programs::new(&gl)?,
            globals: unsafe { gl.create_buffer()? },
            mannequin: Mesh::new(&gl, &[3, 3, 4], figure.vertices.as_flattened(), &figure.triangles)?,
            outfits: [Mesh::new(&gl, &[3, 3, 4], &[], &[])?, Mesh::new(&gl, &[3, 3, 4], &[], &[])?],
            cube: Mesh::cube(&gl)?,
            sketch: Mesh::new(&gl, &[3, 4], &[], &[])?,
            props: Mesh::new(&gl, &[3, 3, 4], &[], &[])?,
            figure_shadow: ShadowMap::new(&gl, 0, FIGURE_TEXELS)?,
            wide_shadow: ShadowMap::new(&gl, 0, WIDER * FIGURE_TEXELS)?,
            block_shadow: ShadowMap::new(&gl, 1, 2048)?,
            shadowed: None,
            gl,
        })
    }

    /// Draws from `left` pixels across, and leaves the rest of the canvas.
    pub fn draw(&mut self, frame: &Frame, extras: &Extras, left: u32) {
        self.dress(FIGURE, &frame.readout.chains);
        let texels = self.moving_shadow(extras).texels;
        let radius = FIGURE_RADIUS * (texels / FIGURE_TEXELS) as f32;
        let size = frame.viewport.max(glam::UVec2::ONE);
        let (middle, reach) = block_bounds(frame.blocks);
        let views = Views {
            camera: frame.camera.view_projection(size.x as f32 / size.y as f32),
            figure_sun: sun_view(bounds(frame.joints).0, radius, texels),
            block_sun: sun_view(middle, reach, self.block_shadow.texels),
        };
        self.set_globals(frame, None, &views);
        unsafe {
            self.gl.enable(glow::DEPTH_TEST);
            self.gl.blend_func_separate(glow::SRC_ALPHA, glow::ONE_MINUS_SRC_ALPHA, glow::ZERO, glow::ONE);
        }
        self.set_style(Style::Caster);
        self.draw_shadows(frame, extras, &views);
        unsafe {
            self.gl.bind_framebuffer(glow::FRAMEBUFFER, None);
            self.gl.viewport(left as i32, 0, size.x as i32, size.y as i32);
            // The sky and the ground cover every pixel, so the colours need no clearing.
            self.gl.clear(glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT);
        }
        self.draw_scene(frame, extras, &views);
    }

    fn moving_shadow(&self, extras: &Extras) -> &ShadowMap {
        let is_alone = extras.others.is_empty() && extras.props.vertices.is_empty();
        if is_alone { &self.figure_shadow } else { &self.wide_shadow }
    }

    fn dress(&mut self, who: usize, chains: &ChainView) {
        let outfit = Mannequin::outfit(chains);
        self.outfits[who].replace(&self.gl, outfit.vertices.as_flattened(), &outfit.triangles);
    }

    fn set_globals(&self, frame: &Frame, tint: Option<u32>, views: &Views) {
        let packed = globals::pack(frame, tint, views);
        unsafe {
            self.gl.bind_buffer_base(glow::UNIFORM_BUFFER, 0, Some(self.globals));
            self.gl.buffer_data_u8_slice(glow::UNIFORM_BUFFER, bytemuck::cast_slice(&packed), glow::STREAM_DRAW);
        }
    }

    fn draw_shadows(&mut self, frame: &Frame, extras: &Extras, views: &Views) {
        self.moving_shadow(extras).begin(&self.gl);
        if frame.creature.is_none() {
            self.draw_figure(FIGURE, &self.programs.figure_depth, views.figure_sun);
        }
        self.draw_props(extras.props, &self.programs.prop_depth, views.figure_sun);
        self.draw_others(frame, extras.others, views, |programs| (&programs.figure_depth, views.figure_sun));
        let blocks = frame.blocks;
        let shapes = Some(blocks.iter().map(|block| (placement(block), block.half_size)).collect());
        if self.shadowed != shapes {
            self.shadowed = shapes;
            self.block_shadow.begin(&self.gl);
            self.draw_blocks(&self.programs.block_depth, views.block_sun, blocks.iter().map(|block| (block, 1.0)));
        }
    }

    fn draw_scene(&mut self, frame: &Frame, extras: &Extras, views: &Views) {
        let (layers, eye, camera) = (Layers::of(frame), frame.camera.eye(), views.camera);
        let (solid, glass): (Vec<_>, Vec<_>) = (frame.blocks.iter())
            .map(|block| (block, block_opacity(block, eye, frame.joints)))
            .partition(|&(_, opacity)| opacity == 1.0);

        // Near things first, so that what they hide is never shaded.
        self.set_style(Style::Opaque);
        self.set_stencil(if frame.readout.on_top { Stencil::Mark } else { Stencil::Off });
        if frame.creature.is_none() {
            self.draw_figure(FIGURE, &self.programs.figure, camera);
        }
        // What is held must be able to pass in front of its holder, so the stencil does not keep props out.
        self.draw_props(extras.props, &self.programs.prop, camera);
        self.set_stencil(if frame.readout.on_top { Stencil::Spare } else { Stencil::Off });
        self.draw_others(frame, extras.others, views, |programs| (&programs.figure, camera));
        self.draw_blocks(&self.programs.block, camera, solid);
        for backdrop in [&self.programs.ground, &self.programs.sky] {
            backdrop.select(&self.gl);
            self.cube.draw(&self.gl);
        }
        self.set_style(Style::Decal);
        self.draw_sketch(&layers.decals, 1.0);
        self.set_style(Style::Hidden);
        self.draw_sketch(&layers.solids, 0.18);
        self.set_style(Style::Blended);
        self.draw_sketch(&layers.solids, 1.0);
        if let Some(ghost) = extras.ghost {
            self.dress(GUEST, &ghost.readout.chains);
            self.draw_ghost(&Frame { joints: &ghost.joints, ..*frame }, views);
            self.set_globals(frame, None, views);
            self.set_style(Style::Blended);
        }
        self.draw_blocks(&self.programs.block, camera, glass);
        if let Some(view) = frame.creature {
            self.draw_blocks(&self.programs.block, camera, view.panes_from(eye));
        }
        self.set_stencil(Stencil::Off);
        if !layers.on_top.vertices.is_empty() {
            unsafe { self.gl.clear(glow::DEPTH_BUFFER_BIT) };
            self.draw_sketch(&layers.on_top, 1.0);
        }
    }

    /// Its depth goes first, so that only its nearest surface is blended in.
    fn draw_ghost(&self, frame: &Frame, views: &Views) {
        let ghost = &self.programs.ghost;
        self.set_globals(frame, None, views);
        self.set_style(Style::Ghost);
        ghost.select(&self.gl);
        ghost.set_vector(&self.gl, "tint", Quantity::Twin.colour(frame.theme));
        for visible in [false, true] {
            unsafe { self.gl.color_mask(visible, visible, visible, visible) };
            self.draw_figure(GUEST, ghost, views.camera);
        }
    }

    fn draw_figure(&self, who: usize, program: &Program, to_clip: Mat4) {
        program.select(&self.gl);
        program.set_matrix(&self.gl, "toClip", to_clip);
        self.mannequin.draw(&self.gl);
        self.outfits[who].draw(&self.gl);
    }

    /// `pass` chooses the program and the view.
    fn draw_others(
        &mut self,
        frame: &Frame,
        others: &[Figure],
        views: &Views,
        pass: impl Fn(&Programs) -> (&Program, Mat4),
    ) {
        for other in others {
            self.dress(GUEST, other.chains);
            self.set_globals(&Frame { joints: other.joints, ..*frame }, Some(other.tint), views);
            let (program, to_clip) = pass(&self.programs);
            self.draw_figure(GUEST, program, to_clip);
            self.set_globals(frame, None, views);
        }
    }

    fn draw_props(&self, props: &Props, program: &Program, to_clip: Mat4) {
        program.select(&self.gl);
        program.set_matrix(&self.gl, "toClip", to_clip);
        self.props.stream(&self.gl, &props.vertices);
    }

    /// Takes each block with its opacity.
    fn draw_blocks<'a>(&self, program: &Program, to_clip: Mat4, blocks: impl IntoIterator<Item = (&'a Block, f32)>) {
        let gl = &self.gl;
        program.select(gl);
        program.set_matrix(gl, "toClip", to_clip);
        for (block, opacity) in blocks {
            program.set_matrix(gl, "toWorld", placement(block));
            program.set_vector(gl, "halfSize", block.half_size);
            program.set_number(gl, "opacity", opacity);
            self.cube.draw(gl);
        }
    }

    fn draw_sketch(&self, sketch: &Sketch, opacity: f32) {
        self.programs.sketch.select(&self.gl);
        self.programs.sketch.set_number(&self.gl, "opacity", opacity);
        self.sketch.stream(&self.gl, &sketch.vertices);
    }

    /// The figure goes first, into an empty depth buffer, so it hides its own far side as usual.
    fn set_stencil(&self, stencil: Stencil) {
        let (test, on_pass) = match stencil {
            Stencil::Off => return unsafe { self.gl.disable(glow::STENCIL_TEST) },
            Stencil::Mark => (glow::ALWAYS, glow::REPLACE),
            Stencil::Spare => (glow::NOTEQUAL, glow::KEEP),
        };
        unsafe {
            self.gl.enable(glow::STENCIL_TEST);
            self.gl.stencil_func(test, 1, 0xff);
            self.gl.stencil_op(glow::KEEP, glow::KEEP, on_pass);
        }
    }

    fn set_style(&self, style: Style) {
        let gl = &self.gl;
        let depth_bias = match style {
            Style::Caster | Style::Ghost => 2.0,
            Style::Decal => -2.0,
            _ => 0.0,
        };
        unsafe {
            gl.enable(glow::CULL_FACE);
            gl.enable(glow::POLYGON_OFFSET_FILL);
            gl.polygon_offset(depth_bias, 8.0 * depth_bias);
            gl.depth_func(if style == Style::Hidden { glow::GREATER } else { glow::LEQUAL });
            gl.depth_mask(!matches!(style, Style::Decal | Style::Hidden));
            if matches!(style, Style::Caster | Style::Opaque) {
                gl.disable(glow::BLEND)
            } else {
                gl.enable(glow::BLEND)
            }
        }
    }
}

/// Keeps a figure in front of everything.
enum Stencil {
    Off,
    /// Marks each pixel that is drawn.
    Mark,
    /// Leaves the marked pixels alone, however near what is drawn.
    Spare,
}

/// How what is drawn next meets what is already there.
#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// Into a shadow map, a little behind where it is, so that it does not shade itself.
    Caster,
    Opaque,
    /// Onto a surface that it lies in.
    Decal,
    /// Only where something is in front of it.
    Hidden,
    Blended,
    /// Blended a little behind where it is, so that it vanishes where it agrees with the figure.
    Ghost,
}

fn placement(block: &Block) -> Mat4 {
    Mat4::from_rotation_translation(block.rotation, block.centre)
}
