//! The search for a get-up's plan: room for the clip, holds for its supports, and a way round what is still in the way.
//!
//! A site is judged roughly, and only fitting the clip to it shows whether the body can do what it asks. A fit takes about a
//! frame's time, so the search is time-sliced: one site in each tick, while the body lies still.

use std::sync::{Arc, OnceLock};

use super::clips::GetUpClip;
use super::plan::Plan;
use super::site::{Site, Survey};
use crate::params::GetUpParams;

/// The most sites that the clip is fitted to, and what each metre of strain beyond a slight one costs.
const ATTEMPTS: usize = 8;
const SLIGHT_STRAIN: f32 = 0.006;
const STRAIN_COST: f32 = 100.0;

#[derive(Clone)]
pub struct Search {
    clips: [Arc<GetUpClip>; 2],
    params: GetUpParams,
    /// The best so far, which snapshots share, and its cost.
    pub plan: Arc<Plan>,
    cost: f32,
    tried: Vec<Site>,
    /// A site that may yet do better, and the least that it will cost.
    next: Option<(f32, Site)>,
    /// This search after its next attempt. Snapshots share that too, so a rewind makes no attempt twice.
    later: Arc<OnceLock<Search>>,
}

impl Search {
    /// Begins with a plan that is blind to the scene.
    pub fn new(clips: [Arc<GetUpClip>; 2], survey: &Survey, params: &GetUpParams) -> Self {
        let plan = Plan::new(survey.level_site(&clips), survey.fallen, params.blend).into();
        let next = params.fit.then(|| survey.best_site(&clips, params.shuffle, &[])).flatten();
        Self { clips, params: *params, plan, cost: f32::INFINITY, tried: Vec::new(), next, later: Arc::default() }
    }

    pub fn is_over(&self) -> bool {
        self.next.is_none()
    }

    pub fn attempt(&mut self, survey: &Survey) {
        *self = self.later.get_or_init(|| Self { later: Arc::default(), ..self.clone() }.fitted(survey)).clone();
    }

    /// Fits the clip to the next site, and looks for another.
    fn fitted(mut self, survey: &Survey) -> Self {
        let Some((cost, site)) = self.next.take() else { return self };
        let GetUpParams { blend, passes, shuffle, .. } = self.params;
        // Where it has proved awkward, the body takes more care.
        let mut plan = Plan::new(site.clone(), survey.fallen, blend * (1.0 + 0.15 * self.tried.len() as f32));
        let strain = plan.fit(survey.world, survey.floor, passes as u32);
        let cost = cost + STRAIN_COST * (strain - SLIGHT_STRAIN).max(0.0);
        if cost < self.cost {
            (self.plan, self.cost) = (plan.into(), cost);
        }
        self.tried.push(site);
        if self.tried.len() < ATTEMPTS {
            self.next = survey.best_site(&self.clips, shuffle, &self.tried).filter(|next| next.0 < self.cost);
        }
        self
    }

    pub fn attempts(&self) -> usize {
        self.tried.len()
    }
}
