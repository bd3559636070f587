//! Green Hackenbush: cut an edge, and whatever loses touch with the ground goes too.

mod survey;
mod working;

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;

use self::survey::{Edge, Survey};
use super::Entry;
use crate::error::{Result, refuse};
use crate::figure::{Picture, Shade, Spot, Web};
use crate::game::{Each, Game, Gesture, Meter, Phrase, Position, Rules, Ruleset, Step};
use crate::nimber::Ordinal;
use crate::order::InOrder;
use crate::short::twins;
use crate::syntax::{Kind, Token, Tokens};
use crate::words::grouped;

const MOST_EDGES: usize = 20_000;

twins! {
    /// Green Hackenbush on these edges. Vertex 0 is the ground; loops and repeats are allowed.
    ///
    /// ```
    /// # use nimlab::prelude::*;
    /// let tree = hackenbush([(0, 1), (1, 2), (1, 3), (3, 4)]);
    /// assert_eq!(tree.value(), 4);
    /// assert_eq!(tree.after("cut 1-3"), game("hackenbush[0-1, 1-2]"));
    /// ```
    fn hackenbush, try_hackenbush(edges: impl IntoIterator<Item = (u64, u64)>) -> Game = checked;
}

fn checked(edges: impl IntoIterator<Item = (u64, u64)>) -> Result<Game> {
    position(edges.into_iter().take(MOST_EDGES + 1).collect()).map(Game::new)
}

pub(super) const ENTRIES: &[Entry] =
    &[Entry::new(&["hackenbush", "green_hackenbush"], |name, tokens| {
        position(read(name, tokens)?)
    })];

/// Edges as `0-1`, as a path `0-1-2`, or as a pair `(0, 1)`.
fn read(name: &Token, tokens: &mut Tokens) -> Result<Vec<Edge>> {
    let unbracketed = || name.fault("needs its edges in brackets, as in hackenbush[0-1, 1-2]");
    let (mut open, mut edges) = (vec![tokens.open().ok_or_else(unbracketed)?], Vec::new());
    while let Some(bracket) = open.last() {
        if tokens.at_closer() {
            tokens.close(bracket)?;
            open.pop();
        } else if let Some(inner) = tokens.open() {
            open.push(inner);
        } else if tokens.peek().kind == Kind::Comma || tokens.peek().is_word(&["and"]) {
            tokens.advance();
        } else {
            let is_first = matches!(tokens.all[tokens.next - 1].kind, Kind::Open(_));
            let (first, mut path) = (tokens.peek().clone(), vec![vertex(tokens)?]);
            let is_pair =
                tokens.peek().kind == Kind::Comma && matches!(tokens.ahead(2).kind, Kind::Close(_));
            while tokens.peek().kind == Kind::Minus || (is_first && is_pair && path.len() == 1) {
                tokens.advance();
                tokens.eat(Kind::Minus);
                path.push(vertex(tokens)?);
            }
            if path.len() == 1 {
                return Err(first.fault("is not an edge: join two vertices with a dash, as in 0-1"));
            }
            edges.extend(path.into_iter().tuple_windows::<Edge>());
        }
    }
    Ok(edges)
}

fn vertex(tokens: &mut Tokens) -> Result<u64> {
    let token = tokens.advance();
    let number = if token.is_word(&["ground"]) { Ok(0) } else { token.text.parse() };
    number.map_err(|_| token.fault("is not a vertex: number them, with 0 for the ground"))
}

fn position(mut edges: Vec<Edge>) -> Result<Position> {
    if edges.len() > MOST_EDGES {
        refuse!(Limit, "A Hackenbush drawing can have at most {} edges.", grouped(MOST_EDGES));
    }
    edges.iter_mut().for_each(|edge| *edge = ordered(edge.0, edge.1));
    let standing = Survey::of(&edges).edges.into_iter().counts();
    if let Some((a, b)) = edges.iter().find(|edge| !standing.contains_key(edge)) {
        refuse!(Input, "The edge {a}-{b} is not joined to the ground, which is vertex 0.");
    }
    Ok(Position::single(&Ruleset::named("hackenbush", Hackenbush), Bush::of(edges)))
}

fn ordered(a: u64, b: u64) -> Edge {
    (a.min(b), a.max(b))
}

fn digest(edge: &Edge) -> u64 {
    let mut hasher = DefaultHasher::new();
    edge.hash(&mut hasher);
    hasher.finish()
}

/// Edges in no order. The options of one position share its list, so each costs next to nothing.
#[derive(Clone, Eq)]
struct Bush {
    shared: Rc<[Edge]>,
    /// What the last move removed from the list, the edge that it cut first.
    fallen: Range<usize>,
    /// The sums of the digests of the edges that stand, and of the whole list.
    digest: u64,
    shared_digest: u64,
}

impl PartialEq for Bush {
    fn eq(&self, other: &Self) -> bool {
        let gone =
            |bush: &Self| bush.shared[bush.fallen.clone()].iter().copied().in_order().collect_vec();
        self.digest == other.digest
            && match Rc::ptr_eq(&self.shared, &other.shared) {
                true => gone(self) == gone(other),
                false => self.edges() == other.edges(),
            }
    }
}

impl Hash for Bush {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.digest.hash(hasher);
    }
}

impl Bush {
    fn of(edges: Vec<Edge>) -> Self {
        let digest = edges.iter().map(digest).fold(0, u64::wrapping_add);
        Self { shared: edges.into(), fallen: 0..0, digest, shared_digest: digest }
    }

    fn edges(&self) -> Vec<Edge> {
        let mut edges =
            [&self.shared[..self.fallen.start], &self.shared[self.fallen.end..]].concat();
        edges.sort_unstable();
        edges
    }

    fn survey(&self) -> Survey {
        Survey::of(&self.edges())
    }

    fn without(&self, edge: Edge) -> Option<Self> {
        let survey = self.survey();
        let index = survey.edges.iter().position(|&own| own == edge)?;
        Some(cutter(&survey)(index))
    }

    /// The edge whose cutting leaves `to`, if any does.
    fn cut_to(&self, to: &Self) -> Option<Edge> {
        if to.shared_digest == self.digest && !to.fallen.is_empty() {
            return Some(to.shared[to.fallen.start]);
        }
        let survey = self.survey();
        let cut = cutter(&survey);
        (0..survey.edges.len()).find(|&edge| cut(edge) == *to).map(|edge| survey.edges[edge])
    }
}

/// Gives what is left when an edge of the survey is cut.
fn cutter(survey: &Survey) -> impl Fn(usize) -> Bush {
    let shared: Rc<[Edge]> = survey.edges[..].into();
    let mut sums = vec![0u64];
    shared.iter().for_each(|edge| sums.push(sums[sums.len() - 1].wrapping_add(digest(edge))));
    move |edge| {
        let (fallen, shared_digest) = (survey.falling_with(edge), sums[shared.len()]);
        let digest = shared_digest.wrapping_sub(sums[fallen.end]).wrapping_add(sums[fallen.start]);
        Bush { shared: shared.clone(), fallen, digest, shared_digest }
    }
}

fn spelled(edges: &[Edge]) -> String {
    edges.iter().format_with(", ", |(a, b), put| put(&format_args!("{a}-{b}"))).to_string()
}

fn alt(edges: &[Edge]) -> String {
    match edges {
        [] => "The bare ground".into(),
        _ => format!("The edges {}, where 0 is the ground", spelled(edges)),
    }
}

const STEPS_FOR_AN_EDGE: u64 = 250;

struct Hackenbush;

impl Rules for Hackenbush {
    type Position = Bush;

    fn moves(&self, from: &Bush, each: Each<Bush>) -> Result<()> {
        let survey = from.survey();
        let cut = cutter(&survey);
        let edges = (0..survey.edges.len()).in_order_of(|&edge| survey.edges[edge]);
        edges
            .dedup_by(|&a, &b| survey.edges[a] == survey.edges[b])
            .try_for_each(|edge| each(&[cut(edge)]))
    }

    fn spell(&self, at: &Bush) -> String {
        spelled(&at.edges())
    }

    fn describe(&self, from: &Bush, to: &[Bush], place: &str) -> String {
        format!("cut {} in {place}", spelled(from.cut_to(&to[0]).as_slice()))
    }

    fn summary(&self) -> String {
        "cuts one edge, and whatever is no longer joined to the ground, vertex 0, goes with it"
            .into()
    }

    fn noun(&self) -> &'static str {
        "drawing"
    }

    fn title(&self) -> Option<&'static str> {
        Some("green Hackenbush")
    }

    /// Plants that meet only at the ground. The loops that lie on it stay together.
    fn parts(&self, at: &Bush) -> Option<Vec<Bush>> {
        let survey = at.survey();
        let plants = survey.vertices.iter().skip(1).filter(|vertex| vertex.parent == 0);
        let loops = survey.edges.iter().copied().filter(|&edge| edge == (0, 0)).collect_vec();
        let plants = plants.map(|foot| survey.edges[foot.edges.clone()].to_vec()).chain([loops]);
        let parts = plants.filter(|edges| !edges.is_empty()).map(Bush::of).collect_vec();
        (parts.len() > 1).then_some(parts)
    }

    fn size(&self, at: &Bush) -> u64 {
        (at.shared.len() - at.fallen.len()) as u64
    }

    fn value(&self, at: &Bush, meter: &mut Meter) -> Result<Option<Ordinal>> {
        meter.spend(STEPS_FOR_AN_EDGE * at.shared.len() as u64)?;
        Ok(Some(Ordinal::Small(at.survey().value())))
    }

    fn moves_to(
        &self,
        from: &Bush,
        target: &Ordinal,
        meter: &mut Meter,
        each: Each<Bush>,
    ) -> Result<bool> {
        let Some(target) = target.small() else { return Ok(true) };
        meter.spend(STEPS_FOR_AN_EDGE * from.shared.len() as u64)?;
        let survey = from.survey();
        let (cut, cuts) = (cutter(&survey), survey.cuts_to(target, meter)?);
        let mut cuts = cuts.into_iter().in_order_of(|&edge| survey.edges[edge]);
        cuts.try_for_each(|edge| each(&[cut(edge)])).map(|()| true)
    }

    fn working(&self, at: &Bush) -> Result<Vec<Step>> {
        Ok(working::steps(&at.survey()))
    }

    fn picture(&self, at: &Bush, start: &Bush) -> Picture {
        let (web, edges) = (Web::rooted(&start.edges())?, at.edges());
        let shade = |stands: bool| if stands { Shade::Plain } else { Shade::Gone };
        Ok(web.draw(
            alt(&edges),
            |name| (shade(edges.iter().any(|&(a, b)| name == a || name == b)), name.to_string()),
            |ends, copy| shade(edges.iter().filter(|&&edge| edge == ends).count() as u64 > copy),
        ))
    }

    fn gestures(&self, from: &Bush, to: &[Bush], _: &Bush) -> Vec<Gesture> {
        let cut = from.cut_to(&to[0]);
        let copies = from.edges().into_iter().filter(|&edge| Some(edge) == cut);
        copies.zip(0..).map(|(ends, copy)| vec![Spot::Edge { ends, copy }]).collect()
    }

    fn what_to_click(&self) -> &'static str {
        "the edge to cut"
    }

    fn allows(&self, from: &Bush, to: &[Bush]) -> Option<bool> {
        Some(matches!(to, [to] if from.cut_to(to).is_some()))
    }

    fn phrases_suffice(&self) -> bool {
        true
    }

    fn phrases(&self) -> Vec<Phrase<Bush>> {
        let cutting = |from: &Bush, a: u64, b: u64| from.without(ordered(a, b)).map(|to| vec![to]);
        vec![
            Phrase::new(
                "[ cut/cuts/cutting/chop/hack/delete/erase/snip/remove/removing/take [ off/away/out ] ] \
                [ ( 1/either/any of | either ) [ 2/double/parallel ] ] [ edge/edges/branch/segment/line ] \
                ( @number # - [ - ] @number # | OPEN @number # -/, @number # CLOSE \
                | ( between/joining/connecting | that joins/connects ) [ vertex/vertices/node/nodes ] @number # and [ vertex/node ] @number # \
                | [ from ] [ vertex/node ] @number # to/-> [ vertex/node ] @number # ) [ edge ] \
                | ( cut/chop/delete/remove [ edge ] | edge ) @number # [ , ] @number # <pause>",
                move |from, said| match *said {
                    [a, b] => cutting(from, a, b),
                    // A bare `34` may mean 3-4, and so is not marked wrong.
                    [ends @ 10..100] => cutting(from, ends / 10, ends % 10),
                    _ => None,
                },
            ),
            Phrase::new(
                "[ cut/cutting/chop/delete/remove ] [ edge ] [ from/between ] \
                ( ground to/and/- [ vertex/node ] @number # | [ vertex/node ] @number # to/and/- ground )",
                move |from, said| cutting(from, 0, said.iter().copied().exactly_one().ok()?),
            ),
            Phrase::new(
                "[ cut/cutting/chop/delete/remove ] loop ( [ at/on ] [ vertex/node ] @number # | @number # - @number # )",
                move |from, said| cutting(from, *said.first()?, *said.last()?),
            ),
        ]
    }
}
