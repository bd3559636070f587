//! The part of the crate `nimlab_kernel` that is compiled once, so that cells need not.

use std::any::Any;
use std::collections::HashMap;
use std::mem::ManuallyDrop;
use std::ops::{Deref, DerefMut};

use nimlab::prelude::{Game, game_from, game_on};

type Map = HashMap<String, Box<dyn Any>>;

/// Takes the place of the map that evcxr keeps a notebook's variables in. It lasts as long as its
/// process, so no cell needs the code that would free it.
pub struct Variables(ManuallyDrop<Map>);

impl Variables {
    #[inline(never)]
    pub fn none() -> Self {
        Self(ManuallyDrop::default())
    }

    pub fn get(&self, name: &str) -> Option<&dyn Any> {
        self.0.get(name).map(|value| &**value)
    }

    pub fn insert(&mut self, name: String, value: Box<dyn Any>) {
        self.0.insert(name, value);
    }

    pub fn remove(&mut self, name: &str) -> Option<Box<dyn Any>> {
        self.0.remove(name)
    }
}

impl Deref for Variables {
    type Target = Map;

    fn deref(&self) -> &Map {
        &self.0
    }
}

impl DerefMut for Variables {
    fn deref_mut(&mut self) -> &mut Map {
        &mut self.0
    }
}

/// Never called. A cell with a rule on one of these types finds its search here, ready made.
pub fn usual_games() -> Vec<[Game; 2]> {
    macro_rules! on_each {
        ($($type:ty),*) => {
            vec![$([game_on(<$type>::default(), |_, _| {}), game_from(<$type>::default(), |_| None)]),*]
        };
    }
    on_each!(
        i32,
        i64,
        u32,
        u64,
        usize,
        (i32, i32),
        (i64, i64),
        (u32, u32),
        (u64, u64),
        (usize, usize),
        (i32, i32, i32),
        Vec<i32>,
        String
    )
}
