//! Whom a path names. Platforms put a student's name, id or login in a folder's name or in front
//! of a file's.

use std::collections::HashMap;

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

const MOST_WORDS: usize = 10;

/// Some platforms drop accents.
fn words(text: &str) -> Vec<String> {
    let plain: String =
        text.nfd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase).collect();
    plain
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

#[derive(Default)]
pub struct Places {
    /// Phrases that name people wherever they stand, and those that do so only alone.
    anywhere: HashMap<String, Vec<usize>>,
    alone: HashMap<String, Vec<usize>>,
}

impl Places {
    /// `names` are the parts of a name, with the surname last.
    pub fn add(&mut self, person: usize, names: &[String], ids: &[String]) {
        let mut name = words(&names.join(" "));
        let mut phrases = vec![name.join(" ")];
        let surname =
            if names.len() > 1 { words(&names[names.len() - 1]).len() } else { name.len().min(1) };
        name.rotate_right(surname);
        phrases.extend([name.join(" "), name.concat()]);
        let ids = ids.iter().flat_map(|id| [id, id.split('@').next().unwrap_or(id)]);
        for phrase in phrases.into_iter().chain(ids.map(|id| words(id).join(" "))).unique() {
            // A short number may be a year's or an attempt's.
            let shortest = if phrase.contains(char::is_alphabetic) { 3 } else { 5 };
            let phrases = match phrase.chars().count() {
                length if length >= shortest => &mut self.anywhere,
                length if length + 2 >= shortest => &mut self.alone,
                _ => continue,
            };
            phrases.entry(phrase).or_default().push(person);
        }
    }

    /// The people named by the outermost part of the path that names any.
    pub fn named_by(&self, path: &str) -> &[usize] {
        let named = path.split('/').map(words).find_map(|words| {
            let mut runs = (0..words.len()).flat_map(|start| {
                (start + 1..=words.len().min(start + MOST_WORDS)).rev().map(move |end| start..end)
            });
            let within = || runs.find_map(|run| self.anywhere.get(&words[run].join(" ")));
            self.alone.get(&words.join(" ")).or_else(within)
        });
        named.map_or(&[], Vec::as_slice)
    }
}
