//! The capsule's height: following the ground, jumping, falling and landing.

use glam::Vec3;

use crate::world::{STEP_HEIGHT, Tick};

#[derive(Clone, Debug, Default)]
pub struct Vertical {
    /// Upward, in m/s.
    pub speed: f32,
    /// Set by physics, while nothing is underfoot.
    pub in_air: bool,
    /// Set by the jump input. Walking off a ledge leaves it clear.
    pub in_jump: bool,
    /// Whether this tick began a jump.
    pub launched: bool,
    /// The fall speed at contact, on the tick of a landing.
    pub landed: Option<f32>,
    /// How far this tick moved the capsule up or down to follow the ground.
    pub stepped: f32,
}

impl Vertical {
    /// Lets go from rest, as after being lifted.
    pub fn release(&mut self) {
        *self = Self { in_air: true, ..Self::default() };
    }

    pub(super) fn update(&mut self, position: &mut Vec3, jump: bool, tick: &Tick) {
        (self.landed, self.stepped, self.launched) = (None, 0.0, jump && !self.in_air);
        if self.launched {
            (self.in_air, self.in_jump, self.speed) = (true, true, tick.params.jump.speed);
        }
        let ground = tick.world.support_under(*position);
        if !self.in_air && position.y - ground <= STEP_HEIGHT {
            self.stepped = ground - position.y;
            position.y = ground;
            return;
        }
        self.in_air = true;
        let gravity = tick.params.jump.gravity;
        let height = position.y + (self.speed - gravity * tick.dt / 2.0) * tick.dt;
        if height > ground {
            position.y = height;
            self.speed -= gravity * tick.dt;
            return;
        }
        // Contact comes part-way through the tick; energy gives the speed at that instant.
        let at_contact = (self.speed * self.speed + 2.0 * gravity * (position.y - ground).max(0.0)).sqrt();
        let rising = self.speed > gravity * tick.dt;
        if !rising {
            (self.in_air, self.in_jump, self.speed, self.landed) = (false, false, 0.0, Some(at_contact));
        }
        self.stepped = (ground - position.y).max(0.0);
        position.y = ground;
    }
}
