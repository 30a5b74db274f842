//! Typing in a lab file's text.

use forcelab_labfile::Flat;
use forcelab_presenter::screen::Screen;

use crate::shell::*;

fn retype(screen: &mut Screen, old: &str, new: &str) {
    screen.editor.refresh(&screen.playback);
    assert!(screen.editor.text().contains(old), "{}", screen.editor.text());
    screen.editor.type_text(screen.editor.text().replace(old, new));
    wait(screen, 0.5);
}

#[test]
fn scene_follows_the_text_and_undo_brings_the_old_scene_back() {
    let mut screen = open(FALL);
    retype(&mut screen, "mass: 2", "mass: 5");
    assert!(
        body(&screen, "ball").mass == 5.0 && screen.playback.time() == 0.0 && screen.has_unsaved_work(false)
    );
    press(&mut screen, "Ctrl+Z");
    assert_eq!(body(&screen, "ball").mass, 2.0);
}

#[test]
fn fault_is_shown_at_its_place_and_loses_neither_the_text_nor_the_run() {
    let mut screen = open(FALL);
    retype(&mut screen, "mass: 2", "mass: -2");
    let excerpt = screen.editor.fault().unwrap().excerpt().unwrap();
    assert_eq!((excerpt.line, excerpt.parts()[1]), (3, "-2"));
    assert!(screen.editor.text().contains("mass: -2") && screen.playback.is_playing());
    assert!(screen.has_unsaved_work(false) && screen.lab_file().is_err());

    retype(&mut screen, "mass: -2", "mass: 3");
    assert!(screen.editor.fault().is_none() && body(&screen, "ball").mass == 3.0);
}

#[test]
fn typed_view_and_solver_count_and_the_trials_stay() {
    let mut screen = open(FALL);
    press(&mut screen, "Y B");
    screen.editor.refresh(&screen.playback);
    let solver = format!("{:?}", screen.playback.solvers()[0].name);
    retype(&mut screen, &solver, "\"euler\"");
    retype(&mut screen, "flat: Side", "flat: Top");
    assert_eq!(screen.playback.solvers()[0].name, "euler");
    assert!(screen.view.as_ref().unwrap().flat() == Some(Flat::Top) && !screen.trials.is_empty());
}
