//! Seeded random choices, and the random input and settings that are made of them.

use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value, json};

use super::moves::toward;

pub struct Dice(TestRng);

impl Dice {
    pub fn new(seed: u32) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(8)))
    }

    pub fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    pub fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * f64::from(self.0.next_u32()) / f64::from(u32::MAX)
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    /// Sticks and keys at any angle, changing every 0.1 to 1.5 s, and released for good after `seconds`. One change
    /// in four also picks a mode, and one in four swings the camera anywhere.
    pub fn play(&mut self, seconds: f64, gaits: &[&str]) -> Vec<Value> {
        let (mut input, mut at) = (Vec::new(), 0.0);
        while at < seconds {
            let (angle, push) = (self.between(-180.0, 180.0), self.between(0.2, 1.0));
            let key = toward((angle / 45.0).round() * 45.0);
            let stick = self.pick(&[[0.0; 2], key, key, toward(angle), toward(angle).map(|axis| axis * push)]);
            let mut cue = json!({"at": at, "move": stick, "gait": self.pick(gaits)});
            if self.between(0.0, 1.0) < 0.25 {
                cue["mode"] = self.pick(&["orient", "strafe"]).into();
            }
            if self.between(0.0, 1.0) < 0.25 {
                cue["look"] = self.between(-180.0, 180.0).into();
            }
            input.push(cue);
            at += self.between(0.1, 1.5);
        }
        input.push(json!({"at": seconds, "move": [0, 0]}));
        input
    }

    /// This share of the parameters, each at an end of its range or anywhere in it. A crowd is seldom large.
    pub fn params(&mut self, share: f64) -> Value {
        let mut params = json!({});
        for spec in footwork::parameters() {
            let value = match spec.min.zip(spec.max) {
                Some((min, max)) => {
                    let max = if spec.id == "crowd.count" && self.below(100) < 99 { min + 8.0 } else { max };
                    let inside = self.between(min, max);
                    json!(self.pick(&[min, max, if json!(spec.kind) == "integer" { inside.round() } else { inside }]))
                }
                None => json!(self.below(2) == 0),
            };
            if self.between(0.0, 1.0) < share {
                params[spec.id] = value;
            }
        }
        params
    }
}
