//! The window's language, and the menu that chooses it.

use egui::{Button, RichText, Ui};
use forcelab_presenter::preferences::{LanguageMenu, choose_language, first_language};
use forcelab_presenter::theme;
use forcelab_sim::Description;
use forcelab_wording::{Language, text};

use crate::files::DataFolder;
use crate::fonts::{Need, need_of};
use crate::style;

/// The language that was last chosen, or else the system's, as far as the window can show it.
pub fn first() -> Language {
    let can_be_shown = |language: &Language| hindrance(language).is_none();
    let system = sys_locale::get_locales().filter(|tag| Language::new(tag).is_ok_and(|it| can_be_shown(&it)));
    Some(first_language(&DataFolder, system)).filter(can_be_shown).unwrap_or_else(Language::english)
}

/// Why the window cannot show a language, if it cannot.
fn hindrance(language: &Language) -> Option<String> {
    match language.is_right_to_left {
        true => Some(text!(language_needs_page)),
        false => matches!(need_of(language.catalogue), Need::Unmet).then(|| text!(language_needs_font)),
    }
}

/// `lab` is the lab that is open, which may have languages of its own.
pub fn menu(ui: &mut Ui, lab: Option<&Description>) {
    ui.menu_button(text!(language), |ui| {
        ui.set_max_width(theme::scaled(240.0));
        let LanguageMenu { items, current } = LanguageMenu::new(lab);
        for (index, (language, name)) in items.into_iter().enumerate() {
            let why_not = hindrance(&language);
            // The name of a language that cannot be drawn cannot be drawn either.
            let name = if why_not.is_some() { language.tag().into() } else { name };
            why_not.is_none().then(|| style::add_font_for(ui.ctx(), language.catalogue));
            let item = ui.add_enabled(why_not.is_none(), Button::selectable(index == current, name));
            if item.on_disabled_hover_text(why_not.unwrap_or_default()).clicked() {
                choose_language(&DataFolder, language);
            }
        }
        ui.label(RichText::new(text!(language_note)).small().weak());
    });
}
