//! Parameters of the creature and of its course.

group! {
    CreatureParams {
        pairs: u32 = 3 [2..=4, "pairs"], "Limbs",
            "Two, three or four pairs: 4, 6 or 8 limbs.";
        limb_length: f32 = 1.2 [0.9..=1.6, "m"], "Limb length",
            "Both bones together. The stance widens with it.";
        speed: f32 = 1.5 [0.0..=3.0, "m/s"], "Speed",
            "What it tries for. It slows down when its feet cannot keep up.";
        height: f32 = 0.6 [0.35..=0.9, "m"], "Ride height",
            "Of the body, off the plane of its feet. It is at most 60% of a limb's length.";
        half_life: f32 = 0.15 [0.03..=0.6, "s"], "Body half-life",
            "How fast the body follows the height and the tilt of that plane.";
        sway: f32 = 1.0 [0.0..=3.0, "×"], "Sway",
            "How far the body rolls and twists away from a lifted limb.";
        fit: bool = true, "Fit the space",
            "Overhead and side traces lower the body and narrow the stance. Off, it cannot enter the tunnel.";
    }
}

group! {
    StepParams {
        enabled: bool = true, "Stepping",
            "Off, the feet stay where they are and the limbs run out of reach.";
        lock: f32 = 1.0 [0.0..=1.0, "weight"], "Foot lock",
            "At 1 a planted foot stays on its surface. At 0 the body carries it along.";
        trigger: f32 = 0.4 [0.1..=0.8, "m"], "Trigger distance",
            "A foot steps once it is this far from its rest point, along the surface.";
        reach: f32 = 95.0 [80.0..=98.0, "%"], "Trigger reach",
            "A foot also steps once its limb is this straight.";
        planted: u32 = 3 [1..=7, "feet"], "Feet kept down",
            "A foot lifts only if this many others stay planted, or all the others if there are fewer.";
        lead: f32 = 0.2 [0.0..=0.5, "s"], "Prediction",
            "A foot lands this many seconds of travel ahead of its rest point. At 0 the legs trail.";
        duration: f32 = 0.2 [0.08..=0.6, "s"], "Step time",
            "How long a foot is in the air.";
        lift: f32 = 0.15 [0.0..=0.4, "m"], "Step lift",
            "The height of the arc, along the surface normal. At 0 it skates.";
        variation: f32 = 15.0 [0.0..=50.0, "%"], "Variation",
            "Of each step's placement, timing, lift and sway. At 0 the gait is clockwork.";
    }
}

group! {
    FootholdParams {
        down: bool = true, "Ground traces",
            "Off, a foot lands on the body's own plane, and floats or sinks on stairs.";
        sideways: bool = true, "Sideways traces",
            "Limbs also look for walls. Off, it stalls at the foot of one.";
        grip: bool = true, "Grip bars",
            "Where a trace misses, a limb takes the nearest bar within reach.";
        margin: f32 = 20.0 [0.0..=300.0, "%"], "New surface margin",
            "How much better a foothold on another surface must score.";
    }
}

group! {
    CourseParams {
        start: u32 = 0 [0..=5, "obstacle"], "Start at",
            "0 open ground, 1 kerb and stairs, 2 jungle gym, 3 tunnel, 4 moving room, 5 wall.";
        tunnel: f32 = 0.6 [0.3..=1.4, "m"], "Tunnel height",
            "The body needs 0.46 m. Changing an obstacle takes the creature back to the last one it came to.";
        room: f32 = 1.4 [1.1..=3.0, "m"], "Narrowest room",
            "The width to which the room's walls close.";
        bars: f32 = 0.5 [0.3..=2.5, "m"], "Bar spacing",
            "Between the rungs of the jungle gym.";
    }
}
