//! What a page asks of its engine.

use nimlab::engine::{requests, session};
use serde_json::{Value, json};

fn ask(request: Value) -> Value {
    serde_json::from_str(&requests::reply(&mut session(), &request.to_string())).unwrap()
}

#[test]
fn a_cell_runs_below_those_that_it_needs() {
    let above = ["let g = nim([9, 5, 6]);", "this is no cell"];
    let reply =
        ask(json!({ "ask": "run", "above": above, "cell": "println!(\"{}\", g.value()); g" }));
    assert_eq!(reply["printed"], "*10\n");
    assert!(reply["html"].as_str().unwrap().contains("<img"), "{reply}");
}

#[test]
fn a_changed_cell_affects_those_that_its_variables_reach() {
    let above = ["let mut n = 1; let mut row = vec![1];"];
    let below = [
        "let m = n + 1;",
        "m * 10",
        "\"n\" // n",
        "row.len()",
        "format!(\"{n}\")",
        "struct Own; n",
        "let n = 5; n",
        "n + k",
        "n",
    ];
    for (versions, places) in [
        (["n += 1;", "n += 2;"], &[0, 1, 4, 5][..]),
        (["let n = 2;", "2"], &[0, 1, 4, 5]),
        (["row.push(2);", "let k = 0;"], &[3, 7]),
        (["n + 1", "n + 2"], &[]),
    ] {
        let reply =
            ask(json!({ "ask": "affected", "above": above, "versions": versions, "below": below }));
        assert_eq!(reply["places"], json!(places), "{versions:?}");
    }
}

#[test]
fn a_faults_place_is_counted_as_a_browser_counts() {
    let reply = ask(json!({ "ask": "run", "cell": "\"ω🎲\"; nimm([1])" }));
    assert_eq!(reply["place"], json!([7, 11]));
    assert!(reply["fault"].as_str().unwrap().contains("nim"));
}

#[test]
fn each_view_shows_some_position() {
    let mut working = std::collections::BTreeMap::new();
    for text in ["1 2", "king[2, 2]", "graph(\"a\">b)[b]", "Dawson's Kayles"] {
        for view in ask(json!({ "ask": "views", "text": text }))["views"].as_array().unwrap() {
            let reply = ask(json!({ "ask": "run", "cell": view["cell"] }));
            assert_ne!(reply["needsJupyter"], true, "{view}");
            let name =
                (view["cell"].as_str().unwrap().starts_with("rules"), view["name"].to_string());
            *working.entry(name).or_insert(false) |= reply["html"].is_string();
        }
    }
    assert!(working.len() > 20 && working.values().all(|works| *works), "{working:?}");
}

#[test]
fn a_bad_request_gets_a_fault() {
    for request in [json!([]), json!({ "ask": "views", "text": "kyles[5]" })] {
        assert!(ask(request)["fault"].is_string());
    }
}
