//! The theorems of coin turning, worked on one position.

use itertools::Itertools;

use super::Turnings;
use super::board::Coins;
use super::turning::Turning;
use crate::game::{Exhibit, Step};
use crate::rules::shared::{beside_heaps, nim_sum_step};
use crate::words::counted;

const MOST_VALUES_LISTED: usize = 16;

pub(super) fn steps(rules: &Turnings, at: &Coins) -> Vec<Step> {
    let heaps = at.heads().map(|head| rules.worth(head)).collect_vec();
    let mut steps = vec![Step {
        title: "Each head is a game of its own".into(),
        general: "Turning a tail up adds a head. Turning a head down is as good as adding a second \
            one in its place, since two equal games cancel. So the position is the #sum# of its \
            heads, each as if it were the only one.",
        here: vec![Exhibit::Words(format!(
            "Here there {} {} among {}.",
            if heaps.len() == 1 { "is" } else { "are" },
            counted(heaps.len(), "head"),
            counted(at.count(), "coin")
        ))],
    }];
    steps.extend(if rules.is_grid {
        on_a_grid(rules, at, &heaps)
    } else {
        in_a_row(rules, at, &heaps)
    });
    steps.push(nim_sum_step(&heaps));
    steps
}

/// `1, 2, 1, 4, …`
fn first_values(turning: Turning, length: usize) -> String {
    let values = (0..length.min(MOST_VALUES_LISTED)).map(|place| turning.value(place).to_string());
    values.chain((length > MOST_VALUES_LISTED).then(|| "…".into())).join(", ")
}

fn table(heads: Vec<&'static str>, rows: Vec<Vec<String>>) -> Option<Exhibit> {
    (!rows.is_empty()).then_some(Exhibit::Table(heads, rows))
}

fn in_a_row(rules: &Turnings, at: &Coins, heaps: &[u64]) -> [Step; 2] {
    let general = match rules.columns {
        Turning::Twins => {
            "A lone head can move to any earlier coin, and on the first it is stuck. So a head on \
             coin $n$ is a heap of $n − 1$."
        }
        Turning::Turtles => {
            "A lone head can move to any earlier coin, or vanish. So a head on coin $n$ is a heap \
             of $n$."
        }
        Turning::MockTurtles => {
            "A lone head can become no head, one or two. The values so far have an odd count of \
             ones in binary, and their sums in pairs give the numbers with an even count. So the \
             mex is the next number with an #odd# count of ones."
        }
        Turning::Ruler => {
            "A lone head can become a run of heads that ends just before it, or vanish. By the mex \
             rule, a head on coin $n$ is worth the #largest power of two# that divides $n$."
        }
    };
    let values = first_values(rules.columns, at.columns);
    let heads = at.heads().zip(heaps);
    let heads = heads.map(|((_, place), heap)| vec![(place + 1).to_string(), heap.to_string()]);
    [
        Step {
            title: "What a lone head is worth".into(),
            general,
            here: vec![Exhibit::Words(format!("From the left, the coins are worth {values}."))],
        },
        Step {
            title: "Find the hidden heaps".into(),
            general: "Each head stands for a Nim heap of its value. Tails count for nothing.",
            here: [beside_heaps(at.picture(), heaps)]
                .into_iter()
                .chain(table(vec!["Head on coin", "Heap"], heads.collect()))
                .collect(),
        },
    ]
}

fn on_a_grid(rules: &Turnings, at: &Coins, heaps: &[u64]) -> [Step; 2] {
    let (down, across) = (rules.rows, rules.columns);
    let heads = at.heads().zip(heaps).map(|((row, column), heap)| {
        let product = format!("{} ⊗ {} = {heap}", down.value(row), across.value(column));
        vec![(row + 1).to_string(), (column + 1).to_string(), product]
    });
    let picture =
        at.grid_picture(|row| down.value(row as usize), |column| across.value(column as usize));
    [
        Step {
            title: "Give each row and column a value".into(),
            general: "A row gets the value that a lone head has at that place in the game that \
                chooses the rows, and a column likewise.",
            here: vec![Exhibit::Words(format!(
                "From the top, the rows are worth {}. From the left, the columns are worth {}.",
                first_values(down, at.rows),
                first_values(across, at.columns)
            ))],
        },
        Step {
            title: "Find the hidden heaps".into(),
            general: "By the #tartan theorem#, a head is worth the #nim-product# of its row's \
                value and its column's. Those values now stand along the edges of the grid.",
            here: [beside_heaps(picture, heaps)]
                .into_iter()
                .chain(table(vec!["Row", "Column", "Heap"], heads.collect()))
                .collect(),
        },
    ]
}
