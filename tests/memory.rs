//! Memory, counted at the allocator. It is a program of its own, because a program has only one.

mod common;

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use footwork::{Gait, Playback};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde_json::{Value, json};

const SCENES: [&str; 6] = ["flat", "playground", "dummy", "arena", "creature-course", "crowd"];

thread_local! {
    /// Bytes held, and allocations made, by one test.
    static HELD: Cell<isize> = const { Cell::new(0) };
    static MADE: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        HELD.set(HELD.get() + layout.size() as isize);
        MADE.set(MADE.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        HELD.set(HELD.get() - layout.size() as isize);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static COUNTING: Counting = Counting;

/// The megabytes held after each of these minutes of keyboard play, with a fall in each minute.
fn held_after<const N: usize>(scenario: Value, minutes: [u32; N]) -> [f64; N] {
    let mut playback = Playback::new(common::start(scenario).scenario().clone());
    let (rate, empty) = ((1.0 / playback.simulation().dt()).round() as u32, HELD.get());
    minutes.map(|end| {
        for second in playback.simulation().ticks() / rate..60 * end {
            playback.edit(|run| run.steer([(second % 3) as f32 - 1.0, (second % 2) as f32], 0.0, Gait::Run));
            if second % 60 == 30 {
                playback.edit(|run| run.shove(2, Vec3::X * 260.0));
            }
            playback.seek(rate * (second + 1));
        }
        (HELD.get() - empty) as f64 / 1e6
    })
}

#[test]
fn keyboard_play_at_the_highest_rate_stops_growing_after_ten_minutes() {
    let [ten, twenty] = held_after(json!({"params": {"sim.rate": 240}}), [10, 20]);
    println!("{ten:.1} MB after ten minutes, and {:.1} MB more after twenty", twenty - ten);
    assert!((5.0..50.0).contains(&ten) && twenty - ten < 0.08 * ten, "{ten} MB, then {twenty} MB");
}

#[test]
fn a_run_that_is_always_falling_leaves_room_for_a_twin() {
    let blow = |i: u32| json!({"at": 2 * i, "do": "shove", "impulse": Vec2::from_angle(i as f32).extend(0.0).xzy().to_array().map(|it| 260.0 * it)});
    let input: Vec<_> = (0..60).map(blow).collect();
    let scenario = json!({"scene": "playground", "params": {"sim.rate": 240}, "input": input});
    let mut playback = Playback::new(common::start(scenario).scenario().clone());
    playback.seek_time(20.0);
    let early = HELD.get();
    playback.seek_time(120.0);
    let ten_minutes = 6.0 * (HELD.get() - early) as f64 / 1e6;
    println!("{ten_minutes:.1} MB in ten minutes");
    assert!((20.0..47.0).contains(&ten_minutes), "{ten_minutes} MB");
}

#[test]
#[ignore = "npm run soak runs it"]
fn an_hour_in_any_scene_adds_only_its_input_its_events_and_a_snapshot_a_minute() {
    let growth = SCENES.map(|scene| {
        let [ten, sixty] = held_after(json!({"scene": scene, "params": {"crowd.count": 10}}), [10, 60]);
        println!("{scene}: {ten:.1} MB after ten minutes, and {sixty:.1} MB after sixty");
        sixty - ten
    });
    // Keeping every signal and snapshot would add 70 MB or more.
    assert!(growth.iter().all(|&megabytes| megabytes < 15.0), "{growth:?} MB more");
}

#[test]
fn a_steady_tick_allocates_nothing() {
    let round: Vec<_> = (0..50)
        .map(|i| {
            let stick = [[0, 1], [0, -1], [1, 0], [0, 0], [-1, 0]][i % 5];
            let (gait, mode) = (["walk", "run", "sprint"][i % 3], ["orient", "strafe"][i / 5 % 2]);
            json!({"at": i, "move": stick, "gait": gait, "mode": mode, "do": (["jump", "roll", "attack", "equip"][i % 4])})
        })
        .collect();
    let mut found = Vec::new();
    for scene in SCENES {
        let input = if scene == "creature-course" { &[] } else { &round[..] };
        let legs = if scene == "dummy" { 0.7 } else { 1.0 };
        let params = json!({"crowd.count": 10, "combat.infinite_health": true, "retarget.legs": legs});
        let mut simulation = common::start(json!({"scene": scene, "params": params, "input": input}));
        // Lists find their sizes, and whatever is made on first use is made.
        (0..1200).for_each(|_| simulation.step());
        let (mut steady, mut allocating) = (0, 0);
        for _ in 0..1800 {
            let (made, events) = (MADE.get(), simulation.events().len());
            simulation.step();
            let made = MADE.get() - made;
            let in_physics = simulation.fight().actors.iter().any(|actor| actor.character.ragdoll().is_simulated())
                || simulation.signal("shield.debris").is_some_and(|bodies| bodies > 0.0);
            if !in_physics && simulation.events().len() == events {
                (steady, allocating) = (steady + 1, allocating + u32::from(made > 0));
            }
        }
        assert!(steady > 300, "{scene} has only {steady} steady ticks");
        // An enemy that has lost sight of its goal finds a new path twice a second.
        let allowed = if scene == "arena" { steady / 30 } else { 0 };
        found.extend((allocating > allowed).then(|| format!("{scene}: {allocating} of {steady}")));
    }
    assert!(found.is_empty(), "steady ticks allocate in {found:?}");
}
