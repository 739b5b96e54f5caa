//! The WebGL2 passes: shadows, the scene, then what is seen through.

mod blocks;
mod context;
mod globals;
mod mannequins;
mod mesh;
mod models;
mod programs;
mod textures;

use blocks::Blocks;
pub use context::Tally;
use context::{Gl, Result, Stencil, Style};
use globals::Globals;
use glow::HasContext;
use mannequins::Mannequins;
use mesh::Mesh;
use models::Models;
use programs::{Look, Pass, Programs, Shape, Unit};
use textures::ShadowMap;
use web_sys::{ImageBitmap, WebGl2RenderingContext};

use super::light::{Views, block_opacity};
use super::overlay::{Layers, Sketch};
use super::{Crowd, Extras, Figure, Frame, Props};
use crate::formats::Overlay;

/// The places of the outfits: the figure's, the ghost's, then the others'.
const FIGURE: usize = 0;
const GHOST: usize = 1;
const OTHERS: usize = 2;

pub struct Renderer {
    gl: Gl,
    programs: Programs,
    globals: Globals,
    mannequins: Mannequins,
    models: Models,
    blocks: Blocks,
    layers: Layers,
    backdrop: Mesh,
    sketch: Mesh,
    props: Mesh,
    figure_shadow: ShadowMap,
    block_shadow: ShadowMap,
}

/// What every pass of one picture reads.
#[derive(Clone, Copy)]
struct Picture<'a> {
    frame: &'a Frame<'a>,
    extras: &'a Extras<'a>,
    views: &'a Views,
}

impl Renderer {
    /// Wants a live context with `antialias`, `depth` and `stencil` on. After a lost context, make a new renderer.
    pub fn new(context: WebGl2RenderingContext) -> Result<Self> {
        let gl = Gl::new(glow::Context::from_webgl2_context(context));
        Ok(Self {
            programs: Programs::default(),
            globals: Globals::new(&gl)?,
            mannequins: Mannequins::new(&gl)?,
            models: Models::new(&gl)?,
            blocks: Blocks::new(&gl)?,
            layers: Layers::default(),
            backdrop: Mesh::cube(&gl)?,
            sketch: Mesh::new(&gl, &[3, 4], &[], &[])?,
            props: Mesh::new(&gl, &[3, 3, 4], &[], &[])?,
            figure_shadow: ShadowMap::new(&gl, Unit::FigureShadow)?,
            block_shadow: ShadowMap::new(&gl, Unit::BlockShadow)?,
            gl,
        })
    }

    /// Call before drawing a picture that has this crowd.
    pub fn load_crowd(&mut self, crowd: &Crowd) {
        self.mannequins.load_crowd(&self.gl, crowd);
    }

    /// Draws from `left` pixels across, and leaves the rest of the canvas.
    pub fn draw(&mut self, frame: &Frame, extras: &Extras, left: u32) -> Result {
        let views = &Views::of(frame, extras);
        let picture = Picture { frame, extras, views };
        self.layers.redraw(frame);
        self.globals.set(&self.gl, frame, views, frame.joints, None);
        self.draw_shadows(picture)?;
        unsafe {
            self.gl.bind_framebuffer(glow::FRAMEBUFFER, None);
            self.gl.viewport(left as i32, 0, frame.viewport.x as i32, frame.viewport.y as i32);
            // The sky and the ground cover every pixel, so the colours need no clearing.
            self.gl.clear(glow::DEPTH_BUFFER_BIT | glow::STENCIL_BUFFER_BIT);
        }
        self.draw_solids(picture)?;
        self.draw_see_through(picture)
    }

    /// Call when the whole canvas is drawn. Frees the models that it did not show, and returns what it took.
    pub fn finish(&mut self) -> Tally {
        self.models.sweep(&self.gl);
        self.gl.tally.take()
    }

    /// An image for the browser to decode, and the ticket to give back with its pixels.
    pub fn next_image(&mut self) -> Option<(u32, Vec<u8>)> {
        self.models.next_image()
    }

    pub fn set_image(&mut self, ticket: u32, pixels: &ImageBitmap) {
        self.models.set_image(&self.gl, ticket, pixels);
    }

    fn draw_shadows(&mut self, picture: Picture) -> Result {
        let Picture { frame, extras, views } = picture;
        self.gl.set_style(Style::Caster);
        self.figure_shadow.begin(&self.gl, views.figure_texels);
        let pass = Pass(Look::Depth, views.figure_sun);
        self.draw_player(picture, pass)?;
        self.draw_props(extras.props, pass)?;
        self.draw_guests(picture, pass, OTHERS, extras.others)?;
        if self.blocks.have_moved(frame.blocks) {
            self.block_shadow.begin(&self.gl, views.block_texels);
            let blocks = frame.blocks.iter().map(|block| (block, 1.0));
            self.blocks.draw(&self.gl, &self.programs, Pass(Look::Depth, views.block_sun), blocks)?;
        }
        Ok(())
    }

    /// Near things go first, so that what they hide is never shaded.
    fn draw_solids(&mut self, picture: Picture) -> Result {
        let Picture { frame, extras, views } = picture;
        let pass = Pass(Look::Usual, views.camera);
        self.gl.set_style(Style::Opaque);
        self.gl.set_stencil(if frame.readout.on_top { Stencil::Mark } else { Stencil::Off });
        self.draw_player(picture, pass)?;
        // What is held must be able to pass in front of its holder, so the stencil does not keep props out.
        self.draw_props(extras.props, pass)?;
        self.gl.set_stencil(if frame.readout.on_top { Stencil::Spare } else { Stencil::Off });
        self.draw_guests(picture, pass, OTHERS, extras.others)?;
        if let Some(crowd) = extras.crowd {
            self.mannequins.draw_crowd(&self.gl, &self.programs, pass, crowd)?;
        }
        self.draw_blocks(frame, pass, true)?;
        for shape in [Shape::Ground, Shape::Sky] {
            self.programs.select(&self.gl, shape, pass)?;
            self.backdrop.draw(&self.gl);
        }
        Ok(())
    }

    fn draw_see_through(&mut self, picture: Picture) -> Result {
        let Picture { frame, extras, views } = picture;
        let pass = Pass(Look::Usual, views.camera);
        if let Some(crowd) = extras.crowd {
            self.gl.set_style(Style::Shade);
            self.mannequins.draw_crowd_shadows(&self.gl, &self.programs, pass, crowd)?;
        }
        self.draw_sketch(&self.layers.decals, pass, Style::Decal)?;
        self.draw_sketch(&self.layers.solids, pass, Style::Hidden)?;
        self.draw_sketch(&self.layers.solids, pass, Style::Blended)?;
        if let Some(ghost) = extras.ghost {
            self.gl.set_style(Style::Ghost);
            // Its depth goes first, so that only its nearest surface is blended in.
            for visible in [false, true] {
                unsafe { self.gl.color_mask(visible, visible, visible, visible) };
                self.draw_guests(picture, Pass(Look::Ghost, views.camera), GHOST, &[ghost])?;
            }
        }
        self.gl.set_style(Style::Blended);
        self.draw_blocks(frame, pass, false)?;
        if let Some(view) = frame.creature {
            self.blocks.draw(&self.gl, &self.programs, pass, view.panes_from(frame.camera.eye()))?;
        }
        self.gl.set_stencil(Stencil::Off);
        if !self.layers.on_top.vertices.is_empty() {
            unsafe { self.gl.clear(glow::DEPTH_BUFFER_BIT) };
        }
        self.draw_sketch(&self.layers.on_top, pass, Style::Blended)
    }

    fn draw_player(&mut self, Picture { frame, extras, .. }: Picture, pass: Pass) -> Result {
        let figure = Figure {
            joints: frame.joints,
            chains: &frame.readout.chains,
            fists: frame.readout.fists,
            tint: None,
            worn: extras.worn,
        };
        if frame.creature.is_some() { Ok(()) } else { self.draw_figure(frame, pass, FIGURE, &figure) }
    }

    /// Each lends the globals its pose and its tint.
    fn draw_guests(&mut self, picture: Picture, pass: Pass, first_place: usize, figures: &[Figure]) -> Result {
        let Picture { frame, views, .. } = picture;
        for (figure, place) in figures.iter().zip(first_place..) {
            self.globals.set(&self.gl, frame, views, figure.joints, figure.tint);
            self.draw_figure(frame, pass, place, figure)?;
        }
        if !figures.is_empty() {
            self.globals.set(&self.gl, frame, views, frame.joints, None);
        }
        Ok(())
    }

    fn draw_figure(&mut self, frame: &Frame, pass: Pass, place: usize, figure: &Figure) -> Result {
        let Some(puppet) = figure.worn else {
            self.programs.select(&self.gl, Shape::Figure, pass)?;
            return self.mannequins.draw_one(&self.gl, frame.quality.figure_level(), place, figure);
        };
        if !puppet.parts().is_empty() {
            self.models.draw(&self.gl, self.programs.select(&self.gl, Shape::Model, pass)?, puppet)?;
        }
        self.draw_props(puppet.bones(), pass)
    }

    fn draw_props(&self, props: &Props, pass: Pass) -> Result {
        if !props.vertices.is_empty() {
            self.programs.select(&self.gl, Shape::Prop, pass)?;
            self.props.stream(&self.gl, &props.vertices);
        }
        Ok(())
    }

    /// Either the solid ones, or those that have turned to glass.
    fn draw_blocks(&mut self, frame: &Frame, pass: Pass, solid: bool) -> Result {
        let (eye, hides) = (frame.camera.eye(), frame.overlays.contains(&Overlay::Walls));
        let opacity = |block| if hides { 1.0 } else { block_opacity(block, eye, frame.joints) };
        let blocks = frame.blocks.iter().map(|block| (block, opacity(block)));
        self.blocks.draw(&self.gl, &self.programs, pass, blocks.filter(|&(_, opacity)| (opacity == 1.0) == solid))
    }

    fn draw_sketch(&self, sketch: &Sketch, pass: Pass, style: Style) -> Result {
        if !sketch.vertices.is_empty() {
            self.gl.set_style(style);
            let opacity = if style == Style::Hidden { 0.18 } else { 1.0 };
            self.programs.select(&self.gl, Shape::Sketch, pass)?.set_number(&self.gl, "opacity", opacity);
            self.sketch.stream(&self.gl, &sketch.vertices);
        }
        Ok(())
    }
}
