//! Parameters of putting our motion on another body.

group! {
    RetargetParams {
        rest_pose: bool = true, "Correct the rest pose",
            "Allows for the pose that the character was modelled in.";
    }
}
