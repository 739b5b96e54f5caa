//! Lean, landing, breathing, aim, slots and chains, and the order of the pose stages.

use crate::common::moves::{changing, circling, heading, running, toward};
use crate::common::{Run, run, start};
use footwork::{Playback, Simulation};
use glam::{Quat, Vec3};
use serde_json::{Value, json};

/// The trunk's tilt in degrees, as `[right, forward]` of the way the body faces.
fn tilt(take: &Run, t: f64) -> [f32; 2] {
    let trunk = Quat::from_rotation_y(take.at("yaw.body", t).to_radians())
        * (take.joint_at("neck", t) - take.joint_at("hips", t));
    [-trunk.x, trunk.z].map(|part| libm::atan2f(part, trunk.y).to_degrees())
}

fn start_and_stop(angle: f64, params: Value) -> Run {
    run(json!({"seconds": 8, "params": params, "input": [
        {"at": 0, "move": toward(angle), "gait": "walk"}, {"at": 1, "move": [0, 0]},
        {"at": 3, "move": toward(angle), "gait": "run"}, {"at": 6, "move": [0, 0]}]}))
}

fn dropped(height: f64, params: Value) -> Run {
    run(json!({"seconds": 2.5, "params": params, "input": [{"at": 0.1, "do": "drop", "height": height}]}))
}

fn landing(take: &Run) -> (f64, f64) {
    let lands = take.events_of("land");
    assert_eq!(lands.len(), 1);
    (lands[0]["t"].as_f64().unwrap(), lands[0]["weight"].as_f64().unwrap())
}

fn dip(take: &Run) -> f32 {
    take.joint_at("hips", 0.0).y - take.joint("hips").iter().map(|hips| hips.y).fold(f32::MAX, f32::min)
}

#[test]
fn lean_reads_one_at_a_start_zero_at_a_cruise_and_minus_one_at_a_stop_at_any_heading() {
    for angle in [0.0, 90.0, 180.0, -135.0] {
        let take = start_and_stop(angle, json!({}));
        for (t, lean) in [(3.5, 1.0), (5.5, 0.0), (6.55, -1.0)] {
            assert!((take.at("lean.forward", t) - lean).abs() < 0.02, "{angle}° at {t} s");
            assert!(take.at("lean.right", t).abs() < 0.02);
        }
        assert!(tilt(&take, 3.4)[1] > 25.0 && tilt(&take, 6.4)[1] < -5.0, "{angle}°");
    }
    assert!(start_and_stop(90.0, json!({"lean.naive_world_axes": true})).at("lean.right", 3.5) > 0.95);
}

#[test]
fn a_gentle_bend_gets_a_persons_bank_and_crouch() {
    // 3.1 m/s², at which the two performers tilt by 10 to 13° and sink by 7 to 11 cm.
    let (on, off) = (circling(40.0, json!({})), circling(40.0, json!({"lean.gain": 0})));
    let mean = |of: &dyn Fn(f64) -> f32| (0..100).map(|step| of(3.5 + 0.02 * f64::from(step))).sum::<f32>() / 100.0;
    let bank = mean(&|t| tilt(&on, t)[0] - tilt(&off, t)[0]);
    let sunk = mean(&|t| off.joint_at("hips", t).y - on.joint_at("hips", t).y);
    assert!((10.0..14.0).contains(&bank) && (0.04..0.11).contains(&sunk), "{bank}°, {sunk} m");
    assert!(on.metrics.slide_worst_cm < 1.0);
}

#[test]
fn full_lean_tips_the_trunk_fifteen_degrees() {
    let (on, off) = (start_and_stop(0.0, json!({})), start_and_stop(0.0, json!({"lean.gain": 0})));
    for (t, degrees) in [(3.5, 15.0), (6.55, -15.0)] {
        assert!((tilt(&on, t)[1] - tilt(&off, t)[1] - degrees).abs() < 1.5);
    }
}

#[test]
fn circles_lean_inward() {
    for rate in [80.0, -80.0] {
        let take = circling(rate, json!({}));
        for t in [2.0, 3.1, 4.2, 5.3] {
            assert!(take.at("lean.right", t) * rate.signum() as f32 > 0.6);
            assert!(tilt(&take, t)[0] * rate.signum() as f32 > 7.0);
            let travel = heading(take.position(t + 0.02) - take.position(t - 0.02));
            assert!((take.at("yaw.body", t) - travel + 5.0).rem_euclid(360.0) < 10.0, "it faces along the curve");
        }
    }
}

#[test]
fn at_a_half_life_of_zero_the_lean_snaps() {
    assert!(changing("run", 2.0, [0.0, 0.0], json!({})).largest_step("lean.forward") < 0.15);
    assert!(changing("run", 2.0, [0.0, 0.0], json!({"lean.half_life": 0})).largest_step("lean.forward") > 0.99);
}

#[test]
fn a_teleport_is_no_acceleration() {
    let take = run(json!({"seconds": 3, "input": [{"at": 0, "move": [0, 1]}, {"at": 2, "do": "drop", "height": 2}]}));
    assert!(take.between("accel.forward", 1.5, 3.0).iter().all(|accel| accel.abs() < 1e-3));
}

#[test]
fn bypassing_any_stage_changes_the_pose_and_leaves_the_path() {
    let take = |params: Value| {
        let mut scenario = json!({"seconds": 5, "params": params, "input": [
            {"at": 0, "move": [0, 1], "gait": "sprint"}, {"at": 1.5, "move": [1, 0]}, {"at": 2.5, "do": "jump"},
            {"at": 3.5, "move": [-1, 0]}, {"pitch": 50}, {"at": 1, "do": "gesture", "name": "cheer"}]});
        scenario["params"]["breath.injury"] = 30.into();
        run(scenario)
    };
    let whole = take(json!({}));
    for stage in ["locomotion", "jumps", "inertialization", "aim", "slots", "lean", "landing", "breathing", "foot_lock"]
    {
        let bypassed = take(json!({format!("stage.{stage}"): false}));
        assert_eq!(bypassed.position(5.0), whole.position(5.0), "{stage}");
        let moved = |joint| whole.joint(joint).iter().zip(bypassed.joint(joint)).any(|(a, b)| a.distance(*b) > 0.02);
        assert!(moved("leftHand") || moved("leftFoot") || moved("head"), "{stage}");
    }
}

#[test]
fn additives_after_ik_sink_the_feet() {
    assert!(dropped(0.82, json!({})).metrics.sink_cm < 0.1);
    assert!(dropped(0.82, json!({"stage.additives_last": true})).metrics.sink_cm > 3.0);
}

#[test]
fn a_wrong_base_distorts_the_limbs() {
    let hand = |wrong: bool| dropped(4.0, json!({"stage.wrong_base": wrong})).joint_at("rightHand", 1.15);
    assert!(hand(true).distance(hand(false)) > 0.15);
}

#[test]
fn a_landing_weighs_its_fall_speed_at_any_tick_rate() {
    for rate in [10, 60, 240] {
        for (height, weight) in [(0.0, 0.0), (0.2, 0.25), (0.82, 0.5), (4.0, 1.0), (13.0, 1.0)] {
            let take = dropped(height, json!({"sim.rate": rate}));
            let (t, measured) = landing(&take);
            assert!((measured - weight).abs() < 0.005, "{height} m at {rate} Hz weighs {measured}");
            assert!((f64::from(take.at("landing.weight", t + 0.1)) - measured).abs() < 1e-6);
            assert_eq!(take.at("landing.weight", t + 0.6), 0.0);
        }
    }
    assert_eq!(landing(&dropped(0.2, json!({"landing.full_speed": 0.1}))).1, 1.0);
}

#[test]
fn heaviness_scales_the_dip_and_never_the_fall() {
    let takes = [0.0, 1.0, 1.5].map(|gain| dropped(4.0, json!({"landing.gain": gain})));
    assert!(takes.iter().all(|take| landing(take) == landing(&takes[0])));
    for (take, metres) in takes.iter().zip([0.0, 0.3, 0.45]) {
        assert!((dip(take) - metres).abs() < 0.04, "dips {} m", dip(take));
    }
}

#[test]
fn a_moving_landing_compresses_too() {
    let lowest = |gain: f64| {
        dip(&run(json!({"seconds": 3, "params": {"landing.gain": gain},
            "input": [{"at": 0, "move": [0, 1]}, {"at": 1.5, "do": "drop", "height": 4}]})))
    };
    assert!(lowest(1.0) > lowest(0.0) + 0.2);
}

#[test]
fn sprinting_spends_stamina_and_rest_restores_it() {
    let take =
        run(json!({"seconds": 7, "input": [{"at": 0, "move": [0, 1], "gait": "sprint"}, {"at": 4, "gait": "walk"}]}));
    assert!((take.at("breath.exhaustion", 4.0) - 80.0).abs() < 0.1);
    assert!((take.at("breath.exhaustion", 7.0) - 50.0).abs() < 0.1);
    let phases = take.between("breath.phase", 0.0, 7.0);
    assert!(phases.windows(2).all(|pair| (0.24..=1.0).contains(&((pair[1] - pair[0]).rem_euclid(1.0) * 60.0))));
    assert_eq!(run(json!({"seconds": 1, "params": {"breath.injury": 50}})).at("breath.exhaustion", 1.0), 50.0);
}

#[test]
fn breathing_deepens_with_exhaustion() {
    let take =
        |injury: u32, gain: u32| run(json!({"seconds": 7, "params": {"breath.injury": injury, "breath.gain": gain}}));
    let still = take(0, 1);
    let heave = |take: Run| {
        let offsets: Vec<Vec3> =
            take.joint("head").iter().zip(still.joint("head")).skip(120).map(|(a, b)| a - b).collect();
        offsets.iter().map(|offset| offset.distance(offsets[0])).fold(0.0, f32::max)
    };
    let heaves = [30, 65, 100].map(|injury| heave(take(injury, 1)));
    assert!(heaves[0] > 0.002 && heaves.is_sorted() && heaves[2] > 0.03, "{heaves:?}");
    assert_eq!(heave(take(100, 0)), 0.0);
}

#[test]
fn on_a_twisted_torso_only_mesh_space_keeps_the_axis_of_an_additive() {
    // The turn that the lean of a start adds to the upper chest, as axis times degrees. Its clip tips it about X.
    let added = |mesh_space: bool, look: f64| {
        let [with, without] = [1, 0].map(|gain| {
            let params = json!({"life.variation": 0, "life.weight_shift": 0, "stage.mesh_space": mesh_space, "lean.gain": gain, "aim.spine": 1, "aim.moving": 1});
            let input = json!([{"look": look}, {"at": 1, "move": toward(-look), "gait": "run"}]);
            rotation(&played(json!({"seconds": 1.4, "params": params, "input": input})), "upperChest")
        });
        (with * without.conjugate()).to_scaled_axis().map(f32::to_degrees)
    };
    let off_axis = |turn: Vec3| turn.angle_between(Vec3::X).to_degrees();
    assert!(added(true, 90.0).x > 12.0 && off_axis(added(true, 90.0)) < 1.0, "{}", added(true, 90.0));
    assert!(off_axis(added(false, 90.0)) > 8.0, "{}", added(false, 90.0));
    assert!(added(true, 0.0).distance(added(false, 0.0)) < 1.5, "untwisted, the two spaces agree");
}

fn played(scenario: Value) -> Simulation {
    let mut simulation = start(scenario);
    while !simulation.finished() {
        simulation.step();
    }
    simulation
}

fn rotation(simulation: &Simulation, joint: &str) -> Quat {
    let joint = footwork::joint_names().position(|name| name == joint).unwrap();
    Quat::from_mat4(&simulation.player().world_pose().matrix(joint))
}

/// How far the aim has turned a joint's forward by the end, as `[right, up]` in degrees.
fn aimed(joint: &str, seconds: f64, input: &Value) -> [f32; 2] {
    let [on, off] = [true, false].map(|aim| {
        rotation(&played(json!({"seconds": seconds, "params": {"stage.aim": aim}, "input": input})), joint) * Vec3::Z
    });
    [heading(on) - heading(off), (libm::asinf(on.y) - libm::asinf(off.y)).to_degrees()]
}

#[test]
fn the_gaze_follows_the_camera_within_its_limits() {
    for (look, pitch, wanted) in
        [(40, 0, [40.0, 0.0]), (-120, 0, [-90.0, 0.0]), (330, 85, [-30.0, 60.0]), (0, -90, [0.0, -60.0])]
    {
        let [right, up] = aimed("head", 1.4, &json!([{"look": look, "pitch": pitch}]));
        assert!((right - wanted[0]).abs() < 2.0 && (up - wanted[1]).abs() < 2.0, "{look}, {pitch}: {right}, {up}");
    }
    let take = run(json!({"seconds": 1, "input": [{"look": 80}]}));
    assert!((take.at("aim.yaw", 0.1) - 40.0).abs() < 0.5, "half of the way in one half-life");
    assert_eq!(take.metrics.slide_worst_cm.round(), 0.0);
}

#[test]
fn the_head_leads_and_the_spine_joins_in_only_for_a_large_turn() {
    let share = |look: f32, seconds: f64| {
        let [chest, head] = ["upperChest", "head"].map(|joint| aimed(joint, seconds, &json!([{"look": look}]))[0]);
        chest / head
    };
    assert!((0.3..0.45).contains(&share(90.0, 1.4)), "{}", share(90.0, 1.4));
    assert!(share(90.0, 0.1) < 0.6 * share(90.0, 1.4) && share(10.0, 1.4) < 0.5 * share(90.0, 1.4));
}

#[test]
fn orbiting_behind_causes_no_snap() {
    let orbit = |params: Value| {
        let input: Value =
            (0..240).map(|tick| json!({"at": f64::from(tick) / 60.0, "look": 1.5 * f64::from(tick)})).collect();
        run(json!({"seconds": 4, "params": params, "input": input}))
    };
    let take = orbit(json!({}));
    assert!(take.max("aim.yaw", 0.0, 2.0) > 85.0 && take.min("aim.yaw", 2.0, 4.0) < -85.0);
    assert!(take.largest_step("aim.yaw") < 5.0 && take.metrics.pop_cm < 1.0, "{:?}", take.metrics);
    assert!(orbit(json!({"aim.let_go": 180, "aim.half_life": 0})).largest_step("aim.yaw") > 179.0);
}

#[test]
fn a_runner_watches_the_path_and_a_strafer_the_camera() {
    for (angle, most) in [(45.0, 23.0), (90.0, 0.5), (180.0, 0.5)] {
        let take = run(json!({"seconds": 3, "input": [{"move": toward(angle), "gait": "run"}]}));
        assert!(take.between("aim.yaw", 1.5, 3.0).iter().all(|yaw| yaw.abs() < most), "{angle}°");
    }
    let strafing = run(json!({"seconds": 2, "input": [{"move": [1, 0], "mode": "strafe", "pitch": 50}]}));
    assert!(strafing.at("aim.pitch", 2.0) > 49.0);
}

fn gesturing(name: &str, stick: [f64; 2], params: Value) -> Run {
    let input = json!([{"move": stick}, {"at": 1, "do": "gesture", "name": name}]);
    run(json!({"seconds": 4.5, "params": params, "input": input}))
}

fn furthest_apart(a: &Run, b: &Run, joint: &str) -> f32 {
    a.joint(joint).iter().zip(b.joint(joint)).map(|(a, b)| a.distance(*b)).fold(0.0, f32::max)
}

#[test]
fn a_slot_moves_only_what_its_mask_holds_and_an_empty_one_nothing() {
    let joints = ["rightHand", "leftHand", "head", "hips", "leftFoot"];
    for (name, stick, moved) in [
        ("wave", [0.0, 1.0], 1),
        ("cheer", [0.0, 1.0], 3),
        ("punch", [0.0, 0.0], 3),
        ("bow", [0.0, 0.0], 4),
        ("bow", [0.0, 1.0], 3),
    ] {
        let [on, off] = [true, false].map(|slots| gesturing(name, stick, json!({"stage.slots": slots})));
        for (i, joint) in joints.into_iter().enumerate() {
            let apart = furthest_apart(&on, &off, joint);
            assert!(if i < moved { apart > 0.04 } else { apart < 0.003 }, "{name} moves {joint} by {apart} m");
            assert_eq!(on.joint_at(joint, 0.9), off.joint_at(joint, 0.9));
            assert!(on.joint_at(joint, 4.5).distance(off.joint_at(joint, 4.5)) < 0.003, "{name} leaves {joint}");
        }
        assert!(on.metrics.pop_cm < 8.0 && on.metrics.slide_worst_cm < 1.0, "{name}: {:?}", on.metrics);
    }
}

#[test]
fn unmasked_a_wave_freezes_the_legs() {
    let stride = |masks: bool| {
        let take = gesturing("wave", [0.0, 1.0], json!({"slots.masks": masks}));
        let apart = |tick: usize| (take.joint("leftFoot")[tick] - take.joint("rightFoot")[tick]).z.abs();
        (take.index(1.8)..take.index(2.7)).map(apart).fold(0.0, f32::max)
    };
    assert!(stride(true) > 0.5 && stride(false) < 0.05, "{} and {}", stride(true), stride(false));
}

#[test]
fn a_landing_or_another_slot_does_not_cancel_a_clip_but_a_fall_does() {
    let take = |params: Value, then: Value| {
        run(json!({"seconds": 3, "params": params, "input": [{"do": "gesture", "name": "cheer"}, then]}))
    };
    let (drop, wave) = (json!({"at": 0.2, "do": "drop", "height": 0.82}), json!({"at": 0.4, "do": "gesture"}));
    let landed = take(json!({}), drop.clone());
    assert!(landing(&landed).0 < 0.7 && dip(&landed) > 0.1 && landed.min("slot.upper_body", 0.3, 1.8) == 1.0);
    assert!(landed.joint_at("leftHand", 1.2).y > landed.joint_at("head", 1.2).y + 0.2);
    let both = take(json!({}), wave.clone());
    assert_eq!([both.at("slot.upper_body", 1.2), both.at("slot.right_arm", 1.2)], [1.0; 2]);
    assert!(both.at("slot.upper_body", 2.25) == 0.0 && both.at("slot.right_arm", 2.25) > 0.5, "each has its own clock");

    for then in [drop, wave] {
        assert_eq!(take(json!({"slots.naive_shared": true}), then).at("slot.upper_body", 1.2), 0.0);
    }
    for then in [json!({"at": 0.4, "do": "roll"}), json!({"at": 0.4, "do": "shove", "impulse": [0, 0, 300]})] {
        assert_eq!(take(json!({}), then).at("slot.upper_body", 1.0), 0.0);
    }
}

#[test]
fn gestures_that_interrupt_each_other_never_pop() {
    for gap in [0.0, 0.02, 0.13, 0.45] {
        let names = ["cheer", "punch", "wave", "wave", "bow", "punch", "cheer", "bow"].into_iter().cycle();
        let input: Value = (0..16)
            .zip(names)
            .map(|(i, name)| json!({"at": f64::from(i) * gap, "do": "gesture", "name": name}))
            .collect();
        let metrics = run(json!({"seconds": 8, "input": input})).metrics;
        assert!(metrics.pop_cm < 8.0 && metrics.slide_worst_cm < 1.0, "every {gap} s: {metrics:?}");
    }
}

/// Each strand's points in the world: the ponytail, then the cape.
fn strands(simulation: &Simulation) -> Vec<[Vec3; 5]> {
    let player = simulation.player();
    player.readout(simulation.clips()).chains.in_world(|joint| player.world_pose().matrix(joint)).collect()
}

#[test]
fn chains_trail_a_run_overshoot_its_stop_and_settle_at_any_tick_rate() {
    for rate in [10, 60, 240] {
        let input = json!([{"move": [0, 1], "gait": "run"}, {"at": 2, "move": [0, 0]}]);
        let take = run(json!({"seconds": 7, "params": {"sim.rate": rate}, "input": input}));
        let rest = take.at("chain.swing", 7.0);
        let cruise = take.between("chain.swing", 1.0, 2.0);
        assert!(cruise.iter().sum::<f32>() / (cruise.len() as f32) < rest - 10.0, "at {rate} Hz it trails");
        assert!(take.max("chain.swing", 2.0, 3.2) > rest + 8.0, "at {rate} Hz it overshoots");
        assert!(take.max("chain.swing", 6.0, 7.0) - take.min("chain.swing", 6.0, 7.0) < 4.0, "at {rate} Hz it settles");
        assert!(take.max("chain.inside", 0.0, 4.5) < 0.5, "at {rate} Hz");
    }
}

#[test]
fn without_limits_the_chains_enter_the_body() {
    let take = changing("run", 2.0, [0.0, 0.0], json!({"chains.limit": 180, "chains.collide": false}));
    assert!(take.max("chain.inside", 2.0, 4.5) > 4.0);
    for limit in [20.0, 45.0] {
        let params = json!({"chains.limit": limit, "chains.collide": false});
        let mut simulation = start(json!({"params": params, "input": [{"move": [0, -1], "gait": "sprint"}]}));
        let mut sharpest: f32 = 0.0;
        for _ in 0..90 {
            simulation.step();
            for bend in strands(&simulation).iter().flat_map(|strand| strand.windows(3)) {
                sharpest = sharpest.max((bend[1] - bend[0]).angle_between(bend[2] - bend[1]).to_degrees());
            }
        }
        assert!((sharpest - limit).abs() < 0.5, "{sharpest}° against a limit of {limit}°");
    }
}

#[test]
fn chains_hold_their_length_above_the_ground_through_rolls_teleports_and_falls() {
    for (rate, weight, shove) in [(10, 1.0, 400), (60, 1.0, -400), (60, 0.5, 400), (240, 1.0, -400)] {
        let mut simulation =
            start(json!({"seconds": 10, "params": {"sim.rate": rate, "chains.weight": weight}, "input": [
            {"move": [0, 1], "gait": "sprint"}, {"at": 1, "do": "roll"}, {"at": 2.2, "move": [0, -1]},
            {"at": 3, "do": "drop", "height": 2}, {"at": 4, "move": [0, 0]},
            {"at": 5, "do": "shove", "impulse": [0, 0, shove]}, {"at": 5.4, "do": "drop", "height": 1}]}));
        let lengths = |strands: &[[Vec3; 5]]| -> Vec<f32> {
            strands.iter().flat_map(|strand| strand.windows(2).map(|link| link[0].distance(link[1]))).collect()
        };
        let at_rest = lengths(&strands(&simulation));
        while !simulation.finished() {
            simulation.step();
            let (strands, t) = (strands(&simulation), simulation.time());
            assert!(lengths(&strands).iter().zip(&at_rest).all(|(now, rest)| (now / rest - 1.0).abs() < 0.01), "{t} s");
            let above = strands.iter().all(|strand| strand[0].y < -0.05 || strand[1..].iter().all(|end| end.y > 0.0));
            assert!(above || weight < 1.0, "underground at {t} s and {rate} Hz");
        }
    }
}

#[test]
fn a_teleport_does_not_shake_the_chains_and_switched_off_they_are_rigid() {
    let lifted = run(json!({"seconds": 0.2, "input": [{"at": 0.1, "do": "drop", "height": 50}]}));
    assert!(lifted.largest_step("chain.swing") < 3.0, "{}", lifted.largest_step("chain.swing"));
    let shape = |seconds: f64| {
        let scenario = json!({"seconds": seconds, "params": {"stage.chains": false}, "input": [{"move": [1, 0]}]});
        let simulation = played(scenario);
        simulation.player().readout(simulation.clips()).chains.points
    };
    let [early, late] = [0.2, 0.7].map(shape);
    assert!(early.as_flattened().iter().zip(late.as_flattened()).all(|(a, b)| a.distance(*b) < 1e-5));
}

#[test]
fn chains_are_drawn_between_ticks() {
    let scenario = json!({"params": {"sim.rate": 10}, "input": [{"move": [0, 1], "gait": "run"}]});
    let mut playback = Playback::new(start(scenario).scenario().clone());
    let tip = |playback: &Playback| playback.shown(playback.run()).readout.chains.points[0][4];
    let [after, before] = [4, 3].map(|tick| {
        playback.seek(tick);
        tip(&playback)
    });
    playback.advance(0.05);
    assert!(before.distance(after) > 0.01 && tip(&playback).distance(before.midpoint(after)) < 1e-4);
}

#[test]
fn the_cape_comes_off_at_once_and_no_chain_ever_moves_a_joint() {
    let playback = Playback::new(start(json!({"params": {"chains.cape": false}})).scenario().clone());
    assert_eq!(playback.shown(playback.run()).readout.chains.worn().count(), 1);
    let [swinging, rigid] = [true, false].map(|chains| running("run", 1.0, json!({"stage.chains": chains})));
    assert!(footwork::joint_names().all(|joint| swinging.joint(joint) == rigid.joint(joint)));
}
