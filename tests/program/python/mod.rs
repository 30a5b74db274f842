//! Plugins in Python. A test that needs Python is skipped where there is none.

mod assignments;
mod faults;
mod kinds;
