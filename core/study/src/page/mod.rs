//! A comparison as one HTML page, which needs no other file and has no script.

mod chart;
mod pictures;

use forcelab_sim::figures::{plain, significant};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::structure::Structure;
use crate::{Comparison, Picture, color_of, energy_picture};

/// The page. maud escapes every text that goes into it.
pub fn page(comparison: &Comparison) -> String {
    let Comparison { description, board, time, portrait, reference_runs: [best, loose], .. } = comparison;
    let energy = |solver: usize| {
        energy_picture(&board.reference, vec![(solver, comparison.tracks[solver].energy_errors.clone())])
    };
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (description.title) ": solvers compared" }
                style { (PreEscaped(include_str!("style.css"))) }
            }
            body {
                h1 { (description.title) ": solvers compared over " (plain(*time)) " s" }
                p { (description.summary) }
                p.verdict { (prose(&board.verdict())) }
                (table(board.table(true)))
                @for remark in comparison.remarks() { p.remark { (prose(&remark.to_string())) } }
                @for note in board.notes() { p.method { (prose(&note)) } }
                .sweeps { (table(comparison.sweep_table())) }
                h2 { "Paths" }
                p.method { "The reference is grey, as far as it goes." }
                (for_each(comparison, &|solver| pictures::paths(comparison, solver)))
                h2 { "Error" }
                (together(comparison, &pictures::errors(comparison)))
                p.method {
                    "The charts of step and cost have only the runs whose errors count. A solver is missing from them if its \
                     error is always too small to measure, or always as large as the motion."
                }
                h2 { "Energy error" }
                p.method {
                    "This is how much more energy a solver has than the reference, or than it began with if the energy is \
                     conserved. Each picture has a scale of its own."
                }
                (for_each(comparison, &energy))
                @if let Some(phase) = portrait.phase(board.reference.crawl(description.pace())) {
                    h2 { "Phase portraits" }
                    p.method { (phase.title) ". The reference is grey." }
                    (for_each(comparison, &|solver| phase.only(solver)))
                }
                @for section in portrait.sections() {
                    h2 { "Poincaré section" }
                    p.method { (prose(&section.title)) ". The reference is grey." }
                    (for_each(comparison, &|solver| section.only(solver)))
                }
                @if let Some(structure) = &comparison.structure { (tests(comparison, structure)) }
                p.method {
                    "Error is the largest distance of any body from the reference, at 100 evenly spaced times. A solver leaves \
                     the reference when that passes 1% of the extent of the motion, which is "
                    (significant(board.reference.extent(), 3)) " m. The reference is " code { (best) } ", checked against " code { (loose) }
                    ". Made by Forcelab, with seed " (description.seed)
                    @for parameter in &description.parameters { ", " (parameter.name) " = " (parameter.control.text()) } "."
                }
            }
        }
    };
    page.into_string()
}

fn tests(comparison: &Comparison, structure: &Structure) -> Markup {
    let [reversal, area, stability] = structure.methods();
    let [ways, patches, maps] = structure.pictures();
    html! {
        h2 { "Tests of structure" }
        (table(structure.table()))
        @for remark in structure.remarks() { p.remark { (prose(&remark.to_string())) } }
        h3 { "Forward and back" }
        p.method { (reversal) }
        (together(comparison, &[ways]))
        h3 { "A patch of phase space" }
        p.method { (area) }
        (for_each(comparison, &|solver| patches.only(solver)))
        h3 { "Regions of stability" }
        p.method { (stability) }
        (for_each(comparison, &|solver| maps.only(solver)))
    }
}

/// Sets what stands between backticks as code.
fn prose(text: &str) -> Markup {
    html! { @for (index, part) in text.split('`').enumerate() { @if index % 2 == 1 { code { (part) } } @else { (part) } } }
}

fn name(index: usize, name: &str) -> Markup {
    html! { b.name style=(format!("color: #{:06x}", color_of(index))) { (index + 1) ". " (name) } }
}

/// A picture of each solver that has anything to show.
fn for_each(comparison: &Comparison, picture: &dyn Fn(usize) -> Picture) -> Markup {
    html! {
        .figures {
            @for (solver, entrant) in comparison.board.entrants.iter().enumerate() {
                @let picture = picture(solver);
                @if picture.curves.iter().any(|curve| curve.solver.is_some() && !curve.points.is_empty()) {
                    figure { figcaption { (name(solver, &entrant.choice.to_string())) } (PreEscaped(chart::draw(&picture))) }
                }
            }
        }
    }
}

/// Pictures that the solvers share, with their key.
fn together(comparison: &Comparison, pictures: &[Picture]) -> Markup {
    html! {
        p { @for (index, entrant) in comparison.board.entrants.iter().enumerate() { (name(index, &entrant.choice.to_string())) " " } }
        .figures { @for picture in pictures { figure { figcaption { (picture.title) } (PreEscaped(chart::draw(picture))) } } }
    }
}

fn table(rows: Vec<Vec<String>>) -> Markup {
    html! {
        .table { table {
            @for header in rows.iter().take(1) { tr { @for cell in header { th { (cell) } } } }
            @for (index, row) in rows.iter().skip(1).enumerate() {
                tr { td { (name(index, &row[0])) } @for cell in &row[1..] { td { (cell) } } }
            }
        } }
    }
}
