//! The combo's counter, and the buffer that holds an early request.

use crate::input::Action;
use crate::math::Random;
use crate::trace::Signal;
use crate::world::Tick;

/// The clip map: what each step of the combo draws from.
const PARTS: &[&str] = &["forehand", "backhand"];
const FINISHERS: &[&str] = &["overhead", "rising"];

#[derive(Clone, Debug)]
pub struct Combo {
    /// Parts played so far: 0, 1 or 2.
    count: u8,
    /// Seconds since an attack was last playing.
    idle: f32,
    /// The latest request, and its age in seconds.
    request: Option<(Action, f32)>,
    random: Random,
}

impl Combo {
    pub fn new(random: Random) -> Self {
        Self { count: 0, idle: 0.0, request: None, random }
    }

    /// Takes this tick's press, and returns the request to play if the character is `ready` for one.
    pub fn update(&mut self, pressed: Option<Action>, ready: bool, attacking: bool, tick: &mut Tick) -> Option<Action> {
        let params = &tick.params.combat;
        self.idle = if attacking { 0.0 } else { self.idle + tick.dt };
        if self.idle > params.combo_reset {
            self.count = 0;
        }
        let waiting =
            self.request.map(|(action, age)| (action, age + tick.dt)).filter(|&(_, age)| age <= params.buffer);
        self.request = pressed.map(|action| (action, 0.0)).or(waiting);
        self.request.take_if(|_| ready).map(|(action, _)| action)
    }

    /// Two parts, then a finisher. Returns the step, from 1, and its clip's name.
    pub fn next(&mut self) -> (u8, &'static str) {
        let step = self.count + 1;
        let clips = if step < 3 { PARTS } else { FINISHERS };
        (self.count, self.idle) = (step % 3, 0.0);
        (step, clips[self.random.below(clips.len())])
    }

    pub fn count(&self) -> u8 {
        self.count
    }

    pub fn report(&self, tick: &mut Tick) {
        tick.trace.set(Signal::ComboCount, self.count);
        tick.trace.set(Signal::ComboBuffered, self.request.is_some());
    }
}
