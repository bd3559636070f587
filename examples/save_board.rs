//! Saves a board as a page that plays offline: `cargo run --example save_board "ruler[THHT]" a.html`.

use nimlab::prelude::*;

fn main() {
    match &std::env::args().collect::<Vec<_>>()[..] {
        [_, position, file] => println!("{}", game(position).play().save(file)),
        _ => eprintln!("Give a position, and the name of an HTML file."),
    }
}
