//! What the user does to several parts of a screen at once.

use forcelab_labfile::Plot;
use forcelab_labfile::edit::renamed_in;
use forcelab_sdk::BodyId;
use forcelab_study::measured::Book;
use forcelab_wording::{problem, text};

use super::{Group, Page, Screen};
use crate::editor::{Field, FieldKind};
use crate::measured::Matching;
use crate::narration;

impl Screen {
    /// Whether the tools of a group can be used in this lab.
    pub fn can_open(&self, group: Group) -> bool {
        let has_solvers = self.playback.run().is_some_and(|run| !run.description.solvers.is_empty());
        match group {
            Group::Measure => self.view.is_some(),
            Group::Compare => has_solvers && !self.has_mystery(),
            Group::Build => self.view.is_some() && !self.has_mystery(),
        }
    }

    /// Opens the first tool of a group, or closes the group if it is open.
    pub fn toggle_group(&mut self, group: Group) {
        self.open_page(if self.layout.page.group() == Some(group) { Page::Notes } else { group.pages()[0] });
    }

    /// Opens a tool.
    pub fn open_page(&mut self, page: Page) {
        if page.group().is_some_and(|group| !self.can_open(group)) {
            return self.playback.notices.extend(self.has_mystery().then(|| problem!(off_for_mystery)));
        }
        self.layout.page = page;
        self.layout.shows_side |= page.group().is_none();
        self.layout.shows_plots |= page == Page::Plots;
        self.is_author |= page.group() == Some(Group::Build);
        if page == Page::Edit {
            // It is the start of the run that is edited, as the file has it.
            self.playback.seek(f64::NEG_INFINITY);
            if self.playback.run().is_some_and(|run| run.frame().is_handled) {
                self.playback.restart();
            }
            self.editor.refresh(&self.playback);
            if self.selected().is_some() {
                self.editor.follow_selection(&self.playback, self.view.as_ref());
            }
        }
    }

    /// The body that the user has selected.
    pub fn selected(&self) -> Option<BodyId> {
        self.view.as_ref()?.selected
    }

    /// A body that is selected shows its forces, unless a page is open that has its own use for it.
    pub(super) fn note_selection(&mut self) {
        match self.layout.page {
            Page::Edit => self.editor.follow_selection(&self.playback, self.view.as_ref()),
            Page::Notes | Page::Settings | Page::FreeBody | Page::Compare if self.selected().is_some() => {
                self.open_page(Page::FreeBody)
            }
            _ => {}
        }
    }

    /// Selects the next body, or none after the last. Fixed bodies are passed over, unless they can be edited.
    pub(super) fn select_next(&mut self) {
        let (Some(run), Some(view)) = (self.playback.run(), &mut self.view) else { return };
        let (after, takes_fixed) =
            (view.selection(run.frame()).map(|view| view.order), self.layout.page == Page::Edit);
        let later =
            run.frame().bodies().filter(|view| (takes_fixed || !view.body.fixed) && Some(view.order) > after);
        view.selected = later.min_by_key(|view| view.order).map(|view| view.body.id);
        let words = view.selection(run.seen()).map(|own| narration::of_body(run, view, own).join(" "));
        self.narrator.answer(words.unwrap_or_else(|| text!(said_no_body)));
        self.note_selection();
    }

    /// Compares the lineup's solvers from the present moment on.
    pub fn split_here(&mut self) {
        if self.can_open(Group::Compare) {
            self.lineup.follow(&self.playback);
            self.playback.split(self.lineup.solvers.clone());
            self.layout.page = Page::Compare;
        }
    }

    /// Adds a trial for the moment that is shown.
    pub fn record_trial(&mut self) {
        let Some(run) = self.playback.run().filter(|_| !self.playback.is_starting()) else { return };
        self.trials.record(run);
        self.narrator.answer(text!(said_trial, count = self.trials.trials.rows.len()));
        if run.frame().time == 0.0 && !run.description.events.is_empty() {
            self.notices.tell(text!(trial_of_start));
        }
        self.open_page(Page::Trials);
    }

    /// Shows a plot, and makes it the current one.
    pub fn add_plot(&mut self, plot: Plot) {
        self.plots.add(plot);
        self.layout.shows_plots = true;
    }

    /// Answers a click on a plot, or the end of a drag. A click on the plot that is being set up clears its
    /// range.
    pub fn pick_plot(&mut self, index: usize, is_click: bool) {
        if is_click && self.plots.current == index && self.layout.page == Page::Plots {
            self.plots.list[index].range = None;
        }
        self.plots.current = index;
        self.open_page(Page::Plots);
    }

    /// Opens the form in which a column of measured data is matched to a quantity.
    pub fn open_readings(&mut self, book: Book) {
        self.measured.matching = Some(Matching::new(book, self.playback.run(), self.selected()));
        self.open_page(Page::Data);
    }

    /// Tries the match in that form, and plots the readings if it is made.
    pub fn match_readings(&mut self) {
        let form = self.measured.matching.as_mut().zip(self.playback.run());
        let Some(series) = form.and_then(|(matching, run)| matching.finish(run)) else { return };
        self.add_plot(self.plots.in_time(&series.quantity));
        self.measured.series.push(series);
        self.measured.matching = None;
    }

    /// Gives a field of the editor a new value. A new name also goes into the plots and the measured data.
    pub fn fill(&mut self, field: &Field, new: &str) {
        let (true, FieldKind::Name(part)) = (self.editor.fill(&mut self.playback, field, new), &field.kind)
        else {
            return;
        };
        let bodies = self.editor.bodies();
        let plots = self.plots.list.iter_mut().filter(|plot| !plot.trials);
        let plotted = plots.flat_map(|plot| plot.y.iter_mut().chain([&mut plot.x]));
        for name in plotted.chain(self.measured.series.iter_mut().map(|series| &mut series.quantity)) {
            *name = renamed_in(name, part.list, [&field.shown, new.trim()], &bodies);
        }
    }

    /// Deletes the part whose form the editor shows.
    pub fn delete_part(&mut self) {
        let others = self.editor.delete(&mut self.playback);
        if others > 0 {
            self.notices.tell(text!(deleted_with_it, others));
        }
    }
}
