//! An assignment: a scenario, the sliders that students may move, and the targets that the run must meet.

use serde_json::{Value as Json, json};

use super::journey::Needed;
use super::opening::is_json;
use crate::formats::{Link, Scenario, Target, VERSION, View, parse};
use crate::json::{InputError, Located, Result};
use crate::params::Params;
use crate::retarget::AssetLibrary;

const FIELDS: &[&str] = &["version", "question", "scenario", "unlocked", "targets", "view"];
const SHORTEST_SECONDS: f64 = 0.1;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assignment {
    /// As the teacher wrote it, with its length stated.
    pub(super) scenario: Scenario,
    /// In the order of the parameters' table.
    pub(super) unlocked: Vec<String>,
    pub(super) targets: Vec<Target>,
    /// The question, and how the page shows the run.
    view: View,
    pub(super) needed: Needed,
}

impl Assignment {
    /// Reads an assignment's file, or the link that was handed out.
    pub fn read(text: &str) -> Result<Self> {
        if is_json(text) {
            return Self::from_json(&parse(text, "assignment")?);
        }
        if !Link::is_in(text) {
            return Err(InputError("the assignment is not valid JSON, and holds no link".into()));
        }
        Self::from_link(Link::read(text).map_err(|cause| InputError(format!("assignment: {cause}")))?)
    }

    pub(crate) fn from_link(Link { mut scenario, view }: Link) -> Result<Self> {
        let targets = view.targets.clone().ok_or(InputError("assignment: this link has no targets".into()))?;
        let is_free = |id: &String| !view.locked.iter().flatten().any(|locked| locked == id);
        let unlocked = Params::specs().map(|spec| spec.id()).filter(is_free).collect();
        scenario.seconds = view.over.or(scenario.seconds);
        Self { scenario, unlocked, targets, view, ..Self::default() }.checked()
    }

    pub(super) fn from_json(json: &Json) -> Result<Self> {
        let root = Located::new(json, "assignment");
        let needed = |name: &str, example: &str| {
            root.field(name).ok_or_else(|| root.error(format!(r#"needs "{name}": {example}"#)))
        };
        needed("version", &VERSION.to_string())?.version()?;
        root.only(FIELDS)?;
        let source = needed("scenario", "a scenario's JSON, or a link")?;
        // What `footwork link` prints stands for its link.
        let Link { scenario, mut view } = match source.json.get("link").unwrap_or(source.json) {
            Json::String(link) => Link::read(link).map_err(|cause| source.error(format!("as a link, {cause}")))?,
            _ => {
                let (scenario, problems) = source.scenario(false);
                problems.into_iter().next().map_or(Ok(Link { scenario, view: View::default() }), Err)?
            }
        };
        let unlocked = parameters(&needed("unlocked", r#"the sliders that students may move, as in ["lean.gain"]"#)?)?;
        let targets = needed("targets", r#"a list such as [{"metric": "slide_worst_cm", "max": 2}]"#)?.targets()?;
        if let Some(shown) = root.field("view") {
            let fields =
                shown.json.as_str().ok_or_else(|| shown.expected(r#"a link's fields, such as "plots=speed""#))?;
            view = Link::read(&format!("#v={VERSION}&{fields}")).map_err(|cause| shown.error(cause))?.view;
        }
        if let Some(question) = root.field("question") {
            view.read_question(question.json.as_str().ok_or_else(|| question.expected("text in quotes"))?)?;
        }
        Self { scenario, unlocked, targets, view, ..Self::default() }.checked()
    }

    fn checked(mut self) -> Result<Self> {
        let seconds = *self.scenario.seconds.insert(self.scenario.seconds());
        if seconds < SHORTEST_SECONDS {
            return Err(InputError(format!("assignment: its run must last at least {SHORTEST_SECONDS} s")));
        }
        let locked = Params::specs().map(|spec| spec.id()).filter(|id| !self.unlocked.contains(id)).collect();
        let (locked, targets) = (Some(locked), Some(self.targets.clone()));
        self.view = View { locked, targets, over: Some(seconds), paused: None, lesson: None, ..self.view };
        Ok(self)
    }

    /// Refuses a target whose metric does not apply to the scenario. Reading does not, so that a stored one opens.
    pub fn check_targets(&self) -> Result<()> {
        self.handout().check_targets()
    }

    /// Whether a metric applies to its scenario.
    pub fn applies(&self, metric: &str) -> bool {
        self.scenario.lacks_for(metric, &|id| self.unlocked.iter().any(|free| free == id)).is_none()
    }

    /// The file that the teacher keeps.
    pub fn to_json(&self) -> String {
        let shown = View { question: None, locked: None, targets: None, over: None, ..self.view.clone() };
        let shown = Some(shown.fields().collect::<Vec<_>>().join("&")).filter(|fields| !fields.is_empty());
        let texts = [("question", &self.view.question), ("view", &shown)];
        let texts =
            texts.into_iter().filter_map(|(name, text)| Some(format!(r#""{name}": {}"#, json!(text.as_ref()?))));
        let fields = [
            format!(r#""unlocked": {}"#, json!(self.unlocked)),
            format!(r#""targets": {}"#, json!(self.targets)),
            format!(r#""scenario": {}"#, self.scenario.to_json().trim_end().replace('\n', "\n  ")),
        ];
        let fields: Vec<String> = texts.chain(fields).collect();
        format!("{{\n  \"version\": {VERSION},\n  {}\n}}\n", fields.join(",\n  "))
    }

    /// For attaching the files that it imports.
    pub fn scenario_mut(&mut self) -> &mut Scenario {
        self.needed = Needed::default();
        &mut self.scenario
    }

    /// Makes its imports playable. A run with stand-ins would earn other marks, so a missing file is an error.
    pub fn attach(&mut self, assets: &AssetLibrary) -> Result<()> {
        self.scenario_mut().attach(assets).into_iter().next().map_or(Ok(()), Err)
    }

    /// The link that students start from.
    pub fn handout(&self) -> Link {
        self.answer(&self.scenario.params)
    }

    /// The teacher's run, in which the unlocked sliders have a student's values from start to end.
    pub(crate) fn answer(&self, student: &Params) -> Link {
        let mut scenario = self.scenario.clone();
        scenario.hold(self.unlocked.iter().map(String::as_str), student);
        Link { scenario, view: self.view.clone() }
    }
}

fn parameters(list: &Located) -> Result<Vec<String>> {
    let items = list.items().map_err(|_| list.expected(r#"a list of parameters' ids, such as ["lean.gain"]"#))?;
    let hint = "(`footwork params` lists them)";
    let id =
        |item: &Located| Ok(Params::spec(item.name()?).map_err(|cause| item.error(format!("{cause} {hint}")))?.id());
    let listed: Vec<String> = items.iter().map(id).collect::<Result<_>>()?;
    Ok(Params::specs().map(|spec| spec.id()).filter(|id| listed.contains(id)).collect())
}
