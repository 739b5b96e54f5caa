//! Which foot goes next. No gait is written down: the tripod and the wave come from these rules.

use super::Moment;
use super::body::Body;
use super::limb::Limb;

/// Past this urge, a foot no longer waits for its neighbours.
const DESPERATE: f32 = 2.2;
/// Seconds before a foot that found nowhere looks again.
const LOOK_AGAIN: f32 = 0.06;

/// Lifts the feet that want to step, the most urgent first, for as long as enough others stay planted.
pub fn start_steps(limbs: &mut [Limb], body: &Body, now: &Moment) {
    let needed = (now.params.step.planted as usize).min(limbs.len() - 1);
    while now.params.step.enabled && limbs.iter().filter(|limb| limb.step.is_none()).count() > needed {
        let now = &Moment { spare_braces: spare_braces(limbs), ..*now };
        let urges = (0..limbs.len()).filter(|&i| is_ready(&limbs[i])).map(|i| (i, limbs[i].urge(body, now)));
        let free = urges.filter(|&(i, urge)| urge >= if has_lifted_neighbour(limbs, i) { DESPERATE } else { 1.0 });
        let Some((next, _)) = free.max_by(|a, b| a.1.total_cmp(&b.1)) else { return };
        limbs[next].try_step(body, now);
    }
}

/// How many more limbs may leave the floor to push on a wall or a ceiling.
pub fn spare_braces(limbs: &[Limb]) -> usize {
    (limbs.len() / 2).min(limbs.len() - 3).saturating_sub(limbs.iter().filter(|limb| limb.is_bracing()).count())
}

fn is_ready(limb: &Limb) -> bool {
    limb.step.is_none() && limb.searched > if limb.at_a_loss { LOOK_AGAIN } else { 0.0 }
}

/// Its neighbours are the other of its pair, and the next in front and behind.
fn has_lifted_neighbour(limbs: &[Limb], index: usize) -> bool {
    [index ^ 1, index.wrapping_sub(2), index + 2]
        .into_iter()
        .filter_map(|i| limbs.get(i))
        .any(|limb| limb.step.is_some())
}
