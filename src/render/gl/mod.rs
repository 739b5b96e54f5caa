//! The WebGL2 passes.

use glow::HasContext;

use super::Frame;

pub struct Renderer {
    gl: glow::Context,
}

impl Renderer {
    /// Wants a context with `antialias` and `depth` on and `alpha` off. After a lost context, make a new renderer.
    pub fn new(gl: glow::Context) -> Result<Self, String> {
        Ok(Self { gl })
    }

    pub fn draw(&mut self, _frame: &Frame) {
        unsafe { self.gl.clear(glow::COLOR_BUFFER_BIT) }
    }
}
