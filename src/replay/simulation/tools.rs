//! The ball and the grab as live input, and what the viewer needs to draw them.

use glam::Vec3;

use super::Simulation;
use super::live::quantise;
use crate::formats::scenario::{BALL_MASS, FASTEST_BALL, FURTHEST};
use crate::formats::{Cue, Verb};
use crate::input::Action;
use crate::physics::PhysicsView;
use crate::rig;

/// A thrown ball covers the straight line to its mark at this many m/s.
const BALL_SPEED: f32 = 12.0;

impl Simulation {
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
        if !self.is_holding() {
            return;
        }
        let drag = Verb::Drag { to: in_centimetres(to) };
        // Of several drags between two ticks, only the last has any effect.
        match self.scenario.input[self.earlier.taken..self.taken].last_mut() {
            Some(Cue { verb: Some(last @ Verb::Drag { .. }), .. }) => {
                *last = drag;
                self.revise();
            }
            _ => self.record_verb(drag),
        }
    }

    /// Lets go of the held joint, if any.
    pub fn release(&mut self) {
        if self.is_holding() {
            self.record_verb(Verb::Release);
        }
    }

    /// Whether a joint will be held on the next tick.
    pub fn is_holding(&self) -> bool {
        if let Some(dragging) = self.is_dragging_creature() {
            return dragging;
        }
        let latest = self.actions.iter().rfind(|action| matches!(action, Action::Grab { .. } | Action::Release));
        latest.map_or(self.player().ragdoll().is_held(), |&action| action != Action::Release)
    }

    /// What the overlays draw of the physics, for a figure that is shown with its hips at `hips`, `blend` of the way
    /// from the tick before the last to the last.
    pub fn physics_view(&self, hips: Vec3, blend: f32) -> PhysicsView {
        let view = self.player().ragdoll().view(hips - self.player().world_pose().position(rig::HIPS));
        PhysicsView { balls: self.balls.shown(blend).collect(), ..view }
    }

    pub(crate) fn record_verb(&mut self, verb: Verb) {
        self.record(Cue { verb: Some(verb), ..Cue::default() });
    }
}

pub(super) fn in_centimetres(point: Vec3) -> [f64; 3] {
    point.to_array().map(|part| quantise(part, FURTHEST, 100.0))
}
