//! The `translations` of a lab file, and the texts that need them.

use std::collections::HashSet;

use forcelab_wording::{Language, Problem, Translations, paragraphs, text_key};

use crate::edit::{Source, quoted};
use crate::{Document, Named, Spanned};

impl Document {
    /// The translations that the file carries.
    pub fn translations(&self) -> Result<Translations, Problem> {
        let mut all = Translations::default();
        for (tag, phrases) in &self.file.translations.0 {
            let language = Language::new(tag).map_err(|problem| self.locate(tag.place, problem))?;
            for (text, translation) in &phrases.0 {
                all.add(&language, text, translation).map_err(|problem| self.locate(text.place, problem))?;
            }
        }
        Ok(all)
    }

    /// For each language that the file has, its tag and the texts that have no translation into it.
    pub fn untranslated(&self) -> Result<Vec<(String, Vec<String>)>, Problem> {
        let (translations, texts) = (self.translations()?, self.texts_for_people());
        let lacking = |tag: &str| {
            let lacking = || texts.iter().filter(|text| !translations.has(text)).cloned().collect();
            Ok((tag.into(), Language::new(tag)?.during(lacking)))
        };
        translations.languages().map(lacking).collect()
    }

    /// Every text of the file that a screen shows, paragraph by paragraph.
    fn texts_for_people(&self) -> Vec<String> {
        let file = &self.file;
        let mut texts = Vec::from_iter([&file.title, &file.summary, &file.notes].into_iter().flatten());
        texts.extend(file.sliders.iter().flat_map(|slider| [&slider.name.value, &slider.help]));
        texts.extend(file.bodies.iter().filter_map(|body| body.caption.as_ref()));
        for question in &file.questions {
            texts.extend([&question.ask].into_iter().chain(&question.choices).map(|text| &text.value));
            texts.extend(question.mistakes.iter().map(|mistake| &mistake.hint));
        }
        let copied = (file.regions.iter().map(|region| &region.body))
            .chain(file.chains.iter().map(|chain| &chain.body))
            .chain(file.discs.iter().map(|disc| &disc.body));
        let names = (file.bodies.iter().chain(copied).filter_map(|body| body.name.as_ref()))
            .chain(file.readouts.iter().map(|readout| &readout.name))
            .chain(file.events.iter().map(|event| &event.name))
            .chain(file.joints.iter().filter_map(|joint| joint.name()))
            .chain(file.forces.iter().filter_map(|force| force.label_and_body()[0]));
        texts.extend(names.map(|name| &name.value));
        texts.into_iter().flat_map(|text| paragraphs(text)).collect()
    }

    /// The file's text, without the translations of what it does not say, such as the `hints` that have been taken
    /// out of it. Any other phrase stays if it has gaps, or if it may be one of a plugin's texts.
    pub(crate) fn without_needless_translations(&self, hints: &[&str]) -> String {
        let mut source = Source(self.text().into());
        let keys = |text: &str| Vec::from_iter(paragraphs(text).map(|part| text_key(&part)));
        let said: HashSet<_> =
            self.texts_for_people().iter().chain(&self.file.topic).flat_map(|text| keys(text)).collect();
        let hints: HashSet<_> = hints.iter().flat_map(|hint| keys(hint)).collect();
        let is_needed = |text: &str| {
            let may_be_said = text.contains("{}") || self.plugin().is_some();
            keys(text).into_iter().all(|key| said.contains(&key) || (may_be_said && !hints.contains(&key)))
        };
        let table = |(tag, phrases): &(Spanned<String>, Named<String>)| {
            let needed = phrases.0.iter().filter(|(text, _)| is_needed(text));
            let lines = needed.map(|(text, new)| format!("            {}: {},\n", quoted(text), quoted(new)));
            format!("        {}: {{\n{}        }},\n", quoted(tag), lines.collect::<String>())
        };
        let tables: String = self.file.translations.0.iter().map(table).collect();
        if !tables.is_empty() {
            source.set("translations", &format!("{{\n{tables}    }}"));
        }
        source.0
    }
}
