//! Seeded key-mashing. `npm run soak` runs the full counts.

use crate::common::dice::Dice;
use crate::common::{run, seeds};
use serde_json::json;

#[test]
fn feet_stay_planted_and_nothing_sticks() {
    // In the ninth, one leg grazes the other beside its hip, where a contact can fling the knee.
    for seed in (0..seeds(40)).chain([8]) {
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
fn no_settings_tear_the_body_from_its_capsule() {
    for seed in 0..5 * seeds(200) {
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
        input.push(json!({"at": dice.between(0.0, 12.0), "set": dice.params(1.0 / 3.0)}));
        let scene = dice.pick(&["flat", "playground", "dummy", "arena"]);
        let scenario =
            json!({"version": 1, "seconds": 13, "scene": scene, "params": dice.params(1.0 / 3.0), "input": input});
        let take = run(scenario.clone());
        // A fallen body flies above its capsule, or leaves it behind if that is switched off.
        for &t in take.times.iter().filter(|&&t| !["ragdoll", "get_up"].contains(&take.state_at(t))) {
            let apart = take.joint_at("hips", t).distance(take.position(t));
            assert!(apart < 2.5, "seed {seed}: the hips are {apart} m from the capsule at {t} s in {scenario}");
        }
    }
}
