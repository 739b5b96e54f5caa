//! Distance matching: a clip's time comes from how far the capsule has gone, or has left to go.

use crate::graph::Playhead;
use crate::math::damp;
use crate::script::{Hook, Keys};
use crate::world::Tick;

/// Outside these play rates the motion looks wrong, and the foot lock does better by stepping.
const SLOWEST: f32 = 0.4;
const FASTEST: f32 = 1.45;
/// Under this one a runner is seen to hang in the air.
const SLOW_MOTION: f32 = 0.65;

#[derive(Clone, Debug)]
pub struct Matched {
    pub playhead: Playhead,
    /// The time that the distance asks for. The playhead follows it without sudden changes of rate, which would pop.
    wanted: f32,
    rate: f32,
}

impl Matched {
    pub fn new(playhead: Playhead) -> Self {
        Self { wanted: playhead.time, playhead, rate: 1.0 }
    }

    /// Goes to where the clip's root has travelled `metres` further.
    pub fn travel(&mut self, metres: f32, tick: &Tick) {
        if !tick.params.transition.distance_matching {
            return self.play_on(tick.dt);
        }
        let distance = self.playhead.motion.root.distance();
        let reached = distance.at(self.wanted) + metres;
        let asked = || (Keys(distance.keys().into()), self.playhead.motion.duration(), reached);
        let learners =
            tick.scripts.has(Hook::DistanceMatching).then(|| tick.scripts.number(Hook::DistanceMatching, asked()));
        let time = learners.flatten().unwrap_or_else(|| distance.time_of(reached));
        self.follow(((time - self.wanted) / tick.dt).clamp(SLOWEST, FASTEST), tick.dt);
    }

    /// Goes to where the clip's root has `metres` left before it stands still, and from there plays on by time.
    pub fn brake(&mut self, metres: f32, tick: &Tick) {
        let wanted = Playhead { time: self.wanted, ..self.playhead.clone() };
        if wanted.time + tick.dt < wanted.motion.standstill {
            self.travel(wanted.distance_to_standstill() - metres, tick);
        } else {
            self.play_on(tick.dt);
        }
    }

    /// Whether the capsule is too slow for this clip. The cycle can take a slower gait instead.
    pub fn is_in_slow_motion(&self) -> bool {
        self.rate < SLOW_MOTION
    }

    pub fn play_on(&mut self, dt: f32) {
        self.follow(1.0, dt);
    }

    /// Root motion: plays on by time, and returns the metres that the clip's root has gone.
    pub fn play_root(&mut self, dt: f32) -> f32 {
        let before = self.playhead.time;
        self.play_on(dt);
        let distance = self.playhead.motion.root.distance();
        distance.at(self.playhead.time) - distance.at(before)
    }

    fn follow(&mut self, wanted_rate: f32, dt: f32) {
        let catching_up = (self.wanted - self.playhead.time) / 0.2;
        self.rate = damp(self.rate, wanted_rate + catching_up, 0.04, dt);
        self.wanted += wanted_rate * dt;
        self.playhead.time = (self.playhead.time + self.rate * dt).min(self.playhead.motion.duration());
    }
}
