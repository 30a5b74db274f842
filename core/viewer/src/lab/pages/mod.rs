//! The pages of the side panel, one to a file.

pub mod class;
pub mod compare;
pub mod data;
pub mod edit;
pub mod free_body;
pub mod plots;
pub mod settings;
pub mod table;
pub mod tools;
pub mod trials;
