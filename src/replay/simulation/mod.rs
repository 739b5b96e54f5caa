//! The fixed tick. A simulation is a pure function of its scenario, so live input is written into the scenario first.

mod cues;
mod live;
mod retargeted;
mod snapshot;

use std::mem::{swap, take};
use std::sync::Arc;

use anim::{Pose, WorldPose};
use cues::{action, steered};
use glam::{Mat4, Vec3};
use retargeted::{Retargeted, arm_error};
use serde::Serialize;
pub(super) use snapshot::Snapshot;

use super::Twin;
use crate::character::{Character, report_angles};
use crate::clips::AnimationSet;
use crate::creature::Creature;
use crate::enemy::Outline;
use crate::fight::{Fight, PLAYER};
use crate::formats::{Clock, Link, Scenario};
use crate::input::{Action, Intent, Mode};
use crate::json::InputError;
use crate::math::{Random, Transform};
use crate::metrics::{Marks, Meter, Metrics, Sighting, Worst};
use crate::nodes::motion_matching::{Explained, MotionMatchingNode, database, record_some_takes};
use crate::params::{Params, Value};
use crate::physics::{Balls, PhysicsView, Ragdoll};
use crate::retarget::retargeter::Retargeter;
use crate::rig::{self, JOINTS};
use crate::scenes::{Actors, Crowd, Script, Start};
use crate::script::{Runner, Stopped};
use crate::trace::{Event, Signal, Trace};
use crate::world::{Tick, World};

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct TimedEvent {
    /// The end of the tick in which it happened, in seconds.
    pub t: f64,
    pub actor: &'static str,
    #[serde(flatten)]
    pub event: Event,
}

#[derive(Clone)]
pub struct Simulation {
    scenario: Scenario,
    revision: u32,
    /// How many of the scenario's cues have been taken.
    taken: usize,
    clock: Clock,
    params: Params,
    intent: Intent,
    /// Those three as they were before this tick's cues.
    earlier: Held,
    /// A twin keeps its parameters, whatever the input sets.
    is_twin: bool,
    /// Waiting for the next tick.
    actions: Vec<Action>,
    /// The imports' set, with the graph's own clips in their roles.
    clips: AnimationSet,
    scripts: Runner,
    world: World,
    fight: Fight,
    retargeted: Option<Retargeted>,
    balls: Balls,
    script: Box<dyn Script>,
    trace: Trace,
    meter: Meter,
    /// The first `happened` are past. After a rewind, the rest are known to follow.
    events: Vec<TimedEvent>,
    happened: usize,
}

/// What cues leave behind them.
#[derive(Clone, Copy, Default)]
struct Held {
    taken: usize,
    params: Params,
    intent: Intent,
}

impl Simulation {
    pub fn new(scenario: Scenario) -> Self {
        Self::begin(scenario, false)
    }

    fn begin(scenario: Scenario, is_twin: bool) -> Self {
        let (world, Scenario { seed, params, graph, cast, .. }) = (scenario.scene.world(), &scenario);
        let (clips, _) = graph.own.cast(&cast.clips);
        let start = Start { seed: *seed, params, world: &world, graph, clips: &clips, is_twin };
        let (script, foes) = (scenario.scene.description().begin)(&start);
        let mut simulation = Self {
            revision: 0,
            taken: 0,
            clock: Clock::default(),
            params: scenario.params,
            intent: Intent::default(),
            earlier: Held::default(),
            is_twin,
            actions: Vec::new(),
            fight: Fight::new(graph, &clips, foes, *seed, &world),
            clips,
            scripts: Runner::new(scenario.scripts.clone()),
            world,
            retargeted: None,
            balls: Balls::default(),
            script,
            trace: Trace::default(),
            meter: Meter::default(),
            events: Vec::new(),
            happened: 0,
            scenario,
        };
        simulation.take_due_cues();
        simulation
    }

    /// The same scene from the start, with the twin's parameters throughout. It has no input but what it is lent.
    pub(super) fn twin(&self, Twin { params, graph, scripts }: Twin) -> Self {
        let (imports, cast) = (self.scenario.imports.clone(), self.scenario.cast.clone());
        Self::begin(Scenario { params, graph, scripts, input: Vec::new(), imports, cast, ..self.scenario }, true)
    }

    /// What makes a twin of this run as it is now.
    pub fn as_twin(&self) -> Twin {
        Twin { params: self.params, graph: self.scenario.graph.clone(), scripts: self.scenario.scripts.clone() }
    }

    pub(super) fn swap_input(&mut self, other: &mut Self) {
        swap(&mut self.scenario.input, &mut other.scenario.input);
    }

    pub fn from_json(text: &str) -> Result<Self, InputError> {
        Scenario::from_json(text).map(Self::new)
    }

    pub fn from_link(text: &str) -> Result<Self, InputError> {
        Link::read(text).map(|link| Self::new(link.scenario))
    }

    /// Runs one tick.
    pub fn step(&mut self) {
        let dt = self.dt();
        self.trace.clear();
        self.fight.events.clear();
        self.scripts.tick = self.ticks() + 1;
        let Self { fight, balls, intent, actions, params, world, clips, scripts, trace, .. } = self;
        let mut tick = Tick { dt, params, world, clips, scripts, trace };
        self.script.tick(Actors { fight, balls, intent, actions }, &mut tick);
        if self.creature().is_none() {
            self.show_player(dt);
        }
        self.earlier = Held { taken: self.taken, params: self.params, intent: self.intent };
        self.clock.advance(self.params.sim.rate);

        let t = self.clock.time();
        if self.happened == self.events.len() {
            let own = self.trace.events().iter().map(|event| ("player", event.clone()));
            let all = own.chain(self.fight.events.iter().cloned());
            self.events.extend(all.map(|(actor, event)| TimedEvent { t, actor, event }));
        }
        self.happened += self.trace.events().len() + self.fight.events.len();
        let mut meter = take(&mut self.meter);
        self.measure(&mut meter, dt);
        self.meter = meter;
        self.fight.events.iter().for_each(|(_, event)| self.meter.observe_foe(event));
        self.meter.report(&mut self.trace);
        self.fight.actors[PLAYER].character.remember(&self.trace);
        self.take_due_cues();
    }

    /// Shows a meter the tick that has just run, which was `dt` long.
    pub(super) fn measure(&self, meter: &mut Meter, dt: f32) {
        if let Some(creature) = self.creature() {
            return meter.observe_creature(creature, self.time(), dt);
        }
        let (player, (pose, root), world_pose) = (self.player(), self.shown_pose(), self.shown_world_pose());
        meter.observe(&Sighting {
            pose,
            root,
            world_pose,
            worn: self.retargeter().map(|retargeter| (retargeter, player.world_pose())),
            capsule: player.capsule().position,
            stick: (!player.capsule().blocked).then(|| player.capsule().held_direction()),
            activity: player.activity(),
            teleported: player.was_teleported(),
            trace: &self.trace,
            world: &self.world,
            time: self.time(),
            dt,
        });
        self.retargeter().inspect(|_| meter.observe_arms(arm_error(world_pose, player.world_pose())));
    }

    /// Takes the cues that are due at this tick. It starts from the tick before, so it can be repeated after an edit.
    fn take_due_cues(&mut self) {
        if self.ticks() == 0 {
            self.earlier.params = self.scenario.params;
        }
        Held { taken: self.taken, params: self.params, intent: self.intent } = self.earlier;
        self.actions.clear();
        while let Some(cue) = self.scenario.input.get(self.taken).filter(|cue| self.clock.reached(cue.at)) {
            self.taken += 1;
            if !self.is_twin {
                cue.change(&mut self.params);
            }
            self.intent = steered(self.intent, cue);
            self.actions.extend(cue.verb.as_ref().map(action));
        }
        self.change_character();
        let (Scenario { seed, graph, .. }, params, world) = (&self.scenario, &self.params, &self.world);
        self.script.follow_sliders(&Start {
            seed: *seed,
            params,
            world,
            graph,
            clips: &self.clips,
            is_twin: self.is_twin,
        });
    }

    /// About what the last tick cost, in ticks of one member of a crowd. Counting, and not timing, keeps the page's
    /// behaviour the same on every machine.
    pub(super) fn effort(&self) -> u32 {
        let members = self.crowd().map_or(0, |crowd| crowd.states().len());
        // Physics steps at a rate of its own.
        let physics = (1_200.0 * self.dt()).round() as u32;
        let cost = |it: &Ragdoll| 3 + physics * u32::from(it.is_simulated()) + 800 * u32::from(it.was_planning());
        // A worn character that is down has all of its flesh to fit to the ground.
        let worn = self.retargeted.as_ref().map_or(0, |_| if self.player().is_down() { 12 } else { 2 });
        members as u32 + worn + self.ragdolls().map(cost).sum::<u32>()
    }

    /// Does a part of the work that would make the next tick very slow. Returns whether there was any.
    pub(super) fn prepare(&self) -> bool {
        self.params.matching.enabled && self.clips.database().is_none() && record_some_takes()
    }

    /// The player's and each foe's.
    pub(super) fn ragdolls(&self) -> impl Iterator<Item = &Ragdoll> {
        self.fight.actors.iter().map(|actor| actor.character.ragdoll())
    }

    /// Whether the input moves a slider at this tick.
    pub(super) fn is_retuned(&self) -> bool {
        self.scenario.input[self.earlier.taken..self.taken].iter().any(|cue| !cue.set.is_empty())
    }

    pub(crate) fn clock(&self) -> Clock {
        self.clock
    }

    /// With those of the ticks that have been rewound.
    pub(super) fn known_events(&self) -> &[TimedEvent] {
        &self.events
    }

    /// Whether the left and the right sole are on the ground.
    pub(crate) fn contacts(&self) -> [bool; 2] {
        self.meter.contacts()
    }

    /// The scenario that replays this run and ends at the present tick; before the first tick, the whole scenario.
    pub fn recording(&self) -> Scenario {
        let seconds = if self.ticks() == 0 { self.scenario.seconds } else { Some(self.clock.stamp()) };
        Scenario { seconds, ..self.scenario.clone() }
    }

    pub fn scenario(&self) -> &Scenario {
        &self.scenario
    }

    pub fn ticks(&self) -> u32 {
        self.clock.ticks()
    }

    pub fn time(&self) -> f64 {
        self.clock.time()
    }

    /// The length of the next tick, in seconds.
    pub fn dt(&self) -> f32 {
        // Each tick ends a little early or late, so the errors never add up.
        let late = |tick: u32| Random::new(self.scenario.seed, !tick).between(-0.5, 0.5) * self.params.sim.jitter;
        (1.0 + late(self.ticks() + 1) - late(self.ticks())) / self.params.sim.rate as f32
    }

    /// Whether the scenario's length has been played. Stepping further is allowed.
    pub fn finished(&self) -> bool {
        self.clock.reached(self.scenario.seconds())
    }

    /// The heading that the player looks along.
    pub fn look(&self) -> f32 {
        self.intent.look
    }

    pub fn mode(&self) -> Mode {
        self.intent.mode
    }

    pub fn params(&self) -> &Params {
        &self.params
    }

    pub fn param(&self, id: &str) -> Result<Value, InputError> {
        Ok(self.params.get(id)?)
    }

    /// A signal's value on the last tick: `None` while it is undefined, or if there is no such signal.
    pub fn signal(&self, id: &str) -> Option<f32> {
        self.trace.get(Signal::from_id(id)?)
    }

    pub fn trace(&self) -> &Trace {
        &self.trace
    }

    pub fn events(&self) -> &[TimedEvent] {
        &self.events[..self.happened]
    }

    pub fn metrics(&self) -> Metrics {
        self.script.metrics(self.meter.metrics())
    }

    pub fn worst(&self) -> Worst {
        self.meter.worst()
    }

    pub fn marks(&self) -> &Marks {
        &self.meter.marks
    }

    pub fn player(&self) -> &Character {
        self.fight.player()
    }

    pub fn fight(&self) -> &Fight {
        &self.fight
    }

    /// Whether every foe is beaten, and no more will come.
    pub fn is_won(&self) -> bool {
        self.script.is_won(&self.fight)
    }

    pub fn crowd(&self) -> Option<&Crowd> {
        self.script.crowd()
    }

    /// Where there is one, it takes the place of the player.
    pub fn creature(&self) -> Option<&Creature> {
        self.script.creature()
    }

    /// The behaviour tree of the first enemy standing, with each node's answer on the last tick.
    pub fn behaviour_tree(&self) -> Option<Outline> {
        self.fight.behaviour_tree()
    }

    /// What motion matching weighed up, while it is playing.
    pub(crate) fn matching(&self) -> Option<Explained<'_>> {
        let matcher =
            self.trace.get(Signal::MatchCost).and(self.player().state_of::<MotionMatchingNode>())?.as_ref()?;
        Some(matcher.explain(database(&self.clips), self.player().pose().1))
    }

    pub fn clips(&self) -> &AnimationSet {
        &self.clips
    }

    /// The fault of a script, if there has been one. From its tick on, our own functions have run.
    pub fn script_fault(&self) -> Option<&Stopped> {
        self.scripts.stopped()
    }

    /// The names of the `state` signal's values.
    pub fn state_names(&self) -> &[Arc<str>] {
        self.scenario.graph.state_names()
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// Where a joint of the final pose is, in world space.
    pub fn joint_position(&self, name: &str) -> Option<Vec3> {
        match self.creature() {
            Some(creature) => {
                Some(creature.walker.figure.stand_in(name)).filter(|_| rig::skeleton().find(name).is_some())
            }
            None => self.joint_position_of("player", name),
        }
    }

    /// The same for any actor, by the name that events give it.
    pub fn joint_position_of(&self, actor: &str, joint: &str) -> Option<Vec3> {
        let actor = self.fight.actors.iter().find(|known| known.name == actor)?;
        let pose = if actor.name == "player" { self.shown_world_pose() } else { actor.character.world_pose() };
        Some(pose.position(rig::skeleton().find(joint)?))
    }

    /// What the overlays draw of the physics, for a figure that is shown with its hips at `hips`, `blend` of the way
    /// from the tick before the last to the last.
    pub fn physics_view(&self, hips: Vec3, blend: f32) -> PhysicsView {
        let view = self.player().ragdoll().view(hips - self.player().world_pose().position(rig::HIPS));
        PhysicsView { balls: self.balls.shown(blend).collect(), ..view }
    }

    /// A 64-bit FNV-1a hash of the tick, the final pose and the state behind it, as hexadecimal text.
    pub fn digest(&self) -> String {
        let mut hash = 0xcbf2_9ce4_8422_2325_u64;
        let mut mix = |word: u32| {
            for byte in word.to_le_bytes() {
                hash = (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
            }
        };
        mix(self.ticks());
        // Platforms may disagree on the sign of a zero, and adding zero clears it.
        let mut mix_number = |number: f32| mix((number + 0.0).to_bits());
        self.script.visit_state(&self.params, &mut mix_number);
        self.fight.visit_state(&mut mix_number);
        self.retargeter().inspect(|_| self.shown_world_pose().as_floats().iter().copied().for_each(&mut mix_number));
        self.balls.hidden_state(&mut mix_number);
        format!("{hash:016x}")
    }

    /// Whether a joint, or the creature's body, was held on the last tick.
    pub fn is_held(&self) -> bool {
        self.creature().map_or(self.player().ragdoll().is_held(), |creature| creature.walker.dragged.is_some())
    }

    /// Who stands in the mannequin's place: the scenario's character, or else a variant that the parameters ask for.
    pub fn retargeter(&self) -> Option<&Arc<Retargeter>> {
        self.retargeted.as_ref().map(|retargeted| &retargeted.retargeter)
    }

    /// The player's final pose as it is displayed, and where its model space stands. It is on the retargeter's skeleton.
    pub fn shown_pose(&self) -> (&Pose, Transform) {
        let (pose, root) = self.player().pose();
        (self.retargeted.as_ref().map_or(pose, |retargeted| &retargeted.pose), root)
    }

    /// The same as world matrices.
    pub fn shown_joints(&self) -> [Mat4; JOINTS] {
        std::array::from_fn(|joint| self.shown_world_pose().matrix(joint))
    }

    pub(crate) fn shown_world_pose(&self) -> &WorldPose {
        self.retargeted.as_ref().map_or(self.player().world_pose(), |retargeted| &retargeted.world_pose)
    }

    /// Changes the character if the parameters have, so that a slider shows at once.
    fn change_character(&mut self) {
        if self.retargeted.as_ref().is_none_or(|retargeted| retargeted.params != self.params.retarget) {
            let worn = self.scenario.cast.retargeter.as_ref();
            self.retargeted = Retargeted::new(worn, self.params.retarget).filter(|_| self.creature().is_none());
            self.retargeted.iter_mut().for_each(|retargeted| retargeted.follow(self.fight.player(), &self.world, None));
        }
    }

    /// Poses whoever is shown, and writes their joint angles.
    fn show_player(&mut self, dt: f32) {
        let player = self.fight.player();
        if let Some(retargeted) = &mut self.retargeted {
            retargeted.follow(player, &self.world, Some((&self.params, dt)));
            retargeted.report(player.world_pose(), &self.world, &mut self.trace);
        }
        let shown = self.retargeted.as_ref().map_or(player.world_pose(), |retargeted| &retargeted.world_pose);
        report_angles(shown, player.facing(), player.is_cycling(), &self.clips, &mut self.trace);
    }

    /// The joints after a node, in the world, if it ran on the last tick.
    pub fn joints_after(&self, id: &str) -> Option<[Mat4; rig::JOINTS]> {
        self.player().instance().pose_after(id).map(|(pose, root)| rig::matrices(pose, root))
    }
}
