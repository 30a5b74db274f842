//! Changing a scene, and undoing that.

use forcelab_labfile::Plot;
use forcelab_labfile::edit::Piece;
use forcelab_presenter::editor::Drag;
use forcelab_presenter::screen::Screen;
use forcelab_sdk::vec3;

use crate::shell::*;

/// Opens the editor on the ball.
fn editing() -> Screen {
    let mut screen = open(FALL);
    press(&mut screen, "F5 O");
    screen
}

fn fill(screen: &mut Screen, title: &str, column: usize, new: &str) {
    screen.editor.refresh(&screen.playback);
    let row = screen.editor.form().into_iter().find(|row| row.title == title).unwrap();
    screen.fill(&row.fields[column], new);
    settle(screen);
}

#[test]
fn edits_are_undone_and_redone_in_order_and_a_refused_edit_is_not_made() {
    let mut screen = editing();
    let state = |screen: &Screen| (body(screen, "ball").mass, body(screen, "ball").velocity.x);
    fill(&mut screen, "Mass (kg)", 0, "g/2");
    fill(&mut screen, "Velocity (m/s)", 0, "3");
    fill(&mut screen, "Mass (kg)", 0, "-1");
    assert_eq!(
        (state(&screen), notice(&screen)),
        ((4.0, 3.0), "\"mass\" cannot be -1. It must be more than zero.")
    );
    for (key, wanted) in [("Ctrl+Z", (4.0, 0.0)), ("Ctrl+Z", (2.0, 0.0)), ("Ctrl+Y", (4.0, 0.0))] {
        assert!(screen.has_unsaved_work(false) || state(&screen) == (2.0, 0.0));
        press(&mut screen, key);
        assert_eq!(state(&screen), wanted);
    }
}

#[test]
fn body_that_is_fixed_loses_its_motion() {
    let mut screen = editing();
    fill(&mut screen, "Velocity (m/s)", 1, "3");
    fill(&mut screen, "Fixed", 0, "true");
    assert!(body(&screen, "ball").fixed && notice(&screen).is_empty());
}

#[test]
fn new_name_goes_into_formulas_and_plots_unless_it_is_taken() {
    let mut screen = editing();
    screen.add_plot(Plot { y: vec!["ball.y".into()], ..Plot::default() });
    fill(&mut screen, "Name", 0, "stone");
    assert!(screen.plots.list[0].y == ["stone.y"] && screen.lab_file().unwrap().contains("10 - stone.y"));

    screen.editor.add_piece(&mut screen.playback, screen.view.as_ref().unwrap(), Piece::Block);
    settle(&mut screen);
    assert_eq!(screen.selected(), Some(body(&screen, "block").id));
    fill(&mut screen, "Name", 0, "stone");
    assert!(notice(&screen).contains("no other has") && screen.editor.bodies(false) == ["stone", "block"]);
}

#[test]
fn dragged_body_is_written_into_the_file_when_it_is_let_go() {
    let mut screen = editing();
    let pane = panes(&mut screen)[0];
    let [from, to] = [0.0, 1.5].map(|x| pane.point(vec3(x, 10.0, 0.0)));
    screen.drag_body(&pane, &Drag { origin: from, aims: false, place: to, is_held: true });
    assert!(body(&screen, "ball").position.x == 1.5 && !screen.has_unsaved_work(false));
    screen.drag_body(&pane, &Drag { origin: None, aims: false, place: to, is_held: false });
    settle(&mut screen);
    assert_eq!(body(&open(&screen.lab_file().unwrap()), "ball").position, vec3(1.5, 10.0, 0.0));
}
