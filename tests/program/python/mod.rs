//! Plugins in Python. Each test is skipped where there is no Python.

mod assignments;
mod faults;
mod kinds;
