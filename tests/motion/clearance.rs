//! The clips keep their own limbs apart, so that `body_limits` has nothing to hide in ordinary play.

use serde_json::{Value, json};

use crate::common::moves::toward;
use crate::common::{run, seeds};

/// Plays `input` from the second second on, with the sword and without, and with nothing to keep the limbs apart.
fn assert_clear(seed: u32, seconds: f64, input: Value) {
    for verb in ["equip", "unequip"] {
        let mut input = input.clone();
        input.as_array_mut().unwrap().push(json!({"do": verb}));
        let scenario =
            json!({"seed": seed, "seconds": seconds, "params": {"stage.body_limits": false}, "input": input});
        let deepest = run(scenario.clone()).metrics.self_cm;
        assert!(deepest < 5.0, "{deepest} cm in {scenario}");
    }
}

#[test]
fn in_a_strafe_of_any_direction() {
    for gait in ["walk", "jog", "run", "sprint"] {
        for (eighths, seed) in (-3..=4).flat_map(|eighths| (0..seeds(8)).map(move |seed| (eighths, seed))) {
            let stick = toward(45.0 * f64::from(eighths));
            assert_clear(seed, 5.0, json!([{"at": 1, "mode": "strafe", "gait": gait, "move": stick}]));
        }
    }
}

#[test]
fn in_a_reversal_at_any_moment_of_a_stride() {
    for (gait, n) in ["walk", "jog", "run"].into_iter().flat_map(|gait| (0..12).map(move |n| (gait, n))) {
        let back = json!({"at": 3.0 + 0.087 * f64::from(n), "move": [0, -1]});
        assert_clear(n, 6.0, json!([{"at": 1, "gait": gait, "move": [0, 1]}, back]));
    }
}

#[test]
fn in_a_turn_on_the_spot() {
    for look in [90, 135, 179] {
        assert_clear(1, 3.0, json!([{"at": 1, "mode": "strafe", "look": look}]));
    }
}

#[test]
fn in_a_roll_and_after_it() {
    for (gait, stick) in [("walk", [0, 0]), ("walk", [0, 1]), ("jog", [0, 1]), ("run", [0, 1])] {
        for at in [2.0, 2.35] {
            assert_clear(1, 4.0, json!([{"at": 1, "gait": gait, "move": stick}, {"at": at, "do": "roll"}]));
        }
    }
}
