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

/// What to say of a name that no function has, as when a later release has renamed it.
pub fn unknown(name: &str) -> Option<String> {
    let known = include_str!(concat!(env!("OUT_DIR"), "/function-names.txt")).lines().any(|known| known == name);
    (!known).then(|| format!("unknown function {name:?}, whose listing is left out (`footwork functions` lists them)"))
}
