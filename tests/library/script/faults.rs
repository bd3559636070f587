//! What a cell is told when it cannot run.

use nimlab::engine::session;
use nimlab::{ErrorKind, HeapGame};

use super::run;
use crate::assert_says;

#[test]
fn a_slip_gets_its_place_and_what_to_change() {
    let slips = [
        ("nim[1, 1, 2]", "nim[1, 1, 2]", "`game(\"nim[1, 1, 2]\")`"),
        ("kayles[5] + nim[3].value()", "kayles[5] + nim[3]", "`game(\"kayles[5] + nim[3]\")`"),
        ("nim[3]", "nim[3]", "`game(\"nim[3]\")`"),
        ("*3 + *5", "*3 + *5", "`game(\"*3 + *5\")`"),
        ("(*3 + *5).value()", "*", "`star(3)`"),
        ("nim(3, 4, 5)", "nim", "as one list"),
        ("nim(3)", "nim", "wants a list"),
        ("nim([3 4 5])", "4", "comma"),
        ("Nim([3])", "Nim", "did you mean `nim`?"),
        ("let heaps = [3]; nim(haeps)", "haeps", "did you mean `heaps`?"),
        ("wythoff([3, 5])", "wythoff", "`wythoff(first, second)`"),
        ("addition_table(7)", "addition_table", "a range, such as 0..=7"),
        ("nim([3]).play", "play", "`.play()`"),
        ("nim([3]).vlaue()", "vlaue", "`.value`"),
        ("nim([3]).values()", "values", "did you mean `.value()`?"),
        ("kayles().outcome()", "outcome", "`.outcomes()`"),
        ("kayles.heap(3)", "heap", "needs brackets"),
        ("value(nim([3]))", "value", "comes after"),
        ("nim([3, 5]", "(", "never closed"),
        ("game(“nim[3]”)", "“", "straight quotation marks"),
        ("game(\"nim[3])", "\"", "no closing quotation mark"),
        ("twins(THH)", "THH", "text needs quotation marks"),
        ("nim([3, -5])", "nim", "cannot be below 0"),
        ("nim([3]) + 4", "+", "`star(3)`"),
        ("kayles() + nim([3])", "+", "`.heap(5)`"),
        ("let game = nim([3]); game(\"*1\")", "(\"*1\")", "a variable hides a function"),
        ("let g = nim([3])\ng.value()", "g", "`;` is missing"),
        ("heap_game(|n| n - 1).heap(3).value()", "value", "A list such as"),
        ("heap_game(|n| [2n]).heap(3)", "2n", "write `*`"),
        ("heaps_up_to(3).losing_when(|a, b| a == b)", "losing_when", "square brackets"),
        ("heaps_up_to(3).losing_when(|[a, b]| a + b)", "losing_when", "true or false"),
        ("heaps_up_to(3).losing_when(|[a, b]| a + b = 0)", "=", "write `==`"),
        ("heaps_up_to(3).losing_when(|[a, b]| a = b)", "losing_when", "`a == b`"),
        ("heaps_up_to(3).losing_when(|[a, b]| a = 0 and b = 0)", "and", "`&&`"),
        ("heaps_up_to(3).losing_when(|[a, b]| a mod 2 == b)", "mod", "`%`"),
        ("heaps_up_to(3).value_is(|[a, b]| a ⊕ b)", "⊕", "`^`"),
        ("\"é\"; shwo![1]", "shwo", "`show!`"),
        ("game(\"kyles[5]\")", "game", "kayles"),
    ];
    for (cell, marked, advice) in slips {
        let fault = run(cell).expect_err(cell);
        assert_says(format!("{cell}: {fault}"), advice);
        assert_eq!(fault.place.map(|place| &cell[place]), Some(marked), "{cell}");
    }
    let cell = "let g = star(1);\n\tshow![\"é\", gg];";
    assert_says(
        run(cell).unwrap_err().shown_in(cell),
        "line 2:  show![\"é\", gg];\n                    ^^",
    );
}

#[test]
fn other_rust_is_sent_to_jupyter_in_one_sentence() {
    let cells = [
        "fn double(n: u64) -> u64 { 2 * n }",
        "struct Heap(u64);",
        "use std::collections::HashMap;",
        "std::fs::read_to_string(\"secret\")",
        "include_str!(\"secret\")",
        "nim([1]).save(\"page.html\")",
        ":dep rand",
        "nim([1]).try_value()",
        "let mut n = 0; (0..3).for_each(|k| n += k); n",
        "let mut v = vec![1]; let w = &mut v; w.push(2); v",
        "let mut v = vec![2, 1]; v[..].sort(); v",
        "(0..3).collect::<std::collections::BTreeSet<_>>()",
        "(0..3).map(|k| k)",
        "(0..3).map(|k| { print!(\"{k}\"); k }).enumerate().rev().count()",
        "'outer: loop { break 'outer; }",
        "1 << 31",
        "12_u64 & !4",
        "format!(\"{:#?}\", [1])",
    ];
    for cell in cells {
        let fault = run(cell).expect_err(cell);
        assert!(fault.needs_jupyter, "{cell}: {fault}");
        assert!(fault.to_string().starts_with("This cell needs Jupyter, since "), "{fault}");
    }
}

#[test]
fn no_cell_can_exhaust_the_stack() {
    let nested = [
        ("(", ")"),
        ("[", "]"),
        ("{", "}"),
        ("-", ""),
        ("!", ""),
        ("&", ""),
        ("|a, b| ", ""),
        ("1 + ", ""),
        ("if true { 1 } else ", ""),
        ("return ", ""),
        ("vec![", "]"),
        ("Some(", ")"),
        ("", ".clone()"),
        ("", " as u64"),
        ("", "[0]"),
        ("", "()"),
        ("x = ", ""),
        ("match ", " { _ => 1 }"),
        ("..", ""),
    ];
    for (before, after) in nested {
        for depth in [10, 17, 26, 35, 53, 79, 106, 159, 319, 9000] {
            let outcome =
                run(&format!("let x = 1; {}1{}", before.repeat(depth), after.repeat(depth)));
            if depth == 9000 {
                assert_says(outcome.unwrap_err(), "nested too deeply");
            }
        }
    }
    assert_says(run(&format!("let v: {}u8 = 1;", "Vec<u8, ".repeat(9000))).unwrap_err(), "nested");
    for cell in [
        "let f = |g| g(g); f(f)",
        "let f = |g| heap_game(|n| [g(g).heap(1).value().to_u64().unwrap()]); f(f).heap(1).value()",
        "let mut v = vec![]; loop { v = vec![v]; }",
        "let mut v = vec![0]; loop { v[0] = v.clone(); }",
        "let mut f = || 1; loop { f = move || f(); }",
        "let mut items = 0..1; loop { items = items.map(|k| k); }",
        "let mut page = show![1]; loop { page = page.folded(\"\"); }",
    ] {
        assert_says(run(cell).expect_err(cell), "nest");
    }
}

#[test]
fn no_cell_can_exhaust_the_memory() {
    for cell in [
        "vec![0; 1_000_000_000_000]",
        "vec![vec![0; 100_000]; 100_000]",
        "let mut v = vec![0; 1000]; loop { v = [v, v]; }",
        "let mut s = String::from(\"ab\"); loop { s += &s; }",
        "\"ab\".repeat(1_000_000_000_000)",
        "let mut page = show![1]; loop { page = show![page, page]; }",
        "loop { println!(\"{:1000}\", 1); }",
    ] {
        assert!(run(cell).expect_err(cell).needs_jupyter, "{cell}");
    }
}

#[test]
fn whatever_never_ends_is_stopped_by_the_budget() {
    for cell in [
        "loop {}",
        "(0_u64..).count()",
        "loop { nim([1; 50]); }",
        "loop { wythoff(30, 30).value(); }",
        "loop { addition_table(1000..1001); }",
        "loop { multiplication_table(0..64).field_laws(); }",
        "loop { nim([5, 6]).play().html(); }",
        "let coins = \"H\".repeat(20_000); loop { ruler(&coins); }",
        "vec![primitive_nimbers(64); 100_000].iter().map(|sieve| format!(\"{sieve}\")).count()",
        "heap_game(|_| loop {}).heap(1).value()",
        "heaps_up_to(9).losing_when(|[a, b]| (0..).any(|k: i64| k < a * b))",
    ] {
        let fault = session().hurried().evaluate(cell).expect_err(cell);
        assert_eq!(nimlab::Error::from(fault).kind(), ErrorKind::Budget, "{cell}");
    }
    let chain = "let mut rules = kayles(); loop { let last = rules.clone(); \
        rules = heap_game(move |n| [last.values(1).len() as i64 * n - 1]); }";
    assert_says(run(chain).unwrap_err(), "Either a loop never ends, or this cell needs Jupyter");
    let rules = session().evaluate("heap_game(|n| loop { let _ = vec![n; 100_000]; })").unwrap();
    assert_eq!(
        rules.get::<HeapGame>().unwrap().try_values(5).unwrap_err().kind(),
        ErrorKind::Budget
    );
}

#[test]
fn small_changes_to_long_texts_and_lists_cost_little() {
    for (cell, expected) in [
        ("let mut s = String::new(); for _ in 0..10_000 { s.push('a'); } s.len()", 10_000),
        ("let s = \"a\".repeat(100_000); (0..1000).map(|_| s.len()).sum::<usize>()", 100_000_000),
        (
            "let mut v: Vec<_> = (0..9000).collect(); for i in 0..8999 { v.swap(i, i + 1); } v[8998]",
            8999,
        ),
        (
            "let mut v: Vec<_> = (0..9000).collect(); for i in 0..8000 { v.remove(8998 - i); } v[999]",
            8999,
        ),
    ] {
        assert_eq!(session().hurried().evaluate(cell).unwrap().integer(), Some(expected), "{cell}");
    }
}
