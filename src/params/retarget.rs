//! Parameters of putting our motion on another body.

group! {
    RetargetParams {
        rest_pose: f32 = 1.0 [0.0..=1.0, "weight"], "Rest-pose correction",
            "Allows for the pose and the bone axes that a character was modelled in. At 0 rotations are copied as they are.";
        hips: f32 = 1.0 [0.0..=1.0, "weight"], "Scale the hips' height",
            "Fits the hips' rise and fall to a character's own legs. At 0 they are where the mannequin's are.";
        foot_ik: f32 = 1.0 [0.0..=1.0, "weight"], "Feet on the footprints",
            "Solves a character's legs onto the mannequin's footprints. At 0 they only copy its angles.";
        rest_arms: f32 = 0.0 [0.0..=90.0, "°"], "Mannequin's rest arms",
            "Remodels the mannequin with its arms this far out: 45 is an A-pose and 90 a T-pose.";
        bone_roll: f32 = 0.0 [-180.0..=180.0, "°"], "Mannequin's bone roll",
            "Remodels the mannequin with the axes of its arm bones turned this far about their length.";
        legs: f32 = 1.0 [0.5..=1.4, "×"], "Mannequin's legs",
            "Remodels the mannequin with legs this many times as long as those that the clips were made for.";
        arms: f32 = 1.0 [0.6..=1.5, "×"], "Mannequin's arms",
            "Remodels the mannequin with arms this many times as long.";
    }
}
