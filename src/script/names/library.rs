//! The prelude, and the methods of what it makes.

use std::rc::Rc;

use super::arguments::{Numbers, Showable, Text};
use super::{Table, functions, methods};
use crate::game::{Game, Moves, Outcome, Solution, try_options};
use crate::nimber::{Nimber, Value as Grundy, mex};
use crate::rules::checked_forms::*;
use crate::rules::short_forms::*;
use crate::rules::{HeapGame, Period, Values};
use crate::script::fault::Result;
use crate::script::machine::keep;
use crate::script::objects::documents;
use crate::script::stream::Stream;
use crate::script::value::{Bulk, Shape, Value};
use crate::theory::*;
use crate::view::*;

fn shown(things: &Value, lay_out: fn(&[&dyn Show]) -> Document) -> Result<Document> {
    let documents = documents(things.shaped(Shape::Tuple).unwrap_or_default())?;
    Ok(lay_out(&documents.iter().map(|document| document as &dyn Show).collect::<Vec<_>>()))
}

fn streamed<T: Into<Value> + 'static>(items: impl Iterator<Item = T>) -> Result<Stream> {
    let items: Vec<T> = items.collect();
    keep(Bulk::of_bytes(2 * items.len()))?;
    Ok(Stream::of_native(items.into_iter()))
}

fn paid(list: impl Into<Value>) -> Result<Value> {
    let list = list.into();
    keep(list.bulk()).map(|()| list)
}

pub(super) const FUNCTIONS: Table = functions! { call;
    "show!"(things: Value) = shown(&things, Document::stacked)?;
    "side_by_side!"(things: Value) = shown(&things, Document::side_by_side)?;
    game(text: Text) = text.parse::<Game>()?;
    rules(text: Text) = text.parse::<HeapGame>()?;
    options(games: Vec<Rc<Game>>) = try_options(games.iter().map(|game| **game))?;
    nim(heaps: Vec<u64>) = try_nim(heaps)?;
    star(size: u64) = star(size);
    chomp(rows: Vec<u64>) = try_chomp(rows)?;
    twins(coins: Text) = try_twins(&coins)?;
    turning_turtles(coins: Text) = try_turning_turtles(&coins)?;
    mock_turtles(coins: Text) = try_mock_turtles(&coins)?;
    ruler(coins: Text) = try_ruler(&coins)?;
    tartan(rows: Text, columns: Text, coins: Text) = try_tartan(&rows, &columns, &coins)?;
    turning_corners(coins: Text) = try_turning_corners(&coins)?;
    rugs(coins: Text) = try_rugs(&coins)?;
    cram(rows: u64, columns: u64) = try_cram(rows, columns)?;
    euclid(first: u64, second: u64) = euclid(first, second);
    fibonacci_nim(stones: u64, most: u64) = fibonacci_nim(stones, most);
    hackenbush(edges: Vec<(u64, u64)>) = try_hackenbush(edges)?;
    king(right: u64, up: u64) = king(right, up);
    king_without_diagonal(right: u64, up: u64) = king_without_diagonal(right, up);
    moore(k: u64, heaps: Vec<u64>) = try_moore(k, heaps)?;
    nimble(squares: Vec<u64>) = try_nimble(squares)?;
    silver_dollar(squares: Vec<u64>) = try_silver_dollar(squares)?;
    staircase(steps: Vec<u64>) = try_staircase(steps)?;
    wythoff(first: u64, second: u64) = wythoff(first, second);
    grundys_game() = grundys_game();
    laskers_nim() = laskers_nim();
    kayles() = kayles();
    dawsons_kayles() = dawsons_kayles();
    dawsons_chess() = dawsons_chess();
    octal(code: Text) = try_octal(&code)?;
    subtraction(takes: Vec<u64>) = try_subtraction(takes)?;
    subtract_a_square() = subtract_a_square();
    addition_table(range: Numbers) = try_addition_table(range)?;
    multiplication_table(range: Numbers) = try_multiplication_table(range)?;
    primitive_nimbers(last: u64) = try_primitive_nimbers(last)?;
    nim_sum(numbers: Vec<u64>) = try_nim_sum(numbers)?;
    cancel_blocks(numbers: Vec<u64>) = try_cancel_blocks(numbers)?;
    mex(numbers: Vec<u64>) = mex(numbers);
    heaps_up_to(largest: u64) = heaps_up_to(largest);
    heap_counts_up_to(most: u64) = heap_counts_up_to(most);
    heaps_in(range: Numbers) = try_heaps_in(range)?;
    mirror_opponent(h: Rc<Game>) = try_mirror_opponent(*h)?;
    zero_opponent(g: Rc<Game>, h: Rc<Game>) = try_zero_opponent(*g, *h)?;
    mex_opponent(g: Rc<Game>) = try_mex_opponent(*g)?;
    bouton_opponent(g: Rc<Game>) = try_bouton_opponent(*g)?;
    "Nimber::from"(size: u64) = Nimber::from(size);
    "Value::from"(nimber: Rc<Nimber>) = Grundy::from(*nimber);
};

pub(super) const GAME: Table = methods! { call;
    game: Rc<Game> {
        misere() = game.misere();
        is_misere() = game.is_misere();
        with_budget(factor: u32) = game.with_budget(factor);
        named(name: Text) = game.named(&name);
        described_as(words: Text) = game.described_as(&words);
        at(position: Text) = game.try_at(&position)?;
        falling_apart() = game.try_falling_apart()?;
        value() = game.try_value()?;
        outcome() = game.try_outcome()?;
        equals(other: Rc<Game>) = game.try_equals(*other)?;
        moves() = game.try_moves()?;
        winning_moves() = game.try_winning_moves()?;
        solve() = game.try_solve()?;
        after(step: Text) = game.try_after(&step)?;
        bouton_proof() = game.try_bouton_proof()?;
        effort() = game.try_effort()?;
        in_blocks() = game.try_in_blocks()?;
        explain() = game.try_explain()?;
        explain_mex() = game.try_explain_mex()?;
        label_backwards() = game.try_label_backwards()?;
        strategy() = game.try_strategy()?;
        replies() = game.try_replies()?;
        compare(other: Rc<Game>) = game.try_compare(*other)?;
        unfold() = game.try_unfold()?;
        graph() = game.try_graph()?;
        grid() = game.try_grid()?;
        plot() = game.try_plot()?;
        play() = game.try_play()?;
        pairs_up_to(largest: u64) = game.try_pairs_up_to(largest)?;
        pairs_in(range: Numbers) = game.try_pairs_in(range)?;
    }
};

pub(super) const RULES: Table = methods! { call;
    rules: Rc<HeapGame> {
        misere() = rules.misere();
        with_budget(factor: u32) = rules.with_budget(factor);
        named(name: Text) = rules.named(&name);
        described_as(words: Text) = rules.described_as(&words);
        heap(size: u64) = rules.heap(size);
        heaps(sizes: Vec<u64>) = rules.try_heaps(sizes)?;
        values(count: usize) = rules.try_values(count)?;
        values_in(range: Numbers) = rules.try_values_in(range)?;
        outcomes(range: Numbers) = rules.try_outcomes(range)?;
        plot(range: Numbers) = rules.try_plot(range)?;
        period() = rules.period();
        period_within(count: usize) = rules.period_within(count);
        heaps_up_to(largest: u64) = rules.heaps_up_to(largest);
        heaps_in(range: Numbers) = rules.try_heaps_in(range)?;
    }
};

pub(super) const RESULTS: Table = methods! { call;
    thing: Showable {
        folded(label: Text) = thing.0.document().in_fold(&label);
        html() = thing.0.document().html_source();
        latex() = thing.0.document().latex_source();
        beamer() = thing.0.document().beamer_source();
    }
    nimber: Rc<Nimber> {
        inverse() = nimber.try_inverse()?;
        pow(exponent: u64) = nimber.pow(exponent);
        sqrt() = nimber.sqrt();
        order() = nimber.try_order()?;
    }
    value: Rc<Grundy> {
        to_u64() = value.to_u64();
        size() = value.size();
    }
    outcome: Rc<Outcome> {
        is_n() = outcome.is_n();
        is_p() = outcome.is_p();
        letter() = outcome.letter();
    }
    moves: Rc<Moves> {
        len() = moves.len();
        is_empty() = moves.is_empty();
        iter() = Stream::over(call.machine, &paid(moves.iter().collect::<Vec<_>>())?)?;
        descriptions() = paid(moves.descriptions())?;
    }
    solution: Rc<Solution> {
        ".outcome"() = solution.outcome;
        ".value"() = solution.value.clone();
        ".winning_moves"() = solution.winning_moves.clone();
        ".all_moves_listed"() = solution.all_moves_listed;
    }
    values: Rc<Values> {
        blank() = values.blank();
        filled(count: usize) = values.filled(count);
        why(heap: u64) = values.try_why(heap)?;
        len() = values.len();
        is_empty() = values.is_empty();
        iter() = streamed(values.iter())?;
    }
    period: Rc<Period> {
        proved() = period.proved();
    }
    proof: Rc<BoutonProof> {
        nim_sum() = proof.nim_sum();
        steps() = paid(proof.steps().to_vec())?;
        winning_moves() = proof.winning_moves();
    }
    family: Rc<Family> {
        misere() = family.misere();
        with_budget(factor: u32) = family.with_budget(factor);
    }
    trial: Rc<Trial> {
        counterexample() = trial.counterexample();
        agreed() = trial.agreed();
    }
    table: Rc<NimberTable> {
        blank() = table.blank();
        filled(count: usize) = table.filled(count);
        why(a: u64, b: u64) = table.try_why(a, b)?;
        check(text: Text) = table.try_check(&text)?;
        rows() = paid(table.rows())?;
        field_laws() = table.field_laws();
        inverses() = table.inverses();
    }
    sieve: Rc<Sieve> {
        iter() = streamed(sieve.iter())?;
        decomposition(size: u64) = sieve.decomposition(size);
    }
    grid: Rc<Grid> {
        with_values() = grid.with_values();
        unlabelled() = grid.unlabelled();
    }
    graph: Rc<Diagram> {
        with_values() = graph.with_values();
        unlabelled() = graph.unlabelled();
    }
    plot: Rc<Plot> {
        titled(title: Text) = plot.titled(&title);
    }
    board: Rc<Board> {
        outcomes_only() = board.outcomes_only();
    }
};
