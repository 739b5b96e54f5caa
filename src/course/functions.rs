//! The animation's own functions, as `build.rs` found them in the source.
//!
//! The WebAssembly holds only their names. Their source goes to `functions.json`, which the page fetches for a lesson.

#[cfg_attr(target_arch = "wasm32", allow(dead_code, reason = "it only gives the page its type"))]
#[derive(Clone, Copy, Debug, serde::Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Excerpt {
    /// `Type::method`, or `module::function`.
    pub name: &'static str,
    pub file: &'static str,
    pub line: u32,
    /// With its comment.
    pub source: &'static str,
}

#[cfg(not(target_arch = "wasm32"))]
pub static FUNCTIONS: &[Excerpt] = include!(concat!(env!("OUT_DIR"), "/functions.rs"));

/// `xtask` moves this section out of the module.
#[cfg(target_arch = "wasm32")]
#[unsafe(link_section = "functions.json")]
#[allow(dead_code, reason = "`used` would keep a second copy in the module")]
static SOURCES: [u8; include_bytes!(concat!(env!("OUT_DIR"), "/functions.json")).len()] =
    *include_bytes!(concat!(env!("OUT_DIR"), "/functions.json"));

pub fn function(name: &str) -> Result<String, String> {
    let known = include_str!(concat!(env!("OUT_DIR"), "/function-names.txt")).lines().any(|known| known == name);
    known.then(|| name.to_owned()).ok_or_else(|| format!("unknown function {name:?} (`footwork functions` lists them)"))
}
