//! Positions as people type and paste them.

use nimlab::ErrorKind;
use nimlab::prelude::*;

use crate::assert_says;

#[test]
fn many_spellings_of_one_position() {
    let spellings = [
        "nim[2, 7, 12]",
        "NIM(2,7,12)",
        "Nim {2; 7; 12}",
        "nim <2, 7, 12>",
        "nim([2, 7, 12])",
        "nim: 2, 7, 12",
        "nim 2 7 12",
        "2 7 12",
        "2,7,12",
        "2;7;12",
        "2, 7 and 12",
        "2, 7, 12,",
        "2 7 12.",
        "[2 7 12]",
        "⟨2, 7, 12⟩",
        "\"2 7 12\"",
        "“2 7 12”",
        "`nim[2,7,12]`",
        "\u{feff}2\u{a0}7\u{2003}12\r\n",
        "２，７，１２",
        "*2+*7+*12",
        "∗2 ＋ ⋆7 + ★12",
        "*2 *7 *12",
        "(*2 + *7) + *12",
        "2 + 7 + 12",
        "2⊕7⊕12",
        "2 xor 7 xor 12",
        r"\(2 \oplus 7\oplus12\)",
        r"$\ast 2 + \ast 7 + \ast{12}$",
        r"\mathrm{NIM}\left[2,\,7,\,12\right]",
        "star(2) + nim[7] + 12",
        "oo\r\nooooooo\r\n\r\noooooooooooo\r\n",
        "● ●\n● ● ● ● ● ● ●\n● ● ● ● ● ● ● ● ● ● ● ●",
        "|| ||||||| ||||||||||||",
    ];
    for text in spellings {
        assert_eq!(text.parse(), Ok(nim([2, 7, 12])), "{text}");
    }
}

#[test]
fn every_game_prints_in_one_way() {
    let echoes = [
        ("* + *", "*1 + *1"),
        ("[]", "nim[]"),
        ("nim[1,500]", "nim[1, 500]"),
        ("3,5,100", "nim[3, 5, 100]"),
        ("1_000 5", "nim[1000, 5]"),
        (r"nim[w*2+3, \omega^{2}, ω³·4 + ω]", "nim[ω·2 + 3, ω^2, ω^3·4 + ω]"),
        ("*ω + *(w+1)", "*ω + *(ω + 1)"),
        (r"\{*, ∅, {{}},\}", "{*1, {}, {{}}}"),
        ("Subtraction{3,2,3}(8)", "subtraction(2, 3)[8]"),
        ("subtract a square[9]", "subtraction(squares)[9]"),
        ("subtraction(Powers of Two)[9]", "subtraction(powers_of_two)[9]"),
        ("octal(.770)[1 11]", "octal(0.77)[1, 11]"),
        ("octal(\"4\u{b7}0\")[3]", "octal(4.0)[3]"),
        ("Dawson’s Kayles 9 + dawsons-chess[4]", "dawsons_kayles[9] + dawsons_chess[4]"),
        ("Grundy's game[8] + Lasker's Nim(2, 5)", "grundy[8] + lasker[2, 5]"),
        ("king without the diagonal (3,3)", "king_without_diagonal[3, 3]"),
        ("chomp[3, 2, 0]", "chomp[3, 2]"),
        ("graph(a->b→c; č => \"<i> x\", d)[a a]", "graph(a>b, b>c, č>\"<i> x\", d)[a, a]"),
        ("graph(a > and > c)[a, and]", "graph(a>and, and>c)[a, and]"),
        ("Misère (1, 1)", "misere nim[1, 1]"),
    ];
    for (text, echo) in echoes {
        assert_eq!(game(text).to_string(), echo);
        assert_eq!(game(echo), game(text));
    }
}

#[test]
fn a_typo_is_pointed_at_and_never_answered() {
    let refusals = [
        ("4, −7", "“−7” at character 4 is negative"),
        ("2 4.25", "“4.25” at character 3 is not a whole number"),
        ("nim(4 7", "the closing bracket ) is missing"),
        ("nim[4 7)", "does not match"),
        ("4 7]", "never opened"),
        ("kayles[4] +", "must be followed by a game"),
        ("4 seven", "“seven” at character 3"),
        ("4 1O", "“1O”"),
        ("1e6", "“1e6”"),
        ("0x10", "“0x10”"),
        ("4,,7", "“,” at character 3"),
        ("12,500 4", "“12,500” at character 1 is ambiguous"),
        ("nim[1,000]", "ambiguous"),
        ("1 000 000", "ambiguous"),
        ("12\u{202f}500", "ambiguous"),
        ("0110 0011", "ambiguous"),
        ("4 * 7", "ambiguous"),
        ("*4*7", "ambiguous"),
        ("4×7", "ambiguous"),
        ("nim[10^6]", "ambiguous"),
        ("nim[4 + 7]", "ambiguous"),
        ("nim[1 + ω]", "ambiguous"),
        ("{4, 7}", "ambiguous"),
        ("*4, *7", "ambiguous"),
        ("o o o", "ambiguous"),
        ("dawson[4]", "ambiguous"),
        ("nim[2·ω]", "write ω·2"),
        ("4-7", "negative"),
        ("4/7", "“/”"),
        ("4²", "“4²”"),
        (" \n", "such as nim[3, 5, 8]"),
        ("graph(s>t, x>y, y>z, z>x)[s]", "x → y → z → x"),
        ("graph(a>b)[c]", "no vertex “c”"),
        ("octal(0.9)[4]", "“9” in 0.9 is not an octal digit"),
        ("octal(77)[4]", "has a point"),
        ("octal(1.7)[4]", "starts with 0 or 4"),
        ("subtraction(1, 0)[4]", "never end"),
        ("subtraction(2, 3)", "needs its position"),
        ("withoff[1, 2]", "the nearest is wythoff"),
        ("wythoff[1, 2, 3]", "exactly two numbers"),
        ("chomp[2, 3]", "never grow"),
        ("kayles[18446744073709551616]", "too large"),
        ("*1 + misere *1", "must come first"),
    ];
    for (text, cause) in refusals {
        let error = text.parse::<Game>().expect_err(text);
        assert_eq!(error.kind(), ErrorKind::Input, "{text}");
        assert_says(error, cause);
    }
}

#[test]
fn many_spellings_of_one_move() {
    let spellings = [
        "11 -> 8",
        "11→8",
        "11 => 8",
        "11>8",
        "11 to 8",
        r"$11 \to 8$",
        "*11 -> *8",
        "Reduce 11 to 8.",
        "take 3 from 11",
        "Remove 3 stones from the heap of 11",
        "take 3 from the third heap",
        "take 3 from heap 3",
        "take 3 from the 3rd pile",
        "29 21 8",
        "(8, 21, 29)",
        "NIM[29,21,8]",
        "29 21 11 -> 29 21 8",
        "nim[29, 21, 11] -> nim[29, 21, 8]",
    ];
    for text in spellings {
        assert_eq!(nim([29, 21, 11]).try_after(text), Ok(nim([29, 21, 8])), "{text}");
    }
    for (start, step, reached) in [
        ("kayles[1, 11]", "11 -> 7, 3", "kayles[1, 3, 7]"),
        ("kayles[11] + nim[2]", "kayles[7, 3] + nim[2]", "kayles[3, 7] + nim[2]"),
        ("nim[3, 5]", "*5", "nim[0, 5]"),
        ("nim[3, 5, 7]", "take three from the middle heap", "nim[3, 2, 7]"),
        ("king[1, 1] + nim[4]", "take 1 from the last pile", "king[1, 1] + nim[3]"),
        (
            "subtraction(2, 3)[8] + nim[4, 7]",
            "take 2 from the second nim heap",
            "subtraction(2, 3)[8] + nim[4, 5]",
        ),
        ("kayles[5] + nim[3]", "nim[2] + kayles[5]", "kayles[5] + nim[2]"),
        ("wythoff[6, 9]", "6->4, 9->7", "wythoff[4, 7]"),
        ("wythoff[6, 9]", "take 2 from both", "wythoff[4, 7]"),
        ("wythoff[6, 9]", "9 -> 1", "wythoff[6, 1]"),
        ("king[3, 3]", "up and right", "king[2, 2]"),
        ("king[3, 3]", "diagonally up-right", "king[2, 2]"),
        ("king[3, 3]", "Step up", "king[3, 2]"),
        ("king[3, 3]", "diagonally", "king[2, 2]"),
        ("king[3, 3]", "(3,3) -> (3,2)", "king[3, 2]"),
        ("graph(a>to, a>i)[a]", "a > to", "graph(a>to, a>i)[to]"),
        ("{*1, *2} + *2", "*2 + *2", "*2 + *2"),
        ("subtraction(2, 3)[7]", "take 2", "subtraction(2, 3)[5]"),
    ] {
        assert_eq!(game(start).try_after(step), Ok(game(reached)), "{start}: {step}");
    }
}

#[test]
fn a_move_is_read_where_there_are_too_many_to_list() {
    for (start, step, reached) in [
        ("nim[ω·2, 5]", "reduce the first heap to ω + 7", "nim[ω + 7, 5]"),
        ("nim[ω, 5]", "take 2 from the smaller heap", "nim[ω, 3]"),
        ("nim[100000000000000000000, 5]", "take 1 from heap 1", "nim[99999999999999999999, 5]"),
        ("kayles[1000000000000]", "knock down pin 4", "kayles[3, 999999999996]"),
        ("grundy[1000000000000]", "split it into 999999999999 and 1", "grundy[1, 999999999999]"),
        ("lasker[1000000000000] + *1", "1000000000000 -> 5", "lasker[5] + *1"),
        ("wythoff[1000000000000, 7]", "take 7 from both", "wythoff[999999999993, 0]"),
    ] {
        assert_eq!(game(start).try_after(step), Ok(game(reached)), "{start}: {step}");
    }
    assert_says(game("grundy[1000000000000]").try_after("take 1").unwrap_err(), "different sizes");
}

#[test]
fn a_move_in_your_own_game_is_read_as_it_prints() {
    let rook = game_from((2, 3), |&(x, y)| {
        [(x - 1, y), (x, y - 1)].into_iter().filter(|&(x, y)| x.min(y) >= 0)
    });
    let words = game_from(String::from("#..."), |row| {
        row.contains("..").then(|| row.replacen("..", "##", 1))
    });
    for start in [rook, words, rook + words, heap_game(|n| [n - 2, n / 2 - 1]).heap(9)] {
        for (description, reached) in start.moves().descriptions().iter().zip(start.moves().iter())
        {
            assert_eq!(start.try_after(description), Ok(reached), "{description}");
        }
    }
    assert_eq!(rook.after("(2, 3) -> (1, 3)").to_string(), "game_from[(1, 3)]");
}

#[test]
fn an_illegal_move_names_the_rule_that_it_breaks() {
    for (start, step, rule) in [
        ("3 5 8", "5 -> 11", "cannot grow"),
        ("3 5 8", "take 14 from 8", "does not have 14 stones"),
        ("3 5 8", "3 5 8", "Passing"),
        ("3 5 8", "2 4 8", "exactly one part"),
        ("3 5 8", "7 -> 2", "has no 7"),
        ("3 5 8", "take 1 from heap 3", "could mean more than one"),
        ("subtraction(2, 3)[8]", "8 -> 7", "takes 2 or 3"),
        ("king[0, 3]", "right", "one step"),
        ("3 5", "take 1 from both", "exactly one part"),
        ("grundy[8]", "4 4", "different sizes"),
        ("king[3, 3]", "king[1, 3]", "one step"),
    ] {
        assert_says(game(start).try_after(step).unwrap_err(), rule);
    }
}
