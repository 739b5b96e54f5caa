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
    LifeParams {
        variation: f32 = 1.0 [0.0..=3.0, "×"], "Stride variation",
            "Seeded differences from one stride to the next, and between the arms. At 0 every stride is the same.";
        weight_shift: f32 = 1.0 [0.0..=2.0, "×"], "Weight shift",
            "How far a standing body slouches, and settles on one leg and then the other. At 0 it stands like a ramrod.";
        glances: f32 = 1.0 [0.0..=2.0, "×"], "Glances", "How far a standing character looks about. At 0 it stares ahead.";
        hands: f32 = 1.0 [0.0..=1.0, "weight"], "Hands",
            "How far the hands close to run or to grip, and open to wave or to take weight. At 0 they never change.";
    }
}

group! {
    BodyParams {
        give: f32 = 0.025 [0.0..=0.3, "m"], "Give of the flesh",
            "How far one part of the body may sink into another. When large, arms pass through the trunk.";
        brace: f32 = 1.0 [0.0..=2.0, "×"], "Bracing",
            "Scales the reaction to running into something. At 0 a runner stops like a statue on rails.";
    }
}

group! {
    InertiaParams {
        limit: f32 = 350.0 [50.0..=3000.0, "m/s²"], "Hardest jolt",
            "The most that a limb's joint is accelerated. When low, even a runner's legs lag; when high, snaps get through.";
        half_life: f32 = 0.07 [0.0..=0.5, "s"], "Recovery half-life",
            "How fast a jolted limb goes back to the animation. When long, a planted foot slides into place.";
    }
}

group! {
    AimParams {
        weight: f32 = 1.0 [0.0..=1.0, "weight"], "Aim weight",
            "Scales the turn of the spine and the head. At 0 the gaze ignores the camera.";
        half_life: f32 = 0.1 [0.0..=1.0, "s"], "Aim half-life",
            "Smooths the gaze; the chest follows a little later. At 0 the head is bolted to the camera.";
        max_yaw: f32 = 90.0 [0.0..=180.0, "°"], "Yaw limit",
            "The furthest that the gaze turns to either side.";
        max_pitch: f32 = 60.0 [0.0..=90.0, "°"], "Pitch limit",
            "The furthest that the gaze turns up or down.";
        let_go: f32 = 135.0 [45.0..=180.0, "°"], "Let-go angle",
            "Past this, the gaze returns to the front. At 180 it whips across when the camera passes behind.";
        spine: f32 = 0.45 [0.0..=1.0, "share"], "Spine's share",
            "How much of a large turn the spine takes. At 0 the neck does it all, like a turret.";
        moving: f32 = 0.25 [0.0..=1.0, "share"], "Reach on the move",
            "Narrows the aim while moving in orient mode. At 1 a runner looks over a shoulder.";
    }
}

group! {
    SlotParams {
        weight: f32 = 1.0 [0.0..=1.0, "weight"], "Slot weight",
            "Scales the clip in the right-arm, upper-body and full-body slots.";
        masks: bool = true, "Bone masks",
            "Off, every slot takes the whole body, and a wave freezes the legs.";
        blend_in: f32 = 0.25 [0.0..=1.0, "s"], "Slot blend-in",
            "How long a one-shot clip takes to reach full weight.";
        blend_out: f32 = 0.35 [0.0..=1.0, "s"], "Slot blend-out",
            "How long before its end a one-shot clip starts to give the joints back.";
        landing_arms: f32 = 1.0 [0.0..=1.0, "weight"], "Arms in the landing mask",
            "The arms' weight in the landing's mask. At 0 a landing leaves them to the other slots.";
        naive_shared: bool = false, "Naive: one shared slot",
            "Plays everything in one slot, so a landing or a second clip cancels the first.";
    }
}

group! {
    ChainParams {
        weight: f32 = 1.0 [0.0..=1.0, "weight"], "Chain weight",
            "The share of the swing that is shown. At 0 the ponytail and the cape are rigid.";
        ponytail: bool = true, "Ponytail", "One chain of four links, hung from the head.";
        cape: bool = true, "Cape", "Four chains tied side by side, hung from the shoulders.";
        half_life: f32 = 0.2 [0.01..=2.0, "s"], "Damping half-life",
            "How fast a swing loses its speed. When tiny, the chains move as if in honey.";
        gravity: f32 = 1.0 [0.0..=3.0, "×"], "Chain gravity",
            "Scales the weight of the chains. At 0 they float.";
        box_size: f32 = 0.2 [0.0..=1.0, "m"], "Inertia box",
            "The width of the box whose inertia a link turns with. A bigger box swings more slowly.";
        drag: f32 = 1.0 [0.0..=3.0, "×"], "Air drag",
            "Lifts and ruffles the chains at speed. At 0 they answer only to acceleration.";
        limit: f32 = 45.0 [0.0..=180.0, "°"], "Joint limit",
            "The furthest that a link bends from the one before it. At 180 there is no limit.";
        collide: bool = true, "Spheres and planes",
            "Keep the chains out of the body and the ground. Off, a stop swings them inside.";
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
        body_limits: bool = true, "Body limits", "Off, limbs go through walls and through each other.";
        inertia: bool = true, "Inertia", "Off, a limb snaps when two moves fight over it.";
        chains: bool = true, "Chains", "The swing of the ponytail and the cape.";
        locomotion_weight: f32 = 1.0 [0.0..=1.0, "weight"], "Locomotion weight",
            "Blends the ground clips over the standing pose.";
        jumps_weight: f32 = 1.0 [0.0..=1.0, "weight"], "Jump weight",
            "Blends the jump and fall clips over the standing pose.";
        inertialization_weight: f32 = 1.0 [0.0..=1.0, "weight"], "Inertialization weight",
            "The share of each cut that is hidden.";
        mesh_space: bool = false, "Mesh-space additives",
            "Applies lean, landing and breathing about the model's axes, which a twisted torso cannot turn.";
        additives_last: bool = false, "Naive: additives after IK",
            "Applies the additives after the foot lock, which sinks the feet.";
        wrong_base: bool = false, "Naive: wrong additive base",
            "Takes the additives against a running pose, which distorts the limbs.";
    }
}
