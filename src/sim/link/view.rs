//! What a link says about the page. None of it affects the simulation.

use serde::{Deserialize, Serialize};

use super::name_of;
use super::read::typed;
use crate::sim::InputError;
use crate::sim::node::{Node, quoted};
use crate::trace::Signal;

/// A part that is `None` is left as the page has it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct View {
    /// Yaw and pitch in degrees, and distance in metres.
    pub camera: Option<[f32; 3]>,
    /// The ids of the signals in each plot.
    pub plots: Option<Vec<Vec<String>>>,
    pub overlays: Option<Vec<Overlay>>,
    /// The tick at which the page opens paused.
    pub paused: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(rename_all = "lowercase")]
pub enum Overlay {
    Skeleton,
    Capsule,
    Arrows,
    Footprints,
}

impl View {
    pub(super) fn fields(&self) -> impl Iterator<Item = String> {
        let list = |key: &str, items: Vec<String>| format!("{key}={}", items.join(","));
        let fields = [
            self.camera.map(|[yaw, pitch, distance]| format!("camera={yaw:.1},{pitch:.1},{distance:.2}")),
            self.plots.as_ref().map(|plots| list("plots", plots.iter().map(|ids| ids.join(":")).collect())),
            self.overlays.as_ref().map(|overlays| list("overlays", overlays.iter().map(name_of).collect())),
            self.paused.map(|tick| format!("paused={tick}")),
        ];
        fields.into_iter().flatten()
    }

    pub(super) fn read_camera(&mut self, text: &str) -> Result<(), InputError> {
        let [yaw, pitch, distance] = items(text).collect::<Vec<_>>()[..] else {
            return Err(InputError(format!("camera: must be yaw,pitch,distance, not {}", quoted(text))));
        };
        let number = |text, place, range| Node::new(&typed(text), place).number(range).map(|number| number as f32);
        self.camera = Some([
            number(yaw, "camera yaw", -360.0..=360.0)?,
            number(pitch, "camera pitch", -90.0..=90.0)?,
            number(distance, "camera distance", 0.1..=100.0)?,
        ]);
        Ok(())
    }

    pub(super) fn read_plots(&mut self, text: &str) -> Result<(), InputError> {
        if text.split([',', ':']).count() > 2 * Signal::ALL.len() {
            return Err(InputError("plots: too many signals".into()));
        }
        let known = |id: &str| match Signal::from_id(id) {
            Some(_) => Ok(id.to_owned()),
            None => Err(InputError(format!("plots: unknown signal {}", quoted(id)))),
        };
        self.plots = Some(items(text).map(|plot| plot.split(':').map(known).collect()).collect::<Result<_, _>>()?);
        Ok(())
    }

    pub(super) fn read_overlays(&mut self, text: &str) -> Result<(), InputError> {
        let overlay = |name: &str| Node::new(&name.into(), "overlays").choice("overlay", &[]);
        self.overlays = Some(items(text).map(overlay).collect::<Result<_, _>>()?);
        Ok(())
    }
}

fn items(text: &str) -> impl Iterator<Item = &str> {
    text.split(',').filter(|item| !item.is_empty())
}
