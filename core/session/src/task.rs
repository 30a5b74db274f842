//! Work with a worker that is done a little at a time, so that a screen never waits for it.

use std::pin::Pin;
use std::task::{Context, Poll, Waker};

/// A future that its owner polls by hand. Dropping the task cancels the work and ends its workers.
pub struct Task<T> {
    future: Option<Pin<Box<dyn Future<Output = T>>>>,
    result: Option<T>,
}

impl<T> Task<T> {
    /// Nothing is done until the task is advanced.
    pub fn new(future: impl Future<Output = T> + 'static) -> Task<T> {
        Task { future: Some(Box::pin(future)), result: None }
    }

    /// Takes in at most one answer, and sends the next request. Returns whether there is more to do.
    pub fn advance(&mut self) -> bool {
        let mut context = Context::from_waker(Waker::noop());
        if let Some(Poll::Ready(result)) =
            self.future.as_mut().map(|future| future.as_mut().poll(&mut context))
        {
            (self.future, self.result) = (None, Some(result));
        }
        self.future.is_some()
    }

    /// Gives the result, once, if the work is done.
    pub fn take(&mut self) -> Option<T> {
        self.result.take()
    }
}

/// Hands control back to whoever is polling, and asks to be polled again.
pub async fn yield_now() {
    let mut has_yielded = false;
    std::future::poll_fn(|context| {
        if std::mem::replace(&mut has_yielded, true) {
            return Poll::Ready(());
        }
        context.waker().wake_by_ref();
        Poll::Pending
    })
    .await
}
