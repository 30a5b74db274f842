//! Changing a lab's parameters.

use forcelab_sim::{Control, ParameterView};

use crate::playback::Playback;

/// The parameter that is being changed.
#[derive(Default)]
pub struct Settings {
    /// A value that is being dragged or typed, and would restart the run if it were set now.
    pub(super) draft: Option<ParameterView>,
}

impl Settings {
    /// The value that a parameter's control shows.
    pub fn shown(&self, current: &ParameterView) -> ParameterView {
        self.draft.as_ref().filter(|draft| draft.name == current.name).unwrap_or(current).clone()
    }

    /// Takes in the value of a parameter's control. While the control is still being dragged or typed in, a
    /// text is held back, and so is a value that would restart the run.
    pub fn change(
        &mut self,
        playback: &mut Playback,
        current: &ParameterView,
        edited: ParameterView,
        is_unfinished: bool,
    ) {
        self.draft.take_if(|draft| draft.name == current.name);
        if is_unfinished && (current.restarts || matches!(current.control, Control::Text(_))) {
            self.draft = Some(edited);
        } else if edited != *current {
            playback.set(edited);
        }
    }

    /// Whether a slider over this range has a logarithmic scale.
    pub fn is_logarithmic([low, high]: [f64; 2]) -> bool {
        low > 0.0 && high / low > 500.0
    }
}
