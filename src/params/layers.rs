//! Parameters of the layers over locomotion.

group! {
    LeanParams {
        gain: f32 = 1.0 [0.0..=3.0, "×"], "Lean gain",
            "Scales the lean into acceleration. At 0 the body looks pushed along.";
        half_life: f32 = 0.1 [0.0..=1.0, "s"], "Lean half-life",
            "Smooths the lean. At 0 it snaps.";
        naive_world_axes: bool = false, "Naive: world axes",
            "Skips the rotation into the body's frame, so lean depends on heading.";
    }
}

group! {
    LandingParams {
        gain: f32 = 1.0 [0.0..=2.0, "×"], "Heaviness",
            "Scales the 0.3 m dip of a full landing. At 0 the legs look locked.";
        full_speed: f32 = 8.0 [0.1..=20.0, "m/s"], "Full landing speed",
            "The fall speed that lands at weight 1. When tiny, every drop lands equally hard.";
    }
}

group! {
    BreathParams {
        gain: f32 = 1.0 [0.0..=3.0, "×"], "Breathing gain",
            "Scales the breathing. At 0 fatigue is invisible.";
        sprint_cost: f32 = 20.0 [0.0..=100.0, "/s"], "Sprint cost",
            "Stamina, out of 100, spent by each second of sprinting.";
        recovery: f32 = 10.0 [0.0..=100.0, "/s"], "Recovery",
            "Stamina restored by each second of not sprinting.";
        injury: f32 = 0.0 [0.0..=100.0, "%"], "Chest injury",
            "Lowers the cap on stamina, so the character pants even at rest.";
    }
}

group! {
    AimParams {
        weight: f32 = 1.0 [0.0..=1.0, "weight"], "Aim weight",
            "At 0 the gaze ignores the camera.";
    }
}

group! {
    SlotParams {
        weight: f32 = 1.0 [0.0..=1.0, "weight"], "Slot weight",
            "Scales every slot.";
    }
}

group! {
    ChainParams {
        weight: f32 = 1.0 [0.0..=1.0, "weight"], "Chain weight",
            "At 0 the hair is rigid.";
    }
}

group! {
    StageParams {
        locomotion: bool = true, "Locomotion clips", "Off, the idle pose glides along with the capsule.";
        jumps: bool = true, "Jump clips", "Off, the legs keep their ground motion in the air.";
        inertialization: bool = true, "Inertialization", "Off, every transition is a cut.";
        aim: bool = true, "Aim", "Off, the gaze ignores the camera.";
        slots: bool = true, "Slots", "One-shot clips played through bone masks.";
        lean: bool = true, "Lean", "The additive that leans into acceleration.";
        landing: bool = true, "Landing", "The additive that absorbs a landing.";
        breathing: bool = true, "Breathing", "The additive that shows exhaustion.";
        foot_ik: bool = true, "Foot IK", "The IK that fits the feet to stairs and slopes.";
        foot_lock: bool = true, "Foot lock", "The IK that pins planted feet and keeps soles above ground.";
        physics: bool = true, "Physics", "Off, shoves have no effect.";
        chains: bool = true, "Chains", "The swing of the ponytail and the cape.";
        locomotion_weight: f32 = 1.0 [0.0..=1.0, "weight"], "Locomotion weight",
            "Blends the ground clips over the standing pose.";
        jumps_weight: f32 = 1.0 [0.0..=1.0, "weight"], "Jump weight",
            "Blends the jump and fall clips over the standing pose.";
        inertialization_weight: f32 = 1.0 [0.0..=1.0, "weight"], "Inertialization weight",
            "The share of each cut that is hidden.";
        additives_last: bool = false, "Naive: additives after IK",
            "Applies the additives after the foot lock, which sinks the feet.";
        wrong_base: bool = false, "Naive: wrong additive base",
            "Takes the additives against a running pose, which distorts the limbs.";
    }
}
