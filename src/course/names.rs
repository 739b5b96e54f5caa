//! Students' names, which one person spells in several ways.

/// With each accent apart from its letter.
#[cfg(not(target_arch = "wasm32"))]
fn decomposed(name: &str) -> String {
    unicode_normalization::UnicodeNormalization::nfd(name).collect()
}

/// The browser has Unicode's tables already.
#[cfg(target_arch = "wasm32")]
fn decomposed(name: &str) -> String {
    js_sys::JsString::from(name).normalize("NFD").into()
}

/// The same for "Zoë Lee" and "LEE, Zoe".
pub fn words(name: &str) -> Vec<String> {
    let is_dropped = |letter: &char| ('\u{300}'..='\u{36f}').contains(letter) || "'’".contains(*letter);
    let plain: String =
        decomposed(name).chars().filter(|letter| !is_dropped(letter)).flat_map(char::to_lowercase).collect();
    let words = plain.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    let mut words: Vec<String> = words.map(Into::into).collect();
    words.sort();
    words
}

/// Whether what a student typed stands for a name, a number or an address of the class list.
pub fn stands_for(typed: &str, listed: &str) -> bool {
    let (ours, theirs) = (words(listed), words(typed));
    if let Some((account, _)) = listed.split_once('@') {
        return ours == theirs || words(account) == theirs;
    }
    // A middle name may be left out or added, and Canvas runs a name's words together, the surname first.
    let holds = |all: &[String], some: &[String]| some.len() > 1 && some.iter().all(|word| all.contains(word));
    let joins = |whole: &[String], parts: &[String]| match whole {
        [whole] => whole.len() == parts.concat().len() && parts.iter().all(|part| whole.contains(part.as_str())),
        _ => false,
    };
    holds(&ours, &theirs) || holds(&theirs, &ours) || joins(&ours, &theirs)
}
