//! The creature's signals, and the state that its digest covers.

use glam::Vec3;

use super::Creature;
use crate::math::asin;
use crate::trace::{Signal, Trace, state_number};

impl Creature {
    /// What it knows about itself. The metrics add what is measured from its pose.
    pub fn report(&self, trace: &mut Trace) {
        let (walker, body) = (&self.walker, &self.walker.body);
        let speed = body.velocity.length();
        let state = if walker.pilot.halt.is_some() {
            "stop"
        } else if speed > 0.05 {
            "cycle"
        } else {
            "idle"
        };
        trace.set(Signal::State, state_number(state));
        trace.set(Signal::Speed, speed);
        trace.set(Signal::PositionX, body.position.x);
        trace.set(Signal::PositionY, body.position.y);
        trace.set(Signal::PositionZ, body.position.z);
        trace.set(Signal::CreatureHeight, body.height);
        trace.set(Signal::CreaturePitch, asin((body.frame().rotation * Vec3::Z).y));
        trace.set(Signal::CreatureHalted, walker.pilot.halt.is_some());
        trace.set(Signal::CreatureBracing, walker.limbs.iter().filter(|limb| limb.is_bracing()).count() as f32);
        trace.set(Signal::CourseDone, self.course.done());
        if let Some(gap) = walker.space.headroom {
            trace.set(Signal::CreatureHeadroom, gap.size());
        }
        let first = &walker.limbs[0];
        trace.set(Signal::CreatureAhead, (first.pose.foot - first.rest).dot(body.frame().rotation * Vec3::Z));
    }

    /// Every number of the final pose, and the velocities behind it.
    pub fn numbers(&self) -> impl Iterator<Item = f32> {
        let body = &self.walker.body;
        let pose = self.walker.figure.bones().flatten().map(|ball| ball.centre);
        let scene = self.course.solids().iter().map(|solid| solid.centre);
        let moving = [body.velocity, body.up(), Vec3::new(body.heading, body.turning, self.course.done())];
        pose.chain(scene).chain(moving).flat_map(|vector| vector.to_array())
    }

    /// A word or two for what it is doing.
    pub fn activity(&self) -> &'static str {
        let (walker, body) = (&self.walker, &self.walker.body);
        let holds_bar = |solid: usize| self.course.solids()[solid].kind == super::Kind::Bar;
        match () {
            () if walker.pilot.halt.is_some() => "Stopped",
            () if walker.dragged.is_some() => "Dragged",
            () if body.up().y < 0.7 => "Climbing",
            () if walker.limbs.iter().filter(|limb| limb.is_bracing()).count() > 1 => "Bracing",
            () if body.velocity.length() < 0.05 => "Resting",
            () if walker.limbs.iter().any(|limb| limb.foothold.solid.is_some_and(holds_bar)) => "Gripping",
            () if walker.space.headroom.is_some() && body.height < 0.4 => "Crawling",
            () => "Walking",
        }
    }
}
