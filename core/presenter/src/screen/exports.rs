//! The files that a screen can be saved as: their names and their contents. Only a shell can draw pictures.

use std::path::Path;

use forcelab_grading::feedback;
use forcelab_session::LabSource;
use forcelab_sim::Failure;
use forcelab_study::table::Dialect;
use forcelab_wording::{Language, Problem, problem, text};

use super::{EMPTY_SCENE, Purpose, Screen};
use crate::classroom::Results;
use crate::playback::Setup;
use crate::sharing::link_to;

/// A hand-in has pictures of at most this many plots.
const MOST_PICTURES: usize = 6;

impl Screen {
    /// The name to suggest for a file. `own` is that of the lab's own file, if it has been saved.
    pub fn file_name(&self, purpose: Purpose, own: Option<&Path>) -> String {
        let lab = own.unwrap_or(Path::new(self.playback.setup().launch.lab.name()));
        let title = self.playback.run().map_or("", |run| &run.description.title);
        let stem = match lab.file_stem().unwrap_or_default().to_string_lossy() {
            _ if lab == Path::new(EMPTY_SCENE) && !title.is_empty() => feedback::safe_stem(title),
            stem => stem.into_owned(),
        };
        let stem = Language::english().during(|| match purpose {
            Purpose::HandIn => {
                format!("{stem} - {}", feedback::safe_stem(self.classwork.pupil().unwrap_or_default()))
            }
            Purpose::Gradebook => text!(file_of_marks, stem),
            Purpose::ClassSummary => text!(file_of_class, stem),
            Purpose::Feedback => text!(file_of_feedback, stem),
            Purpose::Trajectories => text!(file_of_trajectories, stem),
            Purpose::Energies => text!(file_of_energies, stem),
            _ => stem,
        });
        format!("{stem}.{}", purpose.dialog().1.unwrap_or_default())
    }

    /// The contents of a file that is ready at once. Any other purpose gives the lab file.
    pub fn export(&mut self, purpose: Purpose) -> Result<Vec<u8>, Failure> {
        let results = || {
            self.marking.results().and_then(|results| results.as_ref().ok()).ok_or(problem!(nothing_to_save))
        };
        let comparison = || match self.has_mystery() {
            true => Err(problem!(off_for_mystery)),
            false => self.playback.comparison().ok_or(problem!(nothing_to_save)),
        };
        Ok(match purpose {
            Purpose::Trajectories => Dialect::Excel.to_csv(comparison()?.trajectories())?,
            Purpose::Energies => Dialect::Excel.to_csv(comparison()?.energies())?,
            Purpose::Trials => self.trials.to_csv()?,
            Purpose::PlotTable => self.figure(self.plots.current).ok_or(problem!(no_plot))?.to_csv()?,
            Purpose::Gradebook => results()?.gradebook.clone(),
            Purpose::ClassSummary => results()?.class.summary().into_bytes(),
            Purpose::Feedback => {
                let Results { class, .. } = results()?;
                feedback::zipped(&class.scheme, &class.marked).map_err(Problem::verbatim)?
            }
            _ => self.lab_file()?.into_bytes(),
        })
    }

    /// The indices of the plots that a hand-in has pictures of.
    pub fn plots_to_hand_in(&self) -> std::ops::Range<usize> {
        0..self.plots.list.len().min(MOST_PICTURES)
    }

    /// Whether the lab has answers, which a link holds only for practice. A pupil has none to share.
    pub fn has_answers(&self) -> bool {
        let is_pupils = self.classwork.pupil().is_some() && !self.classwork.is_preview;
        self.classwork.lesson.has_answers() && !self.classwork.lesson.is_for_pupils && !is_pupils
    }

    /// Whether a link must hold the whole lab, because it is not a bundled one.
    pub fn is_own_lab(&self) -> bool {
        !matches!(self.playback.setup().launch.lab, LabSource::Named(_))
    }

    /// The link to share. If it `is_whole` it holds the lab as it would be saved, and not only its name and settings.
    pub fn link(&self, is_whole: bool, practice: bool) -> Result<String, Problem> {
        let (run, setup) = (self.playback.run().ok_or(problem!(nothing_to_save))?, self.playback.setup());
        let whole = is_whole.then(|| self.lab_file()).transpose()?;
        let whole = whole.map(|text| Setup::of(setup.launch.lab.with_text(text)));
        link_to(whole.as_ref().unwrap_or(setup), &run.description, practice)
    }
}
