//! Parameters of motion matching.

group! {
    MatchingParams {
        enabled: bool = false, "Motion matching",
            "On, a search through takes does the work of the starts, stops, turns and cycles.";
        foresight: f32 = 1.0 [0.0..=1.0, "share"], "Path prediction",
            "At 1 the wanted path is the one that the capsule will take. At 0 it runs straight on.";
        normalise: bool = true, "Normalise features",
            "Divides each feature by its spread. Off, metres are added to metres a second.";
        feet: f32 = 0.75 [0.0..=4.0, "weight"], "Feet's places",
            "Keeps a cut from moving the feet.";
        foot_speed: f32 = 1.0 [0.0..=4.0, "weight"], "Feet's velocities",
            "Keeps a planted foot planted, and a swinging one swinging.";
        hips: f32 = 1.0 [0.0..=4.0, "weight"], "Hip velocity",
            "Keeps the body's momentum through a cut.";
        path: f32 = 1.0 [0.0..=4.0, "weight"], "Path's places",
            "Asks for a take that goes where the capsule will. More answers sooner, and cuts more.";
        facing: f32 = 1.5 [0.0..=4.0, "weight"], "Path's facings",
            "Asks for a take that turns the wanted way.";
        interval: f32 = 0.1 [0.0..=1.5, "s"], "Search interval",
            "The time between searches.";
        on_change: bool = true, "Search on new input",
            "Searches at once when the stick changes sharply.";
        bias: f32 = 0.2 [0.0..=10.0, "cost"], "Carry-on bias",
            "How much cheaper than playing on a frame must be to be cut to.";
        blend: f32 = 0.25 [0.0..=0.6, "s"], "Cut blend",
            "How long inertialization takes to hide a cut. At 0 the pose pops.";
        adjustment: f32 = 1.0 [0.0..=2.0, "×"], "Adjustment",
            "How far the take's pace, course and turn are bent toward the capsule's. At 0 it plays as recorded.";
        clamp: f32 = 0.32 [0.0..=1.5, "m"], "Clamp distance",
            "The furthest that the body may be from the capsule. At 0 it is dragged along.";
        speed_limit: bool = true, "Keep to the takes' speed",
            "Holds the capsule to a speed that the takes cover. Off, any other drags the feet.";
        turn_limit: f32 = 180.0 [0.0..=180.0, "°"], "Sharpest turn kept",
            "Leaves out frames that turn further in the next second, to make a hole in the data.";
        pruning: bool = true, "Prune the search",
            "Skips whole boxes of frames. Off, it compares every frame and finds the same one.";
    }
}
