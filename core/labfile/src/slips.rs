//! Slips of typing. The parser says only where it stopped; the text round that place tells why.

use forcelab_wording::problem;

use crate::Place;
use crate::fault::Fault;
use crate::tokens::{tokens, words};

/// The slip that explains a parser's `fault` in the whole `text` of a file, if there is one.
pub(crate) fn behind(fault: &Fault, text: &str) -> Option<Fault> {
    let (before, rest) = text.split_at(fault.place.start - Place::of(text).start);
    let found = |at: &str, problem| Some(Fault { place: Place::of(at), problem, ..*fault });
    let (here, last) = (&rest[..rest.ceil_char_boundary(1)], words(before).last().unwrap_or(""));
    if text.starts_with("{\\rtf") {
        return found(&text[..5], problem!(rich_text));
    } else if let Some(first) = words(text).next().filter(|_| words(text).nth(1) == Some(":")) {
        return found(first, problem!(no_opening_bracket));
    } else if let Some(quote) = unclosed_quote(text, before.len()) {
        return found(quote, problem!(quote_not_closed));
    } else if last.starts_with('\'') {
        return found(&last[..1], problem!(single_quote));
    }
    let problem = match here.chars().next().filter(|_| fault.is_of_syntax) {
        Some('“' | '”' | '„' | '‘' | '’' | '\'' | '«') => {
            problem!(curly_quote)
        }
        Some('−' | '–' | '—') => problem!(dash_for_minus),
        Some('/' | '*' | '^' | '+') => problem!(formula_not_quoted),
        Some('=') => problem!(expected_colon),
        Some(';') => problem!(expected_comma),
        Some(odd) if odd.is_whitespace() && !odd.is_ascii() => {
            problem!(odd_space)
        }
        Some(_) if here == "#" || last.starts_with('#') => {
            problem!(hash_comment)
        }
        Some(_) if is_number(last) && is_a_unit(rest) => {
            problem!(number_with_unit)
        }
        _ => {
            let open = still_open(before)?;
            return if let Some(number) = decimal_comma(text, open, rest).filter(|_| fault.is_of_syntax) {
                found(number, problem!(decimal_comma, number = number.replace(',', ".")))
            } else if still_open(text).is_some() {
                let (bracket, line) = (&text[open..=open], text[..=open].lines().count());
                // The parser goes on to the next closing bracket, which may be many lines later.
                let at = if [")", "]", "}"].contains(&here) { bracket } else { here };
                found(at, problem!(bracket_not_closed, bracket, line))
            } else {
                None
            };
        }
    };
    found(here, problem)
}

fn is_number(word: &str) -> bool {
    word.parse::<f64>().is_ok()
}

/// Whether a text starts with a word that is not the name of the next field.
fn is_a_unit(text: &str) -> bool {
    text.starts_with(|sign: char| sign.is_alphabetic() || sign == '°') && words(text).nth(1) != Some(":")
}

/// If the file's last text never ends: the opening quote of the last one before `at` that runs past
/// its line, or right up to `at`. From there on, every quote has been taken for the wrong end.
fn unclosed_quote(text: &str, at: usize) -> Option<&str> {
    let last = words(text).last()?;
    (last.starts_with('"') && (last.len() == 1 || !last.ends_with('"'))).then_some(())?;
    let spans = tokens(text, 0..text.len()).take_while(|span| span.start <= at);
    let overrun = spans.filter(|span| span.end == at || text[span.clone()].contains('\n'));
    let long = overrun.map(|span| &text[span]).filter(|word| word.starts_with('"')).last();
    Some(&long.unwrap_or(last)[..1])
}

/// Where the innermost bracket is that is open at the end of a text.
fn still_open(text: &str) -> Option<usize> {
    let mut open = Vec::new();
    for span in tokens(text, 0..text.len()) {
        match &text[span.clone()] {
            "(" | "[" | "{" => open.push(span.start),
            ")" | "]" | "}" => drop(open.pop()),
            _ => {}
        }
    }
    open.pop()
}

/// If `rest` starts with a number: the last one up to there, within the bracket at `open`, that looks
/// like `9,81`.
fn decimal_comma<'a>(text: &'a str, open: usize, rest: &str) -> Option<&'a str> {
    let end = text.len() - rest.len() + tokens(rest, 0..rest.len()).next()?.end;
    is_number(words(rest).next()?).then_some(())?;
    let spans: Vec<_> = tokens(text, open..end).collect();
    let is_whole = |word: &str| word.parse::<i64>().is_ok();
    spans.windows(3).rev().map(|three| &text[three[0].start..three[2].end]).find(|number| {
        number
            .split_once(',')
            .is_some_and(|(whole, part)| is_whole(whole) && is_number(part) && !part.starts_with('-'))
    })
}
