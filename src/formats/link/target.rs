//! An assignment's targets, as a link carries them: `targets=slide_worst_cm:max:2,lean_deg:min:5:max:9`.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value as Json};

use super::Link;
use super::fields::typed;
use crate::json::{InputError, Located, Result};
use crate::metrics::Metrics;

/// The range that a metric of the whole run must end in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Target {
    pub metric: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub min: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub max: Option<f64>,
    /// What meeting it earns, if not 1.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub points: Option<f64>,
}

const MOST: usize = 40;
const EXAMPLE: &str = r#"{"metric": "slide_worst_cm", "max": 2}"#;

impl Target {
    pub(super) fn read_list(text: &str) -> Result<Vec<Self>> {
        let as_json = |item: &str| {
            let words: Vec<&str> = std::iter::once("metric").chain(item.split(':')).take(8).collect();
            let field = |pair: &[&str]| (pair[0].to_owned(), typed(pair.get(1).unwrap_or(&"")));
            Json::Object(words.chunks(2).map(field).collect::<Map<_, _>>())
        };
        let items = text.split(',').filter(|item| !item.is_empty()).take(MOST + 1);
        Located::new(&items.map(as_json).collect(), "targets").targets()
    }

    pub(crate) fn check_range(min: Option<f64>, max: Option<f64>) -> std::result::Result<(), String> {
        match (min, max) {
            (None, None) => Err("needs a min, a max or both".into()),
            (Some(min), Some(max)) if min > max => Err(format!("min {min} is above max {max}")),
            _ => Ok(()),
        }
    }
}

impl Link {
    /// What its scenario would need for a metric to apply, given the sliders that it leaves free; `None` if it applies.
    pub fn lacks_for(&self, metric: &str) -> Option<&'static str> {
        self.scenario.lacks_for(metric, &|id| !self.view.locked.iter().flatten().any(|locked| locked == id))
    }

    /// Refuses a target that does not apply. It is for making an assignment: one that is stored must still open.
    pub fn check_targets(&self) -> Result<()> {
        self.view.targets.iter().flatten().try_for_each(|Target { metric, .. }| match self.lacks_for(metric) {
            Some(needed) => Err(InputError(format!("the target on {metric} does not apply here: it needs {needed}"))),
            None => Ok(()),
        })
    }
}

impl fmt::Display for Target {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.metric)?;
        self.min.iter().try_for_each(|min| write!(out, ":min:{min}"))?;
        self.max.iter().try_for_each(|max| write!(out, ":max:{max}"))?;
        self.points.iter().try_for_each(|points| write!(out, ":points:{points}"))
    }
}

impl Located<'_> {
    /// A list of targets, or their ranges by metric.
    pub(crate) fn targets(&self) -> Result<Vec<Target>> {
        let targets: Vec<_> = match self.json {
            Json::Array(_) => self.items()?.iter().take(MOST + 1).map(|item| item.target(None)).collect(),
            Json::Object(ranges) if !ranges.contains_key("metric") => {
                ranges.keys().take(MOST + 1).filter_map(|name| Some(self.field(name)?.target(Some(name)))).collect()
            }
            _ => return Err(self.expected(&format!("a list such as [{EXAMPLE}]"))),
        };
        if targets.len() > MOST {
            return Err(self.error(format!("there can be at most {MOST}")));
        }
        targets.into_iter().collect()
    }

    fn target(&self, metric: Option<&str>) -> Result<Target> {
        let example = if metric.is_some() { r#"a range such as {"max": 2}"# } else { EXAMPLE };
        self.object().map_err(|_| self.expected(example))?;
        self.only(&["metric", "min", "max", "points"][usize::from(metric.is_some())..])?;
        let metric = metric.or(self.read("metric", Self::name)?);
        let metric = metric.ok_or_else(|| self.error(format!(r#"needs a "metric", as in {EXAMPLE}"#)))?;
        let bound = |name| self.read(name, |bound| bound.number(-1e6..=1e6));
        let (min, max) = (bound("min")?, bound("max")?);
        Metrics::check_name(metric).and(Target::check_range(min, max)).map_err(|cause| self.error(cause))?;
        Ok(Target { metric: metric.to_owned(), min, max, points: self.read("points", Self::points)? })
    }

    pub(crate) fn points(&self) -> Result<f64> {
        self.number(0.0..=1000.0)
    }
}
