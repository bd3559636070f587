//! Homework: from a sheet and a roster to notebooks, and from notebooks to marks.

mod accents;
mod assign;
mod entries;
mod entry;
mod grade;
mod gradebook;
mod handed_in;
mod headings;
mod homework;
mod issued;
mod marks;
mod pages;
mod places;
mod review;
mod roster;
mod table;
mod versions;
mod workbook;

use std::collections::HashSet;
use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail};
pub use assign::Assign;
pub use grade::Grade;
use itertools::Itertools;
use nimlab::worksheet::{Sheet, Student};

const LARGEST_FILE: u64 = 10 << 20;
/// The subfolder for what students should not get.
const TEACHER: &str = "teacher";

fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
        .with_context(|| format!("Could not read {}", path.display()))?;
    if bytes.len() as u64 > LARGEST_FILE {
        bail!("{} is larger than the limit of {} MB.", path.display(), LARGEST_FILE >> 20);
    }
    Ok(bytes)
}

/// A byte-order mark is honoured; a legacy code page could be any of several.
fn decoded(bytes: &[u8], advice: &str) -> Result<String> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text.into()),
        _ => bail!("It is not UTF-8 text, so its letters would be garbled: {advice}."),
    }
}

fn read_sheet(path: &Path) -> Result<Sheet> {
    let bytes = read_bytes(path)?;
    let sheet = || anyhow::Ok(decoded(&bytes, "save it as UTF-8")?.parse::<Sheet>()?);
    sheet().with_context(|| path.display().to_string())
}

/// `1 student`, `2 students`.
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// The first few items, on one line that is safe to print.
fn some_of(items: impl IntoIterator<Item: Display>) -> String {
    const SHOWN: usize = 8;
    let items = items.into_iter().collect_vec();
    let more = (items.len() > SHOWN).then(|| format!(" and {} more", items.len() - SHOWN));
    printable(&(items.iter().take(SHOWN).join("; ") + &more.unwrap_or_default()))
}

fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Hands out file names that are safe everywhere, and differ even where letter case does not count.
#[derive(Default)]
struct FileNames(HashSet<String>);

impl FileNames {
    fn reserve(&mut self, stem: &str) {
        self.0.insert(stem.to_lowercase());
    }

    fn for_student(&mut self, student: &Student) -> String {
        let slug = |text: &str| {
            text.split(|c: char| !c.is_alphanumeric())
                .filter(|word| !word.is_empty())
                .join("-")
                .chars()
                .take(28)
                .join("")
        };
        let mut stem = [slug(&student.name), slug(&student.label)]
            .iter()
            .filter(|part| !part.is_empty())
            .join("-");
        // Windows keeps names such as CON and COM1 for devices.
        if ["", "con", "prn", "aux", "nul", "com", "lpt"]
            .contains(&stem.to_lowercase().trim_end_matches(|c: char| c.is_ascii_digit()))
        {
            stem.insert_str(0, "student-");
        }
        let mut names =
            [stem.clone()].into_iter().chain((2..).map(|number| format!("{stem}_{number}")));
        names.find(|name| self.0.insert(name.to_lowercase())).expect("the numbers never run out")
    }
}
