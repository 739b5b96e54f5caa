//! Reads BVH: here its skeleton, and then its frames.

mod motion;
mod words;

use glam::Vec3;
use words::Words;

use crate::limits::{MAX_DEPTH, MAX_JOINTS};
use crate::read::Reading;
use crate::{Format, Model, Node, Property, Result};

/// One column of the frames.
#[derive(Clone, Copy)]
struct Channel {
    property: Property,
    axis: usize,
}

/// A place, a rotation and a scale.
const MOST_CHANNELS: usize = 9;

#[derive(Default)]
struct Skeleton {
    nodes: Vec<Node>,
    /// Each joint that has channels, in the order of the columns.
    columns: Vec<(usize, Vec<Channel>)>,
}

pub fn read(clip_name: &str, text: &str, reading: &mut Reading) -> Result<Model> {
    // A copy from a web page is indented with no-break spaces.
    let spaced = text.contains('\u{a0}').then(|| text.replace('\u{a0}', " "));
    let text = spaced.as_deref().unwrap_or(text);
    let (mut words, mut skeleton) = (Words::new(text.as_bytes()), Skeleton::default());
    if !words.accept("HIERARCHY") && !words.clone().accept("ROOT") {
        return Err(words.refuse("HIERARCHY"));
    }
    words.expect("ROOT")?;
    skeleton.read_joint(&mut words, None, 1)?;
    while words.accept("ROOT") {
        skeleton.read_joint(&mut words, None, 1)?;
    }
    let clip = motion::read(clip_name, &skeleton, &mut words, reading)?;
    Ok(Model {
        format: Format::Bvh,
        order: (0..skeleton.nodes.len()).collect(),
        nodes: skeleton.nodes,
        clips: clip.into_iter().collect(),
        notices: reading.take_notices(),
        ..Model::default()
    })
}

impl Skeleton {
    /// From its name to its closing brace.
    fn read_joint(&mut self, words: &mut Words, parent: Option<usize>, depth: usize) -> Result<()> {
        if depth > MAX_DEPTH {
            return Err(words.error(format!("the nesting depth is over the limit of {MAX_DEPTH}")));
        }
        if self.nodes.len() == MAX_JOINTS {
            return Err(words.error("the skeleton is over the limit of 1,024 joints"));
        }
        let joint = self.nodes.len();
        self.nodes.push(Node { name: read_name(words)?, parent, ..Node::default() });
        let mut has_channels = false;
        while !words.accept("}") {
            if words.accept("OFFSET") {
                self.nodes[joint].rest.translation = read_offset(words)?;
            } else if !has_channels && words.accept("CHANNELS") {
                self.columns.extend(Some((joint, read_channels(words)?)).filter(|(_, list)| !list.is_empty()));
                has_channels = true;
            } else if words.accept("JOINT") {
                self.read_joint(words, Some(joint), depth + 1)?;
            } else if words.accept("End") {
                read_name(words)?;
                self.nodes[joint].tip = Some(if words.accept("OFFSET") { read_offset(words)? } else { Vec3::ZERO });
                words.expect("}")?;
            } else {
                return Err(words.refuse("OFFSET, CHANNELS, JOINT, End Site or }"));
            }
        }
        Ok(())
    }
}

/// Up to the opening brace, since a name such as `Bip01 L Thigh` has spaces.
fn read_name(words: &mut Words) -> Result<String> {
    const MOST_WORDS: usize = 16;
    let mut parts = Vec::new();
    while !words.accept("{") {
        match words.next() {
            Some(word) if word != b"}" && word != b"OFFSET" && parts.len() < MOST_WORDS => parts.push(word),
            other => return Err(words.unexpected("{", other)),
        }
    }
    Ok(String::from_utf8_lossy(&parts.join(&b' ')).into_owned())
}

fn read_offset(words: &mut Words) -> Result<Vec3> {
    Ok(Vec3::new(words.finite()?, words.finite()?, words.finite()?))
}

fn read_channels(words: &mut Words) -> Result<Vec<Channel>> {
    let count: usize = words.number("a number of channels")?;
    if count > MOST_CHANNELS {
        return Err(words.error(format!("a joint has at most {MOST_CHANNELS} channels, not {count}")));
    }
    let next = |_| {
        let word = words.next();
        word.and_then(channel).ok_or_else(|| words.unexpected("a channel such as Xrotation", word))
    };
    (0..count).map(next).collect()
}

fn channel(word: &[u8]) -> Option<Channel> {
    let axis = b"xyz".iter().position(|axis| axis.eq_ignore_ascii_case(&word[0]))?;
    let property = match &word[1..].to_ascii_lowercase()[..] {
        b"position" => Property::Translation,
        b"rotation" => Property::Rotation,
        b"scale" => Property::Scale,
        _ => return None,
    };
    Some(Channel { property, axis })
}
