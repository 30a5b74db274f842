//! Finds a font on this computer for a language whose letters the built-in fonts lack.

use std::collections::BTreeSet;
use std::sync::{LazyLock, OnceLock};

use egui::FontData;
use fontdb::{Database, FaceInfo, Style, Weight};
use forcelab_wording::Catalogue;

/// What each catalogue needs, in their order. It is looked for when it is first asked for.
static NEEDS: LazyLock<Vec<OnceLock<Need>>> =
    LazyLock::new(|| Catalogue::all().iter().map(|_| OnceLock::new()).collect());

/// What the window needs to draw a language.
pub enum Need {
    /// The built-in fonts have its letters.
    Nothing,
    /// This font of the computer's has them.
    Font(FontData),
    /// No font has them.
    Unmet,
}

/// The built-in font that has the most signs.
pub fn signs() -> Option<FontData> {
    egui::FontDefinitions::default().font_data.get("Hack").map(|face| (**face).clone())
}

pub fn need_of(catalogue: &Catalogue) -> &'static Need {
    let index = Catalogue::all().iter().position(|known| known.tag == catalogue.tag).unwrap_or(0);
    NEEDS[index].get_or_init(|| {
        let mut letters: BTreeSet<_> = catalogue.source.chars().filter(|sign| sign.is_alphabetic()).collect();
        if let Some(face) =
            signs().as_ref().and_then(|font| ttf_parser::Face::parse(&font.font, font.index).ok())
        {
            letters.retain(|letter| face.glyph_index(*letter).is_none());
        }
        if letters.is_empty() { Need::Nothing } else { font_with(&letters).map_or(Need::Unmet, Need::Font) }
    })
}

fn font_with(letters: &BTreeSet<char>) -> Option<FontData> {
    let mut fonts = Database::new();
    fonts.load_system_fonts();
    let mut faces: Vec<_> = fonts.faces().filter(|face| face.style == Style::Normal).collect();
    // A collection has a face for each of several countries, and that of simplified Chinese is marked "sc".
    let rank = |face: &&FaceInfo| {
        let name = face.post_script_name.to_lowercase();
        (
            face.weight.0.abs_diff(Weight::NORMAL.0),
            face.monospaced,
            name.contains("serif"),
            !name.contains("sc"),
        )
    };
    faces.sort_by_cached_key(rank);
    let read = |bytes: &[u8], index: u32| {
        let face = ttf_parser::Face::parse(bytes, index).ok()?;
        let has_all = letters.iter().all(|letter| face.glyph_index(*letter).is_some());
        // It is kept for as long as the program runs, and every picture's context shares it.
        has_all.then(|| FontData { index, ..FontData::from_static(bytes.to_vec().leak()) })
    };
    faces.into_iter().find_map(|face| fonts.with_face_data(face.id, read)?)
}
