//! What a page can ask of the library, as JSON.

use std::ops::Range;

use serde_json::{Value, json};

use crate::script::Session;
use crate::{Game, HeapGame};

/// The views of a position: each one's name, and the cell that shows it.
const OF_A_POSITION: [(&str, &str); 16] = [
    ("Who wins", "side_by_side![{}.solve(), {}]"),
    ("Play", "{}.play()"),
    ("Why", "{}.explain()"),
    ("Moves", "{}.moves()"),
    ("Graph", "{}.graph()"),
    ("Graph with values", "{}.graph().with_values()"),
    ("Label backwards", "{}.label_backwards()"),
    ("Mex by mex", "{}.explain_mex()"),
    ("Strategy", "{}.strategy()"),
    ("Replies", "{}.replies()"),
    ("Grid", "{}.grid().with_values()"),
    ("Plot", "{}.plot()"),
    ("As sets", "{}.unfold()"),
    ("In blocks", "{}.in_blocks()"),
    ("Bouton's proof", "{}.bouton_proof()"),
    ("Search against rule", "{}.effort()"),
];
/// The same, of rules for heaps.
const OF_RULES: [(&str, &str); 6] = [
    ("Values", "{}.values(40)"),
    ("Who wins", "{}.outcomes(0..=30)"),
    ("Play", "{}.heap(12).play()"),
    ("Why", "{}.heap(8).explain()"),
    ("Plot", "{}.plot(0..=300)"),
    ("Period", "{}.period()"),
];

/// Answers one request. Each stands alone, and one that is refused gets a `fault`.
///
/// | `ask` | With | The reply |
/// |---|---|---|
/// | `run` | `cell`, and the cells `above` it | `printed`, and `plain` with any `html` |
/// | `affected` | the `versions` of a cell that has changed, and the cells `above` and `below` | the `places` of those below that must run again |
/// | `views` | the `text` of a position or of rules | `views`, each a `name` and a `cell` |
///
/// The others are those of [`forms`](super::forms).
pub fn reply(session: &mut Session, request: &str) -> String {
    let request: Value = serde_json::from_str(request).unwrap_or_default();
    let reply = match text(&request["ask"]) {
        "run" => run(session, &request),
        "affected" => {
            let [above, versions, below] =
                ["above", "versions", "below"].map(|own| texts(&request[own]));
            json!({ "places": session.affected(&above, &versions, &below) })
        }
        "views" => views(text(&request["text"])),
        "form" | "answer" | "help" | "open" | "fill" => super::forms::reply(&request),
        _ => json!({ "fault": "The page asked for something that its engine does not know." }),
    };
    reply.to_string()
}

fn text(field: &Value) -> &str {
    field.as_str().unwrap_or_default()
}

fn texts(field: &Value) -> Vec<&str> {
    field.as_array().into_iter().flatten().map(text).collect()
}

fn run(session: &mut Session, request: &Value) -> Value {
    let cell = text(&request["cell"]);
    let ran = session.run_below(&texts(&request["above"]), cell);
    let mut reply = match ran.result {
        Ok(Some(shown)) => json!({ "plain": shown.plain, "html": shown.html }),
        Ok(None) => json!({}),
        Err(fault) => json!({
            "fault": fault.to_string(),
            "place": fault.place.clone().and_then(|place| in_utf16(cell, place)),
            "needsJupyter": fault.needs_jupyter,
        }),
    };
    reply["printed"] = ran.printed.into();
    reply
}

/// A range of bytes, as JavaScript counts it.
fn in_utf16(cell: &str, Range { start, end }: Range<usize>) -> Option<Vec<usize>> {
    [start, end].into_iter().map(|at| Some(cell.get(..at)?.encode_utf16().count())).collect()
}

fn views(text: &str) -> Value {
    let (function, views) = match (text.parse::<Game>(), text.parse::<HeapGame>()) {
        (Ok(_), _) => ("game", &OF_A_POSITION[..]),
        (_, Ok(_)) => ("rules", &OF_RULES[..]),
        (Err(error), _) => return json!({ "fault": error.to_string() }),
    };
    let subject = format!("{function}({:?})", text.trim());
    let views = views
        .iter()
        .map(|(name, cell)| json!({ "name": name, "cell": cell.replace("{}", &subject) }));
    json!({ "views": views.collect::<Vec<_>>() })
}
