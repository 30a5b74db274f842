//! The links of release 0.2, and what that release has kept on a device.

use std::path::Path;
use std::rc::Rc;

use forcelab_labfile::{Document, Model};
use forcelab_presenter::coding::Coding;
use forcelab_presenter::playback::Playback;
use forcelab_presenter::preferences::{Switch, Switches, first_language};
use forcelab_presenter::screen::Screen;
use forcelab_presenter::sharing::{read_link, split_language};
use forcelab_session::LabSource;

use crate::shell::*;

fn frozen(name: &str) -> String {
    std::fs::read_to_string(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/frozen").join(name))
        .unwrap()
}

/// The links to the editor of Python, or else the others.
fn links<const N: usize>(are_to_the_editor: bool) -> [String; N] {
    let all = frozen("link-1/links-of-0.2.txt");
    let links = all.lines().filter(|link| link.starts_with("python=") == are_to_the_editor);
    Vec::from_iter(links.map(String::from)).try_into().unwrap()
}

fn device() -> Rc<Storage> {
    let device = Storage::default();
    for line in frozen("device-1/keys.txt").lines() {
        let (file, key) = line.split_once(' ').unwrap();
        device.texts.borrow_mut().insert(key.replace("\\n", "\n"), frozen(&format!("device-1/work/{file}")));
    }
    Rc::new(device)
}

fn follow(link: &str, device: Rc<Storage>) -> Screen {
    let mut screen =
        Screen::new(Playback::new(&launcher(), read_link(&split_language(link).1).unwrap()), device);
    settle(&mut screen);
    screen
}

#[test]
fn links_keep_their_language_and_their_audience() {
    let tag = |link: &String| split_language(link).0.unwrap().map(|language| language.tag().to_lowercase());
    let [gallery, ramp, pupils, practice, own] = &links(false);
    let tags = [gallery, ramp, pupils, practice, own].map(|link| tag(link).unwrap_or_default());
    assert_eq!(tags, ["es", "es", "", "es-mx", "es"]);
    assert_eq!(split_language(gallery).1, "");

    let launch = |link: &str| read_link(&split_language(link).1).unwrap().launch;
    assert_eq!(launch(ramp).lab, LabSource::Named("ramp".into()));
    assert_eq!(launch(ramp).options.set, [("angle".into(), "20".into())]);
    for (link, has_answers) in [(pupils, false), (practice, true)] {
        let lesson = Document::read("", &launch(link).lab.text()).unwrap().lesson().unwrap();
        assert!(lesson.is_for_pupils && !lesson.questions.is_empty());
        assert_eq!(lesson.has_answers(), has_answers, "{link}");
    }
    assert_eq!(launch(own).lab.name(), "lesson.ron");
    assert_eq!(launch(own).lab.text(), frozen("format-2/lesson-for-pupils.ron"));
}

#[test]
fn links_to_the_editor_lead_to_the_code_that_was_kept() {
    let [force, integrator, backend, lab, verlet, trap] =
        links(true).map(|link| Coding::of_link(&link, device()).unwrap().unwrap());
    for (coding, kind) in
        [(&force, "force"), (&integrator, "integrator"), (&backend, "backend"), (&lab, "lab")]
    {
        assert!(coding.assignment().is_none() && coding.text().contains(&format!("@fl.{kind}(")), "{kind}");
    }
    assert_eq!(force.earlier().unwrap(), "# My earlier force.\n");
    assert!(verlet.assignment().is_some() && verlet.text() == "# My work on Verlet's method.\n");
    assert_eq!((&trap.title()[..], trap.text()), ("A trap", "# My work on the trap.\n"));

    // The teacher's file leads to the same work as its link does.
    let dropped = Coding::of_file("any.ron", &frozen("format-2/assignment.ron"), device()).unwrap();
    assert_eq!(dropped.text(), trap.text());
}

#[test]
fn preferences_that_were_kept_are_taken_up() {
    let device = device();
    assert_eq!(first_language(&*device, ["en".to_string()]).tag(), "es");
    // Each is the opposite of what is usual.
    let switches = Switches::new(&*device);
    assert!(switches.is_on(Switch::HighContrast) && switches.is_on(Switch::ReducedMotion));
    assert!(!switches.is_on(Switch::SingleKeys) && !switches.is_on(Switch::Announcements));
}

#[test]
fn pupils_work_that_was_kept_is_taken_up() {
    let [.., own] = links::<5>(false);
    let screen = follow(&own, device());
    assert_eq!(screen.classwork.pupil(), Some("Student One"));
    let questions = screen.classwork.questions();
    let answers = Vec::from_iter(questions.iter().map(|asked| (&asked.answer[..], asked.is_open)));
    assert_eq!(answers, [("Faster and faster", false), ("2.5", true), ("I timed it for t < 1 s.", true)]);
    let table = String::from_utf8(screen.trials.to_csv().unwrap()).unwrap();
    let (headings, rows) = table.split_once('\n').unwrap();
    let cells = rows.lines().flat_map(|row| row.split(',')).map(|cell| cell.parse::<f64>().ok());
    assert!(headings.contains("t (s),cart.x (m)"), "{headings}");
    assert_eq!(Vec::from_iter(cells), [Some(0.5), Some(0.25), Some(1.0), None]);
    let plot = &screen.plots.list[0];
    assert_eq!((&plot.y[0][..], plot.range, plot.fit), ("cart.vx", Some([0.0, 0.25]), Some(Model::Line)));
}
