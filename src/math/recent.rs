//! The last few ticks of a quantity, for measuring its jolts in the same way at any tick rate.
//!
//! A cut is as long at any rate, but smooth motion shrinks with the tick, so no scale factor suits both. Jolts are
//! therefore measured across one frame: 1/60 s, or the tick if that is longer. A slow tick then shows a cut whole,
//! together with the smooth motion that it cannot be told from.

use glam::{Quat, Vec3};

use super::turn_between;

/// In seconds.
const FRAME: f32 = 1.0 / 60.0;
const ROUNDING: f32 = 1e-6;
/// The ticks that cover two frames and a tick at 240 Hz, however uneven they are.
const KEPT: usize = 12;

#[derive(Clone, Copy, Debug)]
pub struct Recent<T> {
    /// A ring of values, each with the seconds since the one before it.
    ticks: [Option<(T, f32)>; KEPT],
    newest: usize,
}

impl<T: Copy> Default for Recent<T> {
    fn default() -> Self {
        Self { ticks: [None; KEPT], newest: 0 }
    }
}

impl<T> Recent<T> {
    pub fn push(&mut self, value: T, dt: f32) {
        self.newest = (self.newest + 1) % KEPT;
        self.ticks[self.newest] = Some((value, dt));
    }

    fn tick(&self, back: usize) -> Option<&(T, f32)> {
        self.ticks[(self.newest + KEPT - back) % KEPT].as_ref()
    }

    /// The values just after and just before the moment so long ago, and its share of the way between them.
    fn around(&self, mut seconds: f32) -> Option<(&T, &T, f32)> {
        for back in 0..KEPT - 1 {
            let (after, dt) = self.tick(back)?;
            if seconds <= dt + ROUNDING {
                return Some((after, &self.tick(back + 1)?.0, seconds / dt));
            }
            seconds -= dt;
        }
        None
    }
}

impl<const N: usize> Recent<[Vec3; N]> {
    /// How far each point landed from where the frame before was carrying it, in any frame that the newest tick has
    /// completed. Each frame starts on a tick, since that is where a velocity changes.
    pub fn pops(&self) -> [f32; N] {
        let (mut worst, mut age) = ([0.0; N], 0.0);
        let Some(&(_, newest)) = self.tick(0) else { return worst };
        for back in 1..KEPT {
            let (Some((_, dt)), Some((start, _))) = (self.tick(back - 1), self.tick(back)) else { break };
            age += dt;
            let frame = dt.max(FRAME);
            if (0.0..newest).contains(&(age - frame + ROUNDING))
                && let Some(misses) = self.misses(start, age, frame)
            {
                worst = std::array::from_fn(|i| worst[i].max(misses[i]));
            }
        }
        worst
    }

    /// The second differences about `middle`, which is `age` seconds old.
    fn misses(&self, middle: &[Vec3; N], age: f32, frame: f32) -> Option<[f32; N]> {
        let ends = [self.around(age - frame)?, self.around(age + frame)?];
        Some(std::array::from_fn(|i| {
            let [ahead, behind] =
                ends.map(|(after, before, share)| (after[i] - middle[i]).lerp(before[i] - middle[i], share));
            (ahead + behind).length()
        }))
    }

    pub fn shift(&mut self, by: Vec3) {
        self.ticks.iter_mut().flatten().flat_map(|(points, _)| points).for_each(|point| *point += by);
    }
}

impl Recent<Quat> {
    /// The degrees turned in the last frame, about any axis.
    pub fn turn(&self) -> f32 {
        let Some(&(now, dt)) = self.tick(0) else { return 0.0 };
        self.around(dt.max(FRAME)).map_or(0.0, |(after, before, share)| turn_between(after.lerp(*before, share), now))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The largest pop in a second of a point whose height is this function of time.
    fn pop(rate: u32, height: impl Fn(f32) -> f32) -> f32 {
        let (mut recent, dt) = (Recent::default(), 1.0 / rate as f32);
        let pops = (0..rate).map(|tick| {
            recent.push([Vec3::Y * height(tick as f32 * dt)], dt);
            recent.pops()[0]
        });
        pops.fold(0.0, f32::max)
    }

    #[test]
    fn a_cut_is_its_own_length_at_every_rate() {
        for rate in 10..=240 {
            let found = pop(rate, |t| t + if t > 0.5 { 0.3 } else { 0.0 });
            assert!((found - 0.3).abs() < 1e-3, "{found} m at {rate} Hz");
        }
    }

    #[test]
    fn a_sudden_stop_reads_alike_from_sixty_ticks_a_second_up() {
        for rate in (60..=240).step_by(2) {
            let found = pop(rate, |t| 6.0 * t.min(0.5));
            assert!((found - 0.1).abs() < 1e-3, "{found} m at {rate} Hz");
        }
    }

    #[test]
    fn a_steady_acceleration_reads_alike_from_sixty_ticks_a_second_up() {
        for rate in 60..=240 {
            let found = pop(rate, |t| 18.0 * t * t);
            assert!((found - 0.01).abs() < 0.0013, "{found} m at {rate} Hz");
        }
    }

    #[test]
    fn a_snap_of_a_rotation_is_its_own_angle_at_every_rate() {
        for rate in [10.0, 60.0, 75.0, 240.0] {
            let mut recent = Recent::default();
            (0..KEPT).for_each(|_| recent.push(Quat::IDENTITY, 1.0 / rate));
            recent.push(crate::math::yaw_rotation(40.0), 1.0 / rate);
            assert!((recent.turn() - 40.0).abs() < 0.01, "{}° at {rate} Hz", recent.turn());
        }
    }
}
