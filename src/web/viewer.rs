//! What the page draws with.

mod following;
mod run;

use following::Lag;
use glam::{Mat4, UVec2};
use serde::Deserialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;
use web_sys::{ImageBitmap, WebGl2RenderingContext};

use crate::formats::Overlay;
use crate::render::{Crowd, Exhibit, Props, Puppet, Quality, Renderer, Tally, Theme};

/// Owns the WebGL objects. A restored context needs a new one. Each `draw` method returns why it failed, if it did.
#[wasm_bindgen]
pub struct Painter {
    pub(super) renderer: Renderer,
    pub(super) theme: Theme,
    overlays: Vec<Overlay>,
    /// Of the drawing buffer, in pixels.
    pub(super) size: UVec2,
    pub(super) quality: Quality,
    pub(super) exhibit: Option<Exhibit>,
    lag: Lag,
    /// What the run and its twin wear, if not the mannequin.
    worn: [Option<Puppet>; 2],
    crowd: Crowd,
    tally: Tally,
    /// These two are kept only for their memory.
    pub(super) props: Props,
    nodes: Vec<Mat4>,
}

#[derive(Deserialize, Tsify)]
pub struct Look {
    theme: Theme,
    overlays: Vec<Overlay>,
}

/// An image for the browser to decode.
#[wasm_bindgen]
pub struct EncodedImage {
    pub ticket: u32,
    bytes: Vec<u8>,
}

#[wasm_bindgen]
impl EncodedImage {
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }
}

#[wasm_bindgen]
impl Painter {
    #[wasm_bindgen(constructor)]
    pub fn new(context: WebGl2RenderingContext) -> Result<Self, JsError> {
        Ok(Self {
            renderer: Renderer::new(context).map_err(|error| JsError::new(&error))?,
            theme: Theme::default(),
            overlays: Vec::new(),
            size: UVec2::ONE,
            quality: Quality::FULL,
            exhibit: None,
            lag: Lag::default(),
            worn: [None, None],
            crowd: Crowd::default(),
            tally: Tally::default(),
            props: Props::default(),
            nodes: Vec::new(),
        })
    }

    pub fn set_look(&mut self, look: Ts<Look>) -> Result<(), JsError> {
        Look { theme: self.theme, overlays: self.overlays } = look.to_rust()?;
        Ok(())
    }

    pub fn set_detail(&mut self, width: u32, height: u32, shadow_taps: u8, coarseness: u8) {
        self.size = UVec2::new(width, height).max(UVec2::ONE);
        self.quality = Quality { shadow_taps: shadow_taps.max(1), coarseness };
    }

    /// Ask after drawing, until there is none.
    pub fn next_image(&mut self) -> Option<EncodedImage> {
        self.renderer.next_image().map(|(ticket, bytes)| EncodedImage { ticket, bytes })
    }

    pub fn set_image(&mut self, ticket: u32, pixels: &ImageBitmap) {
        self.renderer.set_image(ticket, pixels);
    }

    /// Like the next two, of the last picture of the run.
    pub fn draw_calls(&self) -> u32 {
        self.tally.draw_calls
    }

    pub fn triangles(&self) -> u32 {
        self.tally.triangles
    }

    pub fn crowd_drawn(&self) -> usize {
        self.crowd.in_view()
    }
}
