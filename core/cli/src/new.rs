//! `forcelab new`.

use forcelab_host::{find_assignment, write_starter};
use forcelab_labfile::{Kind, Language};
use forcelab_sim::Failure;

use crate::arguments::{New, PluginKind, PluginLanguage};
use crate::output::{columns, print};

pub fn new(New { folder, kind, language, assignment, with_hidden }: &New) -> Result<(), Failure> {
    let assignment = assignment.as_deref().map(find_assignment).transpose()?;
    let assignment =
        assignment.map(|whole| if *with_hidden { Ok(whole) } else { whole.for_students() }).transpose()?;
    let kind = assignment.as_ref().map(|assignment| assignment.kind()).unwrap_or(match kind {
        PluginKind::Lab => Kind::Lab,
        PluginKind::Force => Kind::Force,
        PluginKind::Integrator => Kind::Integrator,
        PluginKind::Backend => Kind::Backend,
    });
    let language = match language {
        PluginLanguage::Rust => Language::Rust,
        PluginLanguage::Python => Language::Python,
    };
    let file = write_starter(kind, language, assignment.as_ref(), folder)?;

    let quotes = if folder.to_string_lossy().contains(' ') { "\"" } else { "" };
    let steps = [
        (true, [&*format!("cd {quotes}{}{quotes}", folder.display()), ""].map(String::from)),
        (true, ["forcelab watch".into(), format!("shows it, and again each time that you save {file}")]),
        (
            kind != Kind::LabFile && language == Language::Rust,
            ["cargo test", "runs its tests"].map(String::from),
        ),
        (assignment.is_some(), ["forcelab grade assignment.ron .", "marks it"].map(String::from)),
    ];
    let task = if assignment.is_some() { " The task is in README.md." } else { "" };
    let steps = columns(steps.into_iter().filter(|(applies, _)| *applies).map(|(_, step)| step.into()));
    print(&format!("Made {}.{task} Next:\n\n{steps}", folder.display()))
}
