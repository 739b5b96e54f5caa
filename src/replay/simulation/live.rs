//! Live input: each change is written into the scenario at the present tick, and then read like any other.

use std::mem::discriminant;
use std::ops::Range;

use glam::{Vec2, Vec3};

use super::{Simulation, steered};
use crate::authoring::library;
use crate::formats::json::setting;
use crate::formats::scenario::{BALL_MASS, FASTEST_BALL, FURTHEST};
use crate::formats::{Cue, Scenario, Verb};
use crate::input::{Action, Gait, ITEMS, Mode, SLOTS};
use crate::json::InputError;
use crate::math::wrap;
use crate::rig;

/// An angle that only turns the gaze is recorded in steps of this many degrees, this many seconds apart or more.
/// The aim's smoothing hides them.
const GLANCE_STEP: f32 = 5.0;
const GLANCE_INTERVAL: f64 = 0.12;
/// A thrown ball covers the straight line to its mark at this many m/s.
const BALL_SPEED: f32 = 12.0;

impl Simulation {
    /// Changes a parameter from the next tick on. Before the first tick, it changes the starting value.
    pub fn set(&mut self, id: &str, value: impl Into<serde_json::Value>) -> Result<(), InputError> {
        let value = setting(id, &value.into())?;
        if self.params.get(id)? == value {
            return Ok(());
        }
        // Of several changes between two ticks, only the last has any effect.
        self.unset(id, self.earlier.taken..self.taken);
        if self.ticks() == 0 {
            self.scenario.params.set(id, value)?;
        }
        self.revise();
        if self.params.get(id)? != value {
            self.record(Cue { set: [(id.to_owned(), value)].into(), ..Cue::default() });
        }
        Ok(())
    }

    /// Forgets the later changes of a parameter, so that its present value holds to the end.
    pub(crate) fn hold(&mut self, id: &str) {
        let changes = |cue: &Cue| cue.set.contains_key(id);
        if self.scenario.input[self.taken..].iter().any(changes) {
            self.unset(id, self.taken..self.scenario.input.len());
            self.revise();
        }
    }

    /// Holds the stick, in hundredths, relative to a camera heading in tenths of a degree.
    pub fn steer(&mut self, stick: [f32; 2], look: f32, gait: Gait) {
        let stick = stick.map(|axis| quantise(axis, 1.0, 100.0));
        // Without the stick, the heading only turns the gaze.
        let look = if stick == [0.0; 2] {
            glance(self.intent.look, look, GLANCE_STEP)
                .filter(|_| self.is_idle() && !self.lately(GLANCE_INTERVAL, |cue| cue.look.is_some()))
        } else {
            Some(quantise(wrap(look), 180.0, 10.0))
        };
        let wanted = steered(self.intent, &Cue { stick: Some(stick), look, ..Cue::default() });
        let cue = Cue {
            stick: (wanted.stick != self.intent.stick).then_some(stick),
            look: look.filter(|_| wanted.look != self.intent.look),
            gait: (gait != self.intent.gait).then_some(gait),
            ..Cue::default()
        };
        if cue != Cue::default() {
            self.record(cue);
        }
    }

    /// Looks this many degrees above the level.
    pub fn set_pitch(&mut self, pitch: f32) {
        // On the move, the heading already takes most of a link, and a small nod would not be seen.
        let step = if self.is_idle() { GLANCE_STEP } else { 3.0 * GLANCE_STEP };
        let pitch = glance(self.intent.pitch, pitch.clamp(-90.0, 90.0), step);
        if pitch.is_some() && !self.lately(GLANCE_INTERVAL, |cue| cue.pitch.is_some()) {
            self.record(Cue { pitch, ..Cue::default() });
        }
    }

    pub fn set_mode(&mut self, mode: Mode) {
        if mode != self.intent.mode {
            self.record(Cue { mode: Some(mode), ..Cue::default() });
        }
    }

    pub fn jump(&mut self) {
        self.record_verb(Verb::Jump);
    }

    pub fn roll(&mut self) {
        self.record_verb(Verb::Roll);
    }

    /// Plays the gesture with this name. Returns whether there is one.
    pub fn gesture(&mut self, name: &str) -> bool {
        let clip = library().gestures.iter().find(|clip| clip.name == name);
        clip.map(|clip| self.record_verb(Verb::Gesture { name: &clip.name })).is_some()
    }

    pub fn drop_from(&mut self, height: f32) {
        let height = quantise(height, 100.0, 100.0).max(0.0);
        self.record_once(Verb::Drop { height });
    }

    /// Strikes the joint with this index in the skeleton. The impulse is in world space, in N·s.
    pub fn shove(&mut self, joint: usize, impulse: Vec3) {
        let impulse = impulse.to_array().map(|part| quantise(part, 10_000.0, 10.0));
        self.record_once(Verb::Shove { joint: rig::skeleton().name(joint), impulse });
    }

    /// Throws a ball that carries `momentum` N·s, on the arc from one point to a mark that is moving at `velocity`.
    pub fn throw(&mut self, from: Vec3, mark: Vec3, velocity: Vec3, momentum: f32) {
        let seconds = (from.distance(mark) / BALL_SPEED).max(0.05);
        let launch = (mark - from) / seconds + Vec3::Y * self.params.jump.gravity * seconds / 2.0;
        // It is thrown as if by someone who keeps pace with the mark, so that it carries the same into a runner.
        let velocity = (launch + velocity).to_array().map(|part| quantise(part, FASTEST_BALL, 100.0));
        let mass = quantise(momentum / BALL_SPEED, *BALL_MASS.end(), 10.0).max(*BALL_MASS.start());
        self.record_once(Verb::Throw { from: in_centimetres(from), velocity, mass });
    }

    /// Takes hold of the joint with this index in the skeleton.
    pub fn grab(&mut self, joint: usize) {
        self.record_verb(Verb::Grab { joint: rig::skeleton().name(joint) });
    }

    /// Pulls the held joint, if any, to a point in the world.
    pub fn drag(&mut self, to: Vec3) {
        if self.is_holding() {
            self.record_latest(Verb::Drag { to: in_centimetres(to) });
        }
    }

    /// Lets go of the held joint, if any.
    pub fn release(&mut self) {
        if self.is_holding() {
            self.record_verb(Verb::Release);
        }
    }

    /// Whether a joint, or the creature's body, will be held on the next tick.
    pub fn is_holding(&self) -> bool {
        let takes_hold = |action: &Action| match self.creature() {
            Some(_) => matches!(action, Action::Drag { .. }),
            None => matches!(action, Action::Grab { .. }),
        };
        let latest = self.actions.iter().rfind(|action| takes_hold(action) || **action == Action::Release);
        latest.map_or_else(|| self.is_held(), takes_hold)
    }

    /// Into a slot, or else into the first that is free. Here and below, an item that does not exist is not recorded.
    pub fn pick_up(&mut self, item: usize, slot: Option<usize>) {
        if item < ITEMS && slot.is_none_or(|slot| slot < SLOTS) {
            self.record_verb(Verb::PickUp { item, slot });
        }
    }

    /// As near to a point in the world as it can get.
    pub fn put_down(&mut self, item: usize, to: Vec3) {
        if item < ITEMS {
            self.record_verb(Verb::PutDown { item, to: in_centimetres(to) });
        }
    }

    pub fn drink(&mut self, item: usize) {
        if item < ITEMS {
            self.record_verb(Verb::Drink { item });
        }
    }

    /// Sends the creature to a point, or with none along its course again.
    pub fn set_goal(&mut self, to: Option<Vec3>) {
        self.record_latest(Verb::Goal { to: to.map(in_centimetres) });
    }

    pub fn drag_creature(&mut self, to: Vec3) {
        self.record_latest(Verb::Drag { to: in_centimetres(to) });
    }

    /// Slides the box with this index, from 0, to a place on the ground.
    pub fn move_box(&mut self, index: usize, to: Vec3) {
        if index < crate::creature::Course::CRATES {
            self.record_latest(Verb::MoveBox { index: index as u32, to: in_centimetres(to.with_y(0.0)) });
        }
    }

    /// Forgets the input that has not happened yet, so that a person can take over from here.
    pub fn drop_future_input(&mut self) {
        self.scenario.input.truncate(self.taken);
        self.scenario.seconds = None;
        self.revise();
        self.release();
    }

    /// Takes another scenario's input and length. They must not differ from ours before the present tick.
    pub(crate) fn replace_input(&mut self, other: Scenario) {
        (self.scenario.input, self.scenario.seconds) = (other.input, other.seconds);
        self.revise();
    }

    /// Changes whenever the scenario does.
    pub(crate) fn revision(&self) -> u32 {
        self.revision
    }

    fn record(&mut self, cue: Cue) {
        let previous = self.scenario.input[..self.taken].last().map_or(0.0, |cue| cue.at);
        let input = &mut self.scenario.input;
        // A gamepad writes a cue on every frame, and a list that doubled would leave megabytes unused.
        if input.len() == input.capacity() {
            input.reserve_exact(input.len() / 8 + 16);
        }
        input.insert(self.taken, Cue { at: self.clock.stamp().max(previous), ..cue });
        self.revise();
    }

    pub(crate) fn record_verb(&mut self, verb: Verb) {
        self.record(Cue { verb: Some(verb), ..Cue::default() });
    }

    /// A pointer can move several times between two ticks, and only its last place has any effect.
    fn record_latest(&mut self, verb: Verb) {
        let replaces = |last: &Verb| match (last, &verb) {
            (Verb::MoveBox { index: old, .. }, Verb::MoveBox { index: new, .. }) => old == new,
            _ => discriminant(last) == discriminant(&verb),
        };
        match self.scenario.input[self.earlier.taken..self.taken].last_mut() {
            Some(Cue { verb: Some(last), .. }) if replaces(last) => {
                *last = verb;
                self.revise();
            }
            _ => self.record_verb(verb),
        }
    }

    /// Takes the place of a like action since the last tick. In a pause nothing shows, so people press again.
    fn record_once(&mut self, verb: Verb) {
        let now = self.clock.stamp();
        let waiting = self.scenario.input[self.earlier.taken..self.taken].iter_mut().filter(|cue| cue.at >= now);
        match waiting.filter_map(|cue| cue.verb.as_mut()).rfind(|other| discriminant(*other) == discriminant(&verb)) {
            Some(earlier) => {
                *earlier = verb;
                self.revise();
            }
            None => self.record_verb(verb),
        }
    }

    /// Whether the stick has been let go for longer than the gap between two keys.
    fn is_idle(&self) -> bool {
        self.intent.stick == Vec2::ZERO && !self.lately(0.4, |cue| cue.stick.is_some())
    }

    /// Whether such a cue has been taken in the last `seconds`.
    fn lately(&self, seconds: f64, such: impl Fn(&Cue) -> bool) -> bool {
        let past = self.scenario.input[..self.taken].iter().rev();
        past.take_while(|cue| cue.at > self.time() - seconds).any(such)
    }

    /// Takes a parameter out of these cues, and drops those that then say nothing.
    fn unset(&mut self, id: &str, cues: Range<usize>) {
        let emptied = |cue: &mut Cue| cue.set.remove(id).is_some() && *cue == Cue { at: cue.at, ..Cue::default() };
        self.scenario.input.extract_if(cues, emptied).for_each(drop);
    }

    /// Follows an edit of the scenario at this tick or later.
    pub(crate) fn revise(&mut self) {
        self.revision = self.revision.wrapping_add(1);
        self.events.truncate(self.happened);
        self.take_due_cues();
    }
}

/// The step nearest to `wanted`, once that is clearly further from `held`. A trembling camera then records nothing.
fn glance(held: f32, wanted: f32, step: f32) -> Option<f64> {
    let steps = quantise(wrap(wanted) / step, 180.0, 1.0);
    (wrap(wanted - held).abs() > 0.7 * step).then_some(steps * f64::from(step))
}

/// Rounds a live value, within ±`limit`, to one that a link can hold in a few digits.
fn quantise(value: f32, limit: f64, steps_per_unit: f64) -> f64 {
    let value = if value.is_nan() { 0.0 } else { f64::from(value).clamp(-limit, limit) };
    (value * steps_per_unit).round() / steps_per_unit + 0.0
}

fn in_centimetres(point: Vec3) -> [f64; 3] {
    point.to_array().map(|part| quantise(part, FURTHEST, 100.0))
}
