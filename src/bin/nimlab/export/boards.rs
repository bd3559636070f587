//! Brings boards through the sanitiser. The only scripts that an output keeps are nimlab's own.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use itertools::Itertools;

use super::sanitise::{OUTPUT, Piece};
use crate::payload::digest;

const STAND_IN: &str = "nimlab-kept";
pub const TAGS: [&str; 3] = ["nimlab-board-1", "nimlab-board-2", STAND_IN];
/// A board's data and styles, which do nothing until its script reads them.
const INERT: [(&str, &str); 2] = [
    (r#"<script type="application/json">"#, "</script>"),
    (r#"<style media="not all">"#, "</style>"),
];
/// The digests of the boards' script in earlier releases, whose notebooks still hold it.
const RELEASED: [&str; 3] = ["820e27bda4b6c546", "293360fd3e34fa21", "f1bb0d5b6ec9ee25"];

static PRESENT: LazyLock<Vec<String>> = LazyLock::new(|| {
    scripts_in(&nimlab::prelude::nim([1]).play().html()).map(String::from).collect()
});

/// What a page needs to play the boards that its engine makes.
pub fn script() -> String {
    Scripts::with_boards().html()
}

fn scripts_in(html: &str) -> impl Iterator<Item = &str> {
    html.split("<script>").skip(1).filter_map(|rest| Some(rest.split_once("</script>")?.0))
}

/// The scripts that one page needs, each once.
#[derive(Default)]
pub struct Scripts(BTreeSet<String>);

impl Scripts {
    pub fn with_boards() -> Self {
        Self(PRESENT.iter().cloned().collect())
    }

    /// An output's sanitised HTML, and whether it has lost a script.
    pub fn clean(&mut self, html: &str) -> (Vec<Piece>, bool) {
        let (mut html, mut kept) = (html.to_string(), Vec::new());
        for (open, close) in INERT {
            let mut parts = html.split(open);
            let first = parts.next().unwrap_or_default().to_string();
            html = parts.fold(first, |html, part| match part.split_once(close) {
                Some((content, rest)) if !content.contains('<') => {
                    kept.push([open, content, close].concat());
                    html + &format!("<{STAND_IN} id={}></{STAND_IN}>{rest}", kept.len() - 1)
                }
                _ => html + open + part,
            });
        }
        let is_own = |script: &&str| {
            PRESENT.iter().any(|own| own == script)
                || RELEASED.contains(&digest([script.as_bytes()]).as_str())
        };
        let own = scripts_in(&html).filter(is_own).map(String::from).collect_vec();
        let has_lost = html.matches("<script").count() > own.len();
        self.0.extend(own);
        let pieces = OUTPUT.clean(&html).into_iter().filter_map(|piece| match piece {
            Piece::Open(tag) if tag.name == STAND_IN => {
                Some(Piece::Text(kept.get(tag.get("id")?.parse::<usize>().ok()?)?.clone()))
            }
            Piece::Close(name) if name == STAND_IN => None,
            piece => Some(piece),
        });
        (pieces.collect(), has_lost)
    }

    pub fn html(&self) -> String {
        // The first script to define an element plays all its boards.
        let newest_first = self.0.iter().sorted_by_key(|script| !PRESENT.contains(script));
        newest_first.map(|script| format!("<script>{script}</script>\n")).collect()
    }
}
