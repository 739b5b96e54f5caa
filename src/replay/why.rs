//! Why the character did what it did: its state graph, recent transitions, blend weights and layers.

use serde::Serialize;

use super::Simulation;
use crate::authoring::{Motion, SharedMotion};
use crate::clips::AnimationSet;
use crate::graph::{Contribution, Graph};
use crate::nodes::{ImportedAdditivesNode, MachineNode, PhysicsNode};
use crate::trace::{Event, Reading};

/// How many transitions the log shows.
const LOG_LENGTH: usize = 30;

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Edge {
    pub from: String,
    pub to: String,
    pub why: String,
}

/// The states of all of a graph's machines, by the names that they are shown as, and every transition between them.
#[derive(Clone, Debug, Default, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct StateGraph {
    /// Each state with the name of its group.
    pub states: Vec<(String, String)>,
    pub edges: Vec<Edge>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Transition {
    pub t: f64,
    pub edge: Edge,
    pub numbers: Vec<Reading>,
}

#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct PlayingClip {
    pub name: String,
    pub weight: f32,
    pub time: f32,
    pub seconds: f32,
}

/// The family that the playing clips belong to: a row for each gait, slowest first.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct BlendSpace {
    /// What the columns vary, and their labels.
    pub axis: &'static str,
    pub columns: Vec<&'static str>,
    pub weights: Vec<Vec<f32>>,
}

/// Everything about one tick.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Explanation {
    /// The latest first.
    pub transitions: Vec<Transition>,
    pub clips: Vec<PlayingClip>,
    pub space: BlendSpace,
    pub layers: Vec<Contribution>,
}

fn edge(from: &str, to: &str, why: &str) -> Edge {
    Edge { from: from.into(), to: to.into(), why: why.into() }
}

impl StateGraph {
    pub fn of(graph: &Graph) -> Self {
        let mut all = Self::default();
        for machine in graph.nodes_of::<MachineNode>() {
            machine
                .states()
                .iter()
                .for_each(|state| all.add_state(&state.shown_as, state.group.as_deref().unwrap_or("")));
            machine.edges().for_each(|(from, to, why)| all.add_edge(edge(&from.shown_as, &to.shown_as, why)));
        }
        let first = &graph.state_names()[usize::from(graph.first_state)];
        all.add_state(first, "");
        if let Some(PhysicsNode { states: [limp, rising], reasons }) = graph.nodes_of().next() {
            all.add_state(rising, "physics");
            all.states.clone().iter().for_each(|(from, _)| all.add_edge(edge(from, limp, &reasons[0])));
            all.add_state(limp, "physics");
            all.edges.extend([edge(limp, rising, &reasons[1]), edge(rising, first, &reasons[2])]);
        }
        all
    }

    fn add_state(&mut self, name: &str, group: &str) {
        if self.states.iter().all(|(known, _)| known != name) {
            self.states.push((name.into(), group.into()));
        }
    }

    fn add_edge(&mut self, edge: Edge) {
        if !self.edges.contains(&edge) {
            self.edges.push(edge);
        }
    }
}

/// Clips that a state chooses among: what the columns vary, their labels, and one gait's row.
type Family = (&'static str, &'static [&'static str], fn(&AnimationSet, usize) -> Vec<SharedMotion>);

const FAMILIES: [Family; 5] = [
    ("Turn angle, °", &["−45", "0", "45"], |clips, gait| clips.gaits()[gait].cycles.to_vec()),
    ("Direction, °", &["−180", "−135", "−90", "−45", "0", "45", "90", "135", "180"], |clips, gait| {
        clips.gaits()[gait].starts.to_vec()
    }),
    ("Marker phase", &["0", "0.25", "0.5", "0.75"], |clips, gait| clips.gaits()[gait].stops.to_vec()),
    (
        "Turn, foot ahead",
        &["← L", "← L late", "← R", "← R late", "→ L", "→ L late", "→ R", "→ R late"],
        |clips, gait| clips.gaits()[gait].pivots.as_flattened().to_vec(),
    ),
    ("Travel, °", &["−135", "−90", "−45", "0", "45", "90", "135", "180", "spot"], |clips, gait| {
        (-3..=4).map(|eighths| clips.strafe(gait, eighths)).chain([clips.on_the_spot(gait)]).collect()
    }),
];

impl Explanation {
    /// Explains the last tick, following one joint through the layers. `None` if there is no such joint.
    pub fn of(run: &Simulation, joint: &str) -> Option<Self> {
        let transitions = run.events().iter().rev().filter_map(|timed| match &timed.event {
            Event::State { from, to, why, numbers } => Some(Transition {
                t: timed.t,
                edge: edge(from, to, why),
                numbers: numbers.0.into_iter().flatten().collect(),
            }),
            _ => None,
        });
        let clips = run.player().clips().map(|(playhead, weight)| PlayingClip {
            name: playhead.motion.name.clone(),
            weight,
            time: playhead.time,
            seconds: playhead.motion.duration(),
        });
        let played = run.player().state_of::<ImportedAdditivesNode>();
        let overlays =
            played.into_iter().flat_map(|&seconds| run.clips().overlays().iter().map(move |it| (seconds, it)));
        let overlays = overlays.map(|(seconds, overlay)| {
            let (time, weight) = ImportedAdditivesNode::playing(seconds, overlay);
            PlayingClip {
                name: format!("{} (additive)", overlay.name),
                weight,
                time,
                seconds: overlay.additive.duration(),
            }
        });
        Some(Self {
            transitions: transitions.take(LOG_LENGTH).collect(),
            clips: clips.chain(overlays).collect(),
            space: blend_space(run),
            layers: run.player().contributions(run.clips().rig().find(joint)?, run.clips()),
        })
    }
}

/// The first of the families that hold the most of the weight.
fn blend_space(run: &Simulation) -> BlendSpace {
    let total = |space: &BlendSpace| space.weights.iter().flatten().sum::<f32>();
    let [first, rest @ ..] = FAMILIES.map(|family| weigh(run, family));
    rest.into_iter().fold(first, |best, space| if total(&space) > total(&best) + 1e-4 { space } else { best })
}

fn weigh(run: &Simulation, (axis, columns, row): Family) -> BlendSpace {
    let (clips, playing) = (run.clips(), || run.player().clips());
    let weight = |motion: &Motion| playing().filter(|(at, _)| at.motion.is(motion)).map(|clip| clip.1).sum();
    // The sprint borrows the run's strafes, which are shown in the run's row.
    let borrowed = |gait: usize, motion: &Motion| gait == 3 && row(clips, 2).iter().any(|own| own.is(motion));
    let cells = |gait| row(clips, gait).iter().map(|it| if borrowed(gait, it) { 0.0 } else { weight(it) }).collect();
    BlendSpace { axis, columns: columns.to_vec(), weights: (0..clips.gaits().len()).map(cells).collect() }
}
