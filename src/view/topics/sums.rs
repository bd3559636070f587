//! A sum, explained through its components' values.

use itertools::Itertools;

use super::bouton::step;
use super::columns::{MOST_ROWS, binary, brief, equation, term};
use crate::error::Result;
use crate::game::{Position, Solver};
use crate::theory::Columns;
use crate::view::model::{Cell, Document, Table, Text, text};
use crate::words::shortened;

/// `are_parts` tells that the components are regions of the reader's position, with no names.
pub(super) fn sum_steps(position: &Position, are_parts: bool) -> Result<Vec<(Text, Document)>> {
    let mut solver = Solver::new(position.budget);
    let columns = Columns::new(
        position.parts.iter().map(|part| solver.value_of(part)).collect::<Result<_>>()?,
    );
    let (moves, complete) = solver.some_winning_moves(position, 1000)?;
    let parts = || position.parts.iter().zip(&columns.numbers).take(MOST_ROWS);
    let cut = |document: Document| {
        document.note_if(
            position.parts.len() > MOST_ROWS,
            format!("The first {MOST_ROWS} components are shown."),
        )
    };
    let values = parts().map(|(part, value)| {
        vec![text!("`{}`", part.alone().brief()).into(), Cell::of(shortened(value.starred(), 40))]
    });
    let mut steps = vec![
        step(
            "The value of each component",
            text!(
                "Each component equals a Nim heap, and equal games can replace each other in a sum."
            ),
            cut(Document::new().table(Table::listing(&["Component", "Value"], values))),
        ),
        step(
            "Add the values",
            text!("Nim heaps add by the nim-sum $x$: binary columns, with nothing carried."),
            binary(&columns, None).formula(text!("$x$ = {}", equation(&columns))),
        ),
    ];
    if !columns.sum.is_zero() {
        let rows = parts().enumerate().map(|(index, (part, value))| {
            let target = value ^ &columns.sum;
            let found = moves
                .iter()
                .filter(|step| step.part == index)
                .map(|step| {
                    if are_parts {
                        part.describe(&step.result, "this part")
                    } else {
                        position.describe(step)
                    }
                })
                .take(3)
                .join("; or ");
            let result = match found.is_empty() {
                true if complete => Cell::of("no option has that value"),
                true => Cell::of("not searched"),
                false => Cell::of(format!(
                    "{}{}",
                    shortened(found, 200),
                    if target > *value { " (this raises its value)" } else { "" }
                ))
                .lit_if(true),
            };
            vec![
                text!("`{}`", part.alone().brief()).into(),
                Cell::of(format!("{} ⊕ {} = {}", term(value), term(&columns.sum), brief(&target))),
                result,
            ]
        });
        steps.push(step(
            "From the value back to the move",
            text!("To leave 0, a component of value $a$ must move to the value $a ⊕ x$. If that is below $a$, the mex rule promises such an option. If it is above $a$, there may be one all the same."),
            cut(Document::new().table(Table::listing(&["Component", "Value needed", "Move"], rows))),
        ));
    }
    Ok(steps)
}
