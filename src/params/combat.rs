//! Parameters of the sword, its attacks and their hit tests.

group! {
    CombatParams {
        lock_range: f32 = 6.0 [0.0..=12.0, "m"], "Soft lock range",
            "Attacks go for the foe within this range that is nearest the input's direction.";
        buffer: f32 = 0.3 [0.0..=1.0, "s"], "Input buffer",
            "How long a request waits for the move before it. At 0, early presses vanish.";
        combo_reset: f32 = 0.6 [0.0..=3.0, "s"], "Combo reset",
            "After this long without an attack, the combo starts again.";
        directional: bool = true, "Directional attacks",
            "Off, the forward clip plays for any bearing, and the correction does all the turning.";
        correction: f32 = 1.0 [0.0..=1.0, "weight"], "Attack correction",
            "Turns the wind-up by what is left between the clip's heading and the target.";
        naive_correction: bool = false, "Naive: wrong sign",
            "Subtracts the correction, which doubles the error.";
        long_weight: f32 = 1.0 [0.0..=1.5, "×"], "Long attack",
            "Scales the 4 m shift that closes the distance. At 0 it falls short.";
        dodge_distance: f32 = 2.5 [0.5..=4.0, "m"], "Dodge distance", "How far a dodge goes, in any direction.";
        dodge_time: f32 = 0.35 [0.2..=0.5, "s"], "Dodge time", "How long it takes to get there.";
        stamina_cost: f32 = 12.0 [0.0..=100.0, "points"], "Stamina cost",
            "What a dodge, a kick or a long attack takes, out of 100. Without it they are refused.";
        damage: f32 = 20.0 [0.0..=100.0, "points"], "Sword damage", "What a cut takes, out of 100 health.";
        impulse: f32 = 40.0 [0.0..=400.0, "N·s"], "Sword impulse",
            "The shove of a cut. From the ragdoll threshold up, it knocks down.";
        kick_impulse: f32 = 250.0 [0.0..=600.0, "N·s"], "Kick impulse", "The shove of a kick.";
        reaction: f32 = 1.0 [0.0..=2.0, "weight"], "Hit reaction",
            "The clip that recoils from a blow, under the physics.";
        socket_timing: f32 = 0.0 [-0.25..=0.25, "s"], "Hand-over timing",
            "Moves the event that passes the sword between back and hand. Away from 0, it teleports.";
        infinite_health: bool = false, "Infinite health", "Blows still move the player, but do no harm.";
        infinite_stamina: bool = false, "Infinite stamina", "Nothing tires the player.";
    }
}

group! {
    SweepParams {
        step: f32 = 10.0 [2.0..=120.0, "°"], "Resampling step",
            "The most that the blade turns between two poses of a sweep.";
        naive: bool = false, "Naive: one cast a frame",
            "Casts unrotated boxes straight from frame to frame, which cuts the corner of the arc.";
        event: bool = false, "Event trace",
            "Tests once, straight ahead, when the clip crosses its event, and ignores the blade.";
        event_radius: f32 = 0.2 [0.0..=0.6, "m"], "Event trace radius", "The sphere of the event trace. At 0 it is a line.";
    }
}

group! {
    DummyParams {
        bearing: f32 = 0.0 [-180.0..=180.0, "°"], "Dummy bearing", "Where it stands, right of the player's first facing.";
        facing: f32 = 0.0 [-180.0..=180.0, "°"], "Dummy facing", "How far it is turned from the origin, to be struck from any side.";
        distance: f32 = 1.3 [0.7..=10.0, "m"], "Dummy distance", "How far it stands from the origin.";
        shield: bool = false, "Dummy's shield", "It holds a shield up, and gets a new one once the debris has gone.";
    }
}
