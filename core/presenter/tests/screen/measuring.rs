//! Plots, trials, the stopwatch and measured data.

use forcelab_labfile::Plot;
use forcelab_presenter::plots::Trace;
use forcelab_presenter::screen::Page;
use forcelab_study::measured::Book;
use pollster::FutureExt;

use crate::shell::*;

#[test]
fn plot_of_velocity_has_the_acceleration_as_its_slope_and_the_drop_as_its_area() {
    let mut screen = open(FALL);
    wait(&mut screen, 1.0);
    press(&mut screen, "P");
    screen.add_plot(Plot { y: vec!["ball.vy".into()], range: Some([0.0, 0.5]), ..Plot::default() });
    let figure = screen.figure(0).unwrap();
    assert_eq!(figure.findings().unwrap(), ["slope -8.000 m/s²,  area -1.000 m"]);
    let [_, Trace::Line { points, .. }] = &figure.chart().traces[..] else { panic!() };
    assert_eq!(points, &[[0.0, 0.0], [1.0, -8.0]]);
}

#[test]
fn trials_are_unsaved_work_and_a_deleted_one_comes_back() {
    let mut screen = open(FALL);
    assert!(!screen.has_unsaved_work(false));
    for _ in 0..2 {
        wait(&mut screen, 0.5);
        press(&mut screen, "Y");
    }
    let drops = |cells: Vec<Vec<String>>| cells.into_iter().map(|row| row[0].clone()).collect::<Vec<_>>();
    assert_eq!(drops(trials(&screen)), ["Drop\nm", "1", "4"]);
    assert!(screen.layout.page == Page::Trials && screen.has_unsaved_work(false));
    screen.trials.delete(0);
    screen.trials.restore();
    assert_eq!(trials(&open(&screen.lab_file().unwrap())), trials(&screen));
    assert_eq!(trials(&screen).len(), 3);
}

#[test]
fn stopwatch_counts_simulated_time() {
    let mut screen = open(FALL);
    wait(&mut screen, 0.25);
    press(&mut screen, "I");
    screen.playback.set_speed(0.5);
    wait(&mut screen, 1.0);
    assert_eq!(screen.stopwatch.text(screen.playback.time()), "0.500 s");
}

#[test]
fn readings_are_held_against_the_whole_run_before_it_has_got_there() {
    let mut screen = open(FALL);
    // Each reading is 3 cm above y = 10 − 4t².
    let table = b"t (s),y (cm)\n0.5,903\n1,603\n1.5,103\n";
    screen.open_readings(Book::read("a.csv".into(), table.to_vec(), &launcher()).block_on().unwrap());
    screen.match_readings();
    assert!(screen.measured.residual(0).is_none());
    settle(&mut screen);
    assert_eq!(screen.measured.residual(0).unwrap().unwrap().0, "Residual 0.0300 m (rms of 3)");
    assert!(screen.playback.time() == 0.0 && screen.figure(0).unwrap().has_readings());
}

#[test]
fn plot_of_trials_is_empty_and_not_faulty_before_the_first_trial() {
    let mut screen = open(FALL);
    screen.add_plot(Plot { x: "g".into(), y: vec!["drop".into()], trials: true, ..Plot::default() });
    assert_eq!(screen.figure(0).unwrap().findings(), Ok(&[][..]));
}
