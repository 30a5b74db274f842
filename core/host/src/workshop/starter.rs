//! Writes the folder that a student begins with.

use std::path::Path;

use forcelab_grading::{SCENE, SCRIPT, Starter};
use forcelab_labfile::{Assignment, Kind, Language};
use forcelab_session::reserved;
use forcelab_sim::{Failure, RESERVED_SOLVERS};
use forcelab_wording::{problem, text};

use super::package;

/// Names that Cargo or the bundled plugins have taken.
const RESERVED: [&str; 10] =
    ["test", "std", "core", "alloc", "build", "deps", "examples", "nalgebra", "forcelab-sdk", "simple"];

/// Writes a new plugin, or the start of an assignment, into a folder that is new or empty. Returns
/// the file that the student is to edit.
pub fn write_starter(
    kind: Kind,
    language: Language,
    assignment: Option<&Assignment>,
    folder: &Path,
) -> Result<&'static str, Failure> {
    // A new repository's folder has only hidden things in it.
    let is_shown = |entry: std::fs::DirEntry| !entry.file_name().to_string_lossy().starts_with('.');
    if folder.is_file() || folder.read_dir().is_ok_and(|entries| entries.flatten().any(is_shown)) {
        return Err(problem!(folder_not_empty, folder).into());
    }
    assignment.map(|assignment| assignment.require_starter(language)).transpose()?;
    let plugin = assignment.and_then(Assignment::plugin).map_or(name_for(folder), String::from);
    let Starter { work, scene } = Starter::new(kind, language, assignment, &plugin);
    let file_to_edit = match language {
        _ if kind == Kind::LabFile => SCENE,
        Language::Rust => "src/lib.rs",
        Language::Python => SCRIPT,
    };
    let mut files = vec![(file_to_edit.to_string(), work)];
    files.extend(scene.map(|scene| (SCENE.into(), scene)));
    if let Some(assignment) = assignment {
        let (title, handout) = (assignment.title(), assignment.handout());
        files.push((
            "README.md".into(),
            format!("# {title}\n\n{handout}\n{}\n", text!(how_to_try_it, file = file_to_edit)),
        ));
        files.push(("assignment.ron".into(), assignment.text().into()));
    }
    if kind != Kind::LabFile && language == Language::Rust {
        let crates = assignment.map(Assignment::crates).unwrap_or_default();
        files.push(package::manifest(
            &plugin.replace(|sign: char| !sign.is_ascii_alphanumeric(), "-"),
            &crates,
        ));
        files.push((".gitignore".into(), "/target\n".into()));
        files.extend(package::sdk());
    }
    files.retain(|(name, _)| !folder.join(name).exists());
    package::write_all(folder, &files)?;
    Ok(file_to_edit)
}

/// Makes a name that both Cargo and Forcelab take from a folder's name.
fn name_for(folder: &Path) -> String {
    let folder = std::path::absolute(folder).unwrap_or(folder.into());
    let name = folder.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let words: Vec<_> =
        name.split(|sign: char| !sign.is_ascii_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let name = if words.is_empty() { "plugin".into() } else { words.join("-") };
    let is_taken = RESERVED_SOLVERS.contains(&name.as_str()) || reserved::is_lab(&name);
    let is_unfit = name.starts_with(|sign: char| sign.is_ascii_digit()) || RESERVED.contains(&name.as_str());
    if is_taken || is_unfit { format!("my-{name}") } else { name }
}
