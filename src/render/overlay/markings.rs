//! What is painted on the scene.

use super::Layers;
use crate::render::Frame;

pub fn draw(_: &mut Layers, _: &Frame) {}
