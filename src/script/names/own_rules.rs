//! The names that hand a closure to the library, which calls it long after.

use std::cell::RefCell;
use std::fmt::Debug;
use std::hash::Hash;
use std::rc::Rc;

use super::arguments::{Rule, Take, Text};
use super::{Call, Table, functions, methods};
use crate::game::{Budget, Game, Meter, is_metered};
use crate::host::fail_rule;
use crate::rules::checked_forms::{try_game_on_graph, try_game_on_grid, try_game_on_row};
use crate::rules::short_forms::{game_from, game_on, game_on_heaps, heap_game, splitting_game};
use crate::rules::{Cells, Options, Place};
use crate::script::fault::{Result, beyond, mistake};
use crate::script::integers::Kind;
use crate::script::machine::{allow, keep, spend};
use crate::script::objects::{Noun, Object, objects};
use crate::script::stream::Stream;
use crate::script::tree::Pattern;
use crate::script::value::{Bulk, Key, Shape, Value};
use crate::theory::{Claim, Conjecture, Family, Trial};

type Square = (i64, i64);
/// What a move leaves, and the place that is clicked for it.
type NamedMove = (Vec<Value>, Option<Value>);

/// The `moves` that a rule is given.
#[derive(Debug, Default)]
pub(crate) struct Named {
    moves: RefCell<Vec<NamedMove>>,
    size: std::cell::Cell<u64>,
}

objects! { plain Named: "a rule's `moves`"; }

impl Named {
    fn add(&self, left: Vec<Value>, clicked: Option<Value>) -> Result<()> {
        if left.is_empty() {
            mistake!("A move must leave at least one position.");
        }
        for position in left.iter().chain(&clicked) {
            require_position(position)?;
            spend(10 * position.bulk().size)?;
            self.size.update(|size| size + position.bulk().size);
        }
        self.moves.borrow_mut().push((left, clicked));
        allow(Bulk { size: self.size.get(), depth: 0 })
    }
}

fn require_position(value: &Value) -> Result<()> {
    let can_be_told_apart = |part: &Value| match part {
        Value::Object(_) => {
            Rc::<Cells<i64>>::fits(part)
                || Rc::<Cells<Square>>::fits(part)
                || part.compare(part).is_ok()
        }
        _ => !matches!(
            part,
            Value::Float(_) | Value::Range(_) | Value::Stream(_) | Value::Closure(_)
        ),
    };
    if !value.is_made_of(can_be_told_apart) {
        beyond!("it makes a position of something other than numbers, text, tuples and lists");
    }
    Ok(())
}

impl Rule {
    /// Each set of rules can hold the one before, and freeing a long chain would exhaust the stack.
    /// At this price a cell makes too few for that.
    fn for_heaps(self) -> Result<Self> {
        spend(2_000_000).map(|()| self)
    }

    /// Does a piece of the rule's work for the library, which learns of a fault when it returns.
    fn for_library<T>(&self, work: impl FnOnce() -> Result<T>) -> Option<T> {
        let _budget = (!is_metered()).then(|| Meter::new(Budget::default()));
        let fault = match work() {
            Ok(done) => return Some(done),
            Err(fault) => fault,
        };
        fail_rule(fault.error.clone());
        let mut kept = self.machine.rule_fault.borrow_mut();
        if kept.as_ref().is_none_or(|earlier| !earlier.needs_jupyter) {
            *kept = Some(fault);
        }
        None
    }

    /// The moves that it returns, as lazily as the library takes them.
    fn returned<T, F>(&self, from: Result<Value>, convert: F) -> impl Iterator<Item = T> + use<T, F>
    where
        F: Fn(&Value) -> Result<T>,
    {
        let rule = self.clone();
        let moves = self.for_library(|| Stream::over(&self.machine, &self.of(&[from?])?));
        std::iter::from_fn(move || {
            let moves = moves.as_ref()?;
            rule.for_library(|| moves.next()?.as_ref().map(&convert).transpose())?
        })
    }

    /// Passes on each move that it names.
    fn named(&self, from: Result<Value>, each: &mut dyn FnMut(NamedMove) -> Result<()>) {
        self.for_library(|| {
            let named = Rc::new(Named::default());
            self.of(&[from?, Value::Object(named.clone())])?;
            named.moves.take().into_iter().try_for_each(each)
        });
    }

    fn offer<P: std::hash::Hash>(
        &self,
        from: Result<Value>,
        moves: &mut Options<P>,
        convert: &dyn Fn(&Value) -> Result<P>,
    ) {
        self.named(from, &mut |(left, _)| {
            left.iter().map(convert).collect::<Result<Vec<P>>>().map(|left| moves.to_sum(left))
        });
    }
}

fn on_board<P: Place + Take>(
    call: &Call,
    rule: Rule,
) -> impl Fn(Cells<P>, &mut Options<Cells<P>>) + use<P>
where
    Cells<P>: Object + Noun,
{
    let (cells, place) = (call.later::<Rc<Cells<P>>>(), call.later::<P>());
    move |from, moves| {
        rule.named(Ok(from.into()), &mut |(left, clicked)| {
            let left = left
                .iter()
                .map(|part| Ok(Cells::clone(&*cells(part)?)))
                .collect::<Result<Vec<_>>>()?;
            match clicked {
                Some(clicked) => moves.click(on(&left[0], place(&clicked)?)?, left[0].clone()),
                None => moves.to_sum(left),
            }
            Ok(())
        });
    }
}

fn on<P: Place>(cells: &Cells<P>, place: P) -> Result<P> {
    if !cells.has(place) {
        mistake!("The place {place:?} is off the board, whose places count from 1.");
    }
    Ok(place)
}

/// Whether a rule returns its moves, or names them.
#[derive(Clone, Copy)]
enum Way {
    Returns,
    Names,
}

fn on_positions(start: Value, rule: Rule, way: Way) -> Result<Game> {
    fn make<P: Clone + Eq + Hash + Debug + 'static>(
        start: Value,
        rule: Rule,
        way: Way,
        to_value: impl Fn(&P) -> Result<Value> + 'static,
        from_value: fn(&Value) -> Result<P>,
    ) -> Result<Game> {
        let (first, machine) = (from_value(&start)?, rule.machine.clone());
        let convert = move |position: &Value| {
            machine.alike(&start, position).and_then(|()| from_value(position))
        };
        Ok(match way {
            Way::Returns => {
                game_from(first, move |from| rule.returned(to_value(from), convert.clone()))
            }
            Way::Names => {
                game_on(first, move |from, moves| rule.offer(to_value(&from), moves, &convert))
            }
        })
    }
    // The library draws grids for a pair of integers, so such a position must stay one.
    if let Some(&[Value::Integer(_, of_x), Value::Integer(_, of_y)]) = start.shaped(Shape::Tuple) {
        let machine = rule.machine.clone();
        let to_value = move |&(x, y): &Square| {
            Ok((machine.integer(x.into(), of_x)?, machine.integer(y.into(), of_y)?).into())
        };
        return make(start, rule, way, to_value, |position| {
            let number = |part: &Value| i64::try_from(part.integer()?).ok();
            match position.shaped(Shape::Tuple) {
                Some([x, y]) if let Some(pair) = number(x).zip(number(y)) => Ok(pair),
                Some([_, _]) => beyond!("it has a pair with something in it that no `i64` holds"),
                _ => mistake!(
                    "A move must lead to a pair, as the start is, and this is {}.",
                    position.noun()
                ),
            }
        });
    }
    make(
        start,
        rule,
        way,
        |key: &Key| Ok(key.0.clone()),
        |position| {
            require_position(position)?;
            keep(position.bulk()).map(|()| Key(position.clone()))
        },
    )
}

fn tested(
    family: &Family,
    rule: Rule,
    claim: impl Fn(&Rule, Value) -> Result<Claim> + 'static,
) -> Result<Trial> {
    fn length(pattern: &Pattern) -> Option<usize> {
        match pattern {
            Pattern::Items(Shape::List, numbers, None) => Some(numbers.len()),
            Pattern::Typed(inner, _) => length(inner),
            _ => None,
        }
    }
    let function = &rule.closure.function;
    let length = match &function.parameters[..] {
        [only] if let Some(length) = length(only) => length,
        [Pattern::Typed(..)] => beyond!("its guess does not name each of its numbers"),
        _ => mistake!("A guess names its numbers in square brackets, as in `|[a, b]| a == b`."),
    };
    let guess = move |numbers: &[u64]| {
        let numbers = numbers.iter().map(|&number| Value::Integer(number.into(), Kind::I64));
        let numbers = Value::items(Shape::List, numbers.collect());
        rule.for_library(|| claim(&rule, numbers)).unwrap_or(Claim::Losing(false))
    };
    Ok(Conjecture { family: family.clone(), length, guess: Box::new(guess) }.test()?)
}

pub(super) const FUNCTIONS: Table = functions! { call;
    heap_game(rule: Rule) = {
        let (size, rule) = (call.later::<i64>(), rule.for_heaps()?);
        heap_game(move |heap| rule.returned(Ok(heap.into()), size.clone()))
    };
    splitting_game(rule: Rule) = {
        let (sizes, rule) = (call.later::<Vec<i64>>(), rule.for_heaps()?);
        splitting_game(move |heap| rule.returned(Ok(heap.into()), sizes.clone()))
    };
    game_on_heaps(rule: Rule) = {
        let (size, rule) = (call.later::<i64>(), rule.for_heaps()?);
        game_on_heaps(move |heap, moves| rule.offer(Ok(heap.into()), moves, &size))
    };
    game_from(start: Value, rule: Rule) = on_positions(start, rule, Way::Returns)?;
    game_on(start: Value, rule: Rule) = on_positions(start, rule, Way::Names)?;
    game_on_row(start: Text, rule: Rule) = try_game_on_row(&start, on_board(call, rule))?;
    game_on_grid(start: Text, rule: Rule) = try_game_on_grid(&start, on_board(call, rule))?;
    game_on_graph(edges: Text, rule: Rule) = try_game_on_graph(&edges, on_board(call, rule))?;
};

/// The board, after paying for a look at each of its places.
fn surveyed<P: Place>(cells: &Cells<P>) -> Result<&Cells<P>> {
    spend(50 * cells.area() as u64).map(|()| cells)
}

fn has_line<P: Place>(cells: &Cells<P>, sign: char, length: i64) -> Result<bool> {
    spend((cells.area() as u64).pow(2) / 4)?;
    Ok(surveyed(cells)?.has_line(sign, length))
}

pub(super) const METHODS: Table = methods! { call;
    family: Rc<Family> {
        losing_when(rule: Rule) = tested(&family, rule, |rule, numbers| rule.holds_for(&numbers).map(Claim::Losing))?;
        value_is(rule: Rule) = {
            let value = call.later::<i64>();
            tested(&family, rule, move |rule, numbers| value(&rule.of(&[numbers])?).map(Claim::Value))?
        };
    }
    moves: Rc<Named> {
        to(position: Value) = moves.add(vec![position], None)?;
        to_sum(positions: Vec<Value>) = moves.add(positions, None)?;
        click(place: Value, position: Value) = moves.add(vec![position], Some(place))?;
    }
    row: Rc<Cells<i64>> {
        places() = surveyed(&row)?.places();
        neighbours(place: i64) = surveyed(&row)?.neighbours(on(&row, place)?);
        at(place: i64) = row.at(place);
        with(place: i64, sign: char) = row.with(on(&row, place)?, sign);
        without(place: i64) = row.without(on(&row, place)?);
        has_line(sign: char, length: i64) = has_line(&row, sign, length)?;
    }
    grid: Rc<Cells<Square>> {
        places() = surveyed(&grid)?.places();
        neighbours(place: Square) = grid.neighbours(on(&grid, place)?);
        at(place: Square) = grid.at(place);
        with(place: Square, sign: char) = grid.with(on(&grid, place)?, sign);
        without(place: Square) = grid.without(on(&grid, place)?);
        has_line(sign: char, length: i64) = has_line(&grid, sign, length)?;
    }
};
