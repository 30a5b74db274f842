//! What a screen asks of its shell, because only the shell has files and other screens.

use std::path::Path;

use forcelab_labfile::Document;
use forcelab_wording::text;

/// The bundled lab that has nothing in it.
pub const EMPTY_SCENE: &str = "empty";

/// Something that the user wants, and that only the shell can do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ShellRequest {
    /// Go back to the gallery.
    Gallery,
    /// Open [`EMPTY_SCENE`].
    NewScene,
    /// Save the lab to its own file.
    Save,
    /// Let the user choose a file.
    Choose(Purpose),
}

/// What a file is being chosen for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Purpose {
    /// To open a lab or a recording.
    Open,
    /// To open measured data.
    Readings,
    /// To save the lab.
    Lab,
    /// To save a recording.
    Recording,
    /// To export the current plot's numbers.
    PlotTable,
    /// To export the current plot as a picture.
    PlotPicture,
    /// To export the trials.
    Trials,
    /// To export the trajectories of a comparison.
    Trajectories,
    /// To export its energies.
    Energies,
    /// To save a pupil's hand-in.
    HandIn,
    /// To save the one file that is shared with pupils, which for `practice` marks their answers at once.
    #[expect(missing_docs, reason = "the variant says it")]
    Share { practice: bool },
    /// To open a class's hand-ins, or its roster.
    HandIns,
    /// To save a class's marks.
    Gradebook,
    /// To save the page for a class.
    ClassSummary,
    /// To save each pupil's feedback.
    Feedback,
}

impl Purpose {
    /// The tables of a comparison, each with what its button says.
    pub fn of_comparison() -> [(String, Purpose); 2] {
        [(text!(export_trajectories), Purpose::Trajectories), (text!(export_energies), Purpose::Energies)]
    }

    /// The title of the dialog, and the file's extension if the file is to be written.
    pub fn dialog(self) -> (String, Option<&'static str>) {
        match self {
            Purpose::Open => (text!(dialog_open), None),
            Purpose::Readings => (text!(dialog_readings), None),
            Purpose::Lab => (text!(dialog_lab), Some("ron")),
            Purpose::Recording => (text!(dialog_recording), Some("rec")),
            Purpose::PlotTable | Purpose::Trials | Purpose::Trajectories | Purpose::Energies => {
                (text!(dialog_table), Some("csv"))
            }
            Purpose::PlotPicture => (text!(dialog_picture), Some("png")),
            Purpose::HandIn => (text!(hand_in), Some("html")),
            Purpose::Share { .. } => (text!(share_offline), Some("html")),
            Purpose::HandIns => (text!(class_add), None),
            Purpose::Gradebook => (text!(class_gradebook), Some("csv")),
            Purpose::ClassSummary => (text!(class_summary), Some("html")),
            Purpose::Feedback => (text!(class_feedback), Some("zip")),
        }
    }
}

/// Whether a file that the user has chosen is meant as a lab file. Its `text` is asked for only if its name
/// does not tell.
pub fn is_lab_file(name: &Path, text: impl FnOnce() -> Option<String>) -> bool {
    name.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("ron"))
        || text().is_some_and(|text| Document::read("", &text).is_ok())
}

/// Whether a file that the user has chosen is meant as a hand-in.
pub fn is_hand_in(name: &Path) -> bool {
    ["html", "htm"].iter().any(|ending| name.extension().is_some_and(|own| own.eq_ignore_ascii_case(ending)))
}
