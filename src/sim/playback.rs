//! Plays a recording against real time, rewinds and edits it, and keeps its twin in step.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::clock::Clock;
use super::crowd::Crowd;
use super::{InputError, Recording, Scenario, Shown, Simulation};
use crate::creature::Figure;
use crate::math::Transform;
use crate::motion::rig::JOINTS;
use crate::params::{Params, Value};

/// The most characters' ticks that a move along the timeline spends on a crowd: about a third of a second.
const SCRUBBED_UPDATES: u32 = 30_000;

pub struct Playback {
    run: Recording,
    /// The same input with other parameters. It stands on its first tick at or after the shown time.
    twin: Option<Recording>,
    /// How far the picture is from the tick before the last (0) to the last (1).
    blend: f32,
    /// Seconds that have been played or are scripted.
    length: f64,
    /// The parameters that the user has changed.
    edited: BTreeSet<String>,
    looped: Option<Loop>,
}

struct Loop {
    range: [f64; 2],
    /// The parameters changed during this lap, which hold from the start of the next.
    edited: BTreeSet<String>,
}

impl Playback {
    pub fn new(scenario: Scenario) -> Self {
        let length = match scenario.input.last() {
            Some(last) => scenario.seconds().max(last.at),
            None => scenario.seconds.unwrap_or(0.0),
        };
        let run = Recording::new(Simulation::new(scenario));
        Self { run, twin: None, blend: 1.0, length, edited: BTreeSet::new(), looped: None }
    }

    pub fn run(&self) -> &Recording {
        &self.run
    }

    pub fn twin(&self) -> Option<&Recording> {
        self.twin.as_ref()
    }

    /// At the shown tick.
    pub fn simulation(&self) -> &Simulation {
        self.run.simulation()
    }

    /// The parameters that the user has changed.
    pub fn edited(&self) -> impl Iterator<Item = &str> {
        self.edited.iter().map(String::as_str)
    }

    pub fn length(&self) -> f64 {
        self.length
    }

    pub fn looped(&self) -> Option<[f64; 2]> {
        self.looped.as_ref().map(|looped| looped.range)
    }

    /// Runs the same input again with these parameters, up to the shown time.
    pub fn set_twin(&mut self, params: Option<Params>) {
        if params.as_ref() != self.twin().map(|twin| twin.simulation().params()) {
            self.twin = params.map(|params| Recording::new(self.simulation().twin(params)));
            self.revise_twin();
        }
    }

    /// Runs a scenario that differs from the present one only in its imports, up to the shown tick.
    pub fn recast(&mut self, scenario: Scenario) {
        let (tick, twin) = (self.simulation().ticks(), self.twin.take().map(|twin| *twin.simulation().params()));
        self.run = Recording::new(Simulation::new(scenario));
        self.seek(tick);
        self.set_twin(twin);
    }

    /// Repeats the play between two times, in seconds.
    pub fn set_loop(&mut self, range: Option<[f64; 2]>) {
        let range = range.map(|range| range.map(|time| time.clamp(0.0, self.length))).filter(|[from, to]| from < to);
        self.looped = range.map(|range| Loop { range, edited: BTreeSet::new() });
    }

    /// Runs the ticks that fall in the next `seconds`. Returns false on reaching the scenario's stated end.
    pub fn advance(&mut self, seconds: f32) -> bool {
        self.blend += seconds / self.simulation().dt();
        let mut ended = false;
        while self.blend > 1.0 && !ended && !self.run.out_of_time() {
            let clock = self.simulation().clock();
            if let Some(looped) = self.looped.as_mut().filter(|looped| clock.reached(looped.range[1])) {
                let (from, edited) = (looped.range[0], std::mem::take(&mut looped.edited));
                self.rewind_holding(from, &edited);
                return true;
            }
            let ending = self.simulation().scenario().seconds.is_some() && !self.simulation().finished();
            self.run.step();
            self.blend -= 1.0;
            ended = ending && self.simulation().finished() && self.looped.is_none();
        }
        self.settle();
        !ended && !self.run.out_of_time()
    }

    /// Shows exactly this tick.
    pub fn seek(&mut self, tick: u32) {
        self.go(|clock| clock.ticks() >= tick, u32::MAX);
    }

    /// Shows the first tick that ends at or after this time.
    pub fn seek_time(&mut self, time: f64) {
        self.go(|clock| clock.reached(time), SCRUBBED_UPDATES / self.simulation().params().crowd.count);
    }

    /// Goes back to `time`, from where the parameters that the user has changed keep their present values.
    pub fn replay_from(&mut self, time: f64) {
        self.rewind_holding(time, &self.edited.clone());
    }

    /// Changes a parameter from the shown tick to the end. Before the first tick, it changes the starting value.
    pub fn set(&mut self, id: &str, value: Value) -> Result<(), InputError> {
        if self.simulation().param(id)? == value {
            return Ok(());
        }
        let mut result = Ok(());
        self.edit(|simulation| {
            result = simulation.set(id, serde_json::json!(value));
            if result.is_ok() && simulation.ticks() > 0 {
                simulation.hold(id);
            }
        });
        result?;
        self.edited.insert(id.to_owned());
        self.looped.iter_mut().for_each(|looped| _ = looped.edited.insert(id.to_owned()));
        Ok(())
    }

    /// Starts a new branch: the recording now ends at the shown tick.
    pub fn take_over(&mut self) {
        self.edit(Simulation::drop_future_input);
        (self.length, self.looped) = (self.simulation().time(), None);
    }

    /// Gives live input to the run and its twin, at the shown tick.
    pub fn edit(&mut self, change: impl FnOnce(&mut Simulation)) {
        if self.run.edit(change) {
            self.revise_twin();
        }
    }

    /// Records some more of what lies ahead, for the timeline and the plots. Returns false once it is all there.
    pub fn look_ahead(&mut self, ticks: u32) -> bool {
        let length = self.length;
        let twin = self.drive_twin(|twin| twin.look_ahead(ticks, length));
        self.run.look_ahead(ticks, length) || twin == Some(true)
    }

    /// The body of the run or of its twin, at the shown time.
    pub fn shown(&self, recording: &Recording) -> Shown {
        if let Some(figure) = self.shown_creature(recording) {
            return Shown::along(&figure, self.blend_in(recording));
        }
        recording.before().shown_player(recording.simulation(), self.blend_in(recording))
    }

    /// The same for its creature, if it has one.
    pub fn shown_creature(&self, recording: &Recording) -> Option<Figure> {
        let before = recording.before().creature.as_ref()?;
        Some(recording.simulation().creature()?.walker.figure.since(before, self.blend_in(recording)))
    }

    /// The same for each of its foes.
    pub fn shown_foes(&self, recording: &Recording) -> Vec<Shown> {
        let foes = recording.before().foes.iter().zip(recording.simulation().fight().foes());
        foes.map(|(before, foe)| before.toward(&foe.character, self.blend_in(recording))).collect()
    }

    /// The joints of each member of the crowd but the player, in world space at the shown time.
    pub fn crowd(&self) -> impl ExactSizeIterator<Item = [Transform; JOINTS]> {
        static NOBODY: LazyLock<Crowd> = LazyLock::new(Crowd::default);
        let simulation = self.simulation();
        simulation.crowd().unwrap_or(&NOBODY).shown(simulation.params().crowd.count, self.blend_in(&self.run))
    }

    /// How far the shown time is through a recording's last tick.
    fn blend_in(&self, recording: &Recording) -> f32 {
        let (from, to) = (recording.before().clock.time(), recording.simulation().time());
        if to > from { ((self.shown_time() - from) / (to - from)).clamp(0.0, 1.0) as f32 } else { 1.0 }
    }

    fn shown_time(&self) -> f64 {
        let (from, to) = (self.run.before().clock.time(), self.simulation().time());
        to - (to - from) * f64::from(1.0 - self.blend.min(1.0))
    }

    /// A crowd comes along for at most `crowd_ticks` forward, and a seek leaves it behind.
    fn go(&mut self, arrived: impl Fn(Clock) -> bool, crowd_ticks: u32) {
        for _ in 0..if self.simulation().crowd().is_some() { crowd_ticks } else { 0 } {
            if arrived(self.simulation().clock()) || self.run.out_of_time() {
                break;
            }
            self.run.step();
        }
        self.run.seek(arrived);
        self.blend = 1.0;
        self.settle();
    }

    fn rewind_holding(&mut self, time: f64, ids: &BTreeSet<String>) {
        let params = *self.simulation().params();
        self.seek_time(time);
        self.edit(|simulation| {
            for id in ids {
                let value = params.get(id).expect("only known parameters are edited");
                simulation.set(id, serde_json::json!(value)).expect("the value was in use");
                simulation.hold(id);
            }
        });
    }

    /// Follows a move of the run.
    fn settle(&mut self) {
        self.length = self.length.max(self.simulation().time());
        let time = self.shown_time();
        self.drive_twin(|twin| twin.seek(|clock| clock.reached(time)));
    }

    /// Follows a change of the input from the shown tick on.
    fn revise_twin(&mut self) {
        let stamp = self.simulation().clock().stamp();
        self.drive_twin(|twin| {
            // At another tick rate, it may already be past the tick that the change belongs to.
            if twin.simulation().clock().reached(stamp) {
                twin.seek(|clock| clock.reached(stamp));
            }
            twin.edit(Simulation::revise);
        });
        self.settle();
    }

    fn drive_twin<T>(&mut self, work: impl FnOnce(&mut Recording) -> T) -> Option<T> {
        Some(self.run.lend_input(self.twin.as_mut()?, work))
    }
}
