//! Rules under a name.

use std::hash::{BuildHasher, Hash, Hasher};
use std::rc::Rc;

use rustc_hash::FxBuildHasher;

use super::erased::Erased;
use super::{Rules, State};
use crate::words::inert;

pub(crate) type AnyRules = dyn Rules<Position = State>;

/// Rules together with their name. Cheap to clone and to compare.
#[derive(Clone)]
pub(crate) struct Ruleset(Rc<Named>);

#[derive(Clone)]
struct Named {
    rules: Rc<AnyRules>,
    /// Stands before the brackets. Stars and sets of options have none.
    name: Option<String>,
    title: Option<&'static str>,
    /// The same for all spellings of the same rules. A closure has none, and equals only itself.
    identity: Option<String>,
    hash: u64,
    /// Whether a sheet has named these rules.
    is_called: bool,
    words: Option<String>,
}

impl Ruleset {
    /// Rules with a single spelling, which holds their parameters: `moore(2)`.
    pub fn named(name: &str, rules: impl Rules) -> Self {
        Self::new(Some(name), Some(name), rules)
    }

    pub fn new(name: Option<&str>, identity: Option<&str>, rules: impl Rules) -> Self {
        Self::of_states(name, identity, Rc::new(Erased(Rc::new(rules))))
    }

    /// Rules that hide their type of position themselves.
    pub fn of_states(name: Option<&str>, identity: Option<&str>, rules: Rc<AnyRules>) -> Self {
        let hash = FxBuildHasher.hash_one(identity);
        let (name, identity) = (name.map(String::from), identity.map(String::from));
        let title = rules.title();
        Self(Rc::new(Named { title, rules, name, identity, hash, is_called: false, words: None }))
    }

    fn changed(&self, change: &dyn Fn(&mut Named)) -> Self {
        let mut named = Named::clone(&self.0);
        change(&mut named);
        Self(Rc::new(named))
    }

    /// A closure's rules under another name. Built-in rules keep theirs, so that they read back.
    pub fn renamed(&self, name: &str) -> Self {
        if !self.is_closure() {
            return self.clone();
        }
        self.changed(&|own| (own.name, own.title, own.is_called) = (Some(inert(name)), None, false))
    }

    /// Any rules under the name that a sheet gives them.
    pub fn called(&self, name: &str) -> Self {
        self.changed(&|own| (own.name, own.title, own.is_called) = (Some(inert(name)), None, true))
    }

    pub fn worded(&self, words: &str) -> Self {
        let words = Some(inert(words.trim())).filter(|words| !words.is_empty());
        self.changed(&|own| own.words = words.clone())
    }

    pub fn is_called(&self) -> bool {
        self.0.is_called
    }

    /// The rules in a teacher's words, as whole sentences.
    pub fn words(&self) -> Option<&str> {
        self.0.words.as_deref()
    }

    /// The rules as the end of a sentence that starts "A move".
    pub fn summary(&self) -> String {
        match self.words() {
            _ if self.is_called() && self.is_closure() => {
                format!("must follow the rules of {}", self.title())
            }
            Some(words) => format!("must follow the rule “{}”", words.trim_end_matches('.')),
            None => self.0.rules.summary(),
        }
    }

    pub fn is_closure(&self) -> bool {
        self.0.identity.is_none()
    }

    pub fn rules(&self) -> &Rc<AnyRules> {
        &self.0.rules
    }

    pub fn name(&self) -> Option<&str> {
        self.0.name.as_deref()
    }

    /// What a sentence calls these rules.
    pub fn title(&self) -> &str {
        self.0.title.or(self.name()).or(self.0.identity.as_deref()).unwrap_or_default()
    }
}

impl PartialEq for Ruleset {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
            || (self.0.identity.is_some() && self.0.identity == other.0.identity)
    }
}

impl Eq for Ruleset {}

impl Hash for Ruleset {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        hasher.write_u64(self.0.hash);
    }
}
