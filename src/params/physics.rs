//! Parameters of the ragdoll and the get-up.

group! {
    RagdollParams {
        threshold: f32 = 150.0 [61.0..=250.0, "N·s"], "Knock-down impulse",
            "A shove this hard cuts the drives and the character falls.";
    }
}

group! {
    GetUpParams {
        blend: f32 = 0.3 [0.0..=1.0, "s"], "Hand-over blend",
            "How long the fallen pose takes to blend into the get-up clip.";
    }
}
