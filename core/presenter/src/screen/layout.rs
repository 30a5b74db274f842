//! Which panels are open.

use forcelab_wording::text;

/// A page of the side panel.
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
}

impl Page {
    /// Every page, in the order of the keys F1 to F10.
    pub const ALL: [Page; 10] = {
        use Page::*;
        [Notes, Settings, FreeBody, Compare, Edit, Plots, Table, Trials, Tools, Data]
    };

    /// The page that a function key opens.
    pub fn of_key(key: &str) -> Option<Page> {
        Page::ALL.get(key.strip_prefix('F')?.parse::<usize>().ok()?.checked_sub(1)?).copied()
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
        }
    }

    /// Whether the readouts and the plugin's log stand under this page.
    pub fn has_readouts(self) -> bool {
        matches!(self, Page::Notes | Page::Settings | Page::FreeBody | Page::Trials)
    }
}

/// What the user has chosen to see. A shell may still leave a panel out where there is no room for it.
pub struct Layout {
    /// The side panel's page.
    pub page: Page,
    /// Whether the side panel is open.
    pub shows_side: bool,
    /// Whether the user's plots are open.
    pub shows_plots: bool,
    /// Whether a comparison's own charts are open.
    pub shows_charts: bool,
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
        shows_help: false,
        shows_ghosts: false,
        shows_legend: true,
    };

    /// Whether the scene is being edited, so that no click goes to the lab.
    pub fn is_editing(&self) -> bool {
        self.page == Page::Edit && self.shows_side
    }
}
