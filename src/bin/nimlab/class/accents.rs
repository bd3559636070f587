//! An accented letter can be saved as one character or as several, and some systems change one
//! form to the other. To marking, that is no change.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

/// How a sheet and a roster spell their words.
pub struct Spellings {
    known: HashSet<String>,
    by_composed: HashMap<String, String>,
}

/// The words of a text, and what stands between them.
fn runs(text: &str) -> Vec<String> {
    // A mark stays with what it stands on, which in ≠ is no letter.
    let mut is_word = false;
    let runs = text.chars().chunk_by(move |&c| {
        is_word = if is_combining_mark(c) { is_word } else { c.is_alphanumeric() };
        is_word
    });
    runs.into_iter().map(|(_, run)| run.collect()).collect()
}

impl Spellings {
    pub fn of(assigned: &str) -> Self {
        // The sheet is TOML, where the letter of an escape is no part of the next word.
        let words = runs(&assigned.replace("\\n", " ").replace("\\t", " "));
        let words = words.into_iter().filter(|word| !word.is_ascii()).collect_vec();
        let by_composed = words.iter().map(|word| (word.nfc().collect(), word.clone())).collect();
        Self { known: words.into_iter().collect(), by_composed }
    }

    /// The text with those words spelled in that way, and all others composed.
    pub fn restored(&self, text: &str) -> String {
        if text.is_ascii() {
            return text.into();
        }
        let restored = |word: String| {
            if self.known.contains(&word) {
                return word;
            }
            let composed: String = word.nfc().collect();
            self.by_composed.get(&composed).cloned().unwrap_or(composed)
        };
        runs(text).into_iter().map(restored).collect()
    }
}
