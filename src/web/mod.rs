//! What the page calls. Bad input comes back as a message; an exception always means that the core has crashed.

mod assets;
mod cameras;
mod chosen;
mod class;
mod course;
mod coursework;
mod creature;
mod database;
mod drawings;
mod enemy;
mod export;
mod fight;
mod graph;
mod inspect;
mod keyed;
mod lesson_drafts;
mod rewind;
mod sandbox;
mod scripts;
mod status;
mod takes;
mod tools;
mod twin;
mod viewer;
mod wear;
mod workspace;

#[cfg(feature = "bench")]
pub(crate) use sandbox::Sandbox;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::formats::{ParamInfo, SignalInfo};
use crate::render::{Quantity, Theme};
use crate::scenes::Scene;

#[wasm_bindgen(start)]
fn report_panics() {
    console_error_panic_hook::set_once();
}

/// Everything that the page's controls are generated from.
#[derive(Serialize, Tsify)]
pub struct Catalogue {
    version: u32,
    parameters: Vec<ParamInfo>,
    signals: Vec<SignalInfo>,
    scenes: Vec<Scene>,
}

#[wasm_bindgen]
pub fn catalogue() -> Result<Ts<Catalogue>, JsError> {
    let catalogue = Catalogue {
        version: crate::formats::VERSION,
        parameters: crate::formats::parameters(),
        signals: crate::formats::signals(),
        scenes: Scene::ALL.to_vec(),
    };
    Ok(catalogue.into_ts()?)
}

/// What is wrong with a scenario's JSON, without running it.
#[wasm_bindgen]
pub fn problems_of(scenario: &str) -> Vec<String> {
    crate::formats::Scenario::salvage_json(scenario).1.iter().map(ToString::to_string).collect()
}

/// The viewer's colours, as each quantity's name and `#rrggbb`.
#[derive(Serialize, Tsify)]
pub struct Palette(#[tsify(type = "[string, string][]")] Vec<(Quantity, String)>);

#[wasm_bindgen]
pub fn palette(theme: Ts<Theme>) -> Result<Ts<Palette>, JsError> {
    let theme = theme.to_rust()?;
    Ok(Palette(Quantity::ALL.map(|quantity| (quantity, quantity.css(theme))).to_vec()).into_ts()?)
}
