//! Links: a scenario and a view in a URL fragment, such as `#n=5&v=1&scene=flat&lean.gain=1.5&end`.
//!
//! A generated link opens with its number of fields and closes with `end`, so a cut at any place is noticed.

mod answer;
mod columns;
mod fields;
mod packed;
mod pasted;
mod read;
mod settings;
mod target;
mod view;
mod zip;

pub use answer::Answer;
pub use fields::Limits;
pub use pasted::is_invisible;
use serde::Serialize;
pub use target::Target;
pub use view::{Editor, Overlay, TwinMode, TwinView, View};

use super::scenario::DEFAULT_SEED;
use super::{Scenario, VERSION};

/// Characters for a fragment, which leaves 120 for the page's address within the 2,000 that every program accepts.
const ROOM: usize = 1880;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Link {
    pub scenario: Scenario,
    pub view: View,
}

impl Link {
    /// The fragment, with the starting values of the parameters readable.
    pub fn write(&self) -> String {
        self.write_as_of(f64::NEG_INFINITY)
    }

    /// The fragment, with the values that the parameters have at `time` readable.
    pub fn write_as_of(&self, time: f64) -> String {
        let scenario = &self.scenario;
        let (shown, input) = packed::pack(scenario, time);
        let mut fields = vec![format!("v={VERSION}"), format!("scene={}", name_of(scenario.scene))];
        fields.extend(scenario.seconds.map(|seconds| format!("seconds={seconds}")));
        fields.extend((scenario.seed != DEFAULT_SEED).then(|| format!("seed={}", scenario.seed)));
        fields.extend(self.view.fields());
        fields.extend(
            (!scenario.graph.is_default()).then(|| format!("graph={}", zip::zip_json(&scenario.graph.to_json()))),
        );
        fields.extend(
            (!scenario.scripts.is_empty()).then(|| format!("scripts={}", zip::zip_json(&scenario.scripts.to_json()))),
        );
        let imports = || zip::zip_json(&serde_json::json!(scenario.imports));
        fields.extend((!scenario.imports.is_empty()).then(|| format!("imports={}", imports())));
        fields.extend(input.map(|input| format!("input={input}")));
        let taken = "#n=000&end".len() + fields.iter().map(|field| field.len() + 1).sum::<usize>();
        // A link that is too long whatever is packed might as well be readable.
        let settings = [ROOM.saturating_sub(taken), usize::MAX].iter().find_map(|&room| settings::fields(&shown, room));
        fields.splice(2..2, settings.into_iter().flatten());
        format!("#n={}&{}&end", fields.len() + 2, fields.join("&"))
    }
}

/// The name that JSON gives to a variant of a plain enum.
fn name_of(variant: impl Serialize) -> String {
    serde_json::json!(variant).as_str().unwrap_or_default().to_owned()
}
