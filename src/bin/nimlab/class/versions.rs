//! Which of a student's files counts.

use std::cmp::Ordering;

use itertools::Itertools;
use nimlab::worksheet::Marked;

use super::entry::{Entry, Standing};
use super::some_of;

/// Copying or unpacking a folder can leave its files so many seconds apart.
const SAME_TIME: u64 = 5;

/// One of a student's worksheets.
pub struct Version {
    pub file: String,
    pub times: Vec<u64>,
    pub marked: Marked,
    /// Whether its path names another student.
    pub is_misplaced: bool,
}

/// The order of two files, if their times or the numbers in their names tell it, and agree.
fn age(
    (name, times): (&str, &[u64]),
    (other_name, other_times): (&str, &[u64]),
) -> Option<Ordering> {
    let by_time = times
        .iter()
        .zip(other_times)
        .find(|(own, other)| own.abs_diff(**other) > SAME_TIME)
        .map(|(own, other)| own.cmp(other));
    let letters = |name: &str| name.replace(|c: char| !c.is_alphabetic(), "");
    let by_name =
        (letters(name) == letters(other_name)).then(|| numbers(name).cmp(&numbers(other_name)));
    by_time.into_iter().chain(by_name.filter(|order| order.is_ne())).all_equal_value().ok()
}

fn numbers(name: &str) -> Vec<u128> {
    name.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

/// Chooses the file that counts: the latest, with a preference for one that raises no doubt.
/// `wrecks` are the names and times of the files that are damaged.
pub fn settle(entry: &mut Entry, versions: Vec<Version>, wrecks: &[(String, Vec<u64>)]) {
    let (untouched, mut versions): (Vec<_>, Vec<_>) =
        versions.into_iter().partition(|own| own.marked.is_untouched());
    let order =
        |own: &Version, other: &Version| age((&own.file, &own.times), (&other.file, &other.times));
    let latest = versions.iter().position_max_by(|own, other| {
        let trust = |version: &Version| (!version.is_misplaced, version.marked.doubts.is_empty());
        let guess = || (&own.times, own.file.len()).cmp(&(&other.times, other.file.len()));
        trust(own).cmp(&trust(other)).then(order(own, other).unwrap_or_else(guess))
    });
    let Some(mut counted) = latest.map(|index| versions.remove(index)) else {
        entry.notes.extend(
            (!untouched.is_empty())
                .then(|| format!("untouched: {}", some_of(untouched.iter().map(|own| &own.file)))),
        );
        return;
    };
    for other in versions {
        let (file, is_older) = (&other.file, order(&other, &counted) == Some(Ordering::Less));
        entry.notes.extend(
            other.marked.doubts.iter().map(|doubt| format!("{file} does not count: {doubt}")),
        );
        if other.is_misplaced && !counted.is_misplaced {
            continue;
        }
        let shown = file.rsplit('/').next().unwrap_or(file);
        entry.notes.push(
            match (counted.marked.set_beside(&other.marked, shown, is_older), is_older) {
                (false, _) => format!("{file} adds nothing to {}", counted.file),
                (true, true) => format!("{} counts, and replaces the earlier {file}", counted.file),
                (true, false) => {
                    format!("{file} differs from {}, and may be the later one", counted.file)
                }
            },
        );
    }
    for (file, times) in wrecks {
        if age((file, times), (&counted.file, &counted.times)) != Some(Ordering::Less) {
            counted.marked.doubts.push(format!("{file} may be a later version"));
        }
    }
    (entry.file, entry.standing) = (counted.file, Standing::Marked(Box::new(counted.marked)));
}
