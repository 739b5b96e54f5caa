//! A lesson's body, as HTML that is safe to show: raw HTML and script links stay text.

use pulldown_cmark::{CowStr, Event, HeadingLevel, Options, Parser, Tag, TagEnd, html};
use serde::Serialize;

/// The text before the first of these headings is the idea.
const SECTIONS: [&str; 3] = ["## Engines", "## Challenge", "## Hint"];

/// Each part is HTML, and empty if the lesson lacks it.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(target_arch = "wasm32", derive(tsify::Tsify))]
pub struct Prose {
    pub idea: String,
    pub engines: String,
    pub challenge: String,
    pub hint: String,
}

impl Prose {
    pub fn read(body: &str) -> Self {
        let mut parts: [Vec<Event>; 4] = Default::default();
        let mut part = 0;
        let mut events =
            Parser::new_ext(body, Options::ENABLE_TABLES | Options::ENABLE_SMART_PUNCTUATION).into_offset_iter();
        while let Some((event, span)) = events.next() {
            let written = body[span].trim();
            let section = SECTIONS.iter().position(|heading| heading.eq_ignore_ascii_case(written));
            let mut skip_to = |end: TagEnd| events.find(|(event, _)| *event == Event::End(end));
            let shown = match (event, section) {
                (Event::Start(Tag::Heading { level, .. }), Some(section)) => {
                    skip_to(TagEnd::Heading(level));
                    part = section + 1;
                    continue;
                }
                (Event::Start(ref tag @ (Tag::Link { ref dest_url, .. } | Tag::Image { ref dest_url, .. })), _)
                    if !is_safe(dest_url) =>
                {
                    skip_to(tag.to_end());
                    Event::Text(CowStr::Borrowed(written))
                }
                (event, _) => inert(event),
            };
            parts[part].push(shown);
        }
        let [idea, engines, challenge, hint] = parts.map(|events| {
            let mut text = String::new();
            html::push_html(&mut text, events.into_iter());
            text
        });
        Self { idea, engines, challenge, hint }
    }
}

/// Turns HTML into text, and puts a lesson's own headings below its title.
fn inert(event: Event) -> Event {
    match event {
        Event::Html(text) | Event::InlineHtml(text) => Event::Text(text),
        Event::Start(Tag::HtmlBlock) => Event::Start(Tag::Paragraph),
        Event::End(TagEnd::HtmlBlock) => Event::End(TagEnd::Paragraph),
        Event::Start(Tag::Heading { id, classes, attrs, .. }) => {
            Event::Start(Tag::Heading { level: HeadingLevel::H3, id, classes, attrs })
        }
        Event::End(TagEnd::Heading(_)) => Event::End(TagEnd::Heading(HeadingLevel::H3)),
        other => other,
    }
}

/// A web or mail address, or one with no scheme at all.
fn is_safe(address: &str) -> bool {
    let scheme = address.split_once(':').map(|(scheme, _)| scheme).filter(|scheme| !scheme.contains(['/', '?', '#']));
    scheme.is_none_or(|scheme| ["http", "https", "mailto"].iter().any(|safe| scheme.eq_ignore_ascii_case(safe)))
}
