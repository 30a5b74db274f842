//! The form in which a teacher writes a lesson's questions, answers and mysteries, and the edits that it makes.

use forcelab_labfile::Document;
use forcelab_labfile::edit::{Source, number, quoted};
use forcelab_sim::BodyView;
use forcelab_wording::{shortened, text};

use super::field::{Edit, Field, FieldKind, Row};
use crate::playback::Run;
use crate::plots::quantities;

/// A new list of what is revealed has the motions of this many bodies.
const FEW: usize = 4;

/// Some rows under one heading.
pub struct Card {
    /// The heading.
    pub title: String,
    /// The rows.
    pub rows: Vec<Row>,
}

/// The lesson's title, its mysteries, each of its questions, and the buttons that add one.
pub fn cards(source: &Source, run: &Run) -> Vec<Card> {
    let (form, questions) = (Form(source), source.items("questions"));
    let title = run.description.title.clone();
    let mut lesson = vec![
        form.row(text!(form_title), "title", "", FieldKind::Text),
        form.row(text!(form_id), "id", &title, FieldKind::Text),
        form.row(text!(form_notes), "notes", "", FieldKind::Notes),
    ];
    let untranslated = Document::read("", &source.0).and_then(|file| file.untranslated());
    lesson.extend(untranslated.into_iter().flatten().filter_map(|(language, texts)| {
        let (count, example) = (texts.len(), shortened(texts.first()?, 60));
        Some(Row { title: text!(translation_lacks, language, count, example), fields: Vec::new() })
    }));
    let mut cards = vec![Card { title: text!(card_lesson), rows: lesson }, form.mysteries(run)];
    cards.extend(questions.iter().enumerate().map(|(index, question)| form.question(index, question)));

    let asks: Vec<_> = questions.iter().filter_map(|question| question.shown("ask")).collect();
    let mut names = (questions.len() + 1..).map(|number| text!(question_number, number));
    let ask = quoted(&names.find(|name| !asks.contains(name)).unwrap_or_default());
    let mystery = source.items("sliders").into_iter().find(is_mystery);
    let [answer, unit] = [("name", "1"), ("unit", "")].map(|(field, usual)| {
        quoted(&mystery.as_ref().and_then(|slider| slider.shown(field)).unwrap_or(usual.into()))
    });
    let [yes, no] = [text!(choice_yes), text!(choice_no)].map(|choice| quoted(&choice));
    let kinds = [
        (text!(add_choice), format!(", choices: [{yes}, {no}], predict: {}", questions.is_empty())),
        (text!(add_number), format!(", unit: {unit}, answer: {answer}")),
        (text!(add_words), String::new()),
    ];
    let add = |(title, fields): (String, String)| {
        button("questions", title, vec![Edit::Push("questions".into(), format!("(ask: {ask}{fields})"))])
    };
    cards.push(Card {
        title: text!(card_add),
        rows: vec![Row { title: String::new(), fields: kinds.map(add).into() }],
    });
    cards
}

fn is_mystery(slider: &Source) -> bool {
    slider.get("mystery") == Some("true")
}

fn button(path: &str, title: String, edits: Vec<Edit>) -> Field {
    Field {
        path: format!("{path}/{title}"),
        shown: title,
        hint: String::new(),
        kind: FieldKind::Button(edits),
    }
}

fn remove(path: &str, title: String) -> Field {
    button(path, title, vec![Edit::Put(path.into(), None)])
}

struct Form<'a>(&'a Source);

impl Form<'_> {
    fn row(&self, title: String, path: &str, hint: &str, kind: FieldKind) -> Row {
        Row { title, fields: vec![Field::of(self.0, path, hint, kind)] }
    }

    fn mysteries(&self, run: &Run) -> Card {
        let (sliders, mut rows) =
            (self.0.items("sliders"), vec![Row { title: text!(mystery_help), fields: Vec::new() }]);
        for (index, slider) in sliders.iter().enumerate() {
            let (name, path) = (slider.shown("name").unwrap_or_default(), format!("sliders/{index}"));
            rows.push(self.row(text!(form_mystery, name), &format!("{path}/mystery"), "", FieldKind::Switch));
            let end = |index: usize| {
                Field::of(
                    self.0,
                    &format!("{path}/range/{index}"),
                    "",
                    FieldKind::Component { index, defaults: &["0", "1"] },
                )
            };
            rows.extend(
                is_mystery(slider).then(|| Row { title: text!(form_range), fields: vec![end(0), end(1)] }),
            );
        }
        let menu = |path: &str, title: String, items| Row {
            title: String::new(),
            fields: vec![Field {
                path: path.into(),
                shown: title,
                hint: String::new(),
                kind: FieldKind::Actions(items),
            }],
        };
        rows.push(menu("sliders", text!(add_mystery), self.new_mysteries(run)));
        if sliders.iter().any(is_mystery) {
            let revealed: Vec<_> = self.0.items("reveal").iter().filter_map(|item| item.shown("")).collect();
            let has_list = self.0.get("reveal").is_some();
            rows.push(Row {
                title: if has_list { text!(reveal_listed) } else { text!(reveal_usual) },
                fields: Vec::new(),
            });
            let of_name = |(index, name): (usize, &String)| {
                remove(&format!("reveal/{index}"), format!("{} ×", run.description.caption(name)))
            };
            rows.extend(has_list.then(|| Row {
                title: String::new(),
                fields: revealed.iter().enumerate().map(of_name).collect(),
            }));
            let usual = self.usual_quantities(run);
            let all = quantities(run, None).into_iter().flat_map(|group| group.quantities);
            let add = |[name, caption]: [String; 2]| {
                (
                    caption,
                    usual
                        .iter()
                        .chain([&name])
                        .map(|name| Edit::Push("reveal".into(), quoted(name)))
                        .collect(),
                )
            };
            let is_new = |[name, _]: &[String; 2]| !revealed.contains(name) && !usual.contains(name);
            rows.push(menu("reveal", text!(add_reveal), all.filter(is_new).map(add).collect()));
        }
        Card { title: text!(card_mysteries), rows }
    }

    /// A list of what is revealed takes the place of the usual quantities, so a new one starts with the commonest.
    fn usual_quantities(&self, run: &Run) -> Vec<String> {
        let moving = run.frame().moving.iter().take(if self.0.get("reveal").is_some() { 0 } else { FEW });
        moving
            .flat_map(|view| ["x", "y", "vx", "vy", "speed"].map(|part| format!("{}.{part}", view.name)))
            .collect()
    }

    /// The edits that let pupils see each mass that is a plain number, once the number at `hidden` is a mystery.
    fn reveal_masses(&self, run: &Run, hidden: &str) -> Vec<Edit> {
        let (moving, listed) = (&run.frame().moving, self.0.items("reveal"));
        let path = |view: &BodyView| format!("bodies/{}/mass", view.order);
        let name = |view: &BodyView| format!("{}.mass", view.name);
        if self.0.get("reveal").is_some() || moving.len() > FEW {
            let own = moving.iter().find(|view| path(view) == hidden).map(name);
            let index = listed.iter().position(|item| item.shown("") == own);
            return Vec::from_iter(index.map(|index| Edit::Put(format!("reveal/{index}"), None)));
        }
        let is_known = |view: &&BodyView| {
            path(view) != hidden && self.0.get(&path(view)).is_none_or(|mass| mass.parse::<f64>().is_ok())
        };
        let masses: Vec<_> = moving.iter().filter(is_known).map(name).collect();
        let usual = if masses.is_empty() { Vec::new() } else { self.usual_quantities(run) };
        usual.iter().chain(&masses).map(|name| Edit::Push("reveal".into(), quoted(name))).collect()
    }

    /// Each plain number of the scene that could become a mystery, with the edits that make it one.
    fn new_mysteries(&self, run: &Run) -> Vec<(String, Vec<Edit>)> {
        // Each has what people call it, its slider's name, its path, its default if it has one, and its unit.
        let mut numbers = Vec::new();
        for (index, body) in self.0.items("bodies").iter().enumerate().take(30) {
            let is_fixed = body.get("fixed") == Some("true")
                || matches!(body.variant("shape"), Some("Plane" | "Ground"));
            let Some(body) = body.shown("name").filter(|_| !is_fixed) else { continue };
            let own = [
                (text!(quantity_mass), "mass", Some(1.0), "kg"),
                (text!(force_friction), "friction", Some(0.2), ""),
                (text!(quantity_charge), "charge", None, "C"),
            ];
            numbers.extend(own.map(|(what, field, usual, unit)| {
                (text!(quantity_of, what, body), field, format!("bodies/{index}/{field}"), usual, unit)
            }));
        }
        for (index, _) in self
            .0
            .items("forces")
            .iter()
            .enumerate()
            .filter(|(_, force)| force.variant("") == Some("Spring"))
            .take(30)
        {
            numbers.push((
                text!(stiffness_of_spring, number = index + 1),
                "stiffness",
                format!("forces/{index}/stiffness"),
                None,
                "N/m",
            ));
        }
        let mystery = |(title, name, path, usual, unit): (String, &str, String, Option<f64>, &str)| {
            let value = self
                .0
                .get(&path)
                .map_or(usual, |written| written.parse().ok())
                .filter(|value| *value > 0.0)?;
            let ([value, low, high], name) = (
                [1.0, 0.5, 2.0].map(|factor| number(factor * value)),
                quoted(&self.0.free_name("sliders", name)),
            );
            let slider = format!(
                "(name: {name}, value: {value}, range: ({low}, {high}), unit: {}, mystery: true)",
                quoted(unit)
            );
            let mut edits = self.reveal_masses(run, &path);
            edits.extend([Edit::Push("sliders".into(), slider), Edit::Put(path, Some(name))]);
            Some((title, edits))
        };
        numbers.into_iter().filter_map(mystery).collect()
    }

    fn question(&self, index: usize, question: &Source) -> Card {
        let path = |field: &str| format!("questions/{index}/{field}").trim_end_matches('/').to_string();
        let row = |title: String, field: &str, hint: &str, kind| self.row(title, &path(field), hint, kind);
        let choices: Vec<_> =
            question.items("choices").iter().filter_map(|choice| choice.shown("")).collect();
        let (answer, is_choice) = (question.shown("answer"), !choices.is_empty());
        let is_number = !is_choice && (answer.is_some() || question.get("unit").is_some());
        let kind_of_answer = |is_optional: bool| match is_choice {
            true => FieldKind::Menu { values: choices.clone(), is_optional },
            false => FieldKind::Number,
        };
        let mut rows = vec![row(text!(form_ask), "ask", "", FieldKind::Notes)];
        if is_choice {
            let field = Field {
                shown: choices.join("\n"),
                ..Field::of(self.0, &path("choices"), "", FieldKind::Choices)
            };
            rows.push(Row { title: text!(form_choices), fields: vec![field] });
        }
        rows.push(row(text!(form_predict), "predict", "", FieldKind::Switch));
        if is_choice || is_number {
            rows.push(row(text!(form_answer), "answer", &text!(form_answer_hint), kind_of_answer(true)));
            rows.push(row(
                text!(form_points),
                "points",
                if answer.is_some() { "1" } else { "0" },
                FieldKind::Number,
            ));
        }
        if is_number {
            rows.push(row(text!(form_unit), "unit", "", FieldKind::Text));
            rows.push(row(text!(form_within), "within", "0.02", FieldKind::Number));
        }
        for mistake in (0..question.items("mistakes").len()).map(|number| format!("mistakes/{number}")) {
            let mut wrong = row(text!(form_mistake), &format!("{mistake}/answer"), "", kind_of_answer(false));
            wrong.fields.push(remove(&path(&mistake), text!(delete_mistake)));
            rows.extend([wrong, row(text!(form_hint), &format!("{mistake}/hint"), "", FieldKind::Notes)]);
        }
        let wrong = |right: &String| {
            choices.iter().find(|choice| *choice != right).cloned().unwrap_or(format!("2*({right})"))
        };
        let mistake = answer.as_ref().map(|right| {
            format!("(answer: {}, hint: {})", quoted(&wrong(right)), quoted(&text!(first_hint)))
        });
        let mut buttons = Vec::from_iter(
            mistake
                .map(|item| button(&path(""), text!(add_mistake), vec![Edit::Push(path("mistakes"), item)])),
        );
        if let Some(above) = index.checked_sub(1).map(|above| format!("questions/{above}")) {
            let swap = vec![
                Edit::Put(path(""), self.0.get(&above).map(String::from)),
                Edit::Put(above, Some(question.0.clone())),
            ];
            buttons.push(button(&path(""), text!(move_up), swap));
        }
        buttons.push(remove(&path(""), text!(delete_question)));
        rows.push(Row { title: String::new(), fields: buttons });
        Card { title: text!(question_number, number = index + 1), rows }
    }
}
