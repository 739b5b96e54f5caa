//! The shield and the inventory, in whole fights. The fracture itself is tested beside its code.

use crate::common::start;
use footwork::Simulation;
use serde_json::{Value, json};

/// Draws the sword before a dummy that holds a shield, and then does each thing at its time.
fn fight(params: Value, moves: &[(f64, &str)]) -> Simulation {
    let mut input = vec![json!({"at": 0.1, "do": "equip", "mode": "strafe"})];
    input.extend(moves.iter().map(|(at, verb)| json!({"at": at, "do": verb})));
    let mut params = params;
    params["dummy.shield"] = true.into();
    start(json!({"scene": "dummy", "params": params, "input": input}))
}

fn until(simulation: &mut Simulation, seconds: f64) -> &Simulation {
    while simulation.time() < seconds {
        simulation.step();
    }
    simulation
}

fn events(simulation: &Simulation, actor: &str, kind: &str) -> Vec<Value> {
    let all = simulation.events().iter().map(|event| json!(event));
    all.filter(|event| event["actor"] == actor && event["kind"] == kind).collect()
}

fn read(simulation: &Simulation, id: &str) -> f32 {
    simulation.signal(id).unwrap_or_else(|| panic!("{id} is undefined"))
}

const SWINGS: &[(f64, &str)] = &[(1.2, "attack"), (2.4, "attack"), (3.6, "attack"), (5.2, "attack")];

#[test]
fn a_shield_survives_two_swings_bursts_on_the_third_and_then_blocks_no_more() {
    for rate in [10, 60, 120] {
        let mut simulation = fight(json!({"sim.rate": rate}), SWINGS);
        assert_eq!(events(until(&mut simulation, 3.5), "dummy", "shield_chip").len(), 2, "at {rate} Hz");
        assert!((5.0..=10.0).contains(&read(&simulation, "shield.pieces")));

        let breaks = events(until(&mut simulation, 5.1), "dummy", "shield_break");
        assert!(breaks.len() == 1 && breaks[0]["why"] == "hits", "at {rate} Hz: {breaks:?}");
        assert_eq!([read(&simulation, "shield.pieces"), read(&simulation, "health.foe")], [0.0, 100.0]);
        assert_eq!(read(until(&mut simulation, 6.5), "health.foe"), 80.0, "at {rate} Hz");
        assert_eq!(simulation.metrics().pieces_lost, 12);
    }
}

#[test]
fn a_central_hit_chips_the_rim_and_without_redirection_destroys_the_shield() {
    let mut redirected = fight(json!({}), &SWINGS[..1]);
    assert!(read(until(&mut redirected, 2.3), "shield.landed") < 0.4);
    assert!((read(&redirected, "shield.counted") - 0.8).abs() < 1e-4);
    assert!((8.0..12.0).contains(&read(&redirected, "shield.pieces")));

    let mut direct = fight(json!({"shield.redirect": false}), &SWINGS[..1]);
    assert_eq!(events(until(&mut direct, 2.3), "dummy", "shield_break")[0]["why"], "support");
    assert_eq!(read(&direct, "shield.pieces"), 0.0);
}

#[test]
fn one_kick_bursts_a_shield_and_the_next_fells_its_owner() {
    for rate in [10, 60] {
        let mut simulation = fight(json!({"sim.rate": rate}), &[(1.2, "kick"), (2.8, "kick")]);
        assert_eq!(events(until(&mut simulation, 2.7), "dummy", "shield_break")[0]["why"], "kick");
        assert!(events(&simulation, "dummy", "ragdoll").is_empty());
        assert_eq!(events(until(&mut simulation, 4.0), "dummy", "ragdoll").len(), 1, "at {rate} Hz");
    }
}

#[test]
fn a_shield_is_no_help_against_a_blow_from_behind() {
    let mut simulation = fight(json!({"dummy.facing": 180}), &SWINGS[..1]);
    assert_eq!(read(until(&mut simulation, 2.3), "health.foe"), 80.0);
    assert_eq!(read(&simulation, "shield.pieces"), 12.0);
}

#[test]
fn debris_is_cleared_and_a_copy_made_in_mid_air_lands_the_same() {
    let mut simulation = fight(json!({"shield.debris_time": 2}), &[(1.2, "kick")]);
    let mut copy = until(&mut simulation, 1.9).clone();
    assert_eq!(read(&copy, "shield.debris"), 12.0);
    assert_eq!(until(&mut copy, 3.0).digest(), until(&mut simulation, 3.0).digest());
    assert_eq!(read(until(&mut simulation, 4.0), "shield.debris"), 0.0);
    assert_eq!(read(&simulation, "shield.pieces"), 12.0, "the dummy gets a new one");
}

#[test]
fn a_round_trip_conserves_the_items_and_replays_from_its_link() {
    let mut simulation = start(json!({"scene": "dummy"}));
    let counts = |simulation: &mut Simulation| {
        simulation.step();
        ["items.carried", "items.lying"].map(|id| read(simulation, id))
    };
    assert_eq!(counts(&mut simulation), [2.0, 3.0]);
    simulation.put_down(0, glam::Vec3::new(-1.0, 0.0, 50.0));
    assert_eq!(counts(&mut simulation), [1.0, 4.0]);
    simulation.pick_up(0, Some(3));
    simulation.pick_up(5, None);
    simulation.pick_up(2, Some(4));
    assert_eq!(counts(&mut simulation), [2.0, 3.0]);

    let link = footwork::Link { scenario: simulation.recording(), view: Default::default() }.write();
    let mut replay = Simulation::from_link(&link).unwrap();
    (0..3).for_each(|_| replay.step());
    assert_eq!(replay.digest(), simulation.digest());
}

#[test]
fn a_stamina_potion_ends_exhaustion_once_and_only_from_a_slot() {
    let input = json!([
        {"at": 0, "move": [0, -1], "gait": "sprint"}, {"at": 3, "do": "drink", "item": 3},
        {"at": 3.2, "do": "drink", "item": 1}, {"at": 6, "do": "drink", "item": 1},
    ]);
    let mut simulation = start(json!({"scene": "dummy", "input": input}));
    let [tired, fresh, again] = [3.15, 3.25, 6.05].map(|at| read(until(&mut simulation, at), "breath.exhaustion"));
    assert!(tired > 20.0 && fresh < 3.0 && again > 20.0, "{tired} {fresh} {again}");
    assert_eq!(read(&simulation, "items.carried"), 1.0);
}

#[test]
fn a_potion_that_would_give_nothing_back_is_kept() {
    let input = json!([{"at": 1, "do": "drink", "item": 0}, {"at": 1, "do": "drink", "item": 1}]);
    // An injury lowers what full stamina is.
    for injury in [0, 40] {
        let mut simulation = start(json!({"scene": "dummy", "params": {"breath.injury": injury}, "input": input}));
        assert_eq!(read(until(&mut simulation, 1.1), "items.carried"), 2.0);
    }
}

#[test]
fn an_action_on_no_item_is_refused_with_its_cause() {
    for (cue, cause) in [
        (json!({"do": "drink"}), r#"needs "item": 0 to 4"#),
        (json!({"do": "drink", "item": 5}), "input[0].item: out of range"),
        (json!({"do": "pick_up", "item": 1.5}), "a whole number"),
        (json!({"do": "pick_up", "item": 1, "slot": 4}), "input[0].slot: out of range"),
        (json!({"do": "put_down", "item": 1}), r#"needs "to""#),
        (json!({"do": "jump", "item": 1}), "belongs with"),
    ] {
        let error = Simulation::from_json(&json!({"version": 1, "input": [cue]}).to_string()).err().unwrap();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
