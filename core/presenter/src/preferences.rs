//! The user's language and their choices about access. What the user has not chosen follows the system.

use forcelab_sim::Description;
use forcelab_wording::{Catalogue, Language, text};

use crate::classroom::Locker;

/// People's choices lie under these keys and those of [`Switch`], so none may change.
const LANGUAGE_KEY: &str = "forcelab language";

/// The language to start in: the one that was last chosen from the menu, or else the first of the `system`'s that
/// Forcelab has. If it has none of those, a lab may still have a translation into the first.
pub fn first_language(locker: &dyn Locker, system: impl IntoIterator<Item = String>) -> Language {
    let kept = locker.read(LANGUAGE_KEY).ok().flatten().and_then(|tag| Language::new(&tag).ok());
    let system: Vec<_> = system.into_iter().filter_map(|tag| Language::new(&tag).ok()).collect();
    let known = system.iter().find(|language| language.has_catalogue()).or(system.first());
    kept.or(known.cloned()).unwrap_or_else(Language::english)
}

/// Uses a language from now on, and the next time too if the device will keep it.
pub fn choose_language(locker: &dyn Locker, language: Language) {
    _ = locker.write(LANGUAGE_KEY, Some(language.tag()));
    language.choose();
}

/// The menu of languages.
pub struct LanguageMenu {
    /// Each language, with what it calls itself. A language that only the open lab has goes by its tag.
    pub items: Vec<(Language, String)>,
    /// The index of the one that is in use.
    pub current: usize,
}

impl LanguageMenu {
    /// Lists Forcelab's languages, and those of the `lab` that is open.
    pub fn new(lab: Option<&Description>) -> LanguageMenu {
        let own =
            Catalogue::all().iter().filter_map(|each| Some((Language::new(each.tag).ok()?, each.name())));
        let labs = lab.into_iter().flat_map(|lab| lab.translations.languages());
        let labs = labs.filter_map(|tag| Some((Language::new(tag).ok()?, tag.to_string())));
        let items: Vec<_> = own.chain(labs.filter(|(language, _)| !language.has_catalogue())).collect();
        let chosen = Language::chosen();
        let current = items.iter().position(|(language, _)| language.is_kin_of(&chosen)).unwrap_or(0);
        LanguageMenu { items, current }
    }
}

/// A choice that is on or off.
#[derive(Clone, Copy, PartialEq)]
#[expect(missing_docs, reason = "each is named after its title")]
pub enum Switch {
    HighContrast,
    ReducedMotion,
    SingleKeys,
    Announcements,
}

impl Switch {
    /// Every switch.
    pub const ALL: [Switch; 4] =
        [Switch::HighContrast, Switch::ReducedMotion, Switch::SingleKeys, Switch::Announcements];

    /// What its checkbox says.
    pub fn title(self) -> String {
        match self {
            Switch::HighContrast => text!(high_contrast),
            Switch::ReducedMotion => text!(reduced_motion),
            Switch::SingleKeys => text!(single_keys),
            Switch::Announcements => text!(announcements),
        }
    }

    fn key(self) -> &'static str {
        ["forcelab contrast", "forcelab reduced motion", "forcelab single keys", "forcelab announcements"]
            [self as usize]
    }
}

/// The state of every switch.
pub struct Switches {
    /// What the system asks for.
    usual: [bool; 4],
    chosen: [Option<bool>; 4],
}

impl Switches {
    /// Takes up the choices that have been kept.
    pub fn new(locker: &dyn Locker) -> Switches {
        let chosen = Switch::ALL.map(|switch| locker.read(switch.key()).ok().flatten()?.parse().ok());
        Switches { usual: [false, false, true, true], chosen }
    }

    /// Whether a switch is on.
    pub fn is_on(&self, switch: Switch) -> bool {
        self.chosen[switch as usize].unwrap_or(self.usual[switch as usize])
    }

    /// Takes in what the system asks for.
    pub fn follow_system(&mut self, switch: Switch, is_on: bool) {
        self.usual[switch as usize] = is_on;
    }

    /// Takes in the user's choice. If the system asks for the same, the switch follows the system again.
    pub fn choose(&mut self, locker: &dyn Locker, switch: Switch, is_on: bool) {
        let own = Some(is_on).filter(|is_on| *is_on != self.usual[switch as usize]);
        self.chosen[switch as usize] = own;
        _ = locker.write(switch.key(), own.map(|is_on| is_on.to_string()).as_deref());
    }
}
