//! The user's files in a scenario: what it asks for by name, and what has been made of them.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::clips::AnimationSet;
use crate::json::{InputError, Located, Result, quoted};
use crate::retarget::retargeter::{CharacterUse, Retargeter};
use crate::retarget::takes::database::{self, TakeReport};
use crate::retarget::takes::{self, ClipUse, Role};
use crate::retarget::{AssetLibrary, FileRef};

/// Enough for every role, and many additives.
const MOST_CLIPS: usize = 128;
const MOST_TAKES: usize = 500;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
#[serde(default, deny_unknown_fields)]
pub struct Imports {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub character: Option<CharacterUse>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clips: Vec<ClipUse>,
}

/// The imports, ready to play. Clones share it.
#[derive(Clone, Default)]
pub struct Attached {
    pub retargeter: Option<Arc<Retargeter>>,
    pub clips: AnimationSet,
    pub takes: Arc<[TakeReport]>,
}

impl Imports {
    pub fn is_empty(&self) -> bool {
        self.files().is_empty()
    }

    /// Gives a clip its role, in place of any that had it. Additives pile up instead, and so do different takes.
    pub fn cast_clip(&mut self, clip: ClipUse) {
        let stays = |other: &ClipUse| match clip.role {
            Role::Additive => true,
            Role::Database => other.clip != clip.clip || !other.file.serves(&clip.file),
            _ => false,
        };
        self.clips.retain(|other| other.role != clip.role || stays(other));
        self.clips.push(clip);
    }

    fn check_count(&self) -> std::result::Result<(), String> {
        match self.clips.iter().filter(|clip| clip.role == Role::Database).count() {
            takes if takes > MOST_TAKES => {
                Err(format!("the database has {takes} takes, over the limit of {MOST_TAKES}"))
            }
            takes if self.clips.len() - takes > MOST_CLIPS => Err(format!("at most {MOST_CLIPS} clips can have roles")),
            _ => Ok(()),
        }
    }

    /// Captures the database's takes, if there are not too many.
    pub(super) fn capture(&self, assets: &AssetLibrary) {
        if self.check_count().is_ok() {
            database::capture_all(&self.clips, assets);
        }
    }

    /// With what is missing or unfit.
    pub(super) fn attached(&self, assets: &AssetLibrary) -> (Attached, Vec<InputError>) {
        let missing = self.files().into_iter().filter(|file| assets.get(file).is_none());
        let mut problems: Vec<_> = missing.map(|file| format!("the file {} is needed", quoted(&file.name))).collect();

        let retargeter = self.character.as_ref().and_then(|wanted| {
            let retargeter = Retargeter::new(assets.get(&wanted.file)?.clone(), wanted);
            retargeter.map_err(|cause| problems.push(format!("{}: {cause}", wanted.file.name))).ok()
        });
        let (mut clips, unfit) = takes::animation_set(&self.clips, assets);
        let gathered = database::gather(&self.clips, assets);
        let (database, takes) = gathered.map_err(|cause| problems.push(cause)).unwrap_or_default();
        match (database, takes.first()) {
            (Some(database), _) => clips = clips.with_database(database),
            (None, Some(TakeReport { name, problem: Some(problem), .. })) => {
                problems.push(format!("no take is fit for the database ({name}: {problem})"));
            }
            (None, _) => {}
        }
        let attached = Attached { retargeter: retargeter.map(Arc::new), clips, takes: takes.into() };
        (attached, problems.into_iter().chain(unfit).chain(self.check_count().err()).map(InputError).collect())
    }

    /// Each file once.
    pub fn files(&self) -> Vec<&FileRef> {
        let mut files = Vec::new();
        for file in self.character.iter().map(|it| &it.file).chain(self.clips.iter().flat_map(ClipUse::files)) {
            if !files.contains(&file) {
                files.push(file);
            }
        }
        files
    }
}

impl Located<'_> {
    pub(crate) fn imports(&self) -> Result<Imports> {
        let imports = Imports::deserialize(self.json).map_err(|cause| self.error(cause))?;
        imports.check_count().map_err(|cause| self.error(cause))?;
        for (index, clip) in imports.clips.iter().enumerate() {
            clip.edits.check().map_err(|cause| self.error(format!("clips[{index}].edits: {cause}")))?;
        }
        Ok(imports)
    }
}

/// A cast follows from the imports, so it never tells two scenarios apart.
impl PartialEq for Attached {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl fmt::Debug for Attached {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("Attached")
    }
}
