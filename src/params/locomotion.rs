//! Parameters of the controller and the locomotion state machine.

group! {
    PivotParams {
        enabled: bool = true, "Pivot clips",
            "Off, a reversal plays a start instead: it turns, but has no braking plant.";
        threshold: f32 = -0.5 [-1.0..=0.0, "dot"], "Threshold",
            "Pivot when input and velocity agree this little. At 0 a corner plays a U-turn.";
        min_speed: f32 = 0.5 [0.0..=5.0, "m/s"], "Speed gate",
            "No pivot below this speed.";
        min_input: f32 = 0.2 [0.0..=1.0, "stick"], "Input gate",
            "No pivot unless the stick is pushed further than this.";
        hysteresis: f32 = 0.1 [0.0..=0.5, "dot"], "Hysteresis",
            "How far the dot must rise above the threshold before the test clears.";
        entry: f32 = 1.0 [0.0..=1.0, "× marker"], "Entry time",
            "Where the clip starts: 1 is its plant marker, 0 plays the whole run-in first.";
        exit_time: f32 = 0.35 [0.0..=0.5, "s"], "Exit blend",
            "The end of the clip that is cross-faded into the cycle.";
        foot_test: bool = true, "Choose clip by foot",
            "Off, the clip ignores which foot is ahead and the legs swap.";
        capture_yaw: bool = true, "Capture yaw",
            "Off, the body snaps to the capsule instead of turning with the clip.";
        reentry: bool = true, "Re-entry",
            "Off, a second reversal during a pivot is ignored.";
        exit_alias: bool = true, "Exit alias",
            "Off, the alias that leads out of Pivot is empty and the state is a trap.";
        naive_gates: bool = false, "Naive: no gates",
            "Skips both gates. With the threshold at 0, a zero vector then pivots at rest.";
        naive_pulse: bool = false, "Naive: no edge detection",
            "Pulses on every tick the test holds, so the clip keeps restarting.";
        naive_seam: bool = false, "Naive: no shared side",
            "Clip and rotation each pick their own side of a half turn, and can disagree.";
    }
}

group! {
    MovementParams {
        acceleration: f32 = 8.0 [1.0..=32.0, "m/s²"], "Acceleration",
            "At a run; slower gaits get less. A person manages about 4, a twitchy game 16.";
        braking: f32 = 9.0 [1.0..=36.0, "m/s²"], "Braking",
            "From a run; slower gaits get less, so a walk takes a step to stop.";
        start_delay: f32 = 0.0 [0.0..=0.5, "s"], "Start delay",
            "How long input must be held before the character starts.";
        stop_delay: f32 = 0.1 [0.0..=0.5, "s"], "Stop delay",
            "How long input must be released before braking begins. At 0, taps twitch.";
        camera_relative: bool = true, "Camera-relative input",
            "Off, forward is always +Z, wherever the camera looks.";
    }
}

group! {
    GaitParams {
        walk_speed: f32 = 1.4 [0.5..=3.0, "m/s"], "Walk speed", "Top speed when walking.";
        jog_speed: f32 = 2.8 [1.0..=6.0, "m/s"], "Jog speed", "Top speed when jogging.";
        run_speed: f32 = 4.5 [2.0..=9.0, "m/s"], "Run speed", "Top speed when running.";
        sprint_speed: f32 = 6.5 [3.0..=13.0, "m/s"], "Sprint speed", "Top speed when sprinting.";
        blend: bool = true, "Blend gaits",
            "Off, only the nearest gait plays and the pose snaps between them.";
        turbo: f32 = 1.0 [0.0..=2.0, "weight"], "Turbo clip",
            "The half-second lunge that breaks into a sprint. At 0 the run just speeds up.";
        sync: bool = true, "Sync markers",
            "Off, each cycle keeps its own clock and blended legs shuffle.";
    }
}

group! {
    TransitionParams {
        inertialization: f32 = 0.2 [0.0..=0.6, "s"], "Inertialization",
            "How long the old pose's offset takes to fade after a transition. At 0 the pose pops.";
        distance_matching: bool = true, "Distance matching",
            "Off, clips play by time alone and the feet skate.";
        stride_warp: f32 = 1.0 [0.0..=1.0, "weight"], "Stride warping",
            "Scales step length to the real speed or distance.";
        latch_start: bool = true, "Latch start direction",
            "Off, the start clip is chosen again every tick and changes mid-turn.";
        four_stops: bool = true, "Four stop clips",
            "Off, there is one stop for each foot, so some stops run short or long.";
    }
}

group! {
    YawParams {
        offset: bool = true, "Root yaw offset",
            "Off, the body faces the input at once, as the capsule does.";
        half_life: f32 = 0.1 [0.0..=0.6, "s"], "Catch-up half-life",
            "How fast the body turns to the capsule outside starts and pivots.";
        max_lead: f32 = 45.0 [0.0..=180.0, "°"], "Lead over travel",
            "How far a moving body may turn ahead of its velocity. The turning cycles cover 45.";
        turn_blend: f32 = 1.0 [0.0..=1.0, "weight"], "Turning cycles",
            "Keeps the legs on the line of travel while the chest leads into a turn.";
        turn_rate: f32 = 360.0 [60.0..=900.0, "°/s"], "Turn rate",
            "The fastest that steering turns the body when strafing, and in root motion.";
        in_place: bool = true, "Turn-in-place clips",
            "Off, a standing body swivels to its facing, and the foot lock shuffles after it.";
        in_place_angle: f32 = 60.0 [25.0..=170.0, "°"], "Turn-in-place angle",
            "How far off the wanted facing may get before a standing body steps round to it.";
    }
}

group! {
    JumpParams {
        speed: f32 = 4.5 [1.0..=10.0, "m/s"], "Launch speed", "Upward speed at take-off.";
        gravity: f32 = 9.81 [1.0..=30.0, "m/s²"], "Gravity", "Pulls on the capsule and on the ragdoll.";
        air_control: f32 = 0.25 [0.0..=1.0, "share"], "Air control",
            "The share of ground acceleration that steers in the air.";
    }
}

group! {
    StrafeParams {
        side_speed: f32 = 0.58 [0.2..=1.0, "× gait"], "Sideways speed",
            "Legs that may not cross take short steps. At 1 they cannot keep up.";
        back_speed: f32 = 0.72 [0.2..=1.0, "× gait"], "Backward speed",
            "The share of the gait's speed that is left going backward.";
        blend: bool = true, "Blend directions",
            "Off, only the nearest of the eight cycles plays, and the legs snap between them.";
    }
}

group! {
    RootMotionParams {
        enabled: bool = false, "Root motion",
            "On, the clips' root moves the capsule. Off, the capsule moves first and the clips follow.";
        travel: f32 = 1.0 [0.5..=1.5, "×"], "Travel scale",
            "Scales what the root track gives the capsule. Away from 1 the feet skate.";
        delay: f32 = 0.1 [0.0..=0.5, "s"], "Start and stop delay",
            "The debounce in root motion, where a clip that has begun carries the body off.";
        rotation_lock: bool = true, "Rotation lock",
            "Blocks steering until a clip's turn ends. Off, both turn the body and it overshoots.";
    }
}
