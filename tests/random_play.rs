//! Seeded key-mashing. `npm run soak` runs the full counts.

use crate::common::moves::toward;
use crate::common::{run, seeds};
use proptest::prelude::Rng;
use proptest::test_runner::{RngAlgorithm, TestRng};
use serde_json::{Value, json};

struct Dice(TestRng);

impl Dice {
    fn new(seed: u32) -> Self {
        Self(TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(8)))
    }

    fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * f64::from(self.0.next_u32()) / f64::from(u32::MAX)
    }

    fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.0.next_u32() as usize % choices.len()].clone()
    }

    /// Sticks and keys at any angle, changing every 0.1 to 1.5 s, and released for good after `seconds`. One change
    /// in four also picks a mode, and one in four swings the camera anywhere.
    fn play(&mut self, seconds: f64, gaits: &[&str]) -> Vec<Value> {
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

    /// Every parameter at its default, at an end of its range, or anywhere in it.
    fn params(&mut self) -> Value {
        let mut params = json!({});
        for spec in json!(footwork::parameters()).as_array().unwrap() {
            let other = match (spec["min"].as_f64(), spec["max"].as_f64()) {
                (Some(min), Some(max)) => {
                    let inside = self.between(min, max);
                    json!(self.pick(&[min, max, if spec["kind"] == "integer" { inside.round() } else { inside }]))
                }
                _ => json!(spec["default"] == false),
            };
            params[spec["id"].as_str().unwrap()] =
                self.pick(&[spec["default"].clone(), spec["default"].clone(), other]);
        }
        params
    }
}

#[test]
fn feet_stay_planted_and_nothing_sticks() {
    for seed in 0..seeds(40) {
        let take = run(json!({"seconds": 34, "input": Dice::new(seed).play(30.0, &["walk", "jog", "run"])}));
        let metrics = take.metrics;
        println!("seed {seed}: {metrics:?}");
        assert!(metrics.slide_worst_cm < 3.0 && metrics.sink_cm < 1.0 && metrics.skim_cm < 10.0, "seed {seed}");
        assert!(metrics.pop_cm < 8.0 && metrics.slide_mean_cm < 0.5, "seed {seed}");
        let stray = |&t: &f64| (take.joint_at("hips", t) - take.position(t)).with_y(0.0).length();
        assert!(take.times.iter().map(stray).all(|metres| metres < 0.5), "seed {seed}");
        assert_eq!(take.state_at(34.0), "idle", "seed {seed}");
    }
}

#[test]
fn no_settings_give_a_panic_or_a_nan_or_tear_the_body_from_its_capsule() {
    for seed in 0..10 * seeds(100) {
        let mut dice = Dice::new(seed);
        let mut input = dice.play(12.0, &["walk", "jog", "run", "sprint"]);
        for _ in 0..4 {
            input.push(json!({"at": dice.between(0.0, 12.0), "do": "jump"}));
        }
        for _ in 0..12 {
            let verb = dice.pick(&["roll", "gesture", "equip", "unequip", "attack", "long_attack", "kick", "dodge"]);
            input.push(json!({"at": dice.between(0.0, 12.0), "do": verb}));
        }
        input.push(json!({"at": dice.between(0.0, 12.0), "do": "drop", "height": dice.between(0.0, 5.0)}));
        input.push(json!({"at": dice.between(0.0, 12.0), "set": dice.params()}));
        let scene = dice.pick(&["flat", "playground", "dummy", "arena"]);
        let take = run(json!({"seconds": 13, "scene": scene, "params": dice.params(), "input": input}));
        // A fallen body flies above its capsule, or leaves it behind if that is switched off.
        for &t in take.times.iter().filter(|&&t| !["ragdoll", "get_up"].contains(&take.state_at(t))) {
            let apart = take.joint_at("hips", t).distance(take.position(t));
            assert!(apart < 3.0, "seed {seed}: the hips are {apart} m from the capsule at {t} s");
        }
    }
}
