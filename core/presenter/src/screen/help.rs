//! The help: what each key and button does.

use forcelab_wording::text;

use super::steering::{ARROWS, PAGES, WASD, lab_has};
use crate::playback::Run;

/// Some keys under one heading.
pub struct HelpTable {
    /// The heading.
    pub heading: String,
    /// Each key or button, and what it does.
    pub rows: Vec<[String; 2]>,
}

/// The kinds of shell, which differ in a few keys and gestures.
#[derive(Clone, Copy, PartialEq)]
pub enum Shell {
    /// The desktop's window.
    Window,
    /// A web page, whose browser keeps some keys for itself.
    Page,
}

/// The help for the open lab, in two columns.
pub fn help(run: Option<&Run>, shell: Shell) -> [Vec<HelpTable>; 2] {
    let keys = run.into_iter().flat_map(|run| run.description.keys.iter().map(move |key| (run, key)));
    let own = HelpTable {
        heading: text!(help_this_lab),
        rows: keys.map(|(run, key)| [key.keys.join("  "), run.description.say(&key.help)]).collect(),
    };
    let first = [own, camera(run), cursor()].into_iter().chain((shell == Shell::Page).then(touch));
    [first.filter(|table| !table.rows.is_empty()).collect(), vec![every_lab(shell)]]
}

fn cursor() -> HelpTable {
    let rows = vec![
        ["E".into(), text!(help_cursor_next)],
        ["Enter".into(), text!(help_cursor_hold)],
        [text!(input_arrows), text!(help_cursor_move)],
        ["Esc".into(), text!(help_cursor_leave)],
    ];
    HelpTable { heading: text!(cursor), rows }
}

fn touch() -> HelpTable {
    let rows = vec![
        [text!(input_tap), text!(help_click)],
        [text!(input_drag), text!(help_drag)],
        [text!(input_two_fingers), text!(help_two_fingers)],
    ];
    HelpTable { heading: text!(help_touch), rows }
}

fn camera(run: Option<&Run>) -> HelpTable {
    let mut rows = vec![
        [text!(input_click), text!(help_click)],
        [text!(input_drag_body), text!(help_drag_body)],
        [text!(input_ctrl_click), text!(help_ctrl_click)],
        [text!(input_legend), text!(help_legend)],
        [text!(input_right_drag), text!(help_right_drag)],
        [text!(input_wheel), text!(help_zoom)],
        [text!(input_middle_drag), text!(help_move)],
        ["C".into(), text!(help_fly)],
        ["N".into(), text!(help_no_clip)],
        ["Home".into(), text!(help_home)],
    ];
    // These keys move the camera unless the lab has taken them.
    let moving = [
        (WASD, "W A S D".into(), text!(help_move)),
        (ARROWS, text!(input_arrows), text!(help_walk)),
        (PAGES, "PageUp  PageDown".into(), text!(help_raise)),
        (ARROWS, text!(input_shift_arrows), text!(help_orbit)),
        (PAGES, "Shift + PageUp  PageDown".into(), text!(help_zoom)),
    ];
    let free = moving.into_iter().filter(|(keys, ..)| !run.is_some_and(|run| lab_has(run, keys)));
    rows.extend(free.map(|(_, shown, help)| [shown, help]));
    HelpTable { heading: text!(help_camera), rows }
}

fn every_lab(shell: Shell) -> HelpTable {
    let (function_keys, is_window) = (text!(input_function_keys), shell == Shell::Window);
    let mut rows = vec![
        ("P  Space", text!(help_play)),
        (",  .", text!(help_step)),
        ("R", text!(help_reset)),
        ("G", text!(new_game)),
        ("B", text!(help_swap)),
        ("K", text!(help_split)),
        ("F", text!(help_forces)),
        ("T", text!(layer_trails)),
        ("O", text!(help_select)),
        ("J", text!(help_flat)),
        ("I", text!(help_stopwatch)),
        ("Y", text!(help_trial)),
    ];
    rows.extend(is_window.then(|| (function_keys.as_str(), text!(help_pages))));
    rows.extend([
        ("Tab  Enter", text!(help_focus)),
        ("Ctrl + Z  Y", text!(help_undo)),
        ("Ctrl + C  V", text!(help_copy)),
    ]);
    rows.extend(match shell {
        Shell::Window => vec![
            ("Ctrl + S  O  N", text!(help_files)),
            ("Ctrl + P", text!(help_projector)),
            ("Ctrl + D", text!(help_dark)),
        ],
        Shell::Page => vec![("Ctrl + S  O", text!(help_save_and_open))],
    });
    rows.extend([("V", text!(help_full_screen)), ("H", text!(help_help))]);
    rows.extend(is_window.then(|| ("Q  Ctrl + Q", text!(help_leave))));
    let rows = rows.into_iter().map(|(keys, help)| [keys.into(), help]).collect();
    HelpTable { heading: text!(help_every_lab), rows }
}
