//! The fixed tick. A simulation is a pure function of its scenario, so live input is written into the scenario first.

use glam::{DVec2, DVec3, Vec3};
use serde::Serialize;

use super::clock::Clock;
use super::feet::Marks;
use super::json::setting;
use super::{Cue, InputError, Link, Meter, Metrics, Scenario, Verb};
use crate::character::Character;
use crate::input::{Action, Gait, Intent};
use crate::math::wrap;
use crate::motion::rig;
use crate::params::{Params, Value};
use crate::trace::{Event, Signal, Trace};
use crate::world::{Tick, World};

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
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
    /// How many of the scenario's cues have been taken.
    taken: usize,
    clock: Clock,
    params: Params,
    intent: Intent,
    /// Waiting for the next tick.
    actions: Vec<Action>,
    world: World,
    player: Character,
    trace: Trace,
    meter: Meter,
    events: Vec<TimedEvent>,
}

impl Simulation {
    pub fn new(scenario: Scenario) -> Self {
        let mut simulation = Self {
            taken: 0,
            clock: Clock::default(),
            params: scenario.params,
            intent: Intent::default(),
            actions: Vec::new(),
            world: World::new(scenario.scene),
            player: Character::new(),
            trace: Trace::default(),
            meter: Meter::default(),
            events: Vec::new(),
            scenario,
        };
        simulation.take_due_cues();
        simulation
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
        let mut tick = Tick { dt, params: &self.params, world: &self.world, trace: &mut self.trace };
        self.player.tick(&self.intent, &self.actions, &mut tick);
        self.actions.clear();
        self.clock.advance(self.params.sim.rate);

        let t = self.clock.time();
        self.events.extend(self.trace.events().iter().map(|&event| TimedEvent { t, actor: "player", event }));
        self.meter.observe(self.player.world_pose(), self.trace.events(), &self.world, t, dt);
        self.take_due_cues();
    }

    fn take_due_cues(&mut self) {
        while let Some(cue) = self.scenario.input.get(self.taken).filter(|cue| self.clock.reached(cue.at)) {
            self.taken += 1;
            cue.change(&mut self.params);
            self.intent = steered(self.intent, cue);
            self.actions.extend(cue.verb.as_ref().map(action));
        }
    }

    /// Writes a cue into the scenario at the present tick, and takes it.
    fn record(&mut self, cue: Cue) {
        let previous = self.scenario.input[..self.taken].last().map_or(0.0, |cue| cue.at);
        self.scenario.input.insert(self.taken, Cue { at: self.clock.stamp().max(previous), ..cue });
        self.take_due_cues();
    }

    /// Changes a parameter from the next tick on. Before the first tick, it changes the starting value.
    pub fn set(&mut self, id: &str, value: impl Into<serde_json::Value>) -> Result<(), InputError> {
        let value = setting(id, &value.into())?;
        if self.params.get(id)? == value {
            return Ok(());
        }
        // Of several changes between two ticks, only the last has any effect.
        let stamp = self.clock.stamp();
        for cue in self.scenario.input[..self.taken].iter_mut().rev().take_while(|cue| cue.at >= stamp) {
            cue.set.remove(id);
        }
        let last = self.scenario.input[..self.taken].last();
        if last.is_some_and(|cue| *cue == Cue { at: cue.at, ..Cue::default() }) {
            self.taken -= 1;
            self.scenario.input.remove(self.taken);
        }
        if self.ticks() == 0 {
            self.scenario.params.set(id, value)?;
            self.params.set(id, value)?;
        } else {
            self.record(Cue { set: [(id.to_owned(), value)].into(), ..Cue::default() });
        }
        Ok(())
    }

    /// Holds the stick, in hundredths, relative to a camera heading in tenths of a degree.
    pub fn steer(&mut self, stick: [f32; 2], look: f32, gait: Gait) {
        let stick = stick.map(|axis| quantise(axis, 1.0, 100.0));
        let look = quantise(wrap(look), 180.0, 10.0);
        let wanted = steered(self.intent, &Cue { stick: Some(stick), look: Some(look), ..Cue::default() });
        let cue = Cue {
            stick: (wanted.stick != self.intent.stick).then_some(stick),
            // Orbiting a character that is not steered changes nothing, and would only lengthen the link.
            look: (wanted.look != self.intent.look && stick != [0.0; 2]).then_some(look),
            gait: (gait != self.intent.gait).then_some(gait),
            ..Cue::default()
        };
        if cue != Cue::default() {
            self.record(cue);
        }
    }

    pub fn jump(&mut self) {
        self.record(Cue { verb: Some(Verb::Jump), ..Cue::default() });
    }

    pub fn drop_from(&mut self, height: f32) {
        let height = quantise(height, 100.0, 100.0).max(0.0);
        self.record(Cue { verb: Some(Verb::Drop { height }), ..Cue::default() });
    }

    /// Strikes the joint with this index in the skeleton. The impulse is in world space, in N·s.
    pub fn shove(&mut self, joint: usize, impulse: Vec3) {
        let impulse = impulse.to_array().map(|part| quantise(part, 10_000.0, 10.0));
        self.record(Cue { verb: Some(Verb::Shove { joint: rig::skeleton().name(joint), impulse }), ..Cue::default() });
    }

    /// Forgets the input that has not happened yet, so that a person can take over from here.
    pub fn drop_future_input(&mut self) {
        self.scenario.input.truncate(self.taken);
        self.scenario.seconds = None;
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
        1.0 / self.params.sim.rate as f32
    }

    /// Whether the scenario's length has been played. Stepping further is allowed.
    pub fn finished(&self) -> bool {
        self.clock.reached(self.scenario.seconds())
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
        &self.events
    }

    pub fn metrics(&self) -> Metrics {
        self.meter.metrics()
    }

    pub fn marks(&self) -> &Marks {
        &self.meter.marks
    }

    pub fn player(&self) -> &Character {
        &self.player
    }

    pub fn world(&self) -> &World {
        &self.world
    }

    /// Where a joint of the final pose is, in world space.
    pub fn joint_position(&self, name: &str) -> Option<Vec3> {
        rig::skeleton().find(name).map(|joint| self.player.world_pose().position(joint))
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
        self.player.world_pose().as_floats().iter().copied().for_each(&mut mix_number);
        self.player.hidden_state(&mut mix_number);
        format!("{hash:016x}")
    }
}

fn steered(intent: Intent, cue: &Cue) -> Intent {
    Intent {
        stick: cue.stick.map_or(intent.stick, |stick| DVec2::from(stick).as_vec2()),
        look: cue.look.map_or(intent.look, |look| wrap(look as f32)),
        gait: cue.gait.unwrap_or(intent.gait),
    }
}

fn action(verb: &Verb) -> Action {
    match *verb {
        Verb::Jump => Action::Jump,
        Verb::Drop { height } => Action::Drop { height: height as f32 },
        Verb::Shove { joint, impulse } => Action::Shove {
            joint: rig::skeleton().find(joint).expect("a cue holds only the skeleton's names"),
            impulse: DVec3::from(impulse).as_vec3(),
        },
    }
}

/// Rounds a live value, within ±`limit`, to one that a link can hold in a few digits.
fn quantise(value: f32, limit: f64, steps_per_unit: f64) -> f64 {
    let value = if value.is_nan() { 0.0 } else { f64::from(value).clamp(-limit, limit) };
    (value * steps_per_unit).round() / steps_per_unit + 0.0
}
