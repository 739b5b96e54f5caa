//! The enemy in the arena. `npm run soak` runs the full count of long fights.

use std::sync::LazyLock;

use crate::common::dice::Dice;
use crate::common::{seeds, start};
use footwork::{Gait, Outline, Playback, Simulation, Verdict};
use glam::{Vec2, Vec3, Vec3Swizzles, vec2};
use serde_json::{Value, json};

/// A run that a test watches, and steers as it goes. Places are `(x, z)`.
struct Bout(Simulation);

impl Bout {
    fn new(params: Value) -> Self {
        Self::scripted(1, params, json!([]))
    }

    fn scripted(seed: u32, params: Value, input: Value) -> Self {
        let mut bout = Self(start(json!({"scene": "arena", "seed": seed, "params": params, "input": input})));
        bout.0.step();
        bout
    }

    fn get(&self, id: &str) -> f32 {
        self.0.signal(id).unwrap_or_else(|| panic!("{id} is undefined at {} s", self.0.time()))
    }

    fn task(&self) -> &'static str {
        static NAMES: LazyLock<Vec<&str>> =
            LazyLock::new(|| footwork::signals().into_iter().find(|signal| signal.id == "enemy.task").unwrap().names);
        NAMES[self.get("enemy.task") as usize]
    }

    fn enemy(&self) -> Vec2 {
        vec2(self.get("enemy.x"), self.get("enemy.z"))
    }

    fn player(&self) -> Vec2 {
        vec2(self.get("position.x"), self.get("position.z"))
    }

    fn sees(&self) -> bool {
        self.get("enemy.sees") == 1.0
    }

    fn go(&mut self, direction: Vec2, gait: Gait) {
        self.0.steer((direction.normalize_or_zero() * vec2(-1.0, 1.0)).into(), 0.0, gait);
    }

    /// Calls `each` after every tick.
    fn play(&mut self, seconds: f64, mut each: impl FnMut(&mut Self)) {
        let end = self.0.time() + seconds;
        while self.0.time() < end {
            self.0.step();
            each(self);
        }
    }

    /// Returns the time at which `done` came true.
    #[track_caller]
    fn until(&mut self, mut done: impl FnMut(&mut Self) -> bool) -> f64 {
        let end = self.0.time() + 20.0;
        while !done(self) {
            assert!(self.0.time() < end, "still waiting at {end} s, with the enemy at {}", self.task());
            self.0.step();
        }
        self.0.time()
    }

    fn events(&self, matching: Value) -> Vec<Value> {
        let matches = |event: &Value| matching.as_object().unwrap().iter().all(|(key, value)| event[key] == *value);
        self.0.events().iter().map(|event| json!(event)).filter(matches).collect()
    }

    /// Metres from a place to the nearest block that is at least `height` tall. It is 0 inside one.
    fn gap(&self, place: Vec2, height: f32) -> f32 {
        let tall = self.0.world().blocks().iter().filter(|block| 2.0 * block.half_size.y >= height);
        let outside = tall.map(|block| (place - block.centre.xz()).abs() - block.half_size.xz());
        outside.map(|by| by.max(Vec2::ZERO).length()).fold(f32::MAX, f32::min)
    }

    /// The least gap to anything taller than a head, on the line between the two.
    fn gap_between(&self) -> f32 {
        let (from, to) = (self.enemy(), self.player());
        (0..=300).map(|look| self.gap(from.lerp(to, look as f32 / 300.0), 1.8)).fold(f32::MAX, f32::min)
    }
}

/// Changes every 0.1 to 1.2 s. With `fighting`, most changes press a button too.
fn random_input(seed: u32, seconds: f64, fighting: bool) -> Vec<Value> {
    let mut dice = Dice::new(seed);
    let mut roll = move |sides: usize| dice.below(sides);
    let verbs = ["attack", "attack", "attack", "long_attack", "kick", "dodge", "roll", "jump", "equip", "unequip"];
    let (mut input, mut at) = (Vec::new(), 0.0);
    while at < seconds {
        let (stick, gait) = ([roll(3) as i32 - 1, roll(3) as i32 - 1], ["walk", "jog", "run", "sprint"][roll(4)]);
        let mut cue = json!({"at": at, "move": stick, "gait": gait, "mode": (["orient", "strafe"][roll(2)])});
        if let Some(&verb) = verbs.get(roll(12)).filter(|_| fighting) {
            cue["do"] = verb.into();
        }
        input.push(cue);
        at += 0.1 + roll(12) as f64 / 10.0;
    }
    input
}

fn running_leaves(node: &Outline) -> Vec<&'static str> {
    match node.status {
        Verdict::Running if node.children.is_empty() => vec![node.name],
        Verdict::Running => node.children.iter().flat_map(running_leaves).collect(),
        _ => Vec::new(),
    }
}

#[test]
fn the_running_node_is_what_the_enemy_does() {
    let params = json!({"combat.infinite_health": true, "combat.damage": 0});
    let mut bout = Bout::scripted(1, params, random_input(1, 60.0, true).into());
    let branches: Vec<_> = bout.0.behaviour_tree().unwrap().children.iter().map(|node| node.name).collect();
    assert_eq!(
        branches,
        ["Hurt", "Shield bash", "Opening charge", "Sword", "Retreat", "Standoff", "Pursuit", "Rounds"]
    );
    let (mut seen, mut since, mut was_reeling) = (vec![bout.task()], 0.0, false);
    bout.play(60.0, |bout| {
        let (task, t) = (bout.task(), bout.0.time());
        assert_eq!(running_leaves(&bout.0.behaviour_tree().unwrap()), [task], "at {t} s");
        if seen.last() != Some(&task) {
            seen.push(task);
            since = t;
        }
        let state = bout.0.fight().foes()[0].character.state_name();
        let agrees = match task {
            "swing" => state == "attack",
            "bash" => state == "bash",
            "evade" => t == since || state == "dodge",
            "recover" => was_reeling,
            "charge" => t < since + 0.5 || bout.get("enemy.speed") > 2.0,
            "patrol" => t < since + 1.0 || (0.5..1.5).contains(&bout.get("enemy.speed")),
            _ => t < since + 0.5 || (state != "attack" && state != "bash"),
        };
        // A blow that lands on it reaches the tree on the next tick.
        was_reeling = bout.0.fight().foes()[0].is_reeling();
        assert!(agrees || was_reeling, "{task} in {state} at {t} s");
    });
    for task in ["patrol", "chase", "brace", "charge", "guard", "swing", "bash"] {
        assert!(seen.contains(&task), "no {task} in {seen:?}");
    }
}

#[test]
fn a_patrol_goes_round_the_walls_and_without_the_mesh_into_them() {
    let patrol = |navmesh: bool| {
        let mut bout = Bout::new(json!({"enemy.sight_range": 0, "enemy.navmesh": navmesh, "sim.rate": 30}));
        let (mut stops, mut gap) = (Vec::<Vec2>::new(), f32::MAX);
        bout.play(90.0, |bout| {
            gap = gap.min(bout.gap(bout.enemy(), 0.0));
            if bout.task() == "watch" && stops.last().is_none_or(|last| last.distance(bout.enemy()) > 2.0) {
                stops.push(bout.enemy());
            }
        });
        (stops, gap)
    };
    let (stops, gap) = patrol(true);
    assert!(stops.len() >= 6 && gap > 0.4, "{stops:?}, {gap} m from a wall");
    assert!(stops[0].length() < 1.5, "its first stop, behind a wall from its start, is {}", stops[0]);
    assert!(patrol(false).1 < 0.31);
}

#[test]
fn a_player_too_far_behind_it_or_behind_a_wall_is_ignored() {
    let mut ticks = [0; 4];
    for seed in 0..3 {
        let params = json!({"combat.infinite_health": true, "enemy.memory": 0, "enemy.charge_time": 0, "sim.rate": 30});
        let mut bout = Bout::scripted(seed, params, random_input(seed, 40.0, false).into());
        bout.play(40.0, |bout| {
            let (offset, yaw) = (bout.player() - bout.enemy(), bout.get("enemy.yaw").to_radians());
            let off_centre = libm::acosf(offset.normalize().dot(vec2(-libm::sinf(yaw), libm::cosf(yaw)))).to_degrees();
            let gap = bout.gap_between();
            // It looked before it moved, so cases on an edge prove nothing.
            let case = match (offset.length(), off_centre) {
                (12.3.., _) => 0,
                (1.5.., 80.0..) => 1,
                (1.5..11.7, ..40.0) if gap > 0.2 => 3,
                _ if gap == 0.0 && bout.gap(bout.enemy(), 1.8) > 0.0 && is_well_hidden(bout) => 2,
                _ => return,
            };
            ticks[case] += 1;
            assert_eq!(bout.sees(), case == 3, "case {case} at {} s", bout.0.time());
            assert!(case == 3 || !matches!(bout.task(), "chase" | "guard" | "search"));
        });
    }
    assert!(ticks.iter().all(|&count| count > 10), "too far, behind it, behind a wall, and seen: {ticks:?}");
}

/// Whether the line between the two stays blocked when it is moved a little to either side.
fn is_well_hidden(bout: &Bout) -> bool {
    let (from, to) = (bout.enemy(), bout.player());
    let blocked = |aside: Vec2| (0..=300).any(|look| bout.gap(from.lerp(to, look as f32 / 300.0) + aside, 1.8) == 0.0);
    [-0.15, 0.15].into_iter().all(|side| blocked((to - from).normalize().perp() * side))
}

#[test]
fn it_charges_once_on_first_sight_and_melee_follows_a_hit_or_a_miss() {
    for (rate, side_step) in [(60, false), (10, false), (60, true)] {
        let mut bout = Bout::new(json!({"sim.rate": rate}));
        assert!(!bout.sees());
        let sighted = bout.until(|bout| bout.sees());
        let began = bout.until(|bout| bout.task() == "charge");
        assert!((2.0..5.0).contains(&sighted) && began - sighted < 1.0, "seen at {sighted} s, charged at {began} s");
        let mut fastest = 0.0_f32;
        let ended = bout.until(|bout| {
            fastest = fastest.max(bout.get("enemy.speed"));
            let steps = side_step && bout.get("enemy.distance") < 5.5;
            bout.go(if steps { Vec2::X } else { Vec2::ZERO }, Gait::Run);
            bout.task() != "charge"
        });
        bout.go(Vec2::ZERO, Gait::Run);
        assert!((fastest - 6.5).abs() < 0.05 && ended - began < 2.0, "{fastest} m/s for {} s", ended - began);
        bout.until(|bout| bout.task() == "swing");

        let (hits, falls) = (bout.events(json!({"with": "charge"})), bout.events(json!({"kind": "ragdoll"})));
        assert_eq!([hits.len(), falls.len()], [usize::from(!side_step); 2], "at {rate} Hz");
        if !side_step {
            assert_eq!([&hits[0]["damage"], &falls[0]["actor"]], [&json!(40.0), &json!("player")]);
            assert!((falls[0]["impulse"].as_f64().unwrap() - 300.0).abs() < 0.1);
        }
    }
    let mut bout = Bout::new(json!({"gait.sprint_speed": 3}));
    let began = bout.until(|bout| bout.task() == "charge");
    assert!((bout.until(|bout| bout.task() != "charge") - began - 2.0).abs() < 0.02);
}

/// The player stands until it is seen, and then runs behind the pillar at `(-4.5, 4)`.
fn hide(memory: f32) -> Bout {
    let mut bout = Bout::new(json!({"enemy.charge_time": 0, "enemy.memory": memory, "gait.run_speed": 2}));
    bout.until(|bout| bout.sees());
    bout.until(|bout| {
        bout.go(vec2(-6.0, 2.0) - bout.player(), Gait::Sprint);
        !bout.sees()
    });
    bout
}

#[test]
fn it_hunts_the_last_sighting_until_its_memory_runs_out() {
    let mut bout = hide(5.0);
    let (lost, last_seen) = (bout.0.time(), bout.player());
    bout.0.set("enemy.sight_range", 0).unwrap();
    bout.go(-Vec2::Y, Gait::Walk);
    bout.until(|bout| bout.task() == "search");
    assert!(bout.enemy().distance(last_seen) < 0.7);
    assert!((bout.until(|bout| bout.task() == "patrol") - lost - 5.0).abs() < 0.04);

    let mut bout = hide(5.0);
    bout.go(Vec2::ZERO, Gait::Walk);
    let mut unseen = 0.0;
    bout.until(|bout| {
        unseen = bout.get("enemy.unseen").max(unseen);
        bout.sees()
    });
    assert!(unseen > 0.3 && bout.get("enemy.unseen") == 0.0);
    bout.0.set("enemy.sight_range", 0).unwrap();
    let lost = bout.0.time();
    assert!((bout.until(|bout| bout.task() == "patrol") - lost - 5.0).abs() < 0.04, "the sighting reset the timer");

    assert_eq!(hide(0.0).task(), "patrol");
}

#[test]
fn swings_keep_their_range_and_cooldown_and_it_guards_between_them() {
    for (cooldown, rate) in [(2.0, 60), (3.5, 10), (1.7, 144)] {
        let params = json!({"combat.infinite_health": true, "enemy.charge_time": 0, "enemy.bash_range": 0,
            "enemy.swing_cooldown": cooldown, "sim.rate": rate});
        let (mut bout, mut before, mut guarded) = (Bout::new(params), ("", 0.0), 0);
        bout.play(22.0, |bout| {
            assert!(bout.task() != "swing" || before.0 == "swing" || before.1 <= 1.8, "it swung from {} m", before.1);
            before = (bout.task(), bout.get("enemy.distance"));
            if bout.task() == "guard" && bout.get("enemy.cooldown") > 0.0 && bout.get("enemy.cooldown") < 0.3 {
                let shield = bout.0.fight().foes()[0].shield.as_ref().unwrap().place();
                let (toward, face) = ((bout.player() - bout.enemy()).normalize(), shield.rotation * Vec3::Z);
                let ahead = (shield.translation.xz() - bout.enemy()).dot(toward);
                assert!(face.xz().dot(toward) > 0.6 && ahead > 0.1, "its shield faces {face}, {ahead} m ahead");
                guarded += 1;
            }
        });
        let swings = bout.events(json!({"actor": "enemy", "kind": "attack"}));
        let times: Vec<_> = swings.iter().map(|swing| swing["t"].as_f64().unwrap()).collect();
        assert!(times.len() >= 4 && guarded > 4, "{times:?}");
        assert!(
            times.windows(2).all(|pair| (cooldown - 1e-3..cooldown + 1.0).contains(&(pair[1] - pair[0]))),
            "{times:?}"
        );
        assert!(bout.events(json!({"actor": "enemy", "with": "sword"})).len() >= times.len() - 1, "{times:?}");
    }
}

/// Runs at an enemy that only bashes, from the moment that it comes into view.
fn rush(mut params: Value, seconds: f64, mut each: impl FnMut(&mut Bout)) -> Bout {
    (params["enemy.charge_time"], params["enemy.swing_range"]) = (json!(0), json!(0.8));
    (params["combat.infinite_health"], params["enemy.swing_cooldown"]) = (json!(true), json!(8));
    let mut bout = Bout::new(params);
    bout.until(|bout| bout.task() == "guard");
    bout.play(seconds, |bout| {
        bout.go(bout.enemy() - bout.player(), Gait::Run);
        each(bout);
    });
    bout
}

#[test]
fn each_bash_shoves_once_and_none_restarts() {
    for rate in [10, 60, 240] {
        let (mut bashes, mut clip_time, mut thrown_from, mut thrown) = (0, f32::MAX, None, Vec::new());
        let bout = rush(json!({"sim.rate": rate}), 7.0, |bout| {
            let held = bout.0.fight().foes()[0].character.capsule().current_move();
            if let Some(bash) = held.filter(|held| format!("{:?}", held.kind) == "Bash") {
                assert!(bash.time > clip_time || clip_time >= bash.clip.free, "restarted at {clip_time} s");
                bashes += usize::from(bash.crossed(bash.clip.event));
                clip_time = bash.time;
            }
            if bout.0.player().state_name() == "recoil" {
                thrown_from.get_or_insert(bout.player());
            } else if let Some(from) = thrown_from.take() {
                thrown.push(from.distance(bout.player()));
            }
        });
        assert!(bashes >= 3 && bout.events(json!({"with": "bash"})).len() == bashes, "{bashes} at {rate} Hz");
        assert!(rate < 60 || (thrown[0] - 1.5).abs() < 0.05, "{thrown:?}");
    }
}

#[test]
fn a_player_with_their_back_to_a_wall_is_not_bashed_for_ever() {
    let mut bout = Bout::new(json!({"enemy.charge_time": 0, "enemy.bash_range": 2, "enemy.guard_distance": 1,
        "combat.infinite_health": true}));
    bout.until(|bout| bout.player().length() > 1.0);
    bout.play(25.0, |_| {});
    let bashes = bout.events(json!({"with": "bash"}));
    assert!(bout.gap(bout.player(), 0.0) < 1.0, "the player is at {}", bout.player());
    let times: Vec<_> = bashes.iter().map(|bash| bash["t"].as_f64().unwrap()).collect();
    assert!(times.len() > 2 && times.windows(2).all(|pair| pair[1] - pair[0] > 1.5), "{times:?}");
}

#[test]
fn a_bash_without_look_ahead_comes_late() {
    let first_bash = |look_ahead: f32| {
        let (mut began, mut nearest) = (None, f32::MAX);
        rush(json!({"enemy.bash_look_ahead": look_ahead}), 1.5, |bout| {
            nearest = nearest.min(bout.get("enemy.distance"));
            began = began.or((bout.task() == "bash").then(|| bout.0.time()));
        });
        (began.unwrap(), nearest)
    };
    let (early, late) = (first_bash(0.3), first_bash(0.0));
    assert!(late.0 - early.0 > 0.12 && late.1 < 0.8, "{early:?}, and without: {late:?}");
}

#[test]
fn the_soft_lock_takes_the_enemy_that_the_stick_points_at() {
    let calm = json!({"enemy.count": 2, "combat.infinite_health": true, "enemy.charge_time": 0,
        "enemy.bash_range": 0, "enemy.swing_cooldown": 8});
    let mut bout = Bout::new(calm.clone());
    let place = |bout: &Bout, foe: usize| bout.0.fight().foes()[foe].position().xz() - bout.player();
    bout.play(8.0, |_| {});
    let at = bout.until(|bout| {
        let (a, b) = (place(bout, 0), place(bout, 1));
        a.length().max(b.length()) < 2.5 && a.normalize().dot(b.normalize()) < -0.3
    });
    for (foe, name) in [(0, "enemy"), (1, "enemy2")] {
        let stick = place(&bout, foe).normalize() * 0.3;
        let input = json!([{"at": 0, "do": "equip"}, {"at": at, "move": [-stick.x, stick.y], "do": "long_attack"}]);
        let mut again = Bout::scripted(1, calm.clone(), input);
        again.play(at + 0.2, |_| {});
        assert_eq!(again.0.fight().actors[again.0.fight().lock.unwrap()].name, name);
        again.play(1.0, |_| {});
        let struck: Vec<_> = again.events(json!({"actor": "player", "target": name}));
        assert_eq!(struck.len(), 1, "{name}");
    }
}

#[test]
fn an_enemy_behind_a_wall_is_unhurt() {
    // Without the mesh it walks into the far side of the wall ahead, and creeps along it within a blade's length.
    let swings = (0..6).map(|swing| json!({"at": 3.5 + f64::from(swing), "do": "attack"}));
    let input: Value = [json!({"at": 0, "do": "equip", "mode": "strafe"})].into_iter().chain(swings).collect();
    let params = json!({"enemy.navmesh": false, "enemy.sight_range": 0, "gait.walk_speed": 0.5});
    let (mut bout, mut nearest) = (Bout::scripted(1, params, input), f32::MAX);
    bout.play(9.0, |bout| {
        let way = vec2(bout.enemy().x, 7.05) - bout.player();
        bout.go(if way.length() > 0.2 { way } else { Vec2::ZERO }, Gait::Jog);
        if bout.0.signal("attack.striking") == Some(1.0) {
            nearest = nearest.min(bout.get("enemy.distance"));
        }
    });
    assert!(nearest < 1.3, "no swing came nearer than {nearest} m");
    assert!(!bout.events(json!({"kind": "wall"})).is_empty() && bout.events(json!({"kind": "hit"})).is_empty());
    assert_eq!(bout.0.fight().foes()[0].health, 100.0);
}

#[test]
fn a_beaten_wave_is_followed_by_a_larger_one_and_the_last_by_victory() {
    let cuts: Value = (0..200).map(|cut| json!({"at": 0.3 * f64::from(cut), "do": "long_attack"})).collect();
    let params = json!({"combat.infinite_health": true, "combat.infinite_stamina": true, "combat.damage": 50});
    let mut bout = Bout::scripted(1, params, cuts);
    bout.play(8.0, |_| {});
    let fell = bout.until(|bout| bout.0.fight().foes()[0].is_beaten());
    assert!(!bout.0.is_won());
    bout.until(|bout| bout.0.fight().foes().len() == 2);
    assert!(bout.0.time() - fell < 4.1 && bout.get("enemy.distance") > 8.0);
    bout.play(10.0, |_| {});
    bout.until(|bout| bout.0.is_won());
    assert_eq!(bout.events(json!({"kind": "defeat"})).len(), 3);
}

/// Watches one enemy for signs of being stuck.
#[derive(Clone, Copy, Default)]
struct Progress {
    /// Where and when it last got anywhere, or had reason not to.
    moved: (Vec2, f64),
    stood: f64,
    /// The pieces left in its shield and whether it is beaten, and when that last changed.
    wear: (usize, bool),
    chipped: f64,
}

#[test]
fn in_long_random_fights_nothing_breaks_sticks_or_piles_up() {
    let seconds = if seeds(20) > 2 { 300.0 } else { 45.0 };
    for seed in 0..seeds(20) {
        let params = json!({"combat.infinite_health": true, "enemy.waves": 9, "enemy.count": 1 + seed % 3,
            "sim.rate": ([60, 30, 60, 10, 120][seed as usize % 5])});
        let mut bout = Bout::scripted(seed, params, random_input(seed, seconds, true).into());
        let mut progress = [Progress::default(); 3];
        bout.play(seconds, |bout| {
            let (t, fight) = (bout.0.time(), bout.0.fight());
            fight.visit_state(&mut |number| assert!(number.is_finite(), "seed {seed} at {t} s"));
            assert!(fight.foes().len() <= 3);
            for (foe, progress) in fight.foes().iter().zip(&mut progress) {
                let (place, down) = (foe.position().xz(), foe.character.is_down());
                let hips = bout.0.joint_position_of(foe.name, "hips").unwrap();
                let is_free = bout.gap(hips.xz(), hips.y) > 0.0 && (down || bout.gap(place, 0.0) > 0.2);
                assert!(is_free, "seed {seed}: {} is in a wall at {t} s", foe.name);

                let travelling =
                    ["patrol", "chase", "charge"].map(Value::from).contains(&json!(foe.brain().unwrap().task()));
                if !travelling || place.distance(progress.moved.0) > 0.5 {
                    progress.moved = (place, t);
                }
                // Twelve pieces a shield, and none outlasts the debris time of 6 s.
                let shield = foe.shield.as_ref().unwrap();
                if (shield.pieces_left(), foe.is_beaten()) != progress.wear {
                    (progress.wear, progress.chipped) = ((shield.pieces_left(), foe.is_beaten()), t);
                }
                assert!(shield.bodies() + shield.pieces_left() <= 12, "seed {seed} at {t} s");
                assert!(shield.bodies() == 0 || t < progress.chipped + 6.3, "seed {seed}: debris lingers at {t} s");
                if !down || foe.is_beaten() {
                    progress.stood = t;
                }
                assert!(
                    t - progress.moved.1 < 3.0 && t - progress.stood < 20.0,
                    "seed {seed}: {} is stuck at {t} s",
                    foe.name
                );
            }
        });
        let [hits, defeats] = ["hit", "defeat"].map(|kind| bout.events(json!({"kind": kind})).len());
        println!("seed {seed}: {hits} hits, {defeats} enemies beaten");
        assert!(hits as f64 > seconds / 15.0, "seed {seed} was hardly a fight");
    }
}

#[test]
fn a_fight_rewinds_and_replays_from_its_link() {
    let scenario = json!({"scene": "arena", "seed": 7, "seconds": 20, "params": {"enemy.count": 2},
        "input": random_input(7, 20.0, true)});
    let mut playback = Playback::new(start(scenario).scenario().clone());
    let mut digests = Vec::new();
    for tick in (0..=1200).step_by(97) {
        playback.seek(tick);
        digests.push((tick, playback.simulation().digest()));
    }
    assert!(playback.simulation().events().iter().any(|event| json!(event)["kind"] == "hit"));
    let link = footwork::Link { scenario: playback.simulation().recording(), view: Default::default() }.write();
    let mut replay = Simulation::from_link(&link).unwrap();
    while !replay.finished() {
        replay.step();
    }
    assert_eq!(replay.digest(), playback.simulation().digest());
    for (tick, digest) in digests.into_iter().rev() {
        playback.seek(tick);
        assert_eq!(playback.simulation().digest(), digest, "at tick {tick}");
    }
}
