//! What a set of rules must say, and what it may add to be solved faster, drawn or talked about.

use std::hash::Hash;
use std::rc::Rc;

use super::{Evaluator, Meter, Step};
use crate::error::Result;
use crate::figure::{Picture, Spot, Undrawn};
use crate::nimber::Ordinal;

/// Receives what a move leaves: one position, or the several of a sum. An empty slice is a
/// candidate that was no move, reported so that a rule that offers those for ever is stopped.
pub(crate) type Each<'a, P> = &'a mut dyn FnMut(&[P]) -> Result<()>;

/// The pieces that are clicked, in any order, to make a move.
pub(crate) type Gesture = Vec<Spot>;

/// The rules of an impartial game. Only the first three methods are needed.
pub(crate) trait Rules: 'static {
    type Position: Clone + Eq + Hash + 'static;

    /// Passes every move to `each`, and stops at its first error.
    fn moves(&self, from: &Self::Position, each: Each<Self::Position>) -> Result<()>;

    /// The position as it stands between the brackets of the notation.
    fn spell(&self, at: &Self::Position) -> String;

    /// A move in the game's own words; `place` is, for example, "the third heap".
    fn describe(&self, from: &Self::Position, to: &[Self::Position], place: &str) -> String;

    // Words.

    /// The reverse of `spell` on the board of `like`, for rules that the notation has no entry for.
    fn unspell(&self, _like: &Self::Position, _text: &str) -> Option<Result<Self::Position>> {
        None
    }

    /// The rules as the end of a sentence that starts "A move".
    fn summary(&self) -> String {
        "must be one that the rules list".into()
    }

    /// What one component is called.
    fn noun(&self) -> &'static str {
        "game"
    }

    /// The game's name in a sentence, where its name in the notation will not do.
    fn title(&self) -> Option<&'static str> {
        None
    }

    /// Whether several components can stand in one pair of brackets, as heaps do.
    fn shares_brackets(&self) -> bool {
        false
    }

    // Solving. With none of these, the solver searches through the moves.

    /// The independent parts of a position that has more than one. Each keeps its place in the
    /// picture, and together they hold every piece that is left, even one that allows no move.
    fn parts(&self, _at: &Self::Position) -> Option<Vec<Self::Position>> {
        None
    }

    /// One position for all that play alike, such as a shape's turns and shifts.
    fn canonical(&self, at: Self::Position) -> Self::Position {
        at
    }

    /// How many pieces it takes to compare or part a position, where a move costs far less.
    fn size(&self, _at: &Self::Position) -> u64 {
        0
    }

    /// The value, where a theorem gives it.
    fn value(&self, _at: &Self::Position, _meter: &mut Meter) -> Result<Option<Ordinal>> {
        Ok(None)
    }

    /// Whether the player to move wins, where a theorem gives that but not the value.
    fn is_n(&self, _at: &Self::Position) -> Option<bool> {
        None
    }

    /// Passes to `each` moves that a theorem finds to the value `target`, and tells whether those
    /// are all. If not, the solver goes on to try every move.
    fn moves_to(
        &self,
        _from: &Self::Position,
        _target: &Ordinal,
        _meter: &mut Meter,
        _each: Each<Self::Position>,
    ) -> Result<bool> {
        Ok(false)
    }

    /// A faster way to the values that needs a table of its own.
    fn evaluator(self: Rc<Self>) -> Option<Box<dyn Evaluator<Self::Position>>> {
        None
    }

    /// The game's theorem, worked on this position. The reader is then told who wins, and how.
    fn working(&self, _at: &Self::Position) -> Result<Vec<Step>> {
        Ok(Vec::new())
    }

    // The picture.

    /// The picture of a position that play has reached from `start`, which sets the board's size.
    fn picture(&self, _at: &Self::Position, _start: &Self::Position) -> Picture {
        Err(Undrawn::NoPicture)
    }

    /// One picture of several components, where they belong in one.
    fn joint_picture(&self, _all: &[Self::Position]) -> Option<Picture> {
        None
    }

    /// The ways to make a move on the picture, which leave `to` in that order. A move with none
    /// gets a button.
    fn gestures(
        &self,
        _from: &Self::Position,
        _to: &[Self::Position],
        _start: &Self::Position,
    ) -> Vec<Gesture> {
        Vec::new()
    }

    /// What to click, as the end of a sentence that starts "Click".
    fn what_to_click(&self) -> &'static str {
        "a move"
    }

    // Typed moves. A move's description, and the position that it reaches, are always read.

    /// The sizes of the heaps that the position consists of, if a move can be said to take from them.
    fn heaps(&self, _at: &Self::Position) -> Vec<Ordinal> {
        Vec::new()
    }

    /// Whether a typed position may give those heaps in any order, and leave out the empty ones.
    fn heaps_commute(&self) -> bool {
        false
    }

    /// As `moves`, but it may leave out any that does not leave these heaps, which come in rising
    /// order after a split. This is how a move is checked where there are too many to list.
    fn moves_towards(
        &self,
        from: &Self::Position,
        _heaps: &[Ordinal],
        each: Each<Self::Position>,
    ) -> Result<()> {
        self.moves(from, each)
    }

    /// Whether this is a move, for a game without heaps that may have too many moves to list.
    fn allows(&self, _from: &Self::Position, _to: &[Self::Position]) -> Option<bool> {
        None
    }

    /// What a move that is typed as bare numbers would leave, in a game that [`allows`](Self::allows)
    /// moves. It need not be legal.
    fn after_numbers(&self, _from: &Self::Position, _numbers: &[u64]) -> Option<Self::Position> {
        None
    }

    /// The things that a typed move may call by name, such as vertices.
    fn names(&self) -> Vec<String> {
        Vec::new()
    }

    /// Further ways to say a move.
    fn phrases(&self) -> Vec<Phrase<Self::Position>> {
        Vec::new()
    }

    /// The ways to make a move, as places that a typed move may name, where there are no phrases.
    fn touches(&self, _from: &Self::Position, _to: &Self::Position) -> Vec<Touch> {
        Vec::new()
    }

    /// Whether the phrases cover every move of a game without heaps. Words that fit one then have
    /// no other meaning, and a large position's options are not spelled out.
    fn phrases_suffice(&self) -> bool {
        false
    }

    // Tables, plots and conjectures.

    /// The numbers that the position is written as, if it is written as numbers alone.
    fn numbers(&self, _at: &Self::Position) -> Vec<i128> {
        Vec::new()
    }

    /// The position that is like this one but has other numbers, if any so many numbers give one.
    fn with_numbers(&self, _like: &Self::Position, _numbers: &[u64]) -> Option<Self::Position> {
        None
    }

    fn axes(&self) -> Axes {
        Axes::titled(["first number", "second number"])
    }

    /// Every position in the order for a table, if the rules themselves list them.
    fn all_positions(&self) -> Vec<Self::Position> {
        Vec::new()
    }
}

/// The [`Phrase`] that stands for every way of taking a number, in a game that has no `heaps`.
pub(crate) const TAKING: &str = "<take> @number #";

/// A way to say a move in a game's own words.
pub(crate) struct Phrase<P> {
    /// In the form that `notation/answer/english.grammar` explains. `@number #` takes a number.
    pub pattern: &'static str,
    /// What the words and their numbers would leave, if anything. The move need not be legal.
    pub leaves: Leaves<P>,
}

type Leaves<P> = Box<dyn Fn(&P, &[u64]) -> Option<Vec<P>>>;

impl<P> Phrase<P> {
    pub fn new(
        pattern: &'static str,
        leaves: impl Fn(&P, &[u64]) -> Option<Vec<P>> + 'static,
    ) -> Self {
        Self { pattern, leaves: Box::new(leaves) }
    }
}

/// The places at which a move is made.
pub(crate) enum Touch {
    At {
        /// As in `3`, `(2, 2)` or `b`.
        places: Vec<String>,
        /// What is put on all of them.
        sign: Option<char>,
        /// Whether they all go out of play.
        takes: bool,
    },
    /// A piece with this sign goes from the one place to the other.
    Journey(char, [String; 2]),
}

/// What the two numbers of a position count.
#[derive(Clone, Copy)]
pub(crate) struct Axes {
    pub titles: [&'static str; 2],
    /// Whether they are a piece's distances from the top-right corner, where a grid then has (0, 0).
    pub on_board: bool,
    /// Whether a plot has it there too.
    pub plotted_as_board: bool,
}

impl Axes {
    pub fn titled(titles: [&'static str; 2]) -> Self {
        Self { titles, on_board: false, plotted_as_board: false }
    }
}
