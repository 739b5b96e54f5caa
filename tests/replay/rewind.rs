//! Rewinding, editing and replaying a recording, and its twin.

use crate::common;
use crate::common::{seeds, start};
use footwork::{Gait, Playback, Recording, Scenario, Simulation, Tuning, Value};
use glam::Vec3;
use serde_json::json;

/// Pivots, a jump, a stagger, a fall with its get-up, and sliders that move on the way.
fn eventful() -> serde_json::Value {
    json!({"scene": "playground", "seconds": 14, "input": [
        {"at": 0.2, "move": [0.3, 1], "gait": "run"},
        {"at": 1.5, "move": [-0.3, -1], "set": {"lean.gain": 2}},
        {"at": 2.6, "do": "jump", "set": {"sim.rate": 50}},
        {"at": 3.6, "do": "shove", "impulse": [50, 0, 0]},
        {"at": 4, "move": [0, 0], "do": "shove", "impulse": [120, 20, -280]},
        {"at": 5, "set": {"sim.rate": 90}},
        {"at": 12, "move": [1, 0]},
    ]})
}

fn play(scenario: serde_json::Value) -> Playback {
    Playback::new(start(scenario).scenario().clone())
}

fn with_twin(mut playback: Playback, params: serde_json::Value) -> Playback {
    playback.set_twin(Some(start(json!({"params": params})).as_twin()));
    playback
}

/// The same scenario, run from its start to the same tick without a break.
fn unbroken(simulation: &Simulation) -> Simulation {
    let mut fresh = Simulation::new(simulation.scenario().clone());
    (0..simulation.ticks()).for_each(|_| fresh.step());
    fresh
}

fn assert_same(a: &Simulation, b: &Simulation) {
    assert_eq!((a.ticks(), a.digest(), a.metrics(), a.params()), (b.ticks(), b.digest(), b.metrics(), b.params()));
    assert_eq!(a.events(), b.events());
}

fn signals(recording: &Recording) -> Vec<Vec<u32>> {
    let count = footwork::signals().len();
    recording
        .samples(0.0, f64::INFINITY)
        .map(|sample| (0..count).map(|i| sample.value(i).to_bits()).collect())
        .collect()
}

/// Numbers below a limit, the same for each seed.
fn dice(seed: u32) -> impl FnMut(u32) -> u32 {
    let mut state = u64::from(seed);
    move |limit| {
        state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (state >> 33) as u32 % limit
    }
}

#[test]
fn seeking_anywhere_and_playing_on_gives_the_unbroken_run() {
    let mut reference = start(eventful());
    let mut ticks = vec![reference.clone()];
    while !reference.finished() {
        reference.step();
        ticks.push(reference.clone());
    }
    let kinds: Vec<_> = reference.events().iter().map(|event| json!(event)["kind"].clone()).collect();
    assert!(kinds.contains(&json!("pivot")) && kinds.contains(&json!("get_up")));

    let (mut playback, last) = (play(eventful()), reference.ticks());
    playback.seek(last);
    for tick in (0..last).rev().step_by(3) {
        playback.seek(tick);
        assert_same(playback.simulation(), &ticks[tick as usize]);
    }
    for from in [0, 59, 210, 211, 230, 300, 420, 700] {
        playback.seek(from);
        (from..=last).for_each(|tick| playback.seek(tick));
        assert_same(playback.simulation(), &reference);
    }
}

#[test]
fn any_mix_of_live_input_edits_and_seeks_equals_its_own_replay() {
    for seed in 0..seeds(40) {
        let (mut roll, twin_params) =
            (dice(seed), json!({"sim.rate": ([23, 144, 60][seed as usize % 3]), "lean.gain": 0}));
        let mut playback = with_twin(play(eventful()), twin_params.clone());
        let mut left = (playback.simulation().scenario().clone(), playback.extent(), 0.0);
        for _ in 0..150 {
            let (stick, some_time) =
                ([roll(3) as f32 - 1.0, roll(3) as f32 - 1.0], playback.length() * f64::from(roll(100)) / 100.0);
            match roll(17) {
                0 => playback.seek_time(some_time),
                1 => playback.set("lean.gain", Value::Number(f64::from(roll(3)))).unwrap(),
                2 => playback.set("sim.rate", Value::Number(f64::from(10 + roll(200)))).unwrap(),
                3 => playback.edit(|run| run.shove(2, Vec3::X * roll(260) as f32)),
                4 if roll(4) == 0 => playback.replay(),
                10 => playback.hold(&[("lean.gain", Value::Number(f64::from(roll(3))))]).unwrap(),
                11 => left = (playback.simulation().scenario().clone(), playback.extent(), playback.wanted_time()),
                12 => playback.resume(left.0.clone(), left.1, left.2),
                5 if roll(3) == 0 => playback.take_over(),
                6 => _ = playback.look_ahead(roll(200)),
                7..=9 => playback.edit(|run| run.steer(stick, 0.0, Gait::Run)),
                _ => _ = playback.advance(roll(400) as f32 / 1000.0),
            }
        }
        playback.seek_time(playback.length());
        assert_same(playback.simulation(), &unbroken(playback.simulation()));

        let mut fresh = with_twin(Playback::new(playback.simulation().scenario().clone()), twin_params);
        fresh.seek(playback.simulation().ticks());
        assert_same(playback.twin().unwrap().simulation(), fresh.twin().unwrap().simulation());
        assert_eq!(playback.run().metrics_since_change(), fresh.run().metrics_since_change());
        assert!(signals(playback.run()) == signals(fresh.run()), "seed {seed}");
        assert!(signals(playback.twin().unwrap()) == signals(fresh.twin().unwrap()), "seed {seed}");
    }
}

#[test]
fn a_change_at_the_playhead_holds_from_the_start_of_a_replay() {
    let scenario = |start_gain: f64, sets: &[(f64, f64)]| {
        let mut input = vec![json!({"move": [0, 1], "gait": "run"}), json!({"at": 2.5, "move": [0, -1]})];
        input.extend(sets.iter().map(|(at, gain)| json!({"at": at, "set": {"lean.gain": gain}})));
        json!({"seconds": 3, "params": {"lean.gain": start_gain}, "input": input})
    };
    let mut playback = play(scenario(1.0, &[(2.0, 0.0)]));
    playback.seek(180);
    playback.seek(60);
    playback.set("lean.gain", Value::Number(2.5)).unwrap();
    assert_eq!(playback.run().span().1, 1.0, "what followed is no longer true");
    assert_eq!(playback.simulation().scenario(), start(scenario(1.0, &[(1.0, 2.5)])).scenario());
    playback.seek(36);
    playback.replay();
    assert_eq!(playback.simulation().scenario(), start(scenario(2.5, &[])).scenario());
    playback.seek(180);
    assert_eq!(playback.simulation().digest(), common::run(scenario(2.5, &[])).digest);
}

#[test]
fn a_loop_repeats_its_range_and_keeps_a_slider_where_it_was_put() {
    let mut playback = play(eventful());
    playback.set_loop(Some([0.5, 1.25]));
    let mut times = Vec::new();
    for frame in 0..300 {
        if frame == 100 {
            playback.set("landing.gain", Value::Number(0.5)).unwrap();
        }
        assert!(playback.advance(1.0 / 60.0));
        assert_eq!(playback.simulation().param("landing.gain").unwrap() == Value::Number(0.5), frame >= 100);
        times.push(playback.simulation().time());
    }
    assert!(times[40..].iter().all(|time| (0.5..1.27).contains(time)));
    assert!(times.windows(2).filter(|pair| pair[1] < pair[0]).count() >= 5);
}

#[test]
fn the_twin_is_the_run_that_its_parameters_would_give_alone() {
    let params = json!({"gait.run_speed": 4, "ragdoll.threshold": 250});
    let mut playback = with_twin(play(json!({})), params.clone());
    playback.edit(|run| run.steer([0.0, 1.0], 0.0, Gait::Run));
    playback.seek(60);
    playback.set("lean.gain", Value::Number(3.0)).unwrap();
    playback.edit(|run| run.drop_from(0.5));
    playback.seek(120);
    playback.edit(|run| run.shove(2, Vec3::X * 220.0));
    playback.seek(150);

    let joint = footwork::joint_names().nth(2).unwrap();
    let alone = common::run(json!({"seconds": 2.5, "params": params, "input": [
        {"move": [0, 1], "gait": "run"},
        {"at": 1, "do": "drop", "height": 0.5},
        {"at": 2, "do": "shove", "joint": joint, "impulse": [220, 0, 0]},
    ]}));
    assert_eq!(playback.twin().unwrap().simulation().digest(), alone.digest);
    assert_same(playback.simulation(), &unbroken(playback.simulation()));
    assert_ne!(playback.simulation().digest(), alone.digest);
}

#[test]
fn looking_ahead_fills_the_timeline_and_moves_nothing() {
    let mut scenario = eventful();
    scenario["scene"] = "flat".into();
    let mut playback = play(scenario.clone());
    playback.seek(30);
    while playback.look_ahead(37) {}
    assert_same(playback.simulation(), &unbroken(playback.simulation()));

    let (timeline, take) = (playback.run().timeline(0.0, 20.0), common::run(scenario));
    for (index, signal) in footwork::signals().iter().enumerate() {
        let held =
            playback.run().samples(0.0, 20.0).map(|sample| Some(sample.value(index)).filter(|value| !value.is_nan()));
        assert!(held.eq(take.signal(signal.id).iter().copied()), "{}", signal.id);
    }
    let names = &footwork::signals()[0].names;
    assert_eq!(timeline.states.iter().map(|band| names[band.value as usize]).collect::<Vec<_>>(), take.states());
    for (bands, side) in timeline.feet.iter().zip(["left", "right"]) {
        for &t in &take.times {
            let height = ["Heel", "Toes"].map(|point| take.joint_at(&format!("{side}{point}"), t).y);
            let shown = bands.iter().any(|band| band.from < t && t <= band.to);
            // The tip, which is no joint, can touch while the ball is a toe's length up.
            assert!(if shown { height[0].min(height[1]) < 0.07 } else { height[0].min(height[1]) >= 0.005 }, "{t} s");
        }
    }
    let fall = timeline.marks.iter().find(|mark| mark.kind == "ragdoll").unwrap();
    assert_eq!((json!(fall.t), timeline.settings), (take.events_of("ragdoll")[0]["t"].clone(), vec![1.5, 2.6, 5.0]));
}

#[test]
fn ten_minutes_are_held_and_older_ticks_are_replayed() {
    let turns: Vec<_> = (0..280).map(|i| json!({"at": 3 * i, "move": [i % 3 - 1, 1 - i % 2 * 2]})).collect();
    let mut playback = play(json!({"params": {"sim.rate": 10}, "input": turns}));
    playback.seek(8400);
    let end = playback.simulation().clone();
    assert_eq!((playback.run().span(), signals(playback.run()).len()), ((240.0, 840.0), 6000));
    for tick in [2400, 1333, 0] {
        playback.seek(tick);
        assert_same(playback.simulation(), &unbroken(playback.simulation()));
    }
    while playback.look_ahead(1000) {}
    assert!(playback.run().span().1 < 615.0);
    playback.seek(8400);
    assert_same(playback.simulation(), &end);
}

#[test]
fn a_held_value_replaces_the_timed_changes_and_the_curves_on_both_sides_follow() {
    let mut playback = with_twin(play(eventful()), json!({"lean.gain": 0}));
    playback.seek(200);
    let time = playback.simulation().time();
    playback.hold(&[("lean.gain", Value::Number(3.0))]).unwrap();
    assert_eq!(playback.simulation().time(), time);

    let mut wanted = eventful();
    wanted["params"] = json!({"lean.gain": 3});
    wanted["input"][1].as_object_mut().unwrap().remove("set");
    let mut fresh = with_twin(play(wanted), json!({"lean.gain": 0}));
    assert_eq!(playback.simulation().scenario(), fresh.simulation().scenario());
    while playback.look_ahead(500) | fresh.look_ahead(500) {}
    assert!(signals(playback.run()) == signals(fresh.run()));
    assert!(signals(playback.twin().unwrap()) == signals(fresh.twin().unwrap()));
}

#[test]
fn sliders_come_apart_from_the_steering_and_go_back_under_later_play() {
    let mut playback = play(eventful());
    let opened = playback.simulation().scenario().clone();
    let tuning = Tuning::from_json(&opened.tuning().to_json()).unwrap();
    assert_eq!(Scenario::from_json(&opened.steering().to_json()).unwrap().tuned(tuning.clone()), opened);

    playback.seek_time(13.0);
    playback.set("landing.gain", Value::Number(0.0)).unwrap();
    playback.seek_time(13.5);
    playback.edit(Simulation::jump);
    playback.seek_time(14.0);
    playback.revise(playback.simulation().scenario().steering().tuned(tuning));
    let mut wanted = play(eventful());
    wanted.seek_time(13.5);
    wanted.edit(Simulation::jump);
    wanted.seek_time(14.0);
    assert_same(playback.simulation(), wanted.simulation());
}

#[test]
fn the_whole_timeline_is_the_same_wherever_the_playhead_is() {
    let mut playback = play(json!({}));
    playback.edit(|run| run.steer([0.0, 1.0], 0.0, Gait::Run));
    playback.seek(372);
    let played = playback.simulation().recording();
    for tick in [72, 0] {
        playback.seek(tick);
        assert_eq!((playback.whole().seconds(), playback.whole()), (6.2, played.clone()));
    }
    let mut scripted = play(eventful());
    scripted.seek(30);
    assert_eq!(scripted.whole().seconds(), 14.0);
}

#[test]
fn actions_repeated_in_a_pause_count_once() {
    let mut playback = play(json!({}));
    playback.seek(30);
    (0..3).for_each(|_| playback.edit(|run| run.drop_from(2.0)));
    [60.0, -60.0].into_iter().for_each(|impulse| playback.edit(|run| run.shove(2, Vec3::X * impulse)));
    let joint = footwork::joint_names().nth(2).unwrap();
    let once = json!({"input": [
        {"at": 0.5, "do": "drop", "height": 2},
        {"at": 0.5, "do": "shove", "joint": joint, "impulse": [-60, 0, 0]},
    ]});
    assert_eq!(playback.simulation().scenario(), start(once).scenario());
}

#[test]
fn the_signals_of_a_run_longer_than_is_held_begin_at_its_first_tick() {
    let long = json!({"seconds": 700, "params": {"sim.rate": 10}, "input": [{"move": [0, 1]}]});
    let mut playback = with_twin(play(long), json!({"sim.rate": 10, "gait.jog_speed": 2}));
    playback.seek(6900);
    let [ours, twins] = [false, true].map(|twin| footwork::SignalsExport::new(&playback, twin).unwrap().finish());
    assert_ne!(ours, twins);
    for table in [ours, twins].map(|bytes| String::from_utf8(bytes).unwrap()) {
        let times: Vec<_> = table.lines().skip(1).map(|row| row.split(',').next().unwrap()).collect();
        assert_eq!((times.len(), times[0], times[6999]), (7000, "0.100000", "700.000000"));
    }
    assert_eq!(playback.simulation().ticks(), 6900);
}

#[test]
fn in_slices_an_edit_and_a_twin_return_at_once_and_end_up_the_same() {
    let input = crate::common::dice::Dice::new(4).play(100.0, &["walk", "run"]);
    let scenario = start(json!({"seconds": 120, "input": input})).scenario().clone();
    let [mut whole, mut sliced] = [Playback::new(scenario.clone()), Playback::new(scenario).in_slices()];
    for playback in [&mut whole, &mut sliced] {
        playback.seek(6000);
        let twin = start(json!({"params": {"lean.gain": 0}})).as_twin();
        playback.set_twin(Some(twin));
    }
    let digests = |playback: &Playback| [playback.run(), playback.twin().unwrap()].map(|it| it.simulation().digest());
    assert!(whole.progress().is_none() && sliced.progress().is_some_and(|share| share < 0.3));

    // The run plays on, and takes input, while its twin catches up.
    for playback in [&mut whole, &mut sliced] {
        playback.edit(Simulation::jump);
        (0..30).for_each(|_| _ = playback.advance(1.0 / 60.0));
    }
    assert_eq!((sliced.progress(), digests(&sliced)), (None, digests(&whole)));

    // A newer edit takes over from one that is still on its way.
    for playback in [&mut whole, &mut sliced] {
        playback.hold(&[("gait.run_speed", footwork::Value::Number(3.0))]).unwrap();
        playback.hold(&[("gait.run_speed", footwork::Value::Number(5.0))]).unwrap();
    }
    assert!(sliced.is_travelling() && sliced.simulation().ticks() < 2000);
    while sliced.progress().is_some() {
        sliced.look_ahead(15);
    }
    assert_eq!(digests(&sliced), digests(&whole));
}

#[test]
fn a_slider_that_moves_while_a_rewound_get_up_is_being_planned_still_replays() {
    // On these stairs, the plan takes several ticks.
    let cramped = json!({"scene": "playground", "seconds": 8, "input": [
        {"at": 0, "look": 16.950083, "move": [0, 1], "gait": "run"},
        {"at": 1.7446, "move": [0, 0]},
        {"at": 3.2446, "do": "shove", "joint": "leftUpperLeg", "impulse": [236.3, 225.95, -119.94]},
    ]});
    let mut playback = play(cramped);
    playback.seek(600);
    let rises = playback.simulation().events().iter().find(|event| json!(event)["kind"] == "get_up").unwrap().t;
    let ends_with_blend = |playback: &mut Playback, time: f64, blend: f64| {
        playback.seek_time(time);
        playback.set("get_up.blend", Value::Number(blend)).unwrap();
        playback.seek(600);
        assert_same(playback.simulation(), &unbroken(playback.simulation()));
    };
    for (ticks, blend) in [(4.0, 0.9), (2.0, 0.2), (0.0, 0.7), (-1.0, 0.3)] {
        ends_with_blend(&mut playback, rises + ticks / 60.0, blend);
    }
}
