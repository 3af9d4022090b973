//! Values that a forked process must leave alone.

use std::{mem, process};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

/// A value that depends on other threads. A forked child has none of them, and may have copies of
/// locks that they held, so even to drop the value there could block for ever.
pub(crate) struct ProcessLocal<T> {
    /// `None` once it is taken.
    value: Option<T>,
    owner: u32,
}

impl<T> ProcessLocal<T> {
    pub(crate) fn new(value: T) -> Self {
        Self { value: Some(value), owner: process::id() }
    }

    fn is_at_home(&self) -> bool {
        self.owner == process::id()
    }

    pub(crate) fn get(&self) -> PyResult<&T> {
        self.value.as_ref().filter(|_| self.is_at_home()).ok_or_else(|| {
            PyRuntimeError::new_err("this iterator was begun before a fork; begin it again here")
        })
    }

    /// The value, unless this is a forked child, where it is leaked.
    pub(crate) fn take(&mut self) -> Option<T> {
        if !self.is_at_home() {
            mem::forget(self.value.take());
        }
        self.value.take()
    }
}

impl<T> Drop for ProcessLocal<T> {
    fn drop(&mut self) {
        self.take();
    }
}
