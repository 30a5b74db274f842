//! What was written or saved with release 0.2 works in every later release.
//!
//! The links and the values that are kept on a device are also opened in `core/presenter/tests/screen/frozen.rs`.

mod files;
mod lists;
mod plugins;

use forcelab_sdk::{Vec3, vec3};
use forcelab_sim::Description;
use forcelab_wording::Language;
use serde_json::Value;

use crate::frozen::copy_of;
use crate::launch::Folder;

const REST: Vec3 = vec3(0.0, 0.0, 0.0);

/// With a copy of the frozen files of release 0.2.
fn frozen() -> Folder {
    copy_of(&["format-2", "release-0.2"])
}

/// Each named readout is within a millionth of its answer.
#[track_caller]
fn has_readouts(summary: &Value, answers: &[(&str, f64)]) {
    for (name, answer) in answers {
        let got = &summary["readouts"][name];
        assert!(
            got.as_f64().is_some_and(|got| (got - answer).abs() < 1e-6),
            "{name} is {got}, and not {answer}"
        );
    }
}

fn translated(lab: &Description, language: &str, text: &str) -> String {
    Language::new(language).unwrap().during(|| lab.translations.say(text))
}
