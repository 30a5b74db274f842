//! Links, includes and paths name what exists.

use super::pages::*;
use super::require;
use crate::launch::root;

/// Written like paths of the repository, but in an archive, a user's folder or a table.
const ELSEWHERE: &[&str] = &[
    "CRATES.txt",
    "NOTICES.txt",
    "assignment.ron",
    "forcelab-sdk/",
    "n/a",
    "results.json",
    "scene.ron",
    "site/",
    "site/manual/index.html",
    "target/",
    "target/site",
];

#[test]
fn every_link_and_anchor_resolves() {
    check_each(|page, item| {
        let Item::Link(link) = item else { return Ok(false) };
        if link.starts_with("https://") {
            return Ok(false);
        }
        let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
        let path = if file.is_empty() { page.path.clone() } else { page.path.with_file_name(file) };
        require(path.exists(), format!("there is no {file}"))?;
        if page.path.starts_with(root().join("book")) {
            let is_built = !file.ends_with(".md") || contents().contains(&format!("({file})"));
            require(is_built && !file.starts_with(".."), format!("{file} is not in the built book"))?;
        }
        let is_it = |(_, item): &(usize, Item)| matches!(item, Item::Anchor(name) if name == anchor);
        require(
            anchor.is_empty() || Page::read(path).items.iter().any(is_it),
            format!("there is no {link}"),
        )?;
        Ok(true)
    });
}

#[test]
fn every_page_is_in_the_contents_or_included_and_every_include_exists() {
    let (pages, mut reached) = (pages(), contents());
    for page in &pages {
        for include in page.text.split("{{#include ").skip(1) {
            let include = include.split_once("}}").unwrap().0;
            let (file, anchor) = include.split_once(':').unwrap_or((include, ""));
            let source = std::fs::read_to_string(page.path.with_file_name(file)).unwrap_or_default();
            let has = |mark| source.lines().any(|line| line.ends_with(&format!("{mark}: {anchor}")));
            assert!(
                !source.is_empty() && (anchor.is_empty() || has("ANCHOR") && has("ANCHOR_END")),
                "{}: there is no {include}",
                page.path.display()
            );
            reached += &format!("({file})");
        }
    }
    for name in pages.iter().map(|page| page.path.file_name().unwrap().to_str().unwrap()) {
        let is_reached =
            ["README.md", "SUMMARY.md"].contains(&name) || reached.contains(&format!("({name})"));
        assert!(is_reached, "{name} is not in the book");
    }
}

#[test]
fn every_path_exists() {
    let is_source = |entry: &walkdir::DirEntry| {
        ["target", ".git", "node_modules"].iter().all(|name| entry.file_name() != *name)
    };
    let entries = walkdir::WalkDir::new(root()).into_iter().filter_entry(is_source);
    let paths: Vec<_> = entries.flatten().map(walkdir::DirEntry::into_path).collect();
    check_each(|_, item| {
        let Item::Code(code) = item else { return Ok(false) };
        if !is_path(code) || ELSEWHERE.contains(&code.as_str()) {
            return Ok(false);
        }
        let known = code.split("NAME").next().unwrap();
        // A path may be given from the folder that its page is about.
        require(paths.iter().any(|path| path.ends_with(known)), format!("there is no {code}"))?;
        Ok(true)
    });
}

fn is_path(code: &str) -> bool {
    let is_file = code.rsplit_once('.').is_some_and(|(stem, extension)| {
        !stem.is_empty() && "c h json lock md png ron rs sh toml txt yml".split(' ').any(|it| it == extension)
    });
    let is_in_folder =
        code.contains('/') && code.starts_with(|first: char| first.is_lowercase() || first == '.');
    (is_file || is_in_folder)
        && code.chars().all(|sign| sign.is_ascii_alphanumeric() || "/._-".contains(sign))
}
