//! Times each feature of the library, from the call to its HTML, at a classroom size and at ten
//! times that: `cargo bench`.

use std::hint::black_box;
use std::time::Instant;

use itertools::Itertools;
use nimlab::prelude::*;

/// Builds something about `scale` times as large as in a classroom.
type Feature = (&'static str, fn(u64) -> Document);

/// The side of a square with `scale` times the area.
fn side(classroom: u64, scale: u64) -> u64 {
    (classroom * classroom * scale).isqrt()
}

const FEATURES: &[Feature] = &[
    ("parse and solve 100 heaps", |scale| {
        show![game(&(1..=100 * scale).map(|n| n * 7919 % 1009).join(", ")).solve()]
    }),
    ("Nim with 1,000-digit heaps", |scale| {
        show![
            game(&["37", "59", "83"].map(|digits| digits.repeat(500 * scale as usize)).join(" "))
                .solve()
        ]
    }),
    ("addition table, 16 × 16, and a reason", |scale| {
        let table = addition_table(0..side(16, scale));
        show![table, table.why(9, 13)]
    }),
    ("multiplication table, 16 × 16, and its laws", |scale| {
        let table = multiplication_table(0..side(16, scale));
        show![table, table.field_laws()]
    }),
    ("sieve to 200", |scale| show![primitive_nimbers(200 * scale)]),
    ("Bouton's proof, 5 heaps", |scale| {
        show![nim((1..=5 * scale).map(|n| n * 37 % 61)).bouton_proof()]
    }),
    ("plot of 1,000 heaps of 0.156", |scale| show![octal("0.156").plot(0..1000 * scale)]),
    ("plot of 1,000 heaps of a closure", |scale| {
        show![heap_game(|n| [n - 1, n / 3 - 1, n - 7]).plot(0..1000 * scale)]
    }),
    ("heat map of Wythoff's game, 40 × 40", |scale| {
        show![wythoff(side(40, scale), side(40, scale)).plot()]
    }),
    ("graph of 25 positions", |scale| show![king(side(5, scale) - 1, side(5, scale) - 1).graph()]),
    ("labelling 20 positions", |scale| subtraction([1, 3, 4]).heap(20 * scale).label_backwards()),
    ("explaining a sum", |scale| {
        (kayles().heap(23 * scale) + grundys_game().heap(31 * scale)).explain()
    }),
    ("board with 400 moves", |scale| show![nim([side(29, scale), 21, 11]).play()]),
    ("board for Wythoff's game, 600 moves", |scale| {
        show![wythoff(7, 7 * side(1000, scale) / 1000).play()]
    }),
    ("Chomp with 400 positions", |scale| {
        show![chomp([if scale == 1 { 7 } else { 15 }; 4]).solve()]
    }),
    ("misère search, 700 positions", |scale| {
        show![kayles().heaps([9, if scale == 1 { 9 } else { 17 }]).misere().solve()]
    }),
    ("conjecture on 4,096 Nim positions", |scale| {
        show![heaps_up_to(if scale == 1 { 15 } else { 33 }).losing_when(|[a, b, c]| a ^ b ^ c == 0)]
    }),
    ("conjecture on 1,000 heaps", |scale| {
        show![subtraction([2, 3]).heaps_up_to(1000 * scale).value_is(|[n]| n % 5 / 2)]
    }),
    ("explaining 20 coins of Mock Turtles", |scale| {
        mock_turtles(&"HTTH".repeat(5 * scale as usize)).explain()
    }),
    ("solving a tartan of 6 × 6 coins", |scale| {
        let rows = (0..side(6, scale)).map(|row| {
            (0..side(6, scale))
                .map(|at| if (row * 7 + at * 3) % 5 == 0 { 'H' } else { 'T' })
                .join("")
        });
        show![tartan("ruler", "twins", &{ rows }.join("/")).solve()]
    }),
    ("explaining Hackenbush, 20 edges", |scale| {
        hackenbush((1..=20 * scale).map(|vertex| (vertex * 7 / 11, vertex))).explain()
    }),
    ("explaining Silver Dollar, 6 coins", |scale| {
        silver_dollar((1..=6 * scale).map(|coin| coin * 7 / 2)).explain()
    }),
    ("explaining Moore's Nim, 5 heaps", |scale| {
        moore(2, (1..=5 * scale).map(|n| n * 37 % 61)).explain()
    }),
    ("explaining Nimble, 6 coins", |scale| nimble((1..=6 * scale).map(|n| n * 37 % 61)).explain()),
    ("explaining a staircase, 6 steps", |scale| {
        staircase((1..=6 * scale).map(|n| n % 5)).explain()
    }),
    ("explaining Fibonacci Nim, 30 stones", |scale| fibonacci_nim(30 * scale, 7).explain()),
    ("explaining Euclid's game, near 100", |scale| euclid(97 * scale + 1, 61 * scale).explain()),
    ("solving Cram, 3 × 5 and then 3 × 9", |scale| {
        show![cram(3, if scale == 1 { 5 } else { 9 }).solve()]
    }),
    ("a typed move on 20 coins", |scale| {
        show![ruler(&"H".repeat(20 * scale as usize)).after("turn coin 7")]
    }),
    ("a rule on a row of 12 pins that falls apart", |scale| {
        let pins = game_on_row(&"I".repeat(side(12, scale) as usize), |row, moves| {
            row.places().into_iter().for_each(|pin| moves.to(row.without(pin)));
        });
        pins.falling_apart().explain()
    }),
    ("table of 100 values, and a reason", |scale| {
        let values = kayles().values(100 * scale as usize);
        show![values, values.why(99 * scale)]
    }),
    ("Nim in blocks, 3 heaps", |scale| {
        show![nim((1..=3 * scale).map(|n| n * 11 % 31)).in_blocks()]
    }),
    ("Beamer frames of a proof, 5 heaps", |scale| {
        show![nim((1..=5 * scale).map(|n| n * 37 % 61)).bouton_proof().beamer()]
    }),
    ("judging the P heaps up to 20, and then to the limit of 63", |scale| {
        question("p-positions", "subtraction(1, 3, 4)")
            .with("range", &format!("0..{}", (20 * scale).min(63)))
            .answer("0, 2, 7, 8")
    }),
    ("script: a loop of 10,000 turns", |scale| {
        interpreted(&format!("(0..{}_u64).filter(|n| n % 7 == 3).sum::<u64>()", 10_000 * scale))
    }),
    ("script: a closure game with 1,000 moves", |scale| {
        let last = if scale == 1 { 9 } else { 21 };
        interpreted(&format!(
            "game_from(({last}, {last}), |&(x, y)| (0..x).map(move |a| (a, y)).chain((0..y).map(move |b| (x, b)))).value()"
        ))
    }),
    ("script: a conjecture on 1,000 heaps", |scale| {
        interpreted(&format!(
            "subtraction([2, 3]).heaps_up_to({}).value_is(|[n]| n % 5 / 2)",
            1000 * scale
        ))
    }),
];

fn interpreted(cell: &str) -> Document {
    let shown = nimlab::engine::session().run(cell).result.expect("the cell runs");
    shown.expect("it ends in an expression").document()
}

fn milliseconds<T>(work: impl Fn() -> T) -> f64 {
    let once = |_| {
        let start = Instant::now();
        black_box(work());
        start.elapsed().as_secs_f64() * 1000.
    };
    (0..5).map(once).fold(f64::MAX, f64::min)
}

fn main() {
    println!("| Feature | Classroom size, ms | Ten times that, ms |\n|---|--:|--:|");
    for &(name, feature) in FEATURES {
        let [usual, large] = [1, 10].map(|scale| milliseconds(|| feature(scale).html()));
        println!("| {name} | {usual:.1} | {large:.1} |");
    }
}
