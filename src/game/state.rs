//! A position of any type, as the rest of the library carries it.

use std::any::Any;
use std::hash::{Hash, Hasher};
use std::rc::Rc;

/// Where play stands in one component. Only its ruleset knows the type inside.
#[derive(Clone)]
pub(crate) struct State(Rc<dyn AnyPosition>);

trait AnyPosition: Any {
    fn same(&self, other: &dyn Any) -> bool;
    fn feed(&self, hasher: &mut dyn Hasher);
}

impl<P: Any + Eq + Hash> AnyPosition for P {
    fn same(&self, other: &dyn Any) -> bool {
        other.downcast_ref() == Some(self)
    }

    fn feed(&self, mut hasher: &mut dyn Hasher) {
        self.hash(&mut hasher);
    }
}

impl State {
    pub fn new(position: impl Any + Eq + Hash) -> Self {
        Self(Rc::new(position))
    }

    pub fn get<P: Any>(&self) -> Option<&P> {
        (&*self.0 as &dyn Any).downcast_ref()
    }

    /// For the ruleset that made this state.
    pub fn own<P: Any>(&self) -> &P {
        self.get().expect("a ruleset has one type of position")
    }
}

impl PartialEq for State {
    fn eq(&self, other: &Self) -> bool {
        (*self.0).same(&*other.0)
    }
}

impl Eq for State {}

impl Hash for State {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (*self.0).feed(hasher);
    }
}
