//! Parameters of the feet and of the ground under them.

group! {
    FootLockParams {
        weight: f32 = 1.0 [0.0..=1.0, "weight"], "Foot lock",
            "Pins planted feet with IK. At 0, curves and blends leave skid marks.";
        max_distance: f32 = 0.35 [0.05..=0.6, "m"], "Release distance",
            "A pinned foot steps once the clip has moved this far from it.";
        max_twist: f32 = 45.0 [5.0..=90.0, "°"], "Release twist",
            "A pinned foot steps once the clip has turned this far from it.";
        half_life: f32 = 0.08 [0.02..=0.4, "s"], "Return half-life",
            "How fast a lifted foot returns to the clip.";
        footholds: bool = true, "Choose footholds",
            "Off, a foot lands where the clip puts it, even across the edge of a stair.";
    }
}

group! {
    FootIkParams {
        weight: f32 = 1.0 [0.0..=1.0, "weight"], "Foot IK",
            "At 0 the feet float or sink on stairs.";
        reach: f32 = 0.3 [0.0..=0.5, "m"], "Reach",
            "The furthest that a planted foot, or the pelvis, is moved up or down.";
        pelvis: bool = true, "Move the pelvis",
            "Off, the leg on the lower ground runs out of length and its foot hangs in the air.";
        half_life: f32 = 0.08 [0.0..=0.5, "s"], "Pelvis half-life",
            "Smooths the pelvis. It still drops at once if a planted foot needs it to.";
        tilt: f32 = 1.0 [0.0..=1.0, "weight"], "Tilt to the slope",
            "At 0 the feet stay level, and stand on their toes uphill and on their heels downhill.";
        heel: f32 = 1.0 [0.0..=1.0, "weight"], "Heel lift",
            "Raises a heel to spare the ankle or to reach down. At 0 ankles fold too far.";
        lean: f32 = 1.0 [0.0..=2.0, "×"], "Lean into the slope",
            "Bends the trunk forward on the way up.";
    }
}

group! {
    GroundParams {
        smoothing: f32 = 0.09 [0.0..=0.5, "s"], "Step smoothing",
            "The half-life with which the body follows the capsule up a step.";
        span: f32 = 0.6 [0.0..=1.2, "m"], "Ground averaging",
            "The body rides on the mean height of this length of ground. Two treads turn stairs into a ramp.";
        climb: f32 = 0.24 [0.1..=1.0, "m/m"], "Climb limit",
            "The most that a step may climb for each metre of its level length. Steeper ground shortens the steps.";
        wall_braking: bool = true, "Brake before walls",
            "Off, the capsule runs into a wall at full speed and stops in one tick.";
    }
}
