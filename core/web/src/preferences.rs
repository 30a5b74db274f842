//! The dialog of the language and of access, and the language in the page's address.

use forcelab_presenter::preferences::{LanguageMenu, Switch, Switches, choose_language, first_language};
use forcelab_presenter::sharing::{in_language, split_language};
use forcelab_presenter::theme;
use forcelab_presenter::theme::Room;
use forcelab_sim::Description;
use forcelab_wording::{Language, Problem, text};

use crate::bridge;
use crate::form::{Form, element};
use crate::storage::LocalStorage;

pub struct Preferences {
    pub switches: Switches,
    /// The language that a link has set. It stays in the address until the user chooses another.
    linked: Option<Language>,
    is_open: bool,
}

impl Preferences {
    /// Starts in the language that was last chosen, or else in one of the `system`'s.
    pub fn new(system: Vec<String>) -> Preferences {
        first_language(&LocalStorage, system).choose();
        Preferences { switches: Switches::new(&LocalStorage), linked: None, is_open: false }
    }

    /// Takes up a link's language, if it has one. Gives the rest of the link, and why its language is of no use.
    pub fn follow_link(&mut self, link: &str) -> (String, Option<Problem>) {
        let (language, rest) = split_language(link);
        if let Ok(Some(language)) = &language {
            self.linked.insert(language.clone()).clone().choose();
        }
        (rest, language.err())
    }

    /// Puts a link into the address.
    pub fn show_link(&self, link: &str) {
        bridge::show_link(&self.linked.as_ref().map_or(link.into(), |language| in_language(link, language)));
    }

    pub fn follow_system(&mut self, contrast: bool, reduced_motion: bool) {
        self.switches.follow_system(Switch::HighContrast, contrast);
        self.switches.follow_system(Switch::ReducedMotion, reduced_motion);
        self.furnish_room();
    }

    fn furnish_room(&self) {
        let [contrast, reduced_motion] =
            [Switch::HighContrast, Switch::ReducedMotion].map(|it| self.switches.is_on(it));
        theme::set_room(Room { contrast, reduced_motion, ..theme::room() });
    }

    /// `lab` is the lab that is open, and `link` leads to what is shown.
    pub fn show(&mut self, form: &mut Form, lab: Option<&Description>, link: &str) {
        self.is_open |= form.wants_preferences;
        self.is_open = self.is_open
            && !form.dialog("dialog#preferences", text!(preferences), |form| {
                if let Some(language) = menu(form, lab) {
                    choose_language(&LocalStorage, language);
                    self.linked.take().into_iter().for_each(|_| self.show_link(link));
                }
                form.text("p.faint.small", text!(language_note));
                for switch in Switch::ALL {
                    let mut is_on = self.switches.is_on(switch);
                    if form.checkbox("label.check", switch.title(), &mut is_on) {
                        self.switches.choose(&LocalStorage, switch, is_on);
                        self.furnish_room();
                    }
                }
            });
    }
}

/// Each language is a radio button with an id, so that it keeps the focus while the words around it change.
fn menu(form: &mut Form, lab: Option<&Description>) -> Option<Language> {
    let LanguageMenu { items, current } = LanguageMenu::new(lab);
    form.add("fieldset#languages", |form| {
        form.text("legend", text!(language));
        let mut is_chosen = |(index, (language, name)): &(usize, (Language, String))| {
            let radio = element("input").with("type", "radio").with("name", "language");
            let (radio, event) = form.control(radio.with("id", format!("language-{}", language.tag())), "");
            form.add(element("label.check").with("lang", language.tag()), |form| {
                form.empty(radio.with("checked", *index == current));
                form.words(name);
            });
            event.is_some()
        };
        items.into_iter().enumerate().filter(&mut is_chosen).last().map(|(_, (language, _))| language)
    })
}
