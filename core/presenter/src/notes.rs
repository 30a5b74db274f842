//! Typesets the formulas in a lab's notes.
//!
//! A formula is written in bold, as in `**F = m·a**`. It is shown as a textbook shows it: with its symbols in
//! italics, its numbers, units and functions upright, and set apart if it is a paragraph of its own.

use forcelab_sim::Description;
use pulldown_cmark::{Event, Parser, Tag, TagEnd, TextMergeWithOffset};

/// Words of one or two letters that are no symbols.
const UPRIGHT: [&str; 12] = ["ln", "kg", "Hz", "of", "to", "in", "at", "is", "if", "or", "on", "by"];

/// The Markdown that stands beside the scene. A lab with no notes has its summary there, unless it has questions.
pub fn notes(lab: &Description) -> String {
    typeset(&lab.say(if lab.notes.is_empty() && !lab.is_lesson { &lab.summary } else { &lab.notes }))
}

/// The same Markdown, with each formula typeset.
fn typeset(notes: &str) -> String {
    let events: Vec<_> = TextMergeWithOffset::new(Parser::new(notes).into_offset_iter()).collect();
    let (mut typeset, mut end) = (String::new(), 0);
    for (index, three) in events.windows(3).enumerate() {
        let [(Event::Start(Tag::Strong), span), (Event::Text(_), inner), (Event::End(TagEnd::Strong), _)] =
            three
        else {
            continue;
        };
        let formula = &notes[inner.clone()];
        if formula.contains(['=', '≈', '∝', '·', '√', '<', '>', '≤', '≥']) && !formula.contains(['*', '\n'])
        {
            let is_alone = events[..index]
                .last()
                .is_some_and(|(event, _)| *event == Event::Start(Tag::Paragraph))
                && events.get(index + 3).is_some_and(|(event, _)| *event == Event::End(TagEnd::Paragraph));
            typeset.extend([&notes[end..span.start], if is_alone { "> " } else { "" }, &in_italics(formula)]);
            end = span.end;
        }
    }
    typeset + &notes[end..]
}

/// A formula with each symbol between asterisks. Whatever follows a number and a space is a unit.
fn in_italics(formula: &str) -> String {
    let (mut typeset, mut is_after_number) = (String::new(), false);
    for term in formula.split_inclusive(' ') {
        let letters: Vec<_> = term.chars().collect();
        let is_letter = |sign: &char| sign.is_alphabetic() && (sign.is_ascii() || ('α'..='ω').contains(sign));
        for run in letters.chunk_by(|a, b| is_letter(a) == is_letter(b)) {
            let word = String::from_iter(run);
            let is_symbol =
                is_letter(&run[0]) && run.len() <= 2 && !is_after_number && !UPRIGHT.contains(&&*word);
            typeset += &if is_symbol { format!("*{word}*") } else { word };
        }
        is_after_number = term.trim_end().ends_with(|sign: char| sign.is_ascii_digit());
    }
    typeset
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn symbols_are_italic_and_units_and_functions_are_not() {
        assert_eq!(
            typeset("So **v₁ = g·t·sin θ**, or **g = 9.81 m/s²**."),
            "So *v*₁ = *g*·*t*·sin *θ*, or *g* = 9.81 m/s²."
        );
        assert_eq!(typeset("If **dt < 2/ω**."), "If *dt* < 2/*ω*.");
        assert_eq!(typeset("**Predict:** it.\n\n**L = I·ω**\n"), "**Predict:** it.\n\n> *L* = *I*·*ω*\n");
    }
}
