//! Parameters of the roll.

group! {
    RollParams {
        draw_on_top: bool = false, "Draw on top",
            "Draws a rolling character in front of everything, which hides a head in a wall.";
    }
}
