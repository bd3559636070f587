//! Replies to every move, and why two games are equal or not. Nothing here mentions a value.

use super::answers::{move_phrase, verdict};
use super::bouton::step;
use crate::error::Result;
use crate::game::{Game, Position, Solver};
use crate::short::twins;
use crate::theory::{Exchange, Replies};
use crate::view::model::{Block, Cell, Document, Table, Tone, text};
use crate::words::{outcome_letter, shortened};

impl Game {
    twins! {
        /// Each move from this position, with a winning reply to it where there is one.
        fn replies, try_replies(self: Self) -> Document = replies;

        /// Explains why this game equals `other`, or finds a summand that tells them apart.
        fn compare, try_compare(self: Self, other: Game) -> Document = compare;
    }
}

fn replies(game: Game) -> Result<Document> {
    let (position, solver) = (&game.position(), &mut game.solver());
    let is_n = solver.is_n(position)?;
    Ok(reply_table(position, solver)?
        .panel(Tone::Plain, verdict(position, is_n))
        .convention(position))
}

fn reply_table(from: &Position, solver: &mut Solver) -> Result<Document> {
    let Replies { exchanges, complete } = Replies::to(from, solver)?;
    if exchanges.is_empty() {
        return Ok(Document::new().prose("There is no move to answer."));
    }
    let rows = exchanges.iter().map(|Exchange { reached, reply }| {
        let answer = match reply {
            Some(reply) => text!("`{}`", shortened(reached.after(reply), 80)).into(),
            None if reached.misere
                && reached
                    .first_moves(1, &mut solver.meter)
                    .is_ok_and(|moves| moves.is_empty()) =>
            {
                Cell::of("none is needed: the opponent has won")
            }
            None => Cell::of("none: this move wins").lit_if(true),
        };
        vec![text!("`{}`", shortened(reached, 80)).into(), answer]
    });
    Ok(Document::new()
        .table(Table::listing(&["After the first move", "After a winning reply"], rows))
        .note_if(!complete, "There are more moves than these."))
}

fn compare(g: Game, h: Game) -> Result<Document> {
    let (sum, doubled) = (g.normal_sum(h)?, h.normal_sum(h)?);
    let solver = &mut Solver::new(sum.budget);
    let (g, h) = (&g.position(), &h.position());
    let rows = [("G", g), ("H", h)].map(|(name, game)| {
        Ok(vec![
            Cell::head(name),
            text!("`{}`", game.brief()).into(),
            Cell::of(outcome_letter(solver.is_n(game)?)),
        ])
    });
    let mut steps = vec![step(
        "The two games",
        text!(
            "$G = H$ means that the second player wins $G + H$. That asks more than having the same winner, and less than having the same graph."
        ),
        Document::new().table(Table::listing(
            &["", "Game", "Outcome"],
            rows.into_iter().collect::<Result<Vec<_>>>()?,
        )),
    )];
    match solver.winning_move(&sum)? {
        None => steps.extend([
            step("Play the sum", text!("The second player wins if every first move has a reply that leaves a P position."), match reply_table(&sum, solver) {
                Err(error) if error.kind() == crate::ErrorKind::Limit => Document::new().prose("Every move has such a reply, but there are too many to list."),
                table => table?,
            }),
            step(
                "The verdict",
                text!("Equal games can replace each other in any sum without changing who wins."),
                Document::new().panel(Tone::Good, text!("The games are #equal#: `{}` = `{}`.", g.brief(), h.brief())).convention(&sum),
            ),
        ]),
        Some(win) => {
            let rows = [("G + H", &sum, 'N'), ("H + H", &doubled, 'P')].map(|(name, game, letter)| vec![Cell::head(name), text!("`{}`", game.brief()).into(), Cell::of(letter)]);
            steps.extend([
                step(
                    "Play the sum",
                    text!("One winning first move is enough to show that $G + H$ is not zero."),
                    Document::new().prose(text!("The first player wins `{}`: ", sum.brief()).and(move_phrase(&sum, &win)).and(".")),
                ),
                step(
                    "A summand that tells them apart",
                    text!("Add $H$ to both. The second player wins $H + H$ by mirroring, but loses $G + H$."),
                    Document::new()
                        .table(Table::listing(&["", "Game", "Outcome"], rows))
                        .panel(Tone::Bad, text!("The games are #not equal#: adding `{}` tells them apart.", h.brief()))
                        .convention(&sum),
                ),
            ]);
        }
    }
    Ok(Document::new()
        .heading(text!("Is `{}` equal to `{}`?", g.brief(), h.brief()))
        .with(Block::Steps(steps)))
}
