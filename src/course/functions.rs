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

/// Each line has a name that a stored lesson may hold, and the function that does its work now.
const RENAMED: &str = include_str!("renamed.txt");

pub fn migrated(name: &str) -> &str {
    RENAMED.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(' ')).unwrap_or(name)
}

/// What to say of a name that no function has.
pub fn unknown(name: &str) -> Option<String> {
    let known =
        include_str!(concat!(env!("OUT_DIR"), "/function-names.txt")).lines().any(|known| known == migrated(name));
    (!known).then(|| format!("unknown function {name:?}, whose listing is left out (`footwork functions` lists them)"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_former_name_leads_to_a_function_and_hides_none() {
        for (former, _) in RENAMED.lines().filter_map(|line| line.split_once(' ')) {
            assert_eq!(unknown(former), None);
            assert!(FUNCTIONS.iter().all(|function| function.name != former), "{former} is in use again");
        }
    }
}
