//! Links stay short enough to paste anywhere, and lose nothing by being packed.

use crate::common::{seeds, start};
use footwork::{Gait, Link, Scenario, Simulation, Value, View, parameters};
use proptest::prelude::*;
use proptest::strategy::ValueTree;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use serde_json::json;

const ADDRESS: &str = "https://courses.example.edu/computer-science/game-animation/week-3/footwork/index.html";

/// Numbers from 0 to 1.
fn dice(seed: u32) -> impl FnMut() -> f32 {
    let random = TestRng::from_seed(RngAlgorithm::ChaCha, &seed.to_le_bytes().repeat(8));
    let mut runner = TestRunner::new_with_rng(Config::default(), random);
    move || (0.0..1.0_f32).new_tree(&mut runner).unwrap().current()
}

fn everything_changed() -> Link {
    let (mut scenario, mut roll) = (Scenario::default(), dice(1));
    for param in parameters() {
        let text = match (param.default, param.min.zip(param.max)) {
            (Value::Number(_), Some((min, max))) => (min + (max - min) * f64::from(roll())).to_string(),
            (default, _) => (default == Value::Switch(false)).to_string(),
        };
        let whole = text.split('.').next().unwrap();
        scenario.set_typed(&param.id, &text).or_else(|_| scenario.set_typed(&param.id, whole)).unwrap();
    }
    Link { scenario, ..Link::default() }
}

#[test]
fn every_parameter_at_an_awkward_value_fits_and_the_first_stay_readable() {
    let text = everything_changed().write();
    println!("{} parameters: {} characters, {} fields", parameters().len(), text.len(), text.split('&').count());
    assert!(ADDRESS.len() + text.len() < 2000, "{}", text.len());
    assert!(text.contains("&pivot.threshold=") && text.contains("&params="), "{text}");
    assert_eq!(Link::read(&text), Ok(everything_changed()));
}

#[test]
fn a_typed_parameter_overrides_a_packed_one_and_damage_is_noticed() {
    let text = everything_changed().write();
    let edited = Simulation::from_link(&text.replace("&v=1", "&v=1&sim.rate=33")).unwrap();
    assert_eq!(edited.param("sim.rate"), Ok(Value::Number(33.0)));
    let error = Link::read(&text.replace("params=", "params=AAAA")).unwrap_err();
    assert!(error.to_string().contains("params: the packed list is damaged"), "{error}");
}

#[test]
fn locking_all_but_one_slider_names_only_that_one() {
    let locked = parameters().into_iter().map(|param| param.id).filter(|id| id != "lean.gain").collect();
    let link = Link { view: View { locked: Some(locked), ..View::default() }, ..Link::default() };
    assert_eq!(link.write(), "#n=5&v=1&scene=flat&unlocked=lean.gain&end");
    assert_eq!(Link::read(&link.write()), Ok(link));
}

/// About nine presses and releases a second. The mouse, if used, never rests: it sweeps to and fro, unsteadily.
/// `nod` is how many degrees it also wanders up and down.
fn busy_play(seed: u32, orbiting: bool, nod: f32) -> Simulation {
    let (mut live, mut roll) = (start(json!({})), dice(seed));
    let (mut stick, mut gait, mut look, mut sweep, mut aim) = ([0.0; 2], Gait::Jog, 0.0, 0.0, 0.0);
    for _ in 0..30 * 60 {
        for axis in &mut stick {
            if roll() < 0.05 {
                *axis = if *axis == 0.0 { (roll() - 0.5).signum() } else { 0.0 };
            }
        }
        if roll() < 0.04 {
            gait = Gait::ALL[(roll() * 4.0) as usize];
        }
        if roll() < 0.015 {
            live.jump();
        }
        if orbiting {
            aim = if roll() < 0.03 { 6.0 * roll() - 3.0 } else { aim };
            sweep += (aim - sweep) * 0.15;
            look += sweep * (0.8 + 0.4 * roll());
        }
        // The page turns the camera by half degrees.
        live.steer(stick, (look * 2.0).round() / 2.0, gait);
        live.set_pitch(nod * libm::sinf(look / 70.0));
        live.step();
    }
    live
}

#[test]
fn a_wandering_pitch_adds_little_to_busy_play() {
    for seed in 0..seeds(50) {
        let [level, nodding] = [0.0, 20.0]
            .map(|nod| Link { scenario: busy_play(seed, true, nod).recording(), ..Link::default() }.write().len());
        println!("seed {seed}, pitch adds: {} characters", nodding - level);
        assert!(nodding > level && nodding < level + 200, "seed {seed}: {level} and {nodding}");
    }
}

#[test]
fn looking_about_while_standing_is_recorded_briefly_and_replays() {
    let mut live = start(json!({}));
    for tick in 0..30 * 60 {
        let [look, pitch] = [(120.0, 50.0), (35.0, 83.0)].map(|(reach, ticks)| reach * libm::sinf(tick as f32 / ticks));
        live.steer([0.0; 2], look, Gait::Jog);
        live.set_pitch(pitch);
        live.step();
    }
    let text = Link { scenario: live.recording(), ..Link::default() }.write();
    println!("{} characters", text.len());
    assert!(text.len() < 1000 && live.signal("aim.yaw").unwrap().abs() > 45.0, "{}", text.len());
    let mut replay = Simulation::from_link(&text).unwrap();
    (0..live.ticks()).for_each(|_| replay.step());
    assert_eq!(replay.digest(), live.digest());
}

#[test]
fn thirty_seconds_of_busy_play_fit_and_replay() {
    for (seed, orbiting) in (0..seeds(50)).flat_map(|seed| [(seed, false), (seed, true)]) {
        let live = busy_play(seed, orbiting, 0.0);
        let view = View { camera: Some([-123.5, 21.5, 6.25]), paused: Some(1800), ..View::default() };
        let text = Link { scenario: live.recording(), view }.write();
        println!("seed {seed}, orbiting {orbiting}: {} characters", text.len());
        assert!(ADDRESS.len() + text.len() < 2000, "seed {seed}, orbiting {orbiting}: {}", text.len());
        let mut replay = Simulation::from_link(&text).unwrap();
        (0..live.ticks()).for_each(|_| replay.step());
        assert_eq!(replay.digest(), live.digest());
    }
}

#[test]
fn links_that_were_handed_out_keep_their_meaning() {
    let input = json!([{"at": 0.5, "move": [0, 1], "look": 12.5}, {"at": 1, "do": "jump"}]);
    let plain = "#n=5&v=1&scene=flat&input=eNolir0KgDAMBt_lm0NIBZe8inQQdPCnpoN1KXl3I053cNexXbXd0KljDgiPhNPsgKbh82LPGlVYKLFkp_8LJywGxd5KhWd_ASL5FUc&end";
    assert_eq!(Link::read(plain).unwrap().scenario, start(json!({ "input": input })).recording());
}

proptest! {
    #![proptest_config(Config {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_bytes_under_a_good_checksum_are_refused_or_read(
        bytes in prop::collection::vec(prop_oneof![0..3_u8, any::<u8>()], 0..40),
    ) {
        use base64::Engine;
        for (field, head) in [("params", ""), ("input", "{\"input\":[{\"look\":null},{},7]}\0")] {
            let packed = miniz_oxide::deflate::compress_to_vec_zlib(&[head.as_bytes(), &bytes].concat(), 1);
            let text = base64::engine::general_purpose::URL_SAFE_NO_PAD.encode(packed);
            let (link, _) = Link::salvage(&format!("#v=1&{field}={text}"));
            prop_assert_eq!(Link::read(&link.write()), Ok(link));
        }
    }
}
