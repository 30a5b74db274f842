//! The letters file: a letter and x y z on each line, as people type it or spreadsheets save it.

use forcelab_sdk::prelude::*;

/// No letter may start further than this from the middle along any axis, in m.
const FURTHEST: f64 = 1000.0;

/// The file may have this many MB, which is 200 bytes for each letter of the largest flock.
const LARGEST: usize = 4;

/// Each letter with its place. An error names the line.
pub fn read(text: &str) -> Result<Vec<(char, Vec3)>, String> {
    if text.len() > LARGEST << 20 {
        return Err(format!(
            "the `letters` file is larger than {LARGEST} MB. Check that it is the right file."
        ));
    }
    let (mut letters, mut order) = (Vec::new(), [0, 1, 2, 3]);
    for (line, number) in text.trim_start_matches('\u{feff}').lines().zip(1..) {
        let content = ["#", "//"].iter().fold(line, |line, mark| line.split(mark).next().unwrap_or(line));
        let refuse = |cause: String| {
            let shown: String = line.trim().chars().take(60).collect();
            format!(
                "line {number} of the `letters` file, `{shown}`, {cause}. Write a letter and x y z, as in `A 1 2.5 -3`."
            )
        };
        let fields = split(content);
        if let Some(named) = order_in(&fields).filter(|_| letters.is_empty()) {
            order = named;
        } else if !(fields.is_empty() || (letters.is_empty() && is_heading(&fields))) {
            letters.push(letter_and_place(&fields, order).map_err(refuse)?);
        }
    }
    if letters.is_empty() {
        return Err(
            "the `letters` file has no letters. Write a letter and x y z on each line, as in `A 1 2.5 -3`."
                .into(),
        );
    }
    Ok(letters)
}

/// The capital under which a character flies, if there is a tile for it. Accents of Latin-1 stay.
pub fn tile_for(character: char) -> Option<char> {
    let mut capitals = character.to_uppercase();
    let letter = capitals.next().filter(|_| capitals.next().is_none()).unwrap_or(character);
    [letter, character].into_iter().find(|letter| letter.is_alphabetic() && u8::try_from(*letter).is_ok())
}

/// A line's fields. The separator is the first of tab, semicolon, bar, space and comma that leaves four
/// fields. With any separator but the comma, a comma is a decimal mark.
fn split(line: &str) -> Vec<String> {
    let clean =
        |field: &str| field.trim().trim_matches(['"', '\'', '“', '”']).trim().replace(['−', '–'], "-");
    let between = |separator: char| -> Vec<String> {
        let mut fields: Vec<_> = line.split(separator).map(clean).skip_while(String::is_empty).collect();
        fields.truncate(fields.iter().rposition(|field| !field.is_empty()).map_or(0, |last| last + 1));
        fields
    };
    let words: Vec<_> = line.split_whitespace().map(clean).collect();
    let is_whole = |fields: &[String]| {
        fields.len() == 4
            && fields.iter().all(|field| !field.starts_with([',', ';']) && !field.ends_with([',', ';']))
    };
    let mut tries = ['\t', ';', '|'].map(between).into_iter().chain([words.clone(), between(',')]);
    tries.find(|fields| is_whole(fields)).unwrap_or_else(|| {
        // As typed with a mixture, such as `A 1, 2, 3` or `A 1,2,3`. `A 1,5 2` is ambiguous, and is refused.
        let after_letter = words.get(1..).unwrap_or_default().join(" ");
        let numbers: Vec<_> = after_letter.split([',', ';']).map(clean).collect();
        match line.contains([',', ';']) {
            true if numbers.len() == 3 && words[0].chars().count() == 1 => [&words[..1], &numbers].concat(),
            true if line.contains(';') => between(';'),
            true if words.len() == 1 || words[0].contains(',') => between(','),
            _ => words,
        }
    })
}

/// The columns of the letter, x, y and z, if this is a header that names the three axes.
fn order_in(fields: &[String]) -> Option<[usize; 4]> {
    let names = |field: &String, axis: &str| {
        field.split(|sign: char| !sign.is_alphabetic()).any(|word| word.eq_ignore_ascii_case(axis))
    };
    let [x, y, z] = ["x", "y", "z"].map(|axis| fields.iter().position(|field| names(field, axis)));
    let axes = [x?, y?, z?];
    let others: Vec<_> = (0..fields.len()).filter(|column| !axes.contains(column)).collect();
    (fields.len() == 4 && others.len() == 1).then(|| [others[0], axes[0], axes[1], axes[2]])
}

/// Whether a line before the first letter is a title or a header, and not a letter gone wrong.
fn is_heading(fields: &[String]) -> bool {
    let numbers = fields.iter().filter(|field| number(field).is_some()).count();
    let names_axes = fields
        .iter()
        .skip(1)
        .take(3)
        .filter_map(|field| field.chars().next())
        .map(|first| first.to_ascii_lowercase())
        .eq(['x', 'y', 'z']);
    let has_a_letters_form = fields.len() == 4 && fields[0].chars().count() == 1;
    let is_sentence = numbers == 0
        && !has_a_letters_form
        && fields.len() > 1
        && fields[1..].iter().all(|field| field.starts_with(char::is_alphabetic));
    names_axes || is_sentence || (fields[0].chars().count() > 1 && numbers < 2)
}

fn number(field: &str) -> Option<f64> {
    field.replace(',', ".").parse().ok().filter(|value: &f64| value.is_finite())
}

fn letter_and_place(fields: &[String], order: [usize; 4]) -> Result<(char, Vec3), String> {
    if fields.len() != 4 {
        return Err(format!("has {} value{}, not 4", fields.len(), if fields.len() == 1 { "" } else { "s" }));
    }
    let [name, x, y, z] = order.map(|column| &fields[column]);
    let letter = name
        .parse()
        .ok()
        .and_then(tile_for)
        .ok_or(format!("has `{name}`, which is not one letter from A to Z"))?;
    let coordinate = |axis: &str, field: &String| match number(field) {
        Some(value) if value.abs() <= FURTHEST => Ok(value),
        Some(_) => Err(format!("has {axis} = {field}, which is more than {FURTHEST} m away")),
        None if field.is_empty() => Err(format!("has no {axis}")),
        None => Err(format!("has `{field}` for {axis}, which is not a number")),
    };
    Ok((letter, vec3(coordinate("x", x)?, coordinate("y", y)?, coordinate("z", z)?)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_of_typing_gives_the_same_letters() {
        let files = [
            "A 1 2.5 -3\nB 0 4 5",
            "\u{feff}a\t1\t2.5\t-3\r\n\r\nb\t0\t4\t5\r\n",
            "letter,x,y,z\nA,1,2.5,-3\n,,,\nB,0,4,5,\n",
            "# my flock\n  A,  1, 2.5,  -3  // first\nB 0, 4, 5 # last",
            "Flock of 2026\nL;x (m);y (m);z (m)\nA;1;2,5;−3\nB;0;4;5",
            "A small flock\n\"A\",\"1\",\"2.5\",\"-3\"\nB 0,4,5",
            "Z (m),pos_y,X,name\n-3,2.5,1,A\n5,4,0,B",
            "sep=;\nA 1,0 2,5 -3,0\nB\u{a0}0 +4 5e0",
        ];
        for file in files {
            assert_eq!(
                read(file),
                Ok(vec![('A', vec3(1.0, 2.5, -3.0)), ('B', vec3(0.0, 4.0, 5.0))]),
                "{file}"
            );
        }
    }

    #[test]
    fn line_that_cannot_be_read_is_named_by_its_number() {
        let cases = [
            ("A 1 2", "has 3 values"),
            ("A", "has 1 value,"),
            ("A 1 2 3 4", "has 5 values"),
            ("A 1,5 2", "has 3 values"),
            ("A,1,,3", "has no y"),
            ("A 1 two 3", "`two` for y"),
            ("A one two three", "`one` for x"),
            ("A 1 2 nan", "`nan` for z"),
            ("A 1e9 2 3", "more than 1000 m"),
            ("AB 1 2 3", "`AB`, which is not one letter"),
            ("7 1 2 3", "`7`, which is not one letter"),
            ("1 2 3", "has 3 values"),
        ];
        for (line, cause) in cases {
            for (before, number) in [("", 1), ("x y z\n\nB 1 2 3\n", 4)] {
                let message = read(&format!("{before}{line}\nC 1 2 3")).unwrap_err();
                assert!(
                    message.starts_with(&format!("line {number} ")) && message.contains(cause),
                    "{message}"
                );
            }
        }
        assert!(read("B 1 2 3\nthe end").unwrap_err().starts_with("line 2 "));
        assert!(read("letter x y z\n# none yet").unwrap_err().contains("has no letters"));
    }
}
