//! A screen in another language: its words and numbers change, and its files and marks do not.

use forcelab_labfile::Document;
use forcelab_labfile::lesson::for_pupils;
use forcelab_presenter::Gallery;
use forcelab_presenter::classroom::Worksheet;
use forcelab_presenter::editor::Piece;
use forcelab_presenter::playback::{Playback, Setup};
use forcelab_presenter::preferences::{LanguageMenu, choose_language, first_language};
use forcelab_presenter::screen::{Page, Purpose};
use forcelab_presenter::sharing::{in_language, read_link, split_language};
use forcelab_presenter::{notes, read_number, tables};
use forcelab_session::{LabSource, bundled_names};
use forcelab_wording::{Language, paragraphs};

use crate::shell::*;

const LESSON: &str = r#"(title: "Fall", notes: "Watch.\n\nThen answer.", gravity: (0, -8, 0), dt: "1/256",
    sliders: [(name: "mass", value: 2.5, range: (1, 5))], readouts: [(name: "drop", value: "-ball.y", unit: "m")],
    bodies: [(name: "ball", shape: Sphere(radius: 0.5), mass: "mass")],
    questions: [
        (ask: "Which way?", choices: ["Up", "Down"], answer: "Down", mistakes: [(answer: "Up", hint: "Look again.")]),
        (ask: "What mass?", unit: "kg", answer: "mass"),
    ],
    translations: {
        "es": {"Fall": "Caída", "Watch.": "Mira.", "drop": "descenso", "Which way?": "¿Hacia dónde?", "Down": "Abajo",
               "Look again.": "Mira otra vez."},
        "pt": {"Fall": "Queda"},
    })"#;

fn language(tag: &str) -> Language {
    Language::new(tag).unwrap()
}

#[test]
fn lab_is_shown_in_its_translation_and_what_is_missing_stays() {
    language("es-AR").choose();
    let mut screen = open(LESSON);
    wait(&mut screen, 0.25);
    let run = screen.playback.run().unwrap();
    assert_eq!([run.title(), notes(&run.description)], ["Caída", "Mira.\n\nThen answer."]);
    assert_eq!(tables::readouts(run), [("Descenso".into(), "0,2500 m".into(), None)]);
    assert_eq!(screen.playback.time_text(), "t = 0,250 s");
    assert_eq!(screen.classwork.questions()[0].title, "1. ¿Hacia dónde?");

    let menu = LanguageMenu::new(Some(&run.description));
    assert_eq!([&menu.items[menu.current].1, &menu.items.last().unwrap().1], ["Español", "pt"]);
    language("pt-BR").choose();
    assert_eq!([run.title(), screen.playback.time_text()], ["Queda", "t = 0.250 s"]);
}

#[test]
fn files_are_the_same_in_every_language() {
    let files = |tag: &str| {
        language(tag).choose();
        let mut screen = open(LESSON);
        screen.sign_in("A pupil");
        settle(&mut screen);
        wait(&mut screen, 0.25);
        press(&mut screen, "Y");
        [(0, "Down"), (1, "2,5")]
            .into_iter()
            .for_each(|(index, answer)| screen.classwork.answer(index, answer));
        let hand_in = screen.hand_in(&[]).unwrap();
        let tables = [Purpose::Trials, Purpose::PlotTable].map(|purpose| screen.export(purpose).unwrap());

        let mut teacher = open(LESSON);
        teacher.mark_files(vec![("a.html".into(), hand_in.clone().into())]);
        settle(&mut teacher);
        let marks =
            (teacher.file_name(Purpose::Gradebook, None), teacher.export(Purpose::Gradebook).unwrap());
        teacher.open_page(Page::Edit);
        teacher.editor.add_piece(&mut teacher.playback, teacher.view.as_ref().unwrap(), Piece::ALL[1]);
        settle(&mut teacher);
        (Worksheet::in_hand_in(&hand_in).unwrap(), tables, marks, teacher.lab_file().unwrap())
    };
    let english = files("en");
    assert!(String::from_utf8_lossy(&english.2.1).contains("A pupil,2,"), "{english:?}");
    for tag in ["es", "de", "ar"] {
        assert_eq!(files(tag), english, "{tag}");
    }
}

#[test]
fn number_is_taken_with_any_mark_and_any_digits() {
    for typed in ["2,5", "2.5", "٢٫٥", "۲٫۵", "２．５", "2。5", "\u{200f}2,5", "5/2"] {
        assert_eq!(read_number(typed), Some(2.5), "{typed}");
    }
    language("de").choose();
    let mut screen = open(LESSON);
    let mut remark = |typed: &str| {
        screen.classwork.answer(1, typed);
        screen.classwork.questions().remove(1).remark.map(|(remark, _)| remark)
    };
    // In German a point may part the thousands, so the pupil is told how it has been taken.
    assert!(remark("1.500").unwrap().contains("1,5 kg"));
    assert_eq!(remark("1,5"), None);
}

#[test]
fn pupils_copy_has_no_translation_of_a_hint() {
    let [shared, practice] = [false, true].map(|practice| for_pupils(LESSON, practice).unwrap());
    assert!(shared.contains("Abajo") && !shared.contains("otra vez") && !shared.contains("Look again"));
    assert!(practice.contains("otra vez"));
}

#[test]
fn unsound_translation_is_refused_at_its_place() {
    for (table, cause) in
        [(r#""spanish": {}"#, "not the tag of a language"), (r#""es": {"a": "{}"}"#, "has a gap")]
    {
        let problem =
            Document::read("a.ron", &format!("(translations: {{{table}}})")).unwrap().lesson().unwrap_err();
        assert!(problem.brief().contains(cause) && problem.excerpt().is_some(), "{problem}");
    }
}

#[test]
fn twelve_lessons_have_all_their_texts_in_spanish() {
    let lessons: Vec<_> = bundled_names().filter(|name| name.starts_with("lesson-")).collect();
    assert_eq!(lessons.len(), 12);
    for name in lessons {
        let text = LabSource::Named(name.clone()).text();
        for text in [for_pupils(&text, false).unwrap(), text] {
            assert_eq!(
                Document::read(&name, &text).unwrap().untranslated().unwrap(),
                [("es".into(), vec![])],
                "{name}"
            );
        }
    }
}

#[test]
fn five_games_carry_their_own_spanish() {
    language("es").choose();
    for name in ["boids", "hole", "magnet-grid", "magnets", "spray"] {
        let mut screen = screen_of(Playback::new(&launcher(), Setup::of(LabSource::Named(name.into()))));
        settle(&mut screen);
        let lab = &screen.playback.run().unwrap().description;
        let mut own = Vec::from_iter(paragraphs(&lab.notes).chain([lab.title.clone(), lab.summary.clone()]));
        own.extend(lab.parameters.iter().flat_map(|it| [it.name.clone(), it.help.clone()]));
        own.extend(lab.keys.iter().flat_map(|it| [it.name.clone(), it.help.clone()]));
        own.extend(lab.readouts.iter().map(|it| it.name.clone()));
        own.retain(|text| !text.is_empty() && !lab.translations.has(text));
        assert_eq!(own, [""; 0], "{name}");
        let drawn = texts(&mut screen);
        assert!(!drawn.iter().any(|(text, _)| text.contains(" the ") || text.contains(" of ")), "{drawn:?}");
    }
}

#[test]
fn link_and_menu_come_before_the_system() {
    let (storage, system) = (Storage::default(), || ["C", "pt-BR", "fr-CA", "en"].map(String::from));
    assert_eq!(first_language(&storage, system()).tag(), "fr-CA");
    assert_eq!(first_language(&storage, ["pt".into()]).tag(), "pt");
    choose_language(&storage, language("de"));
    assert_eq!(first_language(&storage, system()).tag(), "de");

    let link = in_language("lab=ramp&set.angle=20", &language("zh_hans"));
    let (found, rest) = split_language(&link);
    assert_eq!((found.unwrap().unwrap().tag(), &*rest), ("zh-Hans", "lab=ramp&set.angle=20"));
    assert!(read_link(&link).is_ok() && split_language("lang=spanish").0.is_err());
}

#[test]
fn gallery_draws_its_pictures_again_in_a_new_language() {
    let mut gallery = Gallery::new(&launcher(), None);
    let mut next_preview = || loop {
        gallery.work();
        gallery.tick();
        if let Some(preview) = gallery.previews.pop() {
            return preview.index;
        }
    };
    let first = next_preview();
    assert_ne!(next_preview(), first);
    language("de").choose();
    assert_eq!(next_preview(), first);
}
