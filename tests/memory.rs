//! The recording's size, counted at the allocator. It is alone in its file, because the count is the whole program's.

mod common;

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use footwork::{Gait, Playback};
use glam::Vec3;
use serde_json::json;

struct Counting(AtomicUsize);

unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.0.fetch_add(layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        self.0.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static HELD: Counting = Counting(AtomicUsize::new(0));

#[test]
fn keyboard_play_at_the_highest_rate_stops_growing_after_ten_minutes() {
    let mut playback = Playback::new(common::start(json!({"params": {"sim.rate": 240}})).scenario().clone());
    let mut play_until = |end: u32| {
        for second in playback.simulation().ticks() / 240..end {
            playback.edit(|run| run.steer([(second % 3) as f32 - 1.0, (second % 2) as f32], 0.0, Gait::Run));
            if second % 60 == 30 {
                playback.edit(|run| run.shove(2, Vec3::X * 260.0));
            }
            playback.seek(240 * (second + 1));
        }
        HELD.0.load(Relaxed) as f64 / 1e6
    };
    let [empty, ten, twenty] = [0, 600, 1200].map(&mut play_until);
    let (held, growth) = (ten - empty, twenty - ten);
    println!("{held:.1} MB after ten minutes, and {growth:.1} MB more after twenty");
    assert!((5.0..50.0).contains(&held) && growth < 0.08 * held, "{held} MB, then {growth} MB more");
}
