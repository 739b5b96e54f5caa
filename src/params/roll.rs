//! Parameters of the roll.

group! {
    RollParams {
        offset: f32 = 0.5 [0.0..=1.0, "m"], "Root offset",
            "How far the root bone shifts back during a roll. At 0 the head dives out of the capsule and into walls.";
        offset_time: f32 = 0.15 [0.02..=0.8, "s"], "Root offset time",
            "When the root bone is furthest back. It returns over the rest of the roll.";
        draw_on_top: bool = false, "Draw on top",
            "Draws a rolling character in front of everything, which hides a head in a wall.";
    }
}
