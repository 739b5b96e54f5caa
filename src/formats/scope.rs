//! Which metrics a scenario can move. The others read 0 whatever happens, so a target on one says nothing.

use super::Scenario;
use crate::nodes::FootLockNode;
use crate::retarget::retargeter::Variant;
use crate::scenes::Feature;

const OF_THE_CREATURE_ALONE: &[&str] = &["course_done", "stretch_cm", "trail_cm"];
const OF_ANY_BODY: &[&str] =
    &["slide_mean_cm", "slide_worst_cm", "sink_cm", "pop_cm", "float_cm", "wall_cm", "plants", "travel_m"];
/// The parameters that put another body in the mannequin's place.
const REMODELLING: &[&str] = &["retarget.rest_arms", "retarget.bone_roll", "retarget.legs", "retarget.arms"];

impl Scenario {
    /// What the scenario would need for a metric to apply to it, or `None` if it applies. `is_free` tells which
    /// parameters a learner may change, by id.
    pub fn lacks_for(&self, metric: &str, is_free: &dyn Fn(&str) -> bool) -> Option<&'static str> {
        let scene = self.scene;
        if scene.has(Feature::Creature) {
            let applies = OF_ANY_BODY.contains(&metric) || OF_THE_CREATURE_ALONE.contains(&metric);
            return (!applies).then_some("a humanoid, which creature-course lacks");
        }
        let (has_it, needed) = match metric {
            _ if OF_THE_CREATURE_ALONE.contains(&metric) => (false, "the scene creature-course"),
            "crowd_updates" | "crowd_jump_deg" => (scene.has(Feature::Crowd), "the scene crowd"),
            "hits" | "pieces_lost" => (scene.has(Feature::Foes), "a foe, as in dummy or arena"),
            "wall_cm" => (scene.has(Feature::Walls), "walls, as in playground or arena"),
            "lock_pull_cm" | "forced_steps" => (self.graph.has::<FootLockNode>(), "a foot_lock node in its graph"),
            "arm_error_deg" => (self.may_change_body(is_free), "an imported character, or a remodelled mannequin"),
            _ => return None,
        };
        (!has_it).then_some(needed)
    }

    fn may_change_body(&self, is_free: &dyn Fn(&str) -> bool) -> bool {
        let is_set = |id: &str| self.input.iter().any(|cue| cue.set.contains_key(id));
        self.imports.character.is_some()
            || Variant::of(&self.params.retarget) != Variant::PLAIN
            || REMODELLING.iter().any(|id| is_free(id) || is_set(id))
    }
}
