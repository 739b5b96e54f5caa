//! Finds a link's fields in text that mail, chat or course software has wrapped, quoted or encoded.
//!
//! A generated link holds no white space and marks its own end, so it can be recovered exactly. A typed one ends by
//! guesswork, and where the guess is in doubt the text is left in, so that its field is refused rather than misread.

use percent_encoding::percent_decode_str;

use super::fields::is_key;

/// How many layers of percent-encoding are taken off, as when one redirector wraps another.
const ENCODINGS: usize = 3;
/// What may close a typed link, and what may follow it in a sentence.
const CLOSERS: &[char] = &['<', '>', '"', '\'', '`', ')', ']', '}', '|', '”', '’', '»'];
const PUNCTUATION: &[char] = &['.', ',', ';', ':', '!', '?', '*', '…', '。'];

/// Each as `key=value`, decoded.
pub fn fields(text: &str) -> Vec<String> {
    let text = undefended(unquoted(text));
    // Quoted-printable mail ends a broken line with `=`, but a plain wrap can also fall just after one.
    let mut pieces = text.split_inclusive(char::is_whitespace).peekable();
    let mut rejoined = String::new();
    while let Some(piece) = pieces.next() {
        let broken = piece.trim_end().strip_suffix('=').filter(|_| pieces.peek().is_some());
        rejoined += broken.unwrap_or(piece);
    }
    if rejoined.contains("v=3D") {
        return split(&rejoined.replace("=20", " ").replace("=3D", "="));
    }
    let well_formed = |fields: &Vec<String>| {
        fields.iter().any(|field| field.starts_with("v="))
            && fields.iter().all(|field| field == "end" || field.contains('='))
    };
    let soft = (rejoined.len() < text.len()).then(|| split(&rejoined));
    soft.filter(well_formed).unwrap_or_else(|| split(&text))
}

/// Whether a link begins anywhere in the text.
pub fn holds_link(text: &str) -> bool {
    fragment(&undefended(squeezed(text))).is_some()
}

/// Zero-width characters, direction marks and soft hyphens.
pub fn is_invisible(letter: char) -> bool {
    matches!(letter, '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2060}'..='\u{2069}' | '\u{feff}')
}

/// With plain line ends, and without a reply's `> ` or anything invisible.
fn unquoted(text: &str) -> String {
    let plain = [("\r\n", "\n"), ("<br>", "\n"), ("<br/>", "\n"), ("<br />", "\n"), ("<wbr>", ""), ("\\u0026", "&")];
    let text = plain.iter().fold(text.replace(is_invisible, ""), |text, (from, to)| text.replace(from, to));
    let lines = text.split(['\n', '\r']).map(|line| line.trim_start_matches([' ', '\t', '>']).trim_end());
    lines.collect::<Vec<_>>().join("\n")
}

/// Proofpoint's mail filter has encodings of its own: `-` for `%` in its second version, and `*` for `#` or `%` in its third.
fn undefended(text: String) -> String {
    match text.split_once("urldefense.").map(|(_, rest)| rest.trim_start_matches("proofpoint.")) {
        Some(rest) if rest.starts_with("com/v2/") => rest.replace('-', "%").replace('_', "/"),
        Some(rest) if rest.starts_with("com/v3/") => {
            let address = rest.rsplit_once("__;").map_or(rest, |(address, _)| address);
            address.replace("*n=", "#n=").replace("*v=", "#v=").replace('*', "%")
        }
        _ => text,
    }
}

fn split(text: &str) -> Vec<String> {
    let text = destination(text);
    let generated = fragment(&squeezed(text)).map(|fragment| separate(&fragment));
    if let Some(fields) = generated.filter(|fields| fields.first().is_some_and(|first| first.starts_with("n="))) {
        return up_to_end(fields);
    }
    let typed = fragment(text).unwrap_or_else(|| text.split_once('#').map_or(text, |(_, rest)| rest).to_owned());
    let (body, last) = typed.rsplit_once('&').unwrap_or(("", &typed));
    [separate(body), separate(&without_sequel(last))].concat()
}

/// Where a link with a label leads: the label may be a shortened copy.
fn destination(text: &str) -> &str {
    let html = text.split_once("href=\"").and_then(|(_, rest)| rest.split('"').next());
    let labelled = ["](", "<"].into_iter().filter_map(|opener| {
        let (before, after) = text.split_once(opener)?;
        let label = before.split_whitespace().next_back()?;
        (before.ends_with(label) || after.starts_with(label)).then_some(after)
    });
    html.into_iter().chain(labelled).find(|target| holds_link(target)).unwrap_or(text)
}

/// The text from a link's first field on, decoded until its `&` and `=` stand plain.
fn fragment(text: &str) -> Option<String> {
    let mut text = text.to_owned();
    for _ in 0..=ENCODINGS {
        if let Some(start) = opening(&text) {
            return Some(text.split_off(start));
        }
        // A redirector has the link as one value of its query, between others of its own.
        let joined = text.replace('\n', "");
        let value = joined.split('&').find(|value| has_encoded(value, "23") && has_encoded(value, "26"));
        text = decoded(value.unwrap_or(&joined));
    }
    None
}

/// Where the first field starts: after a `#`, or else at the start of the text.
fn opening(text: &str) -> Option<usize> {
    /// Enough for any prose, and few enough that a text of nothing but marks is quickly passed over.
    const MARKS_TRIED: usize = 20;
    let after = |mark: &'static str| text.match_indices(mark).take(MARKS_TRIED).map(move |(at, _)| at + mark.len());
    let bare = text.find(|letter: char| letter.is_alphanumeric() || "#%".contains(letter));
    let opens = |&start: &usize| {
        let first = text[start..].split('&').next().and_then(|field| field.split_once('='));
        // Words before a link may look like a field, as in "I set lean.gain=2: https://…".
        let is_value = |value: &str| !has_encoded(value, "26") && !value.contains("#n=");
        first.is_some_and(|(key, value)| key == "question" || is_key(&plain(key)) && is_value(value))
    };
    bare.into_iter().chain(after("#")).chain(after("%23")).filter(opens).min()
}

/// Whether the character with this hexadecimal code is there, percent-encoded once or more.
fn has_encoded(text: &str, code: &str) -> bool {
    text.split('%').skip(1).any(|escape| escape.trim_start_matches("25").starts_with(code))
}

fn separate(fragment: &str) -> Vec<String> {
    let mut fields = Vec::new();
    for field in fragment.split('&').filter(|field| !field.is_empty()) {
        match field.split_once('=') {
            Some((key, value)) if plain(key) == "question" => {
                // Encoding a link whole may leave its & and = alone, but never the % of a space.
                let twice = value.contains("%2520") && !value.contains("%20");
                fields.push(format!("question={}", if twice { decoded(&decoded(value)) } else { decoded(value) }));
            }
            // Only a question can hold an &, so here one comes from a part that was encoded.
            _ => fields.extend(plain(field).split('&').map(plain).filter(|field| !field.is_empty())),
        }
    }
    fields
}

/// Drops what follows a generated link's `end`, but for fields that someone has added there.
fn up_to_end(mut fields: Vec<String>) -> Vec<String> {
    let Some(end) = fields.iter().position(|field| field.starts_with("end")) else { return fields };
    let after = fields.split_off(end + 1);
    if std::mem::replace(&mut fields[end], "end".into()) == "end" {
        let added = after.iter().take_while(|field| is_key(field.split('=').next().unwrap_or_default()));
        fields.extend(added.map(|field| without_sequel(field)));
    }
    fields
}

/// A typed link's last field, without the bracket, the full stop or the words that follow it.
fn without_sequel(field: &str) -> String {
    let Some((key, text)) = field.split_once('=') else { return field.to_owned() };
    let key = plain(key);
    if key == "question" {
        return format!("question={}", text.trim_end().trim_end_matches('>'));
    }
    let text = decoded(text);
    let closed = text.split_once(CLOSERS).filter(|(_, rest)| !rest.trim_start().starts_with(char::is_numeric));
    let packed = ["input", "params", "imports"].contains(&key.as_str());
    let value = first_value(closed.map_or(&text, |(value, _)| value), packed);
    format!("{key}={}", value.trim_end_matches(|last| PUNCTUATION.contains(&last) || last == '_' && !packed))
}

/// The first word, and those after it that look like more of the same value.
fn first_value(text: &str, packed: bool) -> &str {
    let text = text.trim();
    let is_number = text.starts_with(|first: char| first.is_ascii_digit() || "-.".contains(first));
    let mut end = 0;
    while let Some(length) = text[end..].find(char::is_whitespace) {
        let (value, rest) = text.split_at(end + length);
        let next = rest.trim_start();
        let gap = &rest[..rest.len() - next.len()];
        if gap.contains('\t') || gap.contains("\n\n") {
            return value;
        }
        // More digits may be the rest of a number or a date. With all that follows them, a date reads as no number.
        if packed || next.trim_start_matches(['.', ',']).starts_with(char::is_numeric) {
            return text;
        }
        if is_number || gap != "\n" || !next.starts_with(|first: char| first.is_lowercase() || ".,:_".contains(first)) {
            return value;
        }
        end = text.len() - next.len();
    }
    text
}

/// A key or a field with nothing left of its handling: browsers encode the spaces that wrapping put in.
fn plain(text: &str) -> String {
    let text = squeezed(&decoded(&squeezed(text)));
    let mut rest = text.as_str();
    while let Some(after) = ["amp;", "#38;", "#038;", "#x26;"].iter().find_map(|entity| rest.strip_prefix(entity)) {
        rest = after;
    }
    rest.to_owned()
}

/// Without white space, quoting, or the backslashes of Markdown.
fn squeezed(text: &str) -> String {
    text.chars().filter(|&letter| !letter.is_whitespace() && !is_invisible(letter) && !">\\".contains(letter)).collect()
}

fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}
