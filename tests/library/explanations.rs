//! Proofs, explanations and the conjecture tester.

use itertools::Itertools;
use nimlab::BoutonStep;
use nimlab::prelude::*;

use crate::assert_says;

#[test]
fn boutons_proof_as_data() {
    let proof = nim([29, 21, 11]).bouton_proof();
    let [
        _,
        BoutonStep::NimSum(sum),
        BoutonStep::LeadingBit(bit),
        BoutonStep::Candidates(candidates),
        BoutonStep::Smaller(chosen),
        ..,
    ] = proof.steps()
    else {
        panic!("{:?}", proof.steps());
    };
    assert!(*sum == 3 && *bit == 2 && chosen.from == 11 && chosen.to == 8);
    let found =
        candidates.iter().map(|candidate| (candidate.to.to_u64().unwrap(), candidate.works()));
    assert_eq!(found.collect_vec(), [(30, false), (22, false), (8, true)]);
    assert_says(&proof, "29 ⊕ 21 ⊕ 8 = 0");
    assert!(nim([1, 2, 3]).bouton_proof().steps().contains(&BoutonStep::EveryMoveBreaksZero));
    assert_says(game("nim[ω·3 + 1, ω + 4]").bouton_proof(), "(ω·3 + 1) → ω + 4");
    assert_says(kayles().heap(3).try_bouton_proof().unwrap_err(), ".explain()");
}

#[test]
fn the_conjecture_tester_finds_the_smallest_counterexample() {
    let parity = heap_counts_up_to(4).losing_when(|[ones, twos]| (ones + 2 * twos) % 2 == 0);
    assert_eq!(parity.counterexample(), Some(nim([2])));
    assert_says(parity, "Moving to nim[0] leaves the opponent a P position");
    assert_eq!(
        heaps_up_to(7).losing_when(|[a, b, c]| a.max(b).max(c) * 2 == a + b + c).counterexample(),
        Some(nim([1, 1, 2]))
    );
    assert_says(
        heaps_up_to(7).losing_when(|[a, b, c]| a ^ b ^ c == 0),
        "No counterexample among these 512 positions: evidence, not proof",
    );
    assert_eq!(king(1, 1).pairs_up_to(9).losing_when(|[x, y]| x % 2 + y % 2 == 0).agreed(), 100);
    assert_eq!(subtraction([2, 3]).heaps_up_to(40).value_is(|[n]| n % 5 / 2).agreed(), 41);
    assert_eq!(
        subtraction([2, 3]).heaps_up_to(40).value_is(|[n]| n % 4 / 2).counterexample(),
        Some(subtraction([2, 3]).heap(4))
    );
}

#[test]
fn explanations_reach_the_right_conclusion() {
    let eight = subtraction([2, 3]).heap(8);
    assert_says(eight.explain_mex(), "mex {0, 1} = 2");
    assert_says(eight.label_backwards(), "subtraction(2, 3)[8] is an N position");
    // The longest play takes two stones four times.
    assert_says(eight.label_backwards(), "Step 5 of 5. At most 4 moves left");
    assert_says(nim([2, 2]).strategy(), "for the second player");
    assert_says(nim([2, 2]).strategy(), "2, 2 (P) → 1, 2 | 0, 2 | 2, 1 | 2, 0; 1, 2 (N) → 1, 1;");
    assert_says(game("subtraction(2, 3)[5] + *1").explain(), "this raises its value");
    assert_says(star(1).compare(star(2)), "adding *2 tells them apart");
    assert_says(star(2).unfold(), "{{}, {{}}}");
    assert_says(cancel_blocks([13, 7]), "*13 + *7 = *8 + *2 = *10");
    assert_says(nim([3, 5, 7]).effort(), "192 positions");
    assert_eq!(nim([1, 2, 3]).replies().to_string().matches("nim[").count(), 13);
}

/// A grid needs two numbers, Bouton's rule needs Nim, and misère play has no values. Any other view
/// that is refused here is past a limit.
#[test]
fn every_game_gets_every_view_that_applies_to_it() {
    let mut unexpected = Vec::new();
    for (text, expected) in [
        ("nim[]", "grid"),
        ("*0", "grid"),
        ("{}", "effort grid bouton"),
        ("nim[3, 5, 8]", "grid"),
        ("nim[ω, 3]", "replies unfold effort plot grid play"),
        ("nim[1000000000000000000000, 5]", "replies unfold plot grid play"),
        ("nim[99999999]", "unfold plot grid play"),
        ("misere nim[1, 2, 3]", "mex compare effort plot grid bouton"),
        ("misere {}", "mex compare effort plot grid bouton"),
        ("misere kayles[4] + king[1, 2]", "mex compare effort plot grid bouton"),
        ("kayles[9]", "effort grid bouton"),
        ("kayles[1000000000000]", "unfold effort plot grid play bouton"),
        ("wythoff[0, 0]", "effort bouton"),
        ("wythoff[40, 60]", "effort play bouton"),
        ("chomp[1]", "effort grid bouton"),
        ("chomp[5, 5, 5]", "effort grid bouton"),
        ("graph(a)[a]", "effort grid bouton"),
        ("graph(a>b)[]", "grid"),
        ("{*1 + *2, {nim[ω]}}", "unfold effort plot grid play bouton"),
        ("king[0, 5] + lasker[3] + grundy[7]", "effort grid bouton"),
    ] {
        let (g, mut refused) = (game(text), Vec::new());
        for (name, view) in views(g) {
            match view {
                Ok(view) => {
                    let size = view.html().len() + view.latex().len() + view.to_string().len();
                    assert!(size < 4_000_000, "{name} of {g}");
                }
                Err(refusal) => {
                    assert!(refusal.to_string().ends_with('.'), "{name} of {g}");
                    refused.push(name);
                }
            }
        }
        unexpected.extend((refused.join(" ") != expected).then_some((text, refused)));
        assert_says(
            show![g, g.solve(), g.graph().with_values(), g.explain()],
            &format!("{} position", g.outcome().letter()),
        );
    }
    assert_eq!(unexpected, []);
}

fn views(g: Game) -> [(&'static str, Result<Document, nimlab::Error>); 12] {
    [
        ("explain", g.try_explain()),
        ("labels", g.try_label_backwards()),
        ("mex", g.try_explain_mex()),
        ("strategy", g.try_strategy()),
        ("replies", g.try_replies()),
        ("unfold", g.try_unfold()),
        ("compare", g.try_compare(g)),
        ("effort", g.try_effort()),
        ("plot", g.try_plot().map(|view| show![view])),
        ("grid", g.try_grid().map(|view| show![view])),
        ("play", g.try_play().map(|view| show![view])),
        ("bouton", g.try_bouton_proof().map(|view| show![view])),
    ]
}

#[test]
fn a_graph_that_is_cut_short_says_whether_it_has_every_first_move() {
    // They have 10 and 11 moves, and 10 are drawn.
    let (all, some) = (nim([2, 2, 3, 3]), nim([2, 3, 3, 3]));
    for (g, note) in [(all, "shows every first move."), (some, "shows some of the first moves")] {
        for view in [show![g.graph()], show![g.graph().unlabelled()], g.explain_mex()] {
            assert_says(view, note);
        }
    }
}

#[test]
fn a_sampled_heat_map_marks_every_p_position() {
    let golden = (1. + 5f64.sqrt()) / 2.;
    let pairs = (1..).take_while(|&n| (f64::from(n) * golden * golden).floor() <= 100.).count();
    let plot = show![wythoff(100, 100).plot()];
    assert_says(&plot, "Every P position has its dot.");
    // Both orders of each of Wythoff's pairs, the corner, and the dot of the legend.
    assert_eq!(plot.latex().to_string().matches(" circle").count(), 2 * pairs + 2);
}
