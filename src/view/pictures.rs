//! A whole position as pictures, with a reminder of its rules.

use itertools::Itertools;

use super::model::{Block, Document};
use crate::figure::{Picture, Undrawn};
use crate::game::{Component, Position};
use crate::words::shortened;

const MOST_PICTURES: usize = 8;

pub(crate) fn picture_with_rules(position: &Position) -> Document {
    picture(position).then(rules_note(position))
}

pub(crate) fn rules_note(position: &Position) -> Document {
    let rules = rules_in_brief(position);
    Document::new().note_if(!rules.is_empty(), rules)
}

/// The rules of the components that are drawn or that the teacher has worded. Nim's need no
/// reminder, and a sheet states those of its own games at its top.
pub(crate) fn rules_in_brief(position: &Position) -> String {
    let kinds = position.parts.iter().unique_by(|part| &part.ruleset);
    let stated = kinds.filter(|part| match part.ruleset.words() {
        Some(_) => !part.ruleset.is_called(),
        None => {
            !(part.ruleset.is_called() && part.ruleset.is_closure())
                && part.nim_heap().is_none()
                && part.picture().err() != Some(Undrawn::NoPicture)
        }
    });
    let all_alike = position.parts.iter().map(|part| &part.ruleset).all_equal();
    let mut sentences = stated.take(4).map(|Component { ruleset, .. }| {
        let title = shortened(ruleset.title(), 40);
        match (ruleset.words(), all_alike) {
            (Some(words), true) => words.into(),
            (Some(words), false) => format!("For {title}: {words}"),
            (None, true) => format!("A move {}.", ruleset.summary()),
            (None, false) => format!("For {title}, a move {}.", ruleset.summary()),
        }
    });
    sentences.join(" ")
}

/// The components side by side, with a note on any that are too large to draw.
pub(crate) fn picture(position: &Position) -> Document {
    let groups = position.parts.chunk_by(|a, b| a.ruleset == b.ruleset);
    let pictures = groups.flat_map(|group| {
        let states = group.iter().map(|part| part.state.clone()).collect_vec();
        let joint = group[0].rules().joint_picture(&states);
        let alone = if joint.is_some() { &[] } else { group };
        joint.into_iter().chain(alone.iter().map(Component::picture))
    });
    side_by_side(pictures.map(|picture| (picture, String::new())))
}

/// Pictures with their captions.
pub(super) fn side_by_side(pictures: impl Iterator<Item = (Picture, String)>) -> Document {
    let mut pictures = pictures.filter(|(picture, _)| !matches!(picture, Err(Undrawn::NoPicture)));
    let shown = pictures.by_ref().take(MOST_PICTURES).collect_vec();
    let left_out = pictures.next().is_some() || shown.iter().any(|(picture, _)| picture.is_err());
    let figures = shown.into_iter().filter_map(|(picture, caption)| {
        Some(Document::new().figure(picture.ok()?).note_if(!caption.is_empty(), caption))
    });
    let document = match figures.exactly_one() {
        Ok(only) => only,
        Err(figures) => Document::new().with(Block::Beside(figures.collect())),
    };
    document.note_if(left_out, "This is too large to draw in full.")
}
