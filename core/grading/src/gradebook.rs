//! A class's marks as a table of our own.

use forcelab_labfile::assignment::GRADEBOOK_COLUMNS;
use forcelab_study::table::{as_text, distinct};

use crate::{Marked, Scheme};

/// The header and a row for each student. Work from a learning platform adds the columns `id` and `late`.
pub fn gradebook(scheme: &Scheme, marked: &[Marked]) -> Vec<Vec<String>> {
    let has_ids = marked.iter().any(|marked| marked.sender.is_some());
    let checks = scheme.parts.iter().map(|(name, _)| ("check", as_text(name.clone())));
    let [name, score, most, feedback, seed] = GRADEBOOK_COLUMNS.map(|title| ("student", title.to_string()));
    let of_platform =
        ["id", "late"].map(|title| ("student", title.to_string())).into_iter().filter(|_| has_ids);
    let header = [name, score, most]
        .into_iter()
        .chain(checks)
        .chain([feedback])
        .chain(scheme.seed.map(|_| seed))
        .chain(of_platform);

    let cell = |value: Option<String>| value.unwrap_or_default();
    let row = |marked: &Marked| {
        let points = |points: f64| cell(marked.score().map(|_| points.to_string()));
        let of_platform =
            [marked.id().map(|id| as_text(id.into())), marked.is_late().map(|late| late.to_string())];
        [as_text(marked.name.clone()), points(marked.score().unwrap_or(0.0)), marked.most().to_string()]
            .into_iter()
            .chain(marked.checks.iter().map(|mark| points(mark.score())))
            .chain([as_text(marked.remarks().join("\n"))])
            .chain(scheme.seed.map(|seed| seed.to_string()))
            .chain(of_platform.map(cell).into_iter().filter(|_| has_ids))
            .collect()
    };
    [distinct(header)].into_iter().chain(marked.iter().map(row)).collect()
}
