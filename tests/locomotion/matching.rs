//! Motion matching over our own takes.

use footwork::{Diagram, Exercise, Link, Playback, Simulation, Twin};
use serde_json::{Value, json};

use crate::common::dice::Dice;
use crate::common::graphs::whole;
use crate::common::wander::{hold_to_bounds, wander};
use crate::common::{Run, run, seeds, start};

/// A start, a corner, a reversal and a stop.
fn tour(mut params: Value) -> Value {
    params["matching.enabled"] = true.into();
    json!({"seconds": 8, "params": params, "input": [
        {"at": 0.4, "move": [0, 1], "gait": "jog"}, {"at": 2.4, "move": [1, 0]}, {"at": 4, "move": [-1, 0]},
        {"at": 5.8, "move": [0, 0]},
    ]})
}

fn cuts(run: &Run, from: f64, to: f64) -> f32 {
    run.between("matching.cut", from, to).iter().sum()
}

#[test]
fn random_walking_and_jogging_is_smooth_planted_and_prompt() {
    hold_to_bounds(seeds(30), start);
}

#[test]
fn it_leaves_the_capsule_s_path_as_it_is() {
    let [matched, machine] = [true, false].map(|is_matching| run(wander(3, is_matching)));
    assert!(["position.x", "position.z"].iter().all(|id| matched.signal(id) == machine.signal(id)));
}

#[test]
fn pruning_changes_the_work_and_not_the_motion() {
    let [pruned, plain] = [true, false].map(|pruning| {
        let mut scenario = wander(5, true);
        scenario["params"]["matching.pruning"] = pruning.into();
        run(scenario)
    });
    assert_eq!(pruned.digest, plain.digest);
    let compared = |run: &Run| run.between("matching.compared", 0.0, 40.0).iter().sum::<f32>();
    assert!(compared(&pruned) < compared(&plain) / 20.0);
}

#[test]
fn it_searches_at_its_interval_and_at_once_on_a_new_stick() {
    let searches = |params: Value| {
        let mut scenario = tour(params);
        scenario["params"]["matching.pruning"] = false.into();
        let run = run(scenario);
        let ticks = run.signal("matching.compared").iter().enumerate();
        ticks.filter(|(_, compared)| compared.is_some_and(|it| it > 0.0)).map(|(tick, _)| tick).collect::<Vec<_>>()
    };
    assert_eq!(searches(json!({"matching.interval": 0.5, "matching.on_change": false}))[..4], [0, 30, 60, 90]);
    assert_eq!(searches(json!({"matching.interval": 1.5}))[..4], [0, 24, 114, 144]);
}

#[test]
fn a_bias_spares_cuts_and_a_clamp_holds_the_body() {
    let [eager, loath] = [0, 10].map(|bias| cuts(&run(tour(json!({"matching.bias": bias}))), 0.0, 8.0));
    assert!(eager >= loath + 3.0, "{eager} and {loath}");
    let deaf =
        |clamp: f64| run(tour(json!({"matching.path": 0, "matching.clamp": clamp}))).max("matching.offset", 0.1, 8.0);
    assert!((deaf(0.1) - 10.0).abs() < 0.01 && deaf(1.5) > 100.0);
}

#[test]
fn a_body_that_has_stopped_settles_into_an_idle() {
    let mut scenario = tour(json!({}));
    scenario["seconds"] = 20.into();
    let run = run(scenario);
    assert!(cuts(&run, 9.0, 20.0) <= 6.0);
    assert!(
        ["leftFoot", "rightFoot"].iter().all(|foot| run.joint_at(foot, 9.0).distance(run.joint_at(foot, 20.0)) < 0.02)
    );
}

#[test]
fn the_rest_of_the_graph_works_on_top_of_it() {
    let input = json!([
        {"at": 0.2, "move": [0, 1], "gait": "run"}, {"at": 1.5, "do": "jump"}, {"at": 3.5, "do": "roll"},
        {"at": 5.5, "do": "gesture", "name": "wave"}, {"at": 7.5, "move": [0, 0], "do": "equip"}, {"at": 9.5, "do": "attack"},
        {"at": 12, "do": "shove", "impulse": [0, 0, 260]}, {"at": 19, "move": [1, 0]},
        {"at": 21, "set": {"matching.enabled": false}}, {"at": 22, "set": {"matching.enabled": true}},
    ]);
    let run = run(json!({"seconds": 23, "params": {"matching.enabled": true}, "input": input}));
    let others: Vec<_> = run.states().into_iter().filter(|&state| state != "matching").collect();
    assert_eq!(others, ["jump", "roll", "attack", "ragdoll", "get_up", "cycle"]);
    assert_eq!([3.0, 6.0, 11.5, 20.0, 23.0].map(|t| run.state_at(t)), ["matching"; 5]);
    assert!(run.max("lean.forward", 0.2, 1.0) > 0.5 && run.max("slot.right_arm", 5.5, 7.0) > 0.9);
    assert!(run.max("joint.jolt", 20.5, 23.0) < 10.0 && run.metrics.slide_worst_cm < 6.0);
}

#[test]
fn the_body_stays_out_of_a_wall_that_the_capsule_is_against() {
    for look in [152, -100, 30] {
        let input = json!([{"at": 0, "move": [0, 1], "gait": "run", "look": look}, {"at": 5, "move": [1, 0]}]);
        let params = json!({"matching.enabled": true, "matching.clamp": 1});
        let metrics = run(json!({"scene": "playground", "seconds": 8, "params": params, "input": input})).metrics;
        assert!(metrics.wall_cm < 5.0, "{look}: {metrics:?}");
    }
}

#[test]
fn in_root_motion_the_takes_carry_the_capsule() {
    let run = run(tour(json!({"root_motion.enabled": true})));
    assert_eq!(run.max("matching.offset", 0.1, 8.0), 0.0);
    assert!(
        (run.at("speed", 2.3) - 2.8).abs() < 0.5 && run.at("speed", 8.0) < 0.05 && run.metrics.slide_worst_cm < 3.0
    );
}

#[test]
fn the_node_is_a_whole_graph_by_itself() {
    let mut scenario = tour(json!({}));
    (scenario["params"], scenario["graph"]) = (json!({}), whole(vec![json!({"id": "a", "kind": "motion_matching"})]));
    let metrics = run(scenario).metrics;
    assert!(metrics.plants > 12 && metrics.path_error_cm < 20.0 && metrics.pop_cm < 10.0, "{metrics:?}");
}

#[test]
fn rewinding_a_twin_and_a_link_give_the_same_run() {
    let (scenario, digest) = (start(tour(json!({}))).scenario().clone(), run(tour(json!({}))).digest);
    let mut playback = Playback::new(scenario.clone());
    [480, 100, 300, 480].into_iter().for_each(|tick| playback.seek(tick));
    assert_eq!(playback.simulation().digest(), digest);

    let mut machine = scenario.clone();
    machine.set_typed("matching.enabled", "false").unwrap();
    let (mut beside, twin): (_, Twin) = (Playback::new(machine), playback.simulation().as_twin());
    beside.seek(480);
    beside.set_twin(Some(twin));
    assert_eq!(beside.twin().unwrap().simulation().digest(), digest);

    let mut linked = Simulation::from_link(&Link { scenario, view: Default::default() }.write()).unwrap();
    (0..480).for_each(|_| linked.step());
    assert_eq!(linked.digest(), digest);
}

#[test]
fn its_diagrams_tell_what_the_search_did() {
    let mut playback = Playback::new(start(tour(json!({"matching.turn_limit": 20}))).scenario().clone());
    let mut caption = |name: &str, tick: u32| {
        playback.seek(tick);
        Diagram::named(name).unwrap().draw(&playback, playback.run(), 0.0).caption
    };
    assert!(caption("costs", 10).starts_with("It plays on") && caption("costs", 25).starts_with("It cuts to the best"));
    assert!(caption("takes", 10).contains("standing") || caption("takes", 10).contains("starts and stops"));
    assert!(
        caption("coverage", 120).contains("frames go at about 2.") && caption("coverage", 242).starts_with("A hole")
    );
    let (cost, said) =
        (run(tour(json!({"matching.turn_limit": 20}))).at("matching.cost", 25.0 / 60.0), caption("costs", 25));
    assert!(said.contains(&format!("a cost of {cost:.1}.")), "{said}");
}

#[test]
fn a_learner_s_cost_chooses_the_frames() {
    let solution = &Exercise::named("matching-cost").unwrap().solution;
    let with = |source: &str| {
        let mut scenario = tour(json!({}));
        scenario["scripts"] = json!({"matching-cost": source});
        run(scenario).metrics.path_error_cm
    };
    let (blind, whole) = (with(&solution.replace("0..len(wanted)", "0..15")), with(solution));
    assert!(blind > 2.0 * whole, "{blind} against {whole}");
}

#[test]
fn no_values_of_its_sliders_break_it() {
    for seed in 0..10 * seeds(20) {
        let mut dice = Dice::new(seed);
        let mut params = json!({"matching.enabled": true, "sim.rate": dice.pick(&[10, 60, 60, 144])});
        let any = dice.params(0.7);
        let own =
            any.as_object().unwrap().iter().filter(|(id, _)| id.starts_with("matching.") && *id != "matching.enabled");
        own.for_each(|(id, value)| params[id] = value.clone());
        let input = dice.play(5.0, &["walk", "jog", "run", "sprint"]);
        println!("seed {seed}");
        run(
            json!({"scene": dice.pick(&["flat", "playground", "arena"]), "seconds": 6, "params": params, "input": input}),
        );
    }
}

#[test]
fn a_fallen_body_reports_no_state_but_its_own() {
    let input = json!([{"move": [0, 1]}, {"at": 1, "do": "shove", "impulse": [0, 0, 300]}]);
    let take = run(json!({"seconds": 10, "params": {"matching.enabled": true}, "input": input}));
    let states: Vec<_> = take.events_of("state").iter().map(|event| event["to"].as_str().unwrap()).collect();
    assert_eq!(states, ["matching", "ragdoll", "get_up", "matching"]);
}
