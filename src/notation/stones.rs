//! Positions drawn as rows of stones.

use itertools::Itertools;

use crate::error::{Result, refuse};
use crate::game::Position;
use crate::rules::small_nim;
use crate::words::shortened;

const STONES: &str = "oOоОxXI|●○•◦◯⚫⚪⬤🪨";

/// The Nim position, if `text` holds nothing but stones.
pub(super) fn read(text: &str) -> Option<Result<Position>> {
    let rows =
        text.split(['\n', '\r', ',', ';', '/']).map(|row| row.split_whitespace().collect_vec());
    let rows = rows.filter(|groups| !groups.is_empty()).collect_vec();
    let drawn = rows.iter().flatten().flat_map(|group| group.chars()).all(|c| STONES.contains(c));
    (drawn && !rows.is_empty()).then(|| heaps(&rows))
}

/// Signs that a writer would not tell apart become one.
fn plain_sign(sign: char) -> char {
    match sign {
        'O' | 'о' | 'О' => 'o',
        'X' => 'x',
        '|' => 'I',
        _ => sign,
    }
}

fn heaps(rows: &[Vec<&str>]) -> Result<Position> {
    let size = |group: &&str| group.chars().count() as u64;
    let spaced_out = |row: &Vec<&str>| row.iter().all(|group| size(group) == 1);
    let spaced = rows.iter().filter(|row| spaced_out(row)).map(|row| row.concat());
    let mut heaps = rows.iter().flatten().map(|group| group.to_string()).chain(spaced);
    if let Some(mixed) = heaps.find(|heap| !heap.chars().map(plain_sign).all_equal()) {
        refuse!(
            Input,
            "“{}” mixes different signs, so it is not one heap: give the game's name and the sizes, \
             as in kayles[1, 4, 1] for rows of standing pins.",
            shortened(mixed, 40)
        );
    }
    match rows {
        [row] if row.len() == 1 || !spaced_out(row) => small_nim(&mut row.iter().map(size)),
        [_, _, ..] if rows.iter().all(|row| row.len() == 1 || spaced_out(row)) => {
            small_nim(&mut rows.iter().map(|row| row.iter().map(size).sum()))
        }
        _ => refuse!(
            Input,
            "The gaps between the stones are ambiguous: put each heap on a line of its own with \
             no gaps, or type the sizes, as in 3 5 8."
        ),
    }
}
