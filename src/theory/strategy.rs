//! The strategies of the course's proofs. Each is a list of clauses, and the first clause that
//! fits the reader's move gives the reply and the reason for it.
//!
//! The game is a sum of two sides. A reason can quote `{moved}` and `{other}`, the values of the
//! side just played and of the other side; `{sum}`, the nim-sum before the reply; and `{from}`
//! and `{to}`, the value of the reply's component before and after it. `{sum:b}` is in binary.

use crate::error::{Result, refuse};
use crate::game::{Game, Position};
use crate::rules::star_position;

#[derive(Clone, Copy)]
pub(crate) enum When {
    Always,
    /// The reader has not moved yet.
    Opening,
    /// The reader moved in this side.
    In(usize),
    /// The side just played is now worth less than the other.
    Lowered,
    /// The side just played is now worth more than the other.
    Raised,
    /// The reader has moved once.
    FirstMove,
}

/// Every reply but `Copy` is a move that leaves the opponent losing, in the place named.
#[derive(Clone, Copy)]
pub(crate) enum Reply {
    Copy,
    SameSide,
    OtherSide,
    Anywhere,
}

pub(crate) struct Clause {
    pub when: &'static [When],
    pub reply: Reply,
    pub step: &'static str,
    pub reason: &'static str,
}

/// A game, and how the computer plays it.
#[derive(Clone)]
pub(crate) struct Strategy {
    pub position: Position,
    /// The sides' names, and how many components the first one has.
    pub sides: Option<([&'static str; 2], usize)>,
    /// What the reader is invited to refute.
    pub claim: Option<String>,
    /// Whether the computer starts, where the proof decides that.
    pub computer_starts: Option<bool>,
    pub clauses: &'static [Clause],
}

const fn clause(
    when: &'static [When],
    reply: Reply,
    step: &'static str,
    reason: &'static str,
) -> Clause {
    Clause { when, reply, step, reason }
}

const BEST_PLAY: &[Clause] = &[clause(&[When::Always], Reply::Anywhere, "", "")];

const MIRROR: &[Clause] = &[clause(
    &[When::Always],
    Reply::Copy,
    "Mirror",
    "The two copies were alike, so your move is open to me in the other one. Now they are alike again.",
)];

const ZERO_COMPONENT: &[Clause] = &[
    clause(
        &[When::Opening],
        Reply::SameSide,
        "Open in G",
        "The first player wins G, so I start with a winning move there and leave H alone.",
    ),
    clause(
        &[When::In(0)],
        Reply::SameSide,
        "Answer in G",
        "You moved in G, so I go on with my winning strategy for G.",
    ),
    clause(
        &[When::In(1)],
        Reply::SameSide,
        "Answer in H",
        "You moved in H, which the second player wins, so I answer as H's second player.",
    ),
];

const MEX_RULE: &[Clause] = &[
    clause(
        &[When::FirstMove, When::In(0), When::Lowered],
        Reply::OtherSide,
        "Case 1: an option below the mex",
        "You chose an option worth *{moved}, which is below *{other}, so I lower the heap to match it.",
    ),
    clause(
        &[When::FirstMove, When::In(1)],
        Reply::OtherSide,
        "Case 2: a move in the heap",
        "You lowered the heap to *{moved}. Every value below the mex {other} is an option of G, so I choose that one.",
    ),
    clause(
        &[When::FirstMove, When::Raised],
        Reply::SameSide,
        "Case 3: an option above the mex",
        "You went up to *{moved}. From there every smaller value can be reached, so I bring it down to *{other}.",
    ),
    clause(
        &[When::Lowered],
        Reply::OtherSide,
        "Mirror",
        "The sides were equal. You lowered one to *{moved}, so I lower the other to match.",
    ),
    clause(
        &[When::Raised],
        Reply::SameSide,
        "Undo the rise",
        "The sides were equal. You raised one to *{moved}, so I bring it back to *{other}.",
    ),
];

const BOUTON: &[Clause] = &[clause(
    &[When::Always],
    Reply::Anywhere,
    "Return to zero",
    "The nim-sum is {sum}, in binary {sum:b}. The heap {from} is {from:b}, which has a 1 in the nim-sum's leading column, so {from} ⊕ {sum} = {to}, or {to:b}, is smaller. The nim-sum is 0 again.",
)];

impl Strategy {
    pub fn best_play(position: Position) -> Self {
        Self { position, sides: None, claim: None, computer_starts: None, clauses: BEST_PLAY }
    }

    fn of_proof(
        sides: [(&'static str, Game); 2],
        claim: String,
        clauses: &'static [Clause],
    ) -> Result<Self> {
        let [(first_name, first), (second_name, second)] = sides;
        if first.is_misere() || second.is_misere() {
            refuse!(Input, "This proof is about normal play, and does not hold for misère.");
        }
        Ok(Self {
            position: first.normal_sum(second)?,
            sides: Some(([first_name, second_name], first.position().parts.len())),
            claim: Some(claim),
            computer_starts: Some(false),
            clauses,
        })
    }

    pub fn mirror(h: Game) -> Result<Self> {
        Self::of_proof([("H", h), ("H again", h)], "The second player wins H + H.".into(), MIRROR)
    }

    pub fn zero_component(g: Game, h: Game) -> Result<Self> {
        let g_is_n = g.try_outcome()?.is_n();
        let winner = if g_is_n { "first" } else { "second" };
        let claim = format!(
            "The {winner} player wins G and the second player wins H, so the {winner} player wins G + H."
        );
        let strategy = Self::of_proof([("G", g), ("H", h)], claim, ZERO_COMPONENT)?;
        if h.try_outcome()?.is_n() {
            refuse!(
                Input,
                "The second game must be one that the second player wins, but the first player wins {}.",
                h.position().brief()
            );
        }
        Ok(Self { computer_starts: Some(g_is_n), ..strategy })
    }

    pub fn mex_rule(g: Game) -> Result<Self> {
        let value = g.try_value()?;
        let claim = format!(
            "G equals {value}, the mex of its options: the second player wins G + {value}."
        );
        Self::of_proof([("G", g), ("The heap", Game::new(star_position(value.0)))], claim, MEX_RULE)
    }

    pub fn bouton(g: Game) -> Result<Self> {
        g.normal_nim_heaps("Bouton's strategy")?;
        let claim = "Whoever leaves the nim-sum 0 can keep doing so, and wins.".into();
        Ok(Self { claim: Some(claim), clauses: BOUTON, ..Self::best_play(g.owned()) })
    }
}
