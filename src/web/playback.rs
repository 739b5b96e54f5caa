//! Plays a simulation against real time, and keeps what drawing and plotting need from earlier ticks.

use std::collections::VecDeque;

use glam::{Mat4, Vec3};

use crate::character::Readout;
use crate::motion::rig;
use crate::params::Params;
use crate::sim::{MAX_SECONDS, Meter, Metrics, Scenario, Simulation};
use crate::trace::Signal;

pub const HISTORY_SECONDS: f64 = 8.0;

pub type Joints = [Mat4; rig::JOINTS];

/// One tick's signals; NaN where undefined.
pub struct Sample {
    pub time: f64,
    pub values: [f32; Signal::ALL.len()],
}

pub struct Playback {
    pub simulation: Simulation,
    pub history: VecDeque<Sample>,
    /// Starts again whenever the parameters differ from these, so that a slider's effect is measured alone.
    meter: (Meter, Params),
    /// The pose and the capsule's foot on the tick before the last.
    before: (Joints, Vec3),
    /// How far the picture is from the tick before the last (0) to the last (1).
    blend: f32,
}

impl Playback {
    pub fn new(scenario: Scenario) -> Self {
        let simulation = Simulation::new(scenario);
        let meter = (Meter::default(), *simulation.params());
        Self { meter, before: placed(&simulation), simulation, history: VecDeque::new(), blend: 1.0 }
    }

    /// No link could replay anything later.
    pub fn out_of_time(&self) -> bool {
        self.simulation.time() + f64::from(self.simulation.dt()) > MAX_SECONDS + 1e-6
    }

    /// Runs the ticks that fall in the next `seconds`. Returns false on reaching the scenario's stated end.
    pub fn advance(&mut self, seconds: f32) -> bool {
        self.blend += seconds / self.simulation.dt();
        while self.blend > 1.0 && !self.out_of_time() {
            let ending = self.simulation.scenario().seconds.is_some() && !self.simulation.finished();
            self.tick();
            self.blend -= 1.0;
            if ending && self.simulation.finished() {
                return false;
            }
        }
        !self.out_of_time()
    }

    /// Shows exactly this tick. Going back replays from the start.
    pub fn seek(&mut self, tick: u32) {
        if tick < self.simulation.ticks() {
            *self = Self::new(self.simulation.scenario().clone());
        }
        while self.simulation.ticks() < tick && !self.out_of_time() {
            self.tick();
        }
        self.blend = 1.0;
    }

    fn tick(&mut self) {
        self.before = placed(&self.simulation);
        let (dt, params) = (self.simulation.dt(), *self.simulation.params());
        self.simulation.step();
        if self.simulation.ticks() == 1 {
            // Before its first tick a character is in the bind pose, which is no place to move from.
            self.before = placed(&self.simulation);
        }
        if self.meter.1 != params {
            self.meter = (Meter::default(), params);
        }
        let (time, trace) = (self.simulation.time(), self.simulation.trace());
        let (pose, events) = (self.simulation.player().world_pose(), self.simulation.trace().events());
        self.meter.0.observe(pose, events, self.simulation.world(), time, dt);
        let values = std::array::from_fn(|i| trace.get(Signal::ALL[i]).unwrap_or(f32::NAN));
        self.history.push_back(Sample { time, values });
        while self.history[0].time < time - HISTORY_SECONDS {
            self.history.pop_front();
        }
    }

    pub fn metrics_since_change(&self) -> Metrics {
        self.meter.0.metrics()
    }

    /// The pose to draw, between the last two ticks.
    pub fn shown_joints(&self) -> Joints {
        let (now, _) = placed(&self.simulation);
        std::array::from_fn(|joint| {
            let (_, from_rotation, from) = self.before.0[joint].to_scale_rotation_translation();
            let (_, to_rotation, to) = now[joint].to_scale_rotation_translation();
            let rotation = from_rotation.normalize().lerp(to_rotation.normalize(), self.blend);
            Mat4::from_rotation_translation(rotation, from.lerp(to, self.blend))
        })
    }

    /// The last tick's readout, moved to stay with the drawn pose.
    pub fn shown_readout(&self) -> Readout {
        let now = self.simulation.player().readout();
        Readout { position: self.before.1.lerp(now.position, self.blend), ..now }
    }
}

fn placed(simulation: &Simulation) -> (Joints, Vec3) {
    let player = simulation.player();
    (std::array::from_fn(|joint| player.world_pose().matrix(joint)), player.readout().position)
}
