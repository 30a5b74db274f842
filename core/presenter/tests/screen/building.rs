//! Textbook figures, built with the pointer alone.

use forcelab_presenter::editor::{FieldKind, Piece};
use forcelab_presenter::screen::{Page, Screen};
use forcelab_sdk::vec3;
use forcelab_session::LabSource;

use crate::shell::*;

fn empty() -> Screen {
    let mut screen = open(&LabSource::Named("empty".into()).text());
    panes(&mut screen);
    screen
}

/// Presses the editor's buttons that have these titles.
fn add(screen: &mut Screen, titles: &str) {
    for title in titles.split(' ') {
        let view = screen.view.as_ref().unwrap();
        let additions = screen.editor.additions(screen.playback.run().unwrap(), view);
        match Piece::ALL.into_iter().find(|piece| piece.title() == title) {
            Some(piece) => screen.editor.add_piece(&mut screen.playback, view, piece),
            None => screen
                .editor
                .add(&mut screen.playback, additions.iter().find(|it| it.title == title).unwrap()),
        }
        settle(screen);
        assert_eq!(notice(screen), "", "{title}");
    }
}

fn speed_after(screen: &mut Screen, seconds: f64, name: &str) -> f64 {
    press(screen, "P");
    wait(screen, seconds);
    body(screen, name).velocity.norm() / screen.playback.time()
}

#[test]
fn cart_on_a_table_is_pulled_by_a_hanging_mass() {
    let mut screen = empty();
    add(&mut screen, "Table Block Weight Pulley");
    let [cart, weight] = ["block", "weight"].map(|name| body(&screen, name).mass);
    near(speed_after(&mut screen, 0.5, "block"), 9.81 * weight / (cart + weight), 1e-4);
}

#[test]
fn string_up_a_ramp_is_parallel_to_it() {
    let mut screen = empty();
    add(&mut screen, "Ramp Block Weight Pulley");
    let [block, weight] = ["block", "weight"].map(|name| body(&screen, name).mass);
    near(
        speed_after(&mut screen, 0.25, "block"),
        9.81 * (block / 2.0 - weight).abs() / (block + weight),
        1e-3,
    );
}

#[test]
fn wheel_rolls_down_a_ramp_or_turns_on_a_hinge_and_a_ball_follows_a_track() {
    let mut screen = empty();
    add(&mut screen, "Ramp Wheel");
    near(speed_after(&mut screen, 0.25, "wheel"), 9.81 / 2.0 * 2.0 / 3.0, 1e-3);

    let mut screen = empty();
    add(&mut screen, "Wheel Hinge");
    near(speed_after(&mut screen, 0.25, "wheel"), 0.0, 1e-9);

    let mut screen = empty();
    add(&mut screen, "Ball Track");
    let height = body(&screen, "ball").position.y;
    speed_after(&mut screen, 0.5, "ball");
    let ball = body(&screen, "ball");
    near(ball.velocity.norm_squared() / (2.0 * 9.81 * (height - ball.position.y)), 1.0, 1e-3);
    assert!(ball.velocity.x.abs() > 0.5);
}

#[test]
fn every_piece_appears_in_view_and_each_step_can_be_undone() {
    let mut screen = empty();
    let mut texts = Vec::new();
    for piece in Piece::ALL {
        texts.push(screen.editor.text().to_string());
        add(&mut screen, &piece.title());
        let (pane, run) = (panes(&mut screen)[0], screen.playback.run().unwrap());
        let place = screen.view.as_ref().unwrap().selection(run.frame()).unwrap().body.position;
        assert!(AREA.contains(pane.point(place).unwrap()), "{piece:?}");
    }
    for text in texts.iter().rev() {
        press(&mut screen, "Ctrl+Z");
        assert_eq!(screen.editor.text(), text);
    }
}

#[test]
fn pasted_body_is_a_copy_in_a_free_place_and_the_selection_outlasts_another_tool() {
    let mut screen = empty();
    add(&mut screen, "Table Block");
    press(&mut screen, "Ctrl+C Ctrl+V");
    let [first, second] = [1, 2].map(|index| body(&screen, &screen.editor.bodies()[index]));
    assert!(first.shape() == second.shape() && first.position.y == second.position.y);
    assert!((first.position.x - second.position.x).abs() >= 0.29);
    let part = screen.editor.part();
    press(&mut screen, "F6 F5");
    assert!(part.is_some() && screen.editor.part() == part);
}

#[test]
fn dragged_anchor_snaps_to_the_corner_of_a_table() {
    let mut screen = empty();
    add(&mut screen, "Table Anchor");
    let (table, anchor) = (body(&screen, "table"), body(&screen, "anchor"));
    let forcelab_sdk::Shape::Box { size } = table.shape() else { panic!("{table:?}") };
    let corner = table.position + vec3(size.x, size.y, 0.0) / 2.0;
    drag(&mut screen, anchor.position, corner + vec3(0.017, 0.013, 0.0));
    near((body(&screen, "anchor").position - corner).norm(), 0.0, 1e-9);
}

#[test]
fn teacher_makes_a_mystery_and_a_question_and_tries_them_with_no_typing() {
    let mut screen = empty();
    add(&mut screen, "Table Block Weight");
    screen.open_page(Page::Questions);
    for (title, choice) in [("Make a mystery of…", "0"), ("With a number", "")] {
        let cards = screen.editor.cards(screen.playback.run().unwrap());
        let fields = cards.iter().flat_map(|card| &card.rows).flat_map(|row| &row.fields);
        let field = fields.filter(|field| field.kind != FieldKind::Text).find(|field| field.shown == title);
        screen.fill(field.unwrap(), choice);
        settle(&mut screen);
    }
    screen.preview(true);
    settle(&mut screen);
    let mass = body(&screen, "block").mass;
    assert!(screen.has_mystery() && mass != 1.0);
    let masses: Vec<_> = texts(&mut screen).into_iter().filter(|(text, _)| text.ends_with(" kg")).collect();
    assert!(masses.iter().map(|(text, _)| text).eq(["0.25 kg"]), "{masses:?}");
    screen.classwork.answer(0, &format!("{} g", 1000.0 * mass));
    assert_eq!(screen.classwork.questions()[0].remark, Some(("That is right.".into(), false)));
    screen.preview(false);
    settle(&mut screen);
    assert!(!screen.has_mystery() && body(&screen, "block").mass == 1.0);
}
