//! The icons on buttons, as lines in a square of 24 units.

use crate::form::{Form, element};

#[derive(Clone, Copy)]
pub enum Icon {
    Back,
    Play,
    Pause,
    Step,
    StepBack,
    Reset,
    Dice,
    Measure,
    Compare,
    Build,
    Share,
    Help,
    Theme,
    Projector,
    Fit,
    Close,
    Add,
    Open,
    Save,
    Check,
    Globe,
    Sound,
    Less,
    Left,
    Right,
    Up,
    Down,
}

impl Icon {
    pub fn show(self, form: &mut Form) {
        let svg = element("svg.icon").with("viewBox", "0 0 24 24").with("aria-hidden", "true");
        form.add(svg, |form| form.empty(element("path").with("d", self.path())));
    }

    fn path(self) -> &'static str {
        match self {
            Icon::Back => "M14 6l-6 6 6 6",
            Icon::Play => "M8 5l11 7-11 7z",
            Icon::Pause => "M7 5h3v14H7zM14 5h3v14h-3z",
            Icon::Step => "M6 6l9 6-9 6zM18 6v12",
            Icon::StepBack => "M18 6l-9 6 9 6zM6 6v12",
            Icon::Reset => "M5.5 9A7.3 7.3 0 1 1 5 13.5M5 4.5V9h4.5",
            Icon::Dice => "M5 5h14v14H5zM9 9v.1M15 15v.1M12 12v.1",
            Icon::Measure => "M3 8h18v8H3zM7.5 8v3M12 8v4.5M16.5 8v3",
            Icon::Compare => "M3 6h7.5v12H3zM13.5 6H21v12h-7.5z",
            Icon::Build => "M5 19l1-4.5L16 4.5 19.5 8 9.5 18zM13.5 7l3.5 3.5",
            Icon::Share => "M12 15V4M8 8l4-4 4 4M5 13v7h14v-7",
            Icon::Help => "M12 3a9 9 0 1 0 .01 0M9.5 9.5a2.5 2.5 0 1 1 2.5 2.5v1.5M12 17v.1",
            Icon::Theme => "M10 4a8.3 8.3 0 1 0 10 10A8 8 0 0 1 10 4z",
            Icon::Projector => "M3 5h18M5 5v10h14V5M12 15v2l-3 3M12 17l3 3",
            Icon::Fit => "M4 9V4h5M15 4h5v5M20 15v5h-5M9 20H4v-5",
            Icon::Close => "M6 6l12 12M18 6L6 18",
            Icon::Add => "M12 5v14M5 12h14",
            Icon::Open => "M3 6h6l2 2.5h10V19H3z",
            Icon::Check => "M5 12.5l4.5 4.5L19 7.5",
            Icon::Globe => "M12 3a9 9 0 1 0 .01 0M3 12h18M12 3c-5 5-5 13 0 18 5-5 5-13 0-18",
            Icon::Sound => "M4 9.5h3.5L12 5.5v13l-4.5-4H4zM15.5 9a4.5 4.5 0 0 1 0 6M18 6a8.5 8.5 0 0 1 0 12",
            Icon::Less => "M5 12h14",
            Icon::Left => "M19 12H5M11 6l-6 6 6 6",
            Icon::Right => "M5 12h14M13 6l6 6-6 6",
            Icon::Up => "M12 19V5M6 11l6-6 6 6",
            Icon::Down => "M12 5v14M6 13l6 6 6-6",
            Icon::Save => "M12 4v11M8 11l4 4 4-4M5 20h14",
        }
    }
}
