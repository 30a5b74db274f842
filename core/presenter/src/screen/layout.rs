//! Which panels are open.

use forcelab_wording::text;

use crate::plots::Charts;

/// A tool. With the notes or the settings, which are always in sight, no tool is open.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is named after its title")]
pub enum Page {
    Notes,
    Settings,
    FreeBody,
    Compare,
    Edit,
    Plots,
    Table,
    Trials,
    Tools,
    Data,
    Words,
    Questions,
    Class,
    Text,
}

/// The tools come in three groups, each with a button of its own.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "each is named after its title")]
pub enum Group {
    Measure,
    Compare,
    Build,
}

impl Group {
    /// Every group.
    pub const ALL: [Group; 3] = [Group::Measure, Group::Compare, Group::Build];

    /// Its pages. The first is the one that its button opens.
    pub fn pages(self) -> &'static [Page] {
        use Page::*;
        match self {
            Group::Measure => &[Tools, FreeBody, Plots, Table, Trials, Data, Words],
            Group::Compare => &[Compare],
            Group::Build => &[Edit, Questions, Class, Text],
        }
    }

    /// What its button says.
    pub fn title(self) -> String {
        match self {
            Group::Measure => text!(group_measure),
            Group::Compare => text!(group_compare),
            Group::Build => text!(group_build),
        }
    }
}

impl Page {
    /// The pages of the keys F1 to F10.
    const OF_KEYS: [Page; 10] = {
        use Page::*;
        [Notes, Settings, FreeBody, Compare, Edit, Plots, Table, Trials, Tools, Data]
    };

    /// The page that a function key opens.
    pub fn of_key(key: &str) -> Option<Page> {
        Page::OF_KEYS.get(key.strip_prefix('F')?.parse::<usize>().ok()?.checked_sub(1)?).copied()
    }

    /// What the page's tab says.
    pub fn title(self) -> String {
        match self {
            Page::Notes => text!(page_notes),
            Page::Settings => text!(page_settings),
            Page::FreeBody => text!(page_free_body),
            Page::Compare => text!(page_compare),
            Page::Edit => text!(page_edit),
            Page::Plots => text!(page_plots),
            Page::Table => text!(page_table),
            Page::Trials => text!(page_trials),
            Page::Tools => text!(page_tools),
            Page::Data => text!(page_data),
            Page::Words => text!(page_words),
            Page::Questions => text!(page_questions),
            Page::Class => text!(page_class),
            Page::Text => text!(page_text),
        }
    }

    /// Its group, if it is a tool.
    pub fn group(self) -> Option<Group> {
        Group::ALL.into_iter().find(|group| group.pages().contains(&self))
    }
}

/// What the user has chosen to see. A shell may still leave a panel out where there is no room for it.
pub struct Layout {
    /// The tool that is open.
    pub page: Page,
    /// Whether the notes, the sliders and the readouts are in sight.
    pub shows_side: bool,
    /// Whether the user's plots are open.
    pub shows_plots: bool,
    /// Whether a comparison's own charts are open.
    pub shows_charts: bool,
    /// Which of those are chosen.
    pub charts: Charts,
    /// Whether the help is open.
    pub shows_help: bool,
    /// Whether solvers that are compared share one pane.
    pub shows_ghosts: bool,
    /// Whether the key to the arrows stands in the scene.
    pub shows_legend: bool,
}

impl Layout {
    pub(super) const START: Layout = Layout {
        page: Page::Notes,
        shows_side: true,
        shows_plots: false,
        shows_charts: true,
        charts: Charts::Errors,
        shows_help: false,
        shows_ghosts: false,
        shows_legend: true,
    };

    /// Whether the scene is being edited, so that no click goes to the lab.
    pub fn is_editing(&self) -> bool {
        self.page == Page::Edit
    }
}
