//! Parameters of the enemy.

group! {
    EnemyParams {
        count: u32 = 1 [1..=3, "enemies"], "Enemies", "How many come in the arena's first wave. Moving it starts the waves again.";
        waves: u32 = 2 [1..=9, "waves"], "Waves", "Each has one more enemy than the last, up to three, and heals the player.";
        sight_range: f32 = 12.0 [0.0..=30.0, "m"], "Sight range",
            "How far the enemy sees. At 0 it only patrols, until it is struck.";
        sight_angle: f32 = 120.0 [10.0..=360.0, "°"], "Sight cone",
            "The whole width of its view. At 360 nobody can creep up on it.";
        memory: f32 = 5.0 [0.0..=20.0, "s"], "Memory",
            "How long it hunts a player whom it cannot see. At 0 it gives up behind a pillar.";
        navmesh: bool = true, "Navigation mesh",
            "Off, it heads straight for its goal, and a wall stops it.";
        charge_windup: f32 = 0.5 [0.0..=2.0, "s"], "Charge warning",
            "How long it squares up behind its shield before it charges.";
        charge_time: f32 = 2.0 [0.0..=4.0, "s"], "Charge time",
            "The longest that it sprints on first sight. At 0 there is no charge.";
        charge_steering: f32 = 15.0 [0.0..=180.0, "°/s"], "Charge steering",
            "How fast a charge bends toward the player. Slow steering can be side-stepped.";
        charge_damage: f32 = 40.0 [0.0..=100.0, "health"], "Charge damage", "What a charge that lands takes.";
        charge_impulse: f32 = 300.0 [0.0..=600.0, "N·s"], "Charge impulse",
            "The blow of a charge. Over the ragdoll threshold it knocks the player down.";
        swing_range: f32 = 1.8 [0.8..=3.0, "m"], "Swing range", "It swings at a player who is this near.";
        swing_cooldown: f32 = 2.0 [0.5..=8.0, "s"], "Swing cooldown",
            "The least time from the start of one swing to the start of the next.";
        wind_up: f32 = 0.6 [0.3..=1.5, "×"], "Wind-up speed",
            "The play rate of its swing until the strike. At 1 there is hardly time to dodge.";
        evade_after: u32 = 2 [1..=20, "blows"], "Evade after",
            "It hops away after taking this many blows. With many, it stands and is cut down.";
        guard_distance: f32 = 2.0 [1.0..=3.0, "m"], "Guard distance",
            "How far off it circles between swings.";
        bash_range: f32 = 1.0 [0.0..=2.0, "m"], "Bash range",
            "It bashes when it expects the player this near. At 0 it never does.";
        bash_look_ahead: f32 = 0.3 [0.0..=1.0, "s"], "Bash look-ahead",
            "How far ahead it predicts the player. At 0 the bash comes late; too far, and it hits air.";
        bash_knockback: f32 = 1.5 [0.0..=4.0, "m"], "Bash knockback", "How far a bash sends the player back.";
        bash_impulse: f32 = 60.0 [0.0..=400.0, "N·s"], "Bash impulse", "The shove that a bash gives the chest.";
    }
}
