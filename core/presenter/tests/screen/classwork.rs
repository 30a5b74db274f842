//! A pupil's work on a lesson: the mystery, the prediction, and what is kept.

use std::rc::Rc;

use forcelab_labfile::Plot;
use forcelab_presenter::marks::Bars;
use forcelab_presenter::playback::Playback;
use forcelab_presenter::plots::quantities;
use forcelab_presenter::screen::{Group, Purpose, Screen};
use forcelab_presenter::sharing::{open_hand_in, read_link};
use forcelab_presenter::tables;
use forcelab_session::LabSource;

use crate::shell::*;

const LESSON: &str = include_str!("../../../../tests/frozen/hand-in-1/lesson.ron");

/// Follows the teacher's link on a device.
fn visit(device: &Rc<Storage>, practice: bool) -> Screen {
    let link = open(LESSON).link(true, practice).unwrap();
    let mut screen = Screen::new(Playback::new(&launcher(), read_link(&link).unwrap()), device.clone());
    settle(&mut screen);
    screen
}

fn sign_in(screen: &mut Screen, name: &str) {
    screen.sign_in(name);
    settle(screen);
}

/// Signs in, predicts, and plays to the end.
fn at_work(device: &Rc<Storage>, name: &str, practice: bool) -> Screen {
    let mut screen = visit(device, practice);
    sign_in(&mut screen, name);
    screen.classwork.answer(0, "Steadily");
    settle(&mut screen);
    press(&mut screen, "P");
    wait(&mut screen, 1.0);
    screen
}

fn answers(screen: &Screen) -> Vec<String> {
    screen.classwork.questions().into_iter().map(|asked| asked.answer).collect()
}

#[test]
fn prediction_comes_before_play_and_is_then_locked() {
    let mut screen = visit(&Rc::default(), false);
    press(&mut screen, "P .");
    wait(&mut screen, 0.25);
    assert!(screen.playback.time() == 0.0 && notice(&screen).contains("prediction"));
    assert_eq!(answers(&screen), [""]);

    let mut screen = at_work(&Rc::default(), "Pupil A", false);
    screen.classwork.answer(0, "Faster and faster");
    assert_eq!(answers(&screen), ["Steadily", "", ""]);
}

#[test]
fn mystery_follows_the_name_and_is_shown_nowhere() {
    let mass = |name| body(&at_work(&Rc::default(), name, false), "block").mass;
    assert!(mass("Pupil A") == mass(" pupil  a") && mass("Pupil A") != mass("Pupil B"));

    let mut screen = at_work(&Rc::default(), "Pupil A", false);
    near(body(&screen, "block").velocity.x, 3.0 / mass("Pupil A"), 1e-9);
    press(&mut screen, "O Y");
    let run = screen.playback.run().unwrap();
    assert!(run.description.parameters.is_empty() && Bars::of(run).is_none());
    let readouts: Vec<_> =
        tables::readouts(run).into_iter().map(|(name, _, expected)| (name, expected)).collect();
    assert_eq!(readouts, [("Speed".into(), None)]);
    let offered = quantities(run, None).into_iter().flat_map(|group| group.quantities).map(|[name, _]| name);
    for name in offered {
        assert!(
            ["t", "speed", "block.x", "block.vx"].contains(&&*name) || name.starts_with("block.push"),
            "{name}"
        );
    }
    let mut shown = lines(&free_body(&screen).table()).concat() + &free_body(&screen).summary();
    shown.extend(texts(&mut screen).into_iter().map(|(text, _)| text));
    shown += &String::from_utf8(screen.export(Purpose::Trials).unwrap()).unwrap();
    assert!(!shown.contains(&format!("{:.2}", mass("Pupil A"))) && !shown.contains("momentum"), "{shown}");

    for hidden in ["mass", "block.px", "kinetic", "2*momentum", "block.mass"] {
        screen.add_plot(Plot { y: vec![hidden.into()], ..Plot::default() });
        assert!(screen.figure(screen.plots.current).unwrap().findings().is_err(), "{hidden}");
    }
    assert!(!screen.can_open(Group::Build) && screen.lab_file().is_err());
}

#[test]
fn work_survives_a_reload_for_each_pupil_until_it_is_cleared() {
    let device = Rc::default();
    for (name, answer) in [("Pupil A", "1"), ("Pupil B", "2,5")] {
        let mut screen = at_work(&device, name, false);
        screen.classwork.answer(1, answer);
        press(&mut screen, "Y");
    }
    let mut screen = visit(&device, false);
    assert_eq!((screen.classwork.pupil(), trials(&screen).len()), (Some("Pupil B"), 2));
    assert_eq!(answers(&screen), ["Steadily", "2,5", ""]);
    screen.clear_work();
    settle(&mut screen);
    assert!(!device.texts.borrow().values().any(|text| text.contains("Pupil B")) && screen.trials.is_empty());
    sign_in(&mut screen, "PUPIL A");
    assert_eq!(answers(&screen), ["Steadily", "1", ""]);
}

#[test]
fn full_storage_is_said_at_once_and_the_hand_in_saves_the_work() {
    let device = Rc::default();
    let mut screen = at_work(&device, "Pupil A", false);
    assert!(screen.classwork.trouble().is_none() && !screen.has_unsaved_work(false));
    device.is_full.set(true);
    screen.classwork.answer(2, "</script> & so on");
    assert!(screen.classwork.trouble().unwrap().contains("it is full") && screen.has_unsaved_work(false));

    let hand_in = screen.hand_in(&[]).unwrap();
    assert!(!screen.has_unsaved_work(false) && hand_in.matches("</script>").count() == 1);
    let mut again = screen_of(open_hand_in(&launcher(), &hand_in).unwrap());
    settle(&mut again);
    assert_eq!(answers(&again), ["Steadily", "", "</script> & so on"]);
    assert_eq!(body(&again, "block").mass, body(&screen, "block").mass);
}

#[test]
fn only_practice_marks_at_once_but_a_wrong_unit_is_always_named() {
    for practice in [false, true] {
        let mut screen = at_work(&Rc::default(), "Pupil A", practice);
        let weight = 9.81 * body(&screen, "block").mass;
        let mut remark = |typed: &str| {
            screen.classwork.answer(1, typed);
            screen.classwork.questions()[1].remark.clone().unwrap_or_default().0
        };
        assert_eq!(remark(&weight.to_string()).contains("That is its weight."), practice);
        assert!(remark("2 N").contains("kg"));
        assert_eq!(screen.playback.setup().launch.lab.text().contains("weight"), practice);
    }
}

#[test]
fn short_link_to_a_bundled_lesson_opens_the_pupils_copy() {
    let mut teachers = screen_of(Playback::new(&launcher(), read_link("lab=lesson-5-momentum").unwrap()));
    settle(&mut teachers);
    for (practice, end) in [(false, "&for=pupils"), (true, "&for=practice")] {
        let link = teachers.link(false, practice).unwrap();
        assert_eq!(link, format!("lab=lesson-5-momentum{end}"));
        let mut pupils = screen_of(Playback::new(&launcher(), read_link(&link).unwrap()));
        settle(&mut pupils);
        assert_eq!(pupils.playback.setup().launch.lab.text().contains("hint:"), practice);
        assert!(!pupils.can_open(Group::Build));
    }
    assert!(read_link("lab=ramp&for=everyone").is_err());
}

#[test]
fn another_name_starts_a_new_sheet_and_says_where_the_work_is() {
    let mut screen = at_work(&Rc::default(), "Pupil A", false);
    sign_in(&mut screen, "Pupil AB");
    assert!(answers(&screen) == [""] && notice(&screen).contains("Pupil A\""), "{}", notice(&screen));
}

#[test]
fn teacher_drops_hand_ins_on_the_lesson_and_gets_the_gradebook() {
    let hand_in = |name: &str, factor: f64| {
        let mut screen = at_work(&Rc::default(), name, false);
        screen.classwork.answer(1, &(factor * body(&screen, "block").mass).to_string());
        ("work.html".to_string(), screen.hand_in(&[]).unwrap().into_bytes())
    };
    let mut screen = open(LESSON);
    assert!(screen.marks(&["work.html".into()]) && !screen.marks(&["other.ron".into()]));
    screen.mark_files(vec![
        hand_in("Pupil A", 1.01),
        hand_in("Pupil B", 1.03),
        ("torn.html".into(), b"<html>".into()),
    ]);
    settle(&mut screen);
    let class = &screen.marking.results().unwrap().as_ref().unwrap().class;
    assert_eq!(class.scores(), [["Pupil A", "2/2"], ["Pupil B", "0/2"]]);
    assert!(class.notes.len() == 1 && class.notes[0].brief().contains("torn"), "{:?}", class.notes);
    assert!(String::from_utf8(screen.export(Purpose::Gradebook).unwrap()).unwrap().contains("Pupil A"));
}

/// Each line has a lesson, and how a pupil works out its mystery at the end of a run. The tenth is done with a ruler.
#[test]
fn each_bundled_lesson_can_be_answered_from_what_a_pupil_sees() {
    let ways = [
        ("lesson-1-", "speed/t", "g"),
        ("lesson-2-", "64/range", "g"),
        ("lesson-3-", "(9.81/acceleration - 3)/2", "load"),
        ("lesson-4-", "(9.81 - speed^2/2)/3.3983", "roughness"),
        ("lesson-5-", "2*(1.5 - v1)/v2", "filling"),
        ("lesson-6-", "tension/6", "mass"),
        ("lesson-7-", "speed^2*2e7/6.674e13", "planet_mass"),
        ("lesson-8-", "0.2*tension*t/spin", "inertia"),
        ("lesson-9-", "20*(t/(10*pi))^2", "mass"),
        ("lesson-11-", "(weight - tension)/0.03924", "density"),
        ("lesson-12-", "1.44*force/4.494", "dome_charge"),
    ];
    let labs = pollster::block_on(launcher().list()).unwrap().labs;
    for (start, formula, mystery) in ways {
        let source: &LabSource = &labs.iter().find(|lab| lab.name.starts_with(start)).unwrap().source;
        let lesson = forcelab_labfile::Document::read("", &source.text()).unwrap().lesson().unwrap();
        let mut screen = open(&source.text());
        sign_in(&mut screen, "Pupil A");
        let forcelab_labfile::lesson::Form::Choice(choices) = &lesson.questions[0].form else {
            panic!("{start}")
        };
        screen.classwork.answer(0, &choices[0]);
        settle(&mut screen);
        press(&mut screen, "P");
        wait(&mut screen, if start == "lesson-6-" { 0.5 } else { 20.0 });
        let run = screen.playback.run().unwrap();
        let probe = |name| forcelab_sim::Probe::new(name, &run.description, None);
        assert!(probe(mystery).is_err(), "{start} shows {mystery}");
        let measured =
            probe(formula).unwrap_or_else(|problem| panic!("{start}: {problem}")).value(run.frame());
        let drawn = lesson.value_for(mystery, "Pupil A").unwrap();
        assert!((measured / drawn - 1.0).abs() < 0.01, "{start}: {measured} is not {drawn}");
    }
}
