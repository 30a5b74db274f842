//! The browser's local storage, in which a pupil's work is kept.

use forcelab_presenter::classroom::Locker;

use crate::bridge::{cause_of, read_stored, write_stored};

pub struct LocalStorage;

impl Locker for LocalStorage {
    fn read(&self, key: &str) -> Result<Option<String>, String> {
        read_stored(key).map_err(|error| cause_of(&error))
    }

    fn write(&self, key: &str, text: Option<&str>) -> Result<(), String> {
        write_stored(key, text).map_err(|error| cause_of(&error))
    }
}
