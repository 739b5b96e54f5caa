//! Parameters of the get-up.

group! {
    GetUpParams {
        rest_speed: f32 = 0.2 [0.0..=2.0, "m/s"], "Rest speed",
            "A grounded body is at rest while every part is slower than this.";
        rest_time: f32 = 0.5 [0.0..=4.0, "s"], "Rest time",
            "How long the body must be at rest before it gets up.";
        timeout: f32 = 5.0 [0.5..=10.0, "s"], "Timeout",
            "After this long on the ground it gets up, at rest or not.";
        blend: f32 = 0.3 [0.0..=1.0, "s"], "Hand-over blend",
            "How long the fallen pose takes to blend into the get-up clip; longer if it lies far from it. At 0 it pops.";
        move_capsule: bool = true, "Move the capsule",
            "Off, the capsule stays where the fall began and the body teleports back to it.";
        side_test: bool = true, "Back or front test",
            "Off, the get-up always starts on the back, so a body on its front flips over.";
        fit: bool = true, "Fit to the scene",
            "Off, the clip plays as if on open, level ground, and goes through steps and walls.";
        shuffle: f32 = 0.55 [0.0..=0.8, "m"], "Shuffle",
            "How far the body may shift, and turn, to find room to get up in.";
        passes: f32 = 30.0 [0.0..=60.0, ""], "Fitting passes",
            "How many times the get-up is pushed out of the scene and smoothed. At 0 only its supports are placed.";
    }
}
