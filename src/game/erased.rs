//! Hides a ruleset's type of position, so that any games can be added. A search stays on the typed
//! side, where a move allocates nothing.

use std::hash::Hash;
use std::rc::Rc;

use super::{Axes, Each, Evaluator, Gesture, Meter, Phrase, Rules, Searcher, State, Step, Touch};
use crate::error::Result;
use crate::figure::Picture;
use crate::nimber::Ordinal;

pub(super) struct Erased<R>(pub Rc<R>);

fn typed<P: Clone + 'static>(states: &[State]) -> Vec<P> {
    states.iter().map(|state| state.own::<P>().clone()).collect()
}

fn erased<P: Eq + Hash + 'static>(positions: Vec<P>) -> Vec<State> {
    positions.into_iter().map(State::new).collect()
}

fn erasing<P: Clone + Eq + Hash + 'static>(each: Each<State>) -> impl FnMut(&[P]) -> Result<()> {
    |left| match left {
        [only] => each(&[State::new(only.clone())]),
        _ => each(&erased(left.to_vec())),
    }
}

/// Methods whose answers hold no position.
macro_rules! forward {
    ($($method:ident($($state:ident),* $(; $other:ident: $type:ty)?) -> $answer:ty;)*) => {$(
        fn $method(&self $(, $state: &State)* $(, $other: $type)?) -> $answer {
            self.0.$method($($state.own(),)* $($other)?)
        }
    )*};
}

impl<R: Rules> Rules for Erased<R> {
    type Position = State;

    forward! {
        spell(at) -> String;
        summary() -> String;
        touches(from, to) -> Vec<Touch>;
        noun() -> &'static str;
        title() -> Option<&'static str>;
        shares_brackets() -> bool;
        value(at; meter: &mut Meter) -> Result<Option<Ordinal>>;
        size(at) -> u64;
        is_n(at) -> Option<bool>;
        working(at) -> Result<Vec<Step>>;
        picture(at, start) -> Picture;
        what_to_click() -> &'static str;
        heaps(at) -> Vec<Ordinal>;
        heaps_commute() -> bool;
        phrases_suffice() -> bool;
        names() -> Vec<String>;
        numbers(at) -> Vec<i128>;
        axes() -> Axes;
    }

    fn moves(&self, from: &State, each: Each<State>) -> Result<()> {
        self.0.moves(from.own(), &mut erasing(each))
    }

    fn describe(&self, from: &State, to: &[State], place: &str) -> String {
        self.0.describe(from.own(), &typed(to), place)
    }

    fn parts(&self, at: &State) -> Option<Vec<State>> {
        self.0.parts(at.own()).map(erased)
    }

    fn moves_to(
        &self,
        from: &State,
        target: &Ordinal,
        meter: &mut Meter,
        each: Each<State>,
    ) -> Result<bool> {
        self.0.moves_to(from.own(), target, meter, &mut erasing(each))
    }

    fn evaluator(self: Rc<Self>) -> Option<Box<dyn Evaluator<State>>> {
        let rules = self.0.clone();
        let inner = rules.clone().evaluator().unwrap_or_else(|| Searcher::of_rules(rules.clone()));
        Some(Box::new(ErasedEvaluator { rules, inner }))
    }

    fn joint_picture(&self, all: &[State]) -> Option<Picture> {
        self.0.joint_picture(&typed(all))
    }

    fn gestures(&self, from: &State, to: &[State], start: &State) -> Vec<Gesture> {
        self.0.gestures(from.own(), &typed(to), start.own())
    }

    fn moves_towards(&self, from: &State, heaps: &[Ordinal], each: Each<State>) -> Result<()> {
        self.0.moves_towards(from.own(), heaps, &mut erasing(each))
    }

    fn allows(&self, from: &State, to: &[State]) -> Option<bool> {
        self.0.allows(from.own(), &typed(to))
    }

    fn after_numbers(&self, from: &State, numbers: &[u64]) -> Option<State> {
        self.0.after_numbers(from.own(), numbers).map(State::new)
    }

    fn phrases(&self) -> Vec<Phrase<State>> {
        let phrases = self.0.phrases().into_iter().map(|Phrase { pattern, leaves }| {
            Phrase::new(pattern, move |from: &State, said| leaves(from.own(), said).map(erased))
        });
        phrases.collect()
    }

    fn unspell(&self, like: &State, text: &str) -> Option<Result<State>> {
        Some(self.0.unspell(like.own(), text)?.map(State::new))
    }

    fn with_numbers(&self, like: &State, numbers: &[u64]) -> Option<State> {
        self.0.with_numbers(like.own(), numbers).map(State::new)
    }

    fn all_positions(&self) -> Vec<State> {
        erased(self.0.all_positions())
    }
}

struct ErasedEvaluator<R: Rules> {
    rules: Rc<R>,
    inner: Box<dyn Evaluator<R::Position>>,
}

impl<R: Rules> Evaluator<State> for ErasedEvaluator<R> {
    fn value(&mut self, at: &State, meter: &mut Meter) -> Result<u64> {
        self.inner.value(at.own(), meter)
    }

    fn moves_to(
        &mut self,
        _: &dyn Rules<Position = State>,
        from: &State,
        target: u64,
        meter: &mut Meter,
        each: Each<State>,
    ) -> Result<()> {
        self.inner.moves_to(&*self.rules, from.own(), target, meter, &mut erasing(each))
    }

    fn solved(&self) -> Vec<(State, u64)> {
        self.inner.solved().into_iter().map(|(at, value)| (State::new(at), value)).collect()
    }
}
