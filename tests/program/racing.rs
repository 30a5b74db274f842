//! The live comparison, without its window.

use std::time::Duration;

use forcelab_session::{Between, Ending, LabSource, Launch, Reply, Request};
use forcelab_sim::{Action, Checkpoint, Command, Frame, Options, SolverChoice};
use forcelab_study::{Lap, News, Race};
use pollster::FutureExt;

use crate::launch::*;

fn launch(lab: &str) -> Launch {
    Launch { lab: LabSource::Named(lab.into()), options: Options::default() }
}

fn start(launch: &Launch, checkpoint: Option<Box<Checkpoint>>, solvers: &[&str]) -> (Race, Lap) {
    let choices: Vec<SolverChoice> = solvers.iter().map(|text| text.parse().unwrap()).collect();
    let mut race = Race::new(&launcher_with_specimens(), launch, checkpoint, &choices);
    let News::Started(_, lap) = news(&mut race) else { panic!("it did not start") };
    (race, *lap)
}

fn news(race: &mut Race) -> News {
    std::iter::repeat_with(|| race.poll(Duration::from_secs(1))).flatten().next().unwrap()
}

fn lap(race: &mut Race, actions: Vec<Action>, until: f64) -> Lap {
    race.advance(actions, until);
    let News::Arrived(lap) = news(race) else { panic!("it did not arrive") };
    assert!(frames(&lap).all(|frame| frame.time == until));
    *lap
}

fn frames(lap: &Lap) -> impl Iterator<Item = &Frame> {
    lap.solvers.iter().chain([&lap.reference]).flatten().map(|progress| &progress.frame)
}

fn key(name: &str) -> Vec<Action> {
    vec![Action::Key { name: name.into(), down: true }]
}

#[test]
fn every_run_gets_the_same_input_and_being_glimpsed_changes_none() {
    for (lab, name, solvers) in [
        ("magnets", "south", ["verlet@1/50", "rapier@0.007"]),
        ("hole", "left", ["rapier@1/50", "verlet@0.007"]),
    ] {
        let (mut race, _) = start(&launch(lab), None, &solvers);
        lap(&mut race, Vec::new(), 0.105);
        lap(&mut race, key(name), 0.2);
        (3..14).for_each(|tenths| drop(lap(&mut race, Vec::new(), 0.1 * f64::from(tenths) + 0.003)));
        let last = lap(&mut race, Vec::new(), 1.4);
        let distances = &last.checks.last().unwrap().distances;
        assert!(distances.iter().all(|distance| distance.unwrap() < 0.1), "{distances:?}");

        for (solver, frame) in solvers.into_iter().zip(frames(&last)) {
            let mut alone = launcher_with_specimens().start().unwrap();
            let (_, first) = alone.open(&launch(lab).on(&solver.parse().unwrap())).block_on().unwrap();
            let commands = vec![Command { time: 0.105, action: key(name).remove(0) }];
            let request = Request::Advance {
                commands,
                until: 1.4,
                ending: Ending::Before,
                budget: Duration::MAX,
                between: Between::Nothing,
            };
            let Ok(Reply::Advanced(progress)) = alone.ask(request).block_on() else { panic!() };
            assert!(
                progress.frame.hash() == frame.hash() && first.hash() != frame.hash(),
                "{lab} on {solver}"
            );
        }
    }
}

#[test]
fn split_starts_every_run_from_the_present_state_with_or_without_save() {
    for (lab, name) in [("magnets", "south"), ("fountain", "throw")] {
        let (mut race, mut before) = start(&launch(lab), None, &["euler@1/100", "rapier"]);
        // The second split is of a run that was itself split.
        for (time, heirs) in [(0.5, ["rk4@1/50", "rapier:substeps=2"]), (1.0, ["verlet", "midpoint@1/30"])] {
            let was = frames(&before).next().unwrap().hash();
            before = lap(&mut race, key(name), time);
            race.ask_for_checkpoint(0);
            let News::Checkpoint(origin, checkpoint) = news(&mut race) else { panic!() };
            let (heir, first) = start(&origin, Some(checkpoint), &heirs);
            let present = frames(&before).next().unwrap();
            assert!(present.hash() != was && frames(&first).count() == 3);
            for frame in frames(&first) {
                assert_eq!(
                    (frame.hash(), &frame.readouts, frame.statistics.force_evaluations),
                    (present.hash(), &present.readouts, 0)
                );
                near(frame.time, time, 1e-12);
                near(frame.statistics.start.energy(), present.totals.energy(), 1e-12);
            }
            race = heir;
        }
        assert!(
            race.board().unwrap().entrants.iter().map(|entrant| entrant.dt).eq([1.0 / 240.0, 1.0 / 30.0])
        );
    }
}

#[test]
fn nothing_is_ranked_without_a_reference() {
    let (mut race, _) = start(&launch("orbit"), None, &["euler", "rk4"]);
    race.drop_reference();
    lap(&mut race, Vec::new(), 1.0);
    let board = race.board().unwrap();
    assert!(board.standings().iter().all(|standing| (standing.error, standing.rank) == (None, None)));
    assert!(board.table(false)[1][2] == "no reference" && !board.verdict().contains("closest"));
}

#[test]
fn run_that_crashes_is_marked_and_the_rest_go_on_even_without_a_reference() {
    let (mut race, _) = start(&launch("orbit"), None, &["doomed:fault=abort", "rk4", "doomed"]);
    assert_eq!(frames(&lap(&mut race, Vec::new(), 0.9)).count(), 4);
    assert_eq!(frames(&lap(&mut race, Vec::new(), 2.0)).count(), 2);
    race.drop_reference();
    assert_eq!(frames(&lap(&mut race, Vec::new(), 3.0)).count(), 1);

    let board = race.board().unwrap();
    assert!(board.standings().iter().map(|standing| standing.rank).eq([None, Some(1), None]));
    assert!(
        board.remarks()[0].to_string().contains("aborted")
            && board.verdict().contains("No reference after t = 2.00 s")
    );
}

#[test]
fn time_of_leaving_is_the_same_at_any_frame_rate_even_for_a_run_that_blows_up() {
    for (lab, solvers) in
        [("orbit", ["euler", "symplectic-euler@1/37"]), ("stiff-spring", ["verlet", "backward-euler"])]
    {
        let times = [240_u32, 57, 1].map(|laps| {
            let (mut race, _) = start(&launch(lab), None, &solvers);
            (1..=laps)
                .for_each(|done| drop(lap(&mut race, Vec::new(), 4.0 * f64::from(done) / f64::from(laps))));
            Vec::from_iter(
                race.board().unwrap().standings().iter().map(|standing| standing.diverges_at.unwrap()),
            )
        });
        times
            .iter()
            .flat_map(|own| own.iter().zip(&times[0]))
            .for_each(|(own, first)| near(*own, *first, 1e-9));
    }
}
