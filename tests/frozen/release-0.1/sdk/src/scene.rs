//! A read-only view of the bodies at one instant.

use crate::{Body, BodyId, Params};

/// All bodies, with the moving ones first, so that work on those never has to pass the walls.
#[derive(Clone, Copy, Debug)]
pub struct Bodies<'a> {
    /// The moving bodies, then the fixed ones.
    pub all: &'a [Body],
    /// How many of them move.
    pub moving: usize,
    /// For each [`BodyId::slot`], the body's index in `all`.
    pub slots: &'a [u32],
}

impl Bodies<'_> {
    /// Where this body is in `all`, unless it has been removed.
    #[inline]
    pub fn index_of(&self, id: BodyId) -> Option<usize> {
        let index = *self.slots.get(id.slot())? as usize;
        (self.all.get(index)?.id == id).then_some(index)
    }

    #[track_caller]
    pub(crate) fn expect_index(&self, id: BodyId) -> usize {
        self.index_of(id).expect("stale handle: this body has been removed, or was never added")
    }
}

/// The bodies at one instant, which may be a trial state that an integrator is only considering.
#[derive(Clone, Copy, Debug)]
pub struct Scene<'a> {
    /// In s.
    pub time: f64,
    /// The present values of this plugin's parameters.
    pub params: &'a Params,
    bodies: Bodies<'a>,
}

impl<'a> Scene<'a> {
    /// For hosts.
    #[doc(hidden)]
    pub fn new(time: f64, params: &'a Params, bodies: Bodies<'a>) -> Self {
        Scene { time, params, bodies }
    }

    /// For hosts: the bodies as they were given to [`new`](Self::new).
    #[doc(hidden)]
    pub fn bodies(&self) -> Bodies<'a> {
        self.bodies
    }

    /// Every body: the moving ones, then the fixed ones.
    pub fn all(&self) -> &'a [Body] {
        self.bodies.all
    }

    /// The bodies that forces can move. [`Forces`](crate::Forces) has the same order.
    pub fn moving(&self) -> &'a [Body] {
        &self.bodies.all[..self.bodies.moving]
    }

    /// Where a body is in [`all`](Self::all), and in [`moving`](Self::moving) if it moves.
    /// Adding or removing a body changes the order.
    pub fn index_of(&self, id: BodyId) -> Option<usize> {
        self.bodies.index_of(id)
    }

    /// A body by its handle. Panics if it has been removed.
    #[track_caller]
    pub fn body(&self, id: BodyId) -> &'a Body {
        &self.bodies.all[self.bodies.expect_index(id)]
    }
}
