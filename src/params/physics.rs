//! Parameters of the ragdoll.

group! {
    RagdollParams {
        weight: f32 = 1.0 [0.0..=1.0, "weight"], "Physics weight",
            "How much of the simulated flinch shows. At 0, shoves that do not fell have no effect.";
        half_life: f32 = 0.15 [0.02..=1.0, "s"], "Physics half-life",
            "How fast the clip takes the body back after a shove.";
        threshold: f32 = 150.0 [61.0..=250.0, "N·s"], "Knock-down impulse",
            "A shove this hard cuts the drives and the character falls.";
        part_speed: f32 = 8.0 [0.0..=16.0, "m/s"], "Struck part's speed",
            "The most that a shove gives the part it hits. The rest moves the whole body.";
        stiffness: f32 = 2000.0 [0.0..=8000.0, "N·m/rad"], "Drive stiffness",
            "How hard the spine and hips pull toward the clip. Smaller joints get less.";
        damping: f32 = 200.0 [0.0..=800.0, "N·m·s/rad"], "Drive damping",
            "How hard the joints match the clip's speed. When low, the body wobbles.";
        give: f32 = 0.92 [0.0..=1.0, "share"], "Give",
            "The share of the drives' strength lost at a shove. At 0 the body is braced.";
        tone: f32 = 30.0 [0.0..=100.0, "N·m/rad"], "Muscle tone",
            "What is left in the joints of a falling body. At 0 it drops in a heap.";
        limits: bool = true, "Joint limits",
            "Off, the joints lose their limits and their tone, and knees fold backwards.";
    }
}

group! {
    RegionParams {
        arms: f32 = 1.0 [0.0..=1.0, "weight"], "Arms",
            "The most that physics may move the arms of a standing body.";
    }
}
