//! A scenario: everything that a run depends on.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use serde::Serialize;

use super::{Attached, Clock, Imports};
use crate::graph::SharedGraph;
use crate::input::{Gait, Mode};
use crate::json::InputError;
use crate::params::{ParamError, Params, Value};
use crate::retarget::AssetLibrary;
use crate::retarget::takes::database::TakeReport;
use crate::scenes::Scene;
use crate::script::Scripts;

/// The version of the scenario and link formats, and of their defaults.
pub const VERSION: u32 = 1;
pub const MAX_SECONDS: f64 = 3600.0;
/// The limits of a place in metres, and of a ball's m/s and kilograms. An hour's sprint stays within the first.
pub(crate) const FURTHEST: f64 = 100_000.0;
pub(crate) const FASTEST_BALL: f64 = 50.0;
pub(crate) const BALL_MASS: RangeInclusive<f64> = 0.5..=100.0;
pub(crate) const HEADINGS: RangeInclusive<f64> = -1e6..=1e6;
pub(crate) const DEFAULT_SEED: u32 = 1;

impl From<ParamError> for InputError {
    fn from(error: ParamError) -> Self {
        Self(error.to_string())
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Scenario {
    pub(crate) scene: Scene,
    /// `None` leaves the length to [`Scenario::seconds`].
    pub(crate) seconds: Option<f64>,
    pub(crate) seed: u32,
    /// The values at the start.
    pub(crate) params: Params,
    /// The player's, and its crowd's.
    pub(crate) graph: SharedGraph,
    /// The player's alone.
    pub(crate) scripts: Scripts,
    /// In order of time.
    pub(crate) input: Vec<Cue>,
    pub(crate) imports: Imports,
    pub(crate) cast: Attached,
}

/// One entry of a scenario's input. It acts on the first tick that starts at or after `at`.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Cue {
    pub at: f64,
    #[serde(rename = "move", skip_serializing_if = "Option::is_none")]
    pub stick: Option<[f64; 2]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub look: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pitch: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub gait: Option<Gait>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mode: Option<Mode>,
    /// Checked values, by parameter id.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub set: BTreeMap<String, Value>,
    #[serde(flatten)]
    pub verb: Option<Verb>,
}

/// An action as a scenario writes it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(tag = "do", rename_all = "snake_case")]
pub enum Verb {
    Jump,
    Roll,
    Equip,
    Unequip,
    Attack,
    LongAttack,
    Kick,
    Dodge,
    Gesture {
        name: &'static str,
    },
    Drop {
        height: f64,
    },
    Shove {
        joint: &'static str,
        impulse: [f64; 3],
    },
    Throw {
        from: [f64; 3],
        velocity: [f64; 3],
        mass: f64,
    },
    Grab {
        joint: &'static str,
    },
    Drag {
        to: [f64; 3],
    },
    Release,
    PickUp {
        item: usize,
        #[serde(skip_serializing_if = "Option::is_none")]
        slot: Option<usize>,
    },
    PutDown {
        item: usize,
        to: [f64; 3],
    },
    Drink {
        item: usize,
    },
    Goal {
        #[serde(skip_serializing_if = "Option::is_none")]
        to: Option<[f64; 3]>,
    },
    MoveBox {
        index: u32,
        to: [f64; 3],
    },
}

impl Default for Scenario {
    fn default() -> Self {
        Self {
            scene: Scene::default(),
            seconds: None,
            seed: DEFAULT_SEED,
            params: Params::default(),
            graph: SharedGraph::default(),
            scripts: Scripts::default(),
            input: Vec::new(),
            imports: Imports::default(),
            cast: Attached::default(),
        }
    }
}

impl Scenario {
    /// The stated length, or else 10 s, extended to 2 s past the last input.
    pub fn seconds(&self) -> f64 {
        let last_input = self.input.last().map_or(0.0, |cue| cue.at);
        self.seconds.unwrap_or((last_input + 2.0).clamp(10.0, MAX_SECONDS))
    }

    pub fn graph(&self) -> &SharedGraph {
        &self.graph
    }

    /// The number of ticks in a whole run, and their mean length in seconds.
    pub fn ticks(&self) -> (u32, f64) {
        let seconds = self.seconds();
        let clock = self.first_clock(|clock| clock.reached(seconds));
        match clock.ticks() {
            0 => (0, 1.0 / f64::from(self.params.sim.rate)),
            ticks => (ticks, clock.time() / f64::from(ticks)),
        }
    }

    /// The first tick at which `arrived` holds, or else the last that any run may have. It simulates nothing.
    pub(crate) fn first_clock(&self, arrived: impl Fn(Clock) -> bool) -> Clock {
        let (mut clock, mut params, mut cues) = (Clock::default(), self.params, self.input.iter().peekable());
        while !arrived(clock) && !clock.reached(MAX_SECONDS) {
            while let Some(cue) = cues.next_if(|cue| clock.reached(cue.at)) {
                cue.change(&mut params);
            }
            clock.advance(params.sim.rate);
        }
        clock
    }

    /// Changes a parameter's starting value to one typed as text.
    pub fn set_typed(&mut self, id: &str, text: &str) -> Result<(), InputError> {
        let spec = Params::spec(id)?;
        Ok(spec.set(&mut self.params, spec.parse(text)?)?)
    }

    /// Gives these parameters their values in `source` from start to end, whatever the input set them to.
    pub(crate) fn hold<'a>(&mut self, ids: impl IntoIterator<Item = &'a str>, source: &Params) {
        let ids: Vec<&str> = ids.into_iter().collect();
        for spec in ids.iter().filter_map(|id| Params::spec(id).ok()) {
            spec.set(&mut self.params, spec.get(source)).expect("parameters hold only checked values");
        }
        self.input.iter_mut().for_each(|cue| cue.set.retain(|id, _| !ids.contains(&id.as_str())));
        self.input.retain(|cue| !cue.is_empty());
    }

    /// Cues of the same time keep their order.
    pub(crate) fn set_input(&mut self, input: Vec<Cue>) {
        self.input = input;
        self.input.sort_by(|a, b| a.at.total_cmp(&b.at));
    }

    pub fn imports(&self) -> &Imports {
        &self.imports
    }

    /// They take effect at the next [`Scenario::attach`].
    pub fn imports_mut(&mut self) -> &mut Imports {
        &mut self.imports
    }

    /// Makes the imports playable from the files at hand. Ours stand in for those that it lists as missing or unfit.
    pub fn attach(&mut self, assets: &AssetLibrary) -> Vec<InputError> {
        self.imports.capture(assets);
        self.attach_captured(assets)
    }

    /// The same, but it leaves the database's takes for a worker to capture. Until they all are, ours stands in.
    pub(crate) fn attach_captured(&mut self, assets: &AssetLibrary) -> Vec<InputError> {
        let problems;
        (self.cast, problems) = self.imports.attached(assets);
        problems
    }

    /// What the last [`Scenario::attach`] made of each of the database's takes.
    pub fn takes(&self) -> &[TakeReport] {
        &self.cast.takes
    }
}

impl Cue {
    /// Whether it says nothing but its time.
    pub(crate) fn is_empty(&self) -> bool {
        *self == Self { at: self.at, ..Self::default() }
    }

    pub(crate) fn change(&self, params: &mut Params) {
        for (id, &value) in &self.set {
            params.set(id, value).expect("a cue holds only checked values");
        }
    }
}
