//! The WebGL2 context, and how what is drawn next meets what is already there.
//!
//! glow marks every call unsafe for native drivers' sake. WebGL checks its arguments, so a mistake is only a GL error.

use std::cell::Cell;
use std::ops::Deref;

use glow::{Context, HasContext};

/// The browser's reason, which is usually a lost context.
pub type Result<T = ()> = std::result::Result<T, String>;

pub struct Gl {
    context: Context,
    pub tally: Cell<Tally>,
}

/// What has been sent to the GPU, shadows included.
#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub draw_calls: u32,
    pub triangles: u32,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    /// Into a shadow map, a little behind where it is, so that it does not shade itself.
    Caster,
    Opaque,
    /// Onto a surface that it lies in.
    Decal,
    /// A decal that keeps the darker colour, so that where two overlap is no darker than either.
    Shade,
    /// Only where something is in front of it.
    Hidden,
    Blended,
    /// Blended a little behind where it is, so that it vanishes where it agrees with the figure.
    Ghost,
}

/// Keeps a figure in front of everything.
pub enum Stencil {
    Off,
    /// Marks each pixel that is drawn.
    Mark,
    /// Leaves the marked pixels alone, however near what is drawn.
    Spare,
}

impl Deref for Gl {
    type Target = Context;

    fn deref(&self) -> &Context {
        &self.context
    }
}

impl Gl {
    pub fn new(context: Context) -> Self {
        unsafe {
            [glow::DEPTH_TEST, glow::CULL_FACE, glow::POLYGON_OFFSET_FILL]
                .into_iter()
                .for_each(|it| context.enable(it));
            context.blend_func_separate(glow::SRC_ALPHA, glow::ONE_MINUS_SRC_ALPHA, glow::ZERO, glow::ONE);
        }
        Self { context, tally: Cell::default() }
    }

    pub fn count_draw(&self, new_triangles: usize) {
        let Tally { draw_calls, triangles } = self.tally.get();
        self.tally.set(Tally { draw_calls: draw_calls + 1, triangles: triangles.saturating_add(new_triangles as u32) });
    }

    pub fn switch(&self, capability: u32, on: bool) {
        unsafe { if on { self.enable(capability) } else { self.disable(capability) } }
    }

    pub fn set_style(&self, style: Style) {
        let depth_bias = match style {
            Style::Caster | Style::Ghost => 2.0,
            Style::Decal | Style::Shade => -2.0,
            _ => 0.0,
        };
        self.switch(glow::BLEND, !matches!(style, Style::Caster | Style::Opaque));
        unsafe {
            self.blend_equation(if style == Style::Shade { glow::MIN } else { glow::FUNC_ADD });
            self.polygon_offset(depth_bias, 8.0 * depth_bias);
            self.depth_func(if style == Style::Hidden { glow::GREATER } else { glow::LEQUAL });
            self.depth_mask(!matches!(style, Style::Decal | Style::Shade | Style::Hidden));
        }
    }

    /// The figure goes first, into an empty depth buffer, so it hides its own far side as usual.
    pub fn set_stencil(&self, stencil: Stencil) {
        let (test, on_pass) = match stencil {
            Stencil::Off => return self.switch(glow::STENCIL_TEST, false),
            Stencil::Mark => (glow::ALWAYS, glow::REPLACE),
            Stencil::Spare => (glow::NOTEQUAL, glow::KEEP),
        };
        self.switch(glow::STENCIL_TEST, true);
        unsafe {
            self.stencil_func(test, 1, 0xff);
            self.stencil_op(glow::KEEP, glow::KEEP, on_pass);
        }
    }
}
