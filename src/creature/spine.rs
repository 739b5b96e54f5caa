//! What makes it look alive: a neck that looks ahead and twitches, and an abdomen that trails and breathes.

use glam::{Mat3, Quat, Vec3, vec3};

use super::body::{Body, CHEST_HALF_LENGTH, CHEST_RADIUS};
use super::figure::VERTEBRAE;
use super::solid::Ball;
use super::surroundings::Surroundings;
use crate::math::{Random, Spring, damp, ramp, sin};

const BREATH_SECONDS: f32 = 2.6;

/// A vertebra that hangs from the one before it.
struct Link {
    length: f32,
    radius: f32,
    half_life: f32,
}

const NECK: [Link; 2] =
    [Link { length: 0.18, radius: 0.07, half_life: 0.07 }, Link { length: 0.19, radius: 0.125, half_life: 0.045 }];
const TAIL: [Link; 3] = [
    Link { length: 0.28, radius: 0.18, half_life: 0.08 },
    Link { length: 0.22, radius: 0.135, half_life: 0.12 },
    Link { length: 0.22, radius: 0.02, half_life: 0.17 },
];

#[derive(Clone, Copy, Debug)]
pub struct Spine {
    /// The direction of each link, in the world, so that it lags behind a turn.
    neck: [Spring<Vec3>; 2],
    tail: [Spring<Vec3>; 3],
    /// From 0 to 1 through each breath.
    breath: f32,
    /// A glance aside (left, up, and the head's roll), and the seconds until the next.
    glance: Vec3,
    until_glance: f32,
    roll: f32,
    random: Random,
}

impl Spine {
    pub fn new(seed: u32) -> Self {
        let along = |value| Spring { value, velocity: Vec3::ZERO };
        let (neck, tail) = ([along(Vec3::Z); 2], [along(Vec3::NEG_Z); 3]);
        Self { neck, tail, breath: 0.0, glance: Vec3::ZERO, until_glance: 0.6, roll: 0.0, random: Random::new(seed, 1) }
    }

    /// From -1, breathed out, to 1.
    pub fn breath(&self) -> f32 {
        sin(360.0 * self.breath)
    }

    /// `gaze` is the unit direction of what it wants to look at. Returns the vertebrae and the head's rotation.
    pub fn pose(&mut self, body: &Body, gaze: Vec3, around: Surroundings, dt: f32) -> ([Ball; VERTEBRAE], Quat) {
        self.breath = (self.breath + dt / BREATH_SECONDS).fract();
        self.fidget(body.velocity.length(), dt);
        let (chest, breath) = (body.chest(), self.breath());
        let [front, middle, back] = [(1.0, 0.9), (0.0, 1.0), (-1.0, 0.8)].map(|(z, girth)| Ball {
            centre: chest.point(Vec3::Z * z * CHEST_HALF_LENGTH),
            radius: CHEST_RADIUS * girth,
        });

        // It cannot look behind itself, and keeps its tail down under a low roof.
        let gaze = chest.rotation.conjugate() * gaze + self.glance.with_z(0.0);
        let gaze = gaze.with_z(gaze.z.max(0.35)).normalize();
        let raised = ramp(0.3, 0.55, body.height);
        let neck = [gaze * 0.6 + vec3(0.0, 0.55 * raised, 0.5), gaze - Vec3::Y * 0.12 * raised];
        let tail = [0.3, -0.05 + 0.06 * breath, -0.5].map(|rise| vec3(0.0, rise * raised, -1.0));
        let [neck, head] = hang(front, &NECK, &mut self.neck, neck.map(|way| chest.rotation * way), around, dt);
        let [mut belly, mut rump, sting] =
            hang(back, &TAIL, &mut self.tail, tail.map(|way| chest.rotation * way), around, dt);
        belly.radius *= 0.95 + 0.05 * breath;
        rump.radius *= 0.96 + 0.04 * sin(360.0 * self.breath - 50.0);

        let forward = (head.centre - neck.centre).normalize_or(chest.rotation * Vec3::Z);
        let left = body.up().cross(forward).normalize_or(forward.any_orthonormal_vector());
        let facing = Quat::from_mat3(&Mat3::from_cols(left, forward.cross(left), forward));
        ([head, neck, front, middle, back, belly, rump, sting], facing * Quat::from_rotation_z(self.roll))
    }

    /// Sudden glances and long stares, wider when it stands still.
    fn fidget(&mut self, speed: f32, dt: f32) {
        self.until_glance -= dt;
        if self.until_glance < 0.0 {
            let width = 1.0 - 0.75 * ramp(0.1, 0.8, speed);
            self.glance = vec3(
                0.9 * self.random.between(-1.0, 1.0),
                0.35 * self.random.between(-1.0, 1.0),
                0.9 * self.random.between(-1.0, 1.0),
            ) * width;
            self.until_glance = self.random.between(0.25, 1.9);
        }
        self.roll = damp(self.roll, self.glance.z, 0.05, dt);
    }
}

/// Each link swings toward the direction it wants, and bends round what it meets.
fn hang<const N: usize>(
    mut parent: Ball,
    links: &[Link; N],
    directions: &mut [Spring<Vec3>; N],
    wanted: [Vec3; N],
    around: Surroundings,
    dt: f32,
) -> [Ball; N] {
    std::array::from_fn(|i| {
        let (link, direction) = (&links[i], &mut directions[i]);
        direction.step(wanted[i].normalize(), link.half_life, dt);
        let mut ball = Ball { centre: parent.centre, radius: link.radius };
        let mut way = direction.value;
        for _ in 0..3 {
            let centre = parent.centre + way.normalize_or(wanted[i]) * link.length;
            ball.centre = around.push_out(Ball { centre, radius: link.radius + 0.02 });
            // An edge can come between two balls that are both clear.
            let overlap = around.overlap(parent, ball);
            ball.centre += overlap.normal * 1.5 * overlap.depth.max(0.0);
            way = ball.centre - parent.centre;
        }
        direction.value = way.normalize_or(wanted[i]);
        parent = ball;
        ball
    })
}
