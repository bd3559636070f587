//! Keeps a huge table from filling a notebook's file.

use std::ops::Range;

use super::{Block, Document, Emphasis, Table, text};

/// Besides the headings. Each cell costs a notebook about a hundred bytes.
const MOST_ACROSS: usize = 64;

/// The stretch after the heading that holds `focus`.
fn window(length: usize, focus: usize) -> Range<usize> {
    let end = (focus + 4).clamp(MOST_ACROSS + 1, length.max(MOST_ACROSS + 1));
    end - MOST_ACROSS..end
}

fn kept<T>(items: Vec<T>, window: &Range<usize>) -> impl Iterator<Item = T> {
    let items = items.into_iter().enumerate();
    items.filter(|(index, _)| *index == 0 || window.contains(index)).map(|(_, item)| item)
}

impl Table {
    fn abridge(&mut self) -> bool {
        let (down, across) = (self.rows.len(), self.rows.first().map_or(0, Vec::len));
        if down.min(across) <= MOST_ACROSS + 1 {
            return false;
        }
        let focus = self.rows.iter().enumerate().find_map(|(y, row)| {
            row.iter().position(|cell| cell.emphasis == Emphasis::Focus).map(|x| (x, y))
        });
        let (x, y) = focus.unwrap_or_default();
        let (rows, columns) = (window(down, y), window(across, x));
        let rows = kept(std::mem::take(&mut self.rows), &rows);
        self.rows = rows.map(|row| kept(row, &columns).collect()).collect();
        true
    }
}

impl Document {
    /// Cuts huge tables down, with a note under each. Tells whether there was one.
    pub(crate) fn abridge(&mut self) -> bool {
        let mut any = false;
        for mut block in std::mem::take(&mut self.blocks) {
            let mut is_cut = false;
            match &mut block {
                Block::Table(table) => is_cut = table.abridge(),
                Block::Beside(parts) => parts.iter_mut().for_each(|part| any |= part.abridge()),
                _ => {}
            }
            let note = text!(
                "A notebook shows {} rows and columns. `.save(\"table.html\")` writes them all.",
                MOST_ACROSS
            );
            self.blocks.extend([block].into_iter().chain(is_cut.then_some(Block::Note(note))));
            any |= is_cut;
        }
        any
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_notebook_gets_the_part_of_a_huge_table_that_matters() {
        let mut reason = crate::addition_table(0..=255).why(200, 100);
        assert!(reason.abridge());
        assert!(reason.html().len() < 600_000);
        assert!(reason.to_string().contains(&format!("[{}]", 200 ^ 100)));
        assert!(!crate::addition_table(0..=63).why(1, 1).abridge());
    }
}
