//! The animation's own functions, as `build.rs` found them in the source.

use serde::Serialize;

#[derive(Clone, Copy, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Excerpt {
    /// `Type::method`, or `module::function`.
    pub name: &'static str,
    pub file: &'static str,
    pub line: u32,
    /// With its comment.
    pub source: &'static str,
}

pub static FUNCTIONS: &[Excerpt] = include!(concat!(env!("OUT_DIR"), "/functions.rs"));

pub fn function(name: &str) -> Result<Excerpt, String> {
    let found = FUNCTIONS.iter().find(|function| function.name == name);
    found.copied().ok_or_else(|| format!("unknown function {name:?} (`footwork functions` lists them)"))
}
