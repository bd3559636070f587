//! Own rules written with plain loops, and on a row, a grid or a graph.

use itertools::Itertools;
use nimlab::prelude::*;
use nimlab::{ErrorKind, try_game_on_graph, try_game_on_grid, try_game_on_row};
use proptest::prelude::*;

use crate::{assert_says, seeded};

fn node_kayles(edges: &str) -> Game {
    game_on_graph(edges, |graph, moves| {
        for vertex in graph.places() {
            let mut left = graph.without(vertex);
            for next in graph.neighbours(vertex) {
                left = left.without(next);
            }
            moves.click(vertex, left);
        }
    })
}

fn dominoes(board: &str) -> Game {
    game_on_grid(board, |board, moves| {
        for square in board.places() {
            for next in board.neighbours(square) {
                moves.to(board.without(square).without(next));
            }
        }
    })
}

fn notakto() -> Game {
    game_on_grid(".../.../...", |board, moves| {
        for square in board.places() {
            if board.at(square) == '.' && !board.has_line('X', 3) {
                moves.to(board.with(square, 'X'));
            }
        }
    })
}

#[test]
fn node_kayles_on_a_path_is_dawsons_chess() {
    for length in [1, 2, 5, 8, 13, 40] {
        let path = node_kayles(&(1..=length).join("-")).falling_apart();
        assert_eq!(path.value(), dawsons_chess().heap(length).value(), "{length}");
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn parts_change_no_answer(
        edges in prop::collection::vec((1..9u8, 1..9u8), 1..10),
        covered in prop::collection::vec(prop::bool::weighted(0.25), 12),
    ) {
        let graph = node_kayles(&edges.iter().map(|(a, b)| format!("{a}-{b}")).join(", "));
        let row = |row: &[bool]| row.iter().map(|&gone| if gone { '#' } else { '.' }).join("");
        for whole in [graph, dominoes(&covered.chunks(4).map(row).join("/"))] {
            let apart = whole.falling_apart();
            prop_assert_eq!(apart.value(), whole.value());
            prop_assert_eq!(apart.winning_moves().descriptions(), whole.winning_moves().descriptions());
            for (reached, words) in apart.moves().iter().zip(apart.moves().descriptions()) {
                prop_assert_eq!(apart.try_after(&words), Ok(reached), "{}", words);
            }
        }
    }
}

#[test]
fn notakto_is_won_in_the_centre_and_lost_on_two_boards() {
    // Plambeck and Whitehead, The Secrets of Notakto, 2013.
    let wins = notakto().misere().winning_moves();
    assert_eq!(wins.descriptions(), ["put X on (2, 2) of the board"]);
    let board = notakto();
    assert!((board + board).misere().outcome().is_p());
    assert!((board + board).misere().try_play().is_ok());
}

#[test]
fn a_board_in_pieces_is_explained_as_a_sum() {
    let explained = dominoes("..#./..#.").falling_apart().explain();
    assert_says(&explained, "The position falls apart");
    assert_says(&explained, "x = 0 ⊕ 1 = 1");
    assert_says(&explained, "take (1, 4) and (2, 4) from the board");
    assert_says(node_kayles("a-b-c-d-e").falling_apart().explain(), "g({a}) ⊕ g({e})");
}

#[test]
fn a_false_promise_of_parts_is_refused() {
    let leap = game_on_row("IIIII", |row, moves| {
        for pin in row.places() {
            if row.at(pin + 2) == 'I' {
                moves.to(row.without(pin).without(pin + 2));
            }
        }
    });
    assert_says(leap.try_falling_apart().unwrap_err(), "does not fall apart: in #I#II");
    assert_says(nim([1]).try_falling_apart().unwrap_err(), "game_on_row");
}

#[test]
fn a_board_is_read_as_people_type_it_or_refused() {
    for typed in ["...\n...", " . . . / . . . /", "…/…", "...\r\n...\r\n"] {
        assert_eq!(dominoes(typed).to_string(), "game_on_grid[.../...]");
    }
    assert_eq!(node_kayles("10 – 2; 2—1").to_string(), "game_on_graph[{1, 2, 10}]");
    assert_says(try_game_on_grid(".../..", |_, _| {}).unwrap_err(), "Row 2 of the grid has 2");
    assert_says(try_game_on_row(" ", |_, _| {}).unwrap_err(), "is empty");
    assert_says(try_game_on_graph("a>b", |_, _| {}).unwrap_err(), "write edges as in");
    let long = try_game_on_row(&"I".repeat(1001), |_, _| {});
    assert_eq!(long.unwrap_err().kind(), ErrorKind::Limit);
    let off = game_on_row("II", |row, moves| moves.to(row.without(3)));
    assert_says(off.try_value().unwrap_err(), "failed at the position II: 3 is off the board");
    let signs = game_on_row("<&", |_, _| {});
    assert!(!signs.html().contains("<&") && signs.play().html().contains("u003c&"));
}

#[test]
fn plain_loops_can_leave_sums() {
    let pins = game_on_heaps(|n, moves| {
        for left in 0..n {
            moves.to_sum([left, n - left - 1]);
            moves.to_sum([left, n - left - 2]);
        }
    });
    assert!(pins.values(90).iter().eq(kayles().values(90).iter()));
    assert_says(show![pins.heap(7)], "A row of 7 pins");

    // A bar that is broken along a line lasts one move less than it has squares.
    let bar = |size| {
        game_on(size, |(x, y): (i32, i32), moves| {
            for cut in 1..x {
                moves.to_sum([(cut, y), (x - cut, y)]);
            }
            for cut in 1..y {
                moves.to_sum([(x, cut), (x, y - cut)]);
            }
        })
    };
    assert!(bar((7, 9)).outcome().is_p() && bar((8, 9)).value() == 1);
    assert_eq!(bar((2, 1)).moves().iter().join(""), "game_on[(1, 1), (1, 1)]");
    assert_says(bar((2, 2)).explain(), "g((2, 2)) = mex{g((1, 2)) ⊕ g((1, 2)), ");
}

#[test]
fn a_loop_with_no_end_is_stopped() {
    let endless = game_on_heaps(|n, moves| {
        loop {
            moves.to(n - 1);
        }
    });
    assert_says(endless.heap(3).try_value().unwrap_err(), "more than two million");
}

#[test]
fn rules_are_shown_in_the_lecturers_words() {
    const WORDS: &str = "Put down a cross, for $1 #each#.";
    let g = notakto().described_as(WORDS).named("Notakto");
    let heaps = heap_game(|n| [n - 2]).named("Pairs").described_as(WORDS);
    let pair = game_on((1, 1), |_, _| {}).described_as(WORDS);
    let twice = (notakto() + nim([2])).described_as(WORDS);
    for view in [
        show![g],
        show![g.after("(2, 2)")],
        show![heaps],
        show![heaps.heaps([3, 4])],
        show![pair],
        show![twice],
        show![kayles().heap(3).described_as(WORDS)],
    ] {
        let text = view.to_string();
        assert!(text.matches(WORDS).count() == 1 && !text.contains("move"), "{text}");
    }
    assert_says(g.at("X./..").play().html(), WORDS);
    assert_says(heaps.heap(5).try_after("5 -> 4").unwrap_err(), "the rule “Put down a cross");
    let cell = "heap_game(|n| [n - 1]).heaps([1, 2]).named(\"a\").described_as(\"Take one.\").at(\"3, 4\")";
    let shown =
        nimlab::engine::session().evaluate(cell).unwrap().get::<Game>().unwrap().to_string();
    assert_eq!(shown, "a[3, 4]");
}

#[test]
fn any_position_of_an_own_game_can_be_typed() {
    let g = notakto().named("Three in a line").misere();
    for text in ["…/.X./…", " ... \n .X. \n ... ", "Three in a line[.../.X./...]"] {
        assert_eq!(g.at(text), g.after("(2, 2)"), "{text}");
    }
    assert_eq!(dominoes("..").at("..../..../....").value(), cram(3, 4).value());
    assert!(node_kayles("1-2-3-4-5").at("1, 2, 3").equals(dawsons_chess().heap(3)));
    assert_eq!(game_on((1, 1), |_, _| {}).at("4, 7").to_string(), "game_on[(4, 7)]");
    assert_eq!(wythoff(1, 1).at("4, 7"), wythoff(4, 7));
    for (refusal, cause) in [
        (g.try_at("../..."), "Row 2 of the grid has 3 squares"),
        (g.try_at(""), "The board is empty"),
        (game_on((1, 1, 1), |_, _| {}).try_at("1, 2, 3"), "it can be a heap, a pair"),
        ((notakto() + nim([1])).try_at("..."), "one set of rules"),
        (star(1).try_at("2"), "one set of rules"),
        ("seats[X../...]".parse(), "write its variable and .at("),
    ] {
        assert_says(refusal.unwrap_err(), cause);
    }
}

#[test]
fn a_graph_draws_its_boards() {
    // The start and the two boards that a domino leaves: three boxes, each with three squares.
    let latex = show![dominoes("...").graph()].latex().to_string();
    assert_eq!(latex.matches("rectangle +").count(), 3 * (1 + 3), "{latex}");
}

fn toads(row: &str) -> Game {
    game_on_row(row, |row, moves| {
        for toad in row.places().into_iter().filter(|&place| row.at(place) == 'T') {
            let landing = if row.at(toad - 1) == 'T' { toad - 2 } else { toad - 1 };
            if row.at(landing) == '.' {
                moves.to(row.with(toad, '.').with(landing, 'T'));
            }
        }
    })
}

#[test]
fn a_piece_that_moves_is_named_by_its_two_places() {
    let start = toads(".T..TT");
    assert_eq!(
        start.moves().descriptions(),
        [(2, 1), (5, 4), (6, 4)]
            .map(|(a, b)| format!("move T from place {a} to place {b} of the row"))
    );
    let ways = "6 -> 4 | 6→4 | 6 to 4 | from 6 to 4 | move T from 6 to 4 | jump the T from place 6 to place 4";
    for typed in ways.split(" | ") {
        assert_eq!(start.after(typed), start.at(".T.TT."), "{typed}");
        assert_eq!((start + nim([9])).after(typed), start.at(".T.TT.") + nim([9]), "{typed}");
    }
    assert!(start.try_after("5 -> 3").is_err());
    assert_says((start + nim([6])).try_after("6 -> 4").unwrap_err(), "more than one move");
    assert_says(
        (start + start.at("....TT")).try_after("6 -> 4").unwrap_err(),
        "more than one move",
    );

    let pegs = game_on_grid("XX./...", |board, moves| {
        if board.at((1, 1)) == 'X' {
            moves.to(board.with((1, 1), '.').with((1, 2), '.').with((1, 3), 'X'));
        }
    });
    assert_eq!(
        pegs.moves().descriptions(),
        ["clear (1, 1) and (1, 2) of the board, and put X on (1, 3) of the board"]
    );
    assert_eq!(pegs.after("(1, 1) -> (1,3)"), pegs.at("..X/..."));
    assert!(pegs.try_after("(1, 2) -> (1, 3)").is_err());
}
