//! Gives each reader damaged samples, from a fixed seed. `.ci/fuzz/run` searches far longer.

mod readers;

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed, TestRunner};

/// What may be inserted into a sample: marks that mean something to a parser, and numbers at the edges.
const PIECES: &[&str] = &[
    "(",
    ")",
    "[",
    "]",
    "{",
    "}",
    ",",
    ";",
    ":",
    "\"",
    "r#\"",
    "/*",
    "//",
    "\\",
    "\n",
    "\t",
    "-",
    ".",
    "0",
    "é",
    "\u{feff}",
    "\0",
    "1e308",
    "1e-320",
    "NaN",
    "inf",
    "99999999999999999999",
];

#[derive(Clone, Debug)]
enum Damage {
    Insert(&'static str),
    Overwrite(u8),
    Remove(usize),
    Repeat(usize),
    CutShort,
}

fn damage() -> impl Strategy<Value = Damage> {
    prop_oneof![
        5 => select(PIECES).prop_map(Damage::Insert),
        3 => any::<u8>().prop_map(Damage::Overwrite),
        3 => (1..20_usize).prop_map(Damage::Remove),
        2 => (1..80_usize).prop_map(Damage::Repeat),
        1 => Just(Damage::CutShort),
    ]
}

fn damaged(sample: &[u8], damages: &[(Index, Damage)]) -> Vec<u8> {
    let mut bytes = sample.to_vec();
    for (place, damage) in damages {
        let start = place.index(bytes.len() + 1);
        let next = |length: usize| start..bytes.len().min(start.saturating_add(length));
        let (old, new) = match *damage {
            Damage::Insert(piece) => (next(0), piece.into()),
            Damage::Overwrite(byte) => (next(1), vec![byte]),
            Damage::Remove(length) => (next(length), Vec::new()),
            Damage::Repeat(length) => (next(0), bytes[next(length)].to_vec()),
            Damage::CutShort => (next(usize::MAX), Vec::new()),
        };
        bytes.splice(old, new);
    }
    bytes
}

fn survives(name: &str) {
    let reader = readers::READERS.iter().find(|reader| reader.name == name).unwrap();
    let samples = (reader.samples)();
    assert!(!samples.is_empty());
    for (index, sample) in samples.iter().enumerate() {
        assert!((reader.read)(sample), "sample {index} is sound, but was not taken");
    }

    let config =
        Config { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() };
    let (inputs, taken) =
        ((0..samples.len(), prop::collection::vec((any::<Index>(), damage()), 1..4)), Cell::new(0));
    let outcome = TestRunner::new(config).run(&inputs, |(sample, damages)| {
        taken.set(taken.get() + u32::from((reader.read)(&damaged(&samples[sample], &damages))));
        Ok(())
    });
    outcome.unwrap();
    assert!((10..990).contains(&taken.get()), "{} were taken, so one side went untried", taken.get());
}

macro_rules! tests {
    ($($name:ident),*) => {
        $(#[test]
        fn $name() {
            survives(stringify!($name));
        })*
    };
}

tests!(
    lab,
    assignment,
    recording,
    letters,
    measured,
    roster,
    messages,
    link,
    hand_in,
    typed,
    translations,
    python
);
