//! Parameters of the crowd.

group! {
    CrowdParams {
        count: u32 = 200 [1..=1000, "characters"], "Crowd size",
            "How many characters there are in the scene crowd, the player included.";
    }
}
