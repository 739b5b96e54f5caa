//! Parameters of the ragdoll: the flinch, the catching steps and the fall.

group! {
    RagdollParams {
        weight: f32 = 1.0 [0.0..=1.0, "weight"], "Physics weight",
            "How much of the simulated flinch shows. At 0, shoves that do not fell have no effect.";
        half_life: f32 = 0.15 [0.02..=1.0, "s"], "Physics half-life",
            "The recovery time: how fast the clip takes the body back after a shove.";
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
            "What is left in the joints of a falling body, besides its reflexes.";
        limits: bool = true, "Joint limits",
            "Off, the joints lose their limits and their muscles, and knees fold backwards.";
        self_collision: bool = true, "Self-collision",
            "Off, limbs pass through the trunk and through each other.";
    }
}

group! {
    RegionParams {
        head: f32 = 1.0 [0.0..=1.0, "weight"], "Head weight",
            "The neck's share of the physics weight. At 0 the head is carried stiffly by the chest.";
        trunk: f32 = 1.0 [0.0..=1.0, "weight"], "Trunk weight",
            "The spine's share of the physics weight. At 0 the back does not bend to a blow.";
        arms: f32 = 1.0 [0.0..=1.0, "weight"], "Arm weight",
            "The arms' share of the physics weight. At 0 they keep to the clip, as when aiming.";
        hips: f32 = 1.0 [0.0..=1.0, "weight"], "Hips weight",
            "The pelvis's share of the physics weight. At 0 a blow stops at the waist.";
        legs: f32 = 1.0 [0.0..=1.0, "weight"], "Leg weight",
            "The legs' share of the physics weight. At 0 a blow to a leg cannot move its foot.";
    }
}

group! {
    StumbleParams {
        threshold: f32 = 60.0 [0.0..=250.0, "N·s"], "Stumble impulse",
            "The most that the body absorbs where it stands. A harder shove moves the capsule.";
        braking: f32 = 1.9 [1.0..=8.0, "m/s²"], "Stumble braking",
            "How fast the steps take the speed away. When low, the body reels a long way.";
        steps: bool = true, "Catching steps",
            "Off, the feet skate along under the capsule.";
        step_time: f32 = 0.26 [0.15..=0.5, "s"], "Step time",
            "How long a catching step is in the air. Slow steps must be long ones.";
        arms: f32 = 1.0 [0.0..=1.0, "weight"], "Balancing arms",
            "How far the arms fly out to balance a stumble.";
    }
}

group! {
    FallParams {
        reach: f32 = 1.0 [0.0..=1.0, "weight"], "Protective reflex",
            "The arms reach for the ground and the head keeps away from it. At 0 the body is unconscious.";
        reaction: f32 = 0.08 [0.0..=1.0, "s"], "Reaction time",
            "How long after the blow the reflex begins.";
        momentum: f32 = 1.0 [0.0..=1.0, "share"], "Inherited velocity",
            "The share of the animation's velocity that the ragdoll starts with. At 0 a runner stops dead.";
        landing_speed: f32 = 12.0 [4.0..=100.0, "m/s"], "Collapse speed",
            "A landing this fast fells the character. A drop of 4 m lands at 8.9 m/s.";
        pull: f32 = 0.5 [0.1..=2.0, "m"], "Felling pull",
            "The character falls when a grabbed joint is this far behind the hand that drags it.";
    }
}
