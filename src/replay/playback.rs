//! Plays a recording against real time, rewinds and edits it, and keeps its twin in step.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::{Recording, Shown, Simulation, Twin};
use crate::creature::Figure;
use crate::formats::{Clock, Scenario};
use crate::json::InputError;
use crate::math::Transform;
use crate::params::{Params, Value};
use crate::rig::JOINTS;
use crate::scenes::Crowd;

/// The most [effort](Simulation::effort) that is spent on getting to a time: in answer to an edit, which is about
/// 30 ms or a ten-second run, and then in each frame until it is there.
const AT_ONCE: Option<u32> = Some(1_900);
const EACH_FRAME: Option<u32> = Some(1_200);
const UNLIMITED: Option<u32> = None;

pub struct Playback {
    run: Recording,
    /// The same input with other parameters or another graph. It stands on its first tick at or after the shown time,
    /// once it has caught up.
    twin: Option<Recording>,
    /// How far the picture is from the tick before the last (0) to the last (1).
    blend: f32,
    extent: Extent,
    /// The parameters that have been changed at the playhead.
    edited: BTreeSet<String>,
    looped: Option<Loop>,
    /// The time that the run is on its way to.
    goal: Option<f64>,
    /// Whether the twin has yet to catch up with the shown time.
    is_twin_behind: bool,
    /// Whether a long way is gone in slices. A crowd's always is.
    is_sliced: bool,
}

/// How far a timeline goes, in seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Extent {
    /// What has been played or is scripted.
    pub length: f64,
    /// The furthest tick that has been shown.
    pub played: f64,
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
        let extent = Extent { length, played: 0.0 };
        let (twin, edited, looped, goal, is_twin_behind, is_sliced) = Default::default();
        Self { run, twin, blend: 1.0, extent, edited, looped, goal, is_twin_behind, is_sliced }
    }

    /// For a page, which must not be kept waiting. An edit or a new twin simulates only a little at once, and the rest
    /// over later calls of `advance` or `look_ahead`.
    pub fn in_slices(self) -> Self {
        Self { is_sliced: true, ..self }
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

    /// The parameters that have been changed at the playhead.
    pub fn edited(&self) -> impl Iterator<Item = &str> {
        self.edited.iter().map(String::as_str)
    }

    pub fn set_edited(&mut self, ids: impl IntoIterator<Item = String>) {
        self.edited = ids.into_iter().collect();
        self.looped.iter_mut().for_each(|looped| looped.edited.clear());
    }

    pub fn length(&self) -> f64 {
        self.extent.length
    }

    pub fn extent(&self) -> Extent {
        self.extent
    }

    /// The shown time, or the one that the run is on its way to.
    pub fn wanted_time(&self) -> f64 {
        self.goal.unwrap_or(self.simulation().time())
    }

    pub fn wanted_tick(&self) -> u32 {
        let tick_at = |time| self.simulation().scenario().first_clock(|clock| clock.reached(time)).ticks();
        self.goal.map_or(self.simulation().ticks(), tick_at)
    }

    pub fn is_travelling(&self) -> bool {
        self.goal.is_some()
    }

    /// How far the run has got toward its goal, or else the twin toward the run, from 0 to 1, while either is behind.
    pub fn progress(&self) -> Option<f64> {
        let behind = if self.is_travelling() { &self.run } else { self.twin().filter(|_| self.is_twin_behind)? };
        Some(behind.simulation().time() / self.wanted_time())
    }

    /// The scenario that replays the whole timeline, wherever the playhead is.
    pub fn whole(&self) -> Scenario {
        let (scenario, Extent { length, played }) = (self.simulation().scenario(), self.extent);
        // Of a run with no stated length, the idle seconds that nobody has played are no part.
        let awaits_input = scenario.input.last().is_some_and(|cue| cue.at > played);
        let scripted = scenario.seconds.unwrap_or(if awaits_input { length } else { 0.0 });
        Scenario {
            seconds: if played > 0.0 { Some(played.max(scripted)) } else { scenario.seconds },
            ..scenario.clone()
        }
    }

    /// The run or its twin at tick 0, with an input of its own.
    pub fn rerun(&self, twin: bool) -> Option<Simulation> {
        let mut run = Simulation::new(self.simulation().scenario().clone());
        if twin {
            let mut twin = run.twin(self.twin()?.simulation().as_twin());
            twin.swap_input(&mut run);
            twin.revise();
            return Some(twin);
        }
        Some(run)
    }

    pub fn looped(&self) -> Option<[f64; 2]> {
        self.looped.as_ref().map(|looped| looped.range)
    }

    /// Runs the same input again as this twin, up to the shown time.
    pub fn set_twin(&mut self, twin: Option<Twin>) {
        if twin != self.twin().map(|twin| twin.simulation().as_twin()) {
            self.twin = twin.map(|twin| Recording::new(self.simulation().twin(twin)));
            self.is_twin_behind = false;
            self.revise_twin();
        }
    }

    /// Runs a scenario that differs from the present one only in its imports, up to the shown tick.
    pub fn recast(&mut self, scenario: Scenario) {
        let time = self.wanted_time();
        self.start_over(scenario);
        self.head_for(time);
    }

    /// Changes to a scenario that may differ anywhere, and returns to the same time.
    pub fn revise(&mut self, scenario: Scenario) {
        self.revise_to(scenario, self.wanted_time());
    }

    /// Changes to a run that was left earlier, at this time of it.
    pub fn resume(&mut self, scenario: Scenario, extent: Extent, time: f64) {
        (self.blend, self.looped) = (1.0, None);
        self.revise_to(scenario, time);
        self.extent = extent;
        self.settle();
    }

    /// Repeats the play between two times, in seconds.
    pub fn set_loop(&mut self, range: Option<[f64; 2]>) {
        let range = range.map(|range| range.map(|time| time.clamp(0.0, self.length()))).filter(|[from, to]| from < to);
        self.looped = range.map(|range| Loop { range, edited: BTreeSet::new() });
    }

    /// Runs the ticks that fall in the next `seconds`. Returns false on reaching the scenario's stated end.
    pub fn advance(&mut self, seconds: f32) -> bool {
        let prepares = |recording: &Recording| self.is_sliced && recording.simulation().prepare();
        if prepares(&self.run) || self.twin().is_some_and(prepares) || self.pursue(EACH_FRAME) {
            return true;
        }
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
        self.settle_within(if self.is_twin_behind { EACH_FRAME } else { UNLIMITED });
        !ended && !self.run.out_of_time()
    }

    /// Shows exactly this tick.
    pub fn seek(&mut self, tick: u32) {
        self.go(|clock| clock.ticks() >= tick);
    }

    /// Shows the first tick that ends at or after this time.
    pub fn seek_time(&mut self, time: f64) {
        self.go(|clock| clock.reached(time));
    }

    /// The same, but it may take slices to get there. Each tick on the way is true.
    pub fn head_for(&mut self, time: f64) {
        (self.goal, self.blend) = (Some(time), 1.0);
        self.pursue(AT_ONCE);
    }

    pub fn head_for_tick(&mut self, tick: u32) {
        self.head_for(self.simulation().scenario().first_clock(|clock| clock.ticks() >= tick).time());
    }

    /// Takes the run and the twin the rest of their way at once.
    pub fn arrive(&mut self) {
        self.pursue(UNLIMITED);
        self.settle_within(UNLIMITED);
    }

    /// Gives parameters these values for the whole run, in place of its timed changes of them.
    pub fn hold(&mut self, values: &[(&str, Value)]) -> Result<(), InputError> {
        let (mut scenario, mut params) = (self.simulation().scenario().clone(), Params::default());
        values.iter().try_for_each(|&(id, value)| params.set(id, value))?;
        scenario.hold(values.iter().map(|&(id, _)| id), &params);
        for edited in self.looped.iter_mut().map(|looped| &mut looped.edited).chain([&mut self.edited]) {
            edited.retain(|edited| values.iter().all(|(id, _)| id != edited));
        }
        self.revise(scenario);
        Ok(())
    }

    /// The scenario in which each parameter that was changed at the playhead has its last value throughout.
    pub fn settled(&self) -> Scenario {
        let mut scenario = self.simulation().scenario().clone();
        scenario.hold(self.edited(), &scenario.last_params());
        scenario
    }

    /// Goes to the start of that scenario.
    pub fn replay(&mut self) {
        self.blend = 1.0;
        self.revise_to(self.settled(), 0.0);
        self.set_edited([]);
    }

    /// Changes a parameter from the shown tick to the end. Before the first tick, it changes the starting value.
    pub fn set(&mut self, id: &str, value: Value) -> Result<(), InputError> {
        if self.simulation().param(id)? == value {
            return Ok(());
        }
        let mut result = Ok(());
        self.edit_here(|simulation| {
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
        self.extent = Extent { length: self.simulation().time(), played: self.simulation().clock().stamp() };
        (self.looped, self.goal) = (None, None);
    }

    /// Gives live input to the run and its twin, at the wanted time.
    pub fn edit(&mut self, change: impl FnOnce(&mut Simulation)) {
        self.pursue(UNLIMITED);
        self.edit_here(change);
    }

    fn edit_here(&mut self, change: impl FnOnce(&mut Simulation)) {
        if self.run.edit(change) {
            self.revise_twin();
        }
    }

    /// Records some more of what lies ahead, for the timeline and the plots. Returns false once it is all there.
    pub fn look_ahead(&mut self, ticks: u32) -> bool {
        if self.pursue(EACH_FRAME) {
            return true;
        } else if self.is_twin_behind {
            self.settle_within(EACH_FRAME);
            return true;
        }
        let length = self.length();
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
        foes.map(|(before, foe)| before.toward(&foe.character, recording.simulation(), self.blend_in(recording)))
            .collect()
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

    fn go(&mut self, arrived: impl Fn(Clock) -> bool) {
        self.run.seek(arrived);
        (self.blend, self.goal) = (1.0, None);
        self.settle();
    }

    /// Goes on toward the goal, and returns whether there was one.
    fn pursue(&mut self, effort: Option<u32>) -> bool {
        let Some(time) = self.goal else { return false };
        // A twin keeps pace, for half of the effort.
        let effort = self.allowed(effort).map(|effort| if self.twin.is_some() { effort / 2 } else { effort });
        if self.run.seek_within(|clock| clock.reached(time), effort) {
            self.goal = None;
        }
        self.settle_within(effort);
        true
    }

    fn allowed(&self, effort: Option<u32>) -> Option<u32> {
        effort.filter(|_| self.is_sliced || self.simulation().crowd().is_some())
    }

    /// Only what follows the first difference is simulated again.
    fn revise_to(&mut self, scenario: Scenario, time: f64) {
        let old = self.simulation().scenario();
        let same_world = (old.scene, old.seed, &old.imports) == (scenario.scene, scenario.seed, &scenario.imports);
        let (same_start, parting) = (
            (old.params, &old.graph, &old.scripts) == (scenario.params, &scenario.graph, &scenario.scripts),
            old.parts_from(&scenario),
        );
        let parted = |clock: Clock| clock.reached(parting.map_or(time, |parting| parting.min(time)));
        if !same_world {
            self.start_over(scenario);
        } else if *old != scenario {
            // A twin finds its place in the input by counting cues, so it too goes back to where they change.
            parting.and_then(|_| self.drive_twin(|twin| twin.approach(parted)));
            if same_start {
                self.run.approach(parted);
                self.run.edit(|simulation| simulation.replace_input(scenario));
            } else {
                self.run = Recording::new(Simulation::new(scenario));
            }
            parting.and_then(|_| self.drive_twin(|twin| twin.edit(Simulation::revise)));
        }
        self.goal = Some(time);
        self.pursue(AT_ONCE);
    }

    /// At tick 0, with the twin as it was.
    fn start_over(&mut self, scenario: Scenario) {
        let twin = self.twin.take().map(|twin| twin.simulation().as_twin());
        self.run = Recording::new(Simulation::new(scenario));
        self.set_twin(twin);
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
        self.settle_within(AT_ONCE);
    }

    fn settle_within(&mut self, effort: Option<u32>) {
        let (clock, Extent { length, played }) = (self.simulation().clock(), self.extent);
        self.extent = Extent { length: length.max(clock.time()), played: played.max(clock.stamp()) };
        let (time, effort) = (self.shown_time(), self.allowed(effort));
        self.is_twin_behind =
            self.drive_twin(|twin| twin.seek_within(|clock| clock.reached(time), effort)) == Some(false);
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
        // Live input comes on every frame, and that frame's `advance` does the catching up.
        self.settle_within(if self.is_twin_behind { Some(0) } else { AT_ONCE });
    }

    fn drive_twin<T>(&mut self, work: impl FnOnce(&mut Recording) -> T) -> Option<T> {
        Some(self.run.lend_input(self.twin.as_mut()?, work))
    }
}
