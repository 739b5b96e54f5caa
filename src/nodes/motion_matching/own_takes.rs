//! The database that needs no download: our state machine performs `assets/motion/takes.toml`, and is recorded.

use std::sync::{Arc, LazyLock, OnceLock};

use glam::Vec2;
use serde::Deserialize;
use serde_json::json;

use crate::authoring::parse;
use crate::clips::AnimationSet;
use crate::clips::database::{Capture, Database, FRAME_RATE, Take};
use crate::combat::{Arms, Sword};
use crate::gameplay::{Controller, MotionState};
use crate::graph::{Context, Instance, PosePool, Setup, SharedGraph};
use crate::input::{Gait, Intent, Mode};
use crate::json::Located;
use crate::math::{Random, cos, sin, wrap};
use crate::params::Params;
use crate::physics::Ragdoll;
use crate::rig::Foot;
use crate::script::Runner;
use crate::trace::{Side, Trace};
use crate::world::{Layout, Tick, World};

const TICKS_A_FRAME: usize = 2;
/// About 30 ms of work.
const TAKES_AT_ONCE: usize = 2;
/// A sole lower than this many metres is down.
const TOUCHING: f32 = 0.006;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Cards {
    take: Vec<Card>,
}

/// What a performer is asked to do, once in each gait.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Card {
    name: String,
    gaits: Vec<Gait>,
    #[serde(default)]
    mode: Mode,
    steps: Vec<Step>,
}

/// Angles are degrees to the right.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Step {
    seconds: f32,
    /// From the stick's last direction. Without it the stick is let go.
    turn: Option<f32>,
    /// Of the stick, each second.
    curve: f32,
    /// From the camera's last heading.
    look: f32,
    push: Option<f32>,
    gait: Option<Gait>,
}

/// A card in one of its gaits. It is performed when it is first needed.
struct Shot {
    card: &'static Card,
    gait: Gait,
    take: OnceLock<Arc<Take>>,
}

static CARDS: LazyLock<Cards> =
    LazyLock::new(|| parse("takes.toml", include_str!("../../../assets/motion/takes.toml")));
static SHOTS: LazyLock<Vec<Shot>> = LazyLock::new(|| {
    let in_each_gait =
        |card: &'static Card| card.gaits.iter().map(move |&gait| Shot { card, gait, take: OnceLock::new() });
    CARDS.take.iter().flat_map(in_each_gait).collect()
});

/// The user's takes if there are any, and otherwise ours.
pub fn database(clips: &AnimationSet) -> &Database {
    static OURS: LazyLock<Database> =
        LazyLock::new(|| Database::new(SHOTS.iter().map(Shot::take).collect()).expect("our takes are fit"));
    clips.database().unwrap_or_else(|| &OURS)
}

/// Records a few of our takes ahead of `database`, so that a page need not wait for them all. Returns whether any were left.
pub fn record_some_takes() -> bool {
    let left = SHOTS.iter().filter(|shot| shot.take.get().is_none());
    left.take(TAKES_AT_ONCE).map(Shot::take).count() > 0
}

impl Shot {
    fn take(&self) -> Arc<Take> {
        let Self { card, gait, take } = self;
        take.get_or_init(|| Take::new(&format!("{gait:?}: {}", card.name), &perform(card.intents(*gait))).into())
            .clone()
    }
}

impl Card {
    /// One for each tick.
    fn intents(&self, gait: Gait) -> impl Iterator<Item = Intent> {
        let (rate, mode) = (FRAME_RATE * TICKS_A_FRAME as f32, self.mode);
        let ticks = self.steps.iter().flat_map(move |step| (0..(step.seconds * rate) as u32).map(move |n| (step, n)));
        ticks.scan((0.0, 0.0), move |(way, look), (step, tick)| {
            if tick == 0 {
                (*way, *look) = (*way + step.turn.unwrap_or(0.0), *look + step.look);
            }
            *way += step.curve / rate;
            let stick = Vec2::new(sin(*way), cos(*way)) * step.turn.map_or(0.0, |_| step.push.unwrap_or(1.0));
            Some(Intent { stick, look: *look, gait: step.gait.unwrap_or(gait), mode, ..Intent::default() })
        })
    }
}

/// Records the locomotion and the foot lock alone, since every other layer will be put on top of the matched pose.
pub fn perform(intents: impl Iterator<Item = Intent>) -> Capture {
    static GRAPH: LazyLock<SharedGraph> = LazyLock::new(|| {
        let changes = json!({"foot_goals": {"inputs": ["inertialization"]}, "foot_lock": {"inputs": ["foot_goals"]}});
        let graph = json!({"changes": changes, "output": "foot_lock"});
        SharedGraph::read(&Located::new(&graph, "graph")).expect("it is a part of the default graph")
    });
    let (clips, params, world) = (&AnimationSet::default(), &Params::default(), &World::new(Layout::default()));
    let (mut graph, mut body) = Instance::new(Arc::clone(&GRAPH), &Setup { clips, is_player: false, seed: 0 });
    let (mut capsule, mut pose, arms) =
        (Controller::default(), clips.standing().clone(), &Arms::new(Sword::default(), Random::default()));
    let (mut ragdoll, mut poses) = (Ragdoll::new(&pose), PosePool::new(clips.rig(), GRAPH.spare_poses));
    let (mut capture, mut trace, mut yaw) = (Capture::new(1.0 / FRAME_RATE), Trace::default(), 0.0);
    for (index, intent) in intents.enumerate() {
        trace.clear();
        let dt = 1.0 / (FRAME_RATE * TICKS_A_FRAME as f32);
        let tick = Tick { dt, params, world, clips, scripts: Runner::none(), trace: &mut trace };
        capsule.update(&intent, &[], &tick);
        let motion = &MotionState::of(&capsule, &intent, 0.0, false, &tick);
        let (ragdoll, poses) = (&mut ragdoll, &mut poses);
        let cx = &mut Context { tick, motion, arms, requests: &[], ragdoll, body: &mut body, poses };
        graph.update(cx);
        graph.evaluate(cx, &mut pose);
        graph.remember(&trace, &mut body);
        yaw += wrap(body.yaw.body - yaw);
        if index % TICKS_A_FRAME == 0 {
            capture.push(
                &pose,
                capsule.position,
                yaw,
                Side::BOTH.map(|side| Foot::of(&pose, side).lowest() < TOUCHING),
            );
        }
    }
    capture
}
