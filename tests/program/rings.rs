//! No files of a crate import each other in a ring. A name that is only re-exported counts as coming from
//! the file that defines it.

use std::collections::{BTreeMap, BTreeSet};

use crate::launch::root;
use crate::sources::sources;

/// A path from the root of a crate.
type Name = Vec<String>;

/// The code of each module of one crate.
struct Modules(BTreeMap<Name, String>);

/// Writes out the paths of a tree such as `a::{b, c::{d, e}}`.
fn paths_in(tree: &str) -> Vec<String> {
    let Some((start, rest)) = tree.split_once('{') else {
        return vec![tree.split(" as ").next().unwrap().trim().into()];
    };
    let mut depth = 0;
    let branches = rest[..rest.rfind('}').unwrap()].split(|sign| {
        depth += i32::from(sign == '{') - i32::from(sign == '}');
        sign == ',' && depth == 0
    });
    branches
        .flat_map(paths_in)
        .filter(|end| !end.is_empty())
        .map(|end| format!("{}{end}", start.trim()))
        .collect()
}

/// Each `use` of a file, with whether it is public, and then the rest of its code.
fn split_imports(code: &str) -> (Vec<(bool, String)>, String) {
    let (mut imports, mut rest, mut lines) = (Vec::new(), String::new(), code.lines().map(str::trim));
    while let Some(line) = lines.next() {
        let Some((visibility, tree)) = line
            .split_once("use ")
            .filter(|(start, _)| ["", "pub ", "pub(crate) ", "pub(super) "].contains(start))
        else {
            rest += &format!("{line}\n");
            continue;
        };
        let mut tree = tree.to_string();
        while !tree.contains(';') {
            tree += lines.next().unwrap();
        }
        imports.extend(
            paths_in(tree.trim_end_matches(';')).into_iter().map(|path| (!visibility.is_empty(), path)),
        );
    }
    (imports, rest)
}

impl Modules {
    /// Where a path leads from a module, unless it leaves the crate.
    fn absolute(&self, module: &Name, path: &str) -> Option<Name> {
        let (first, mut name) = (path.split("::").next()?, module.clone());
        let is_child = self.0.contains_key(&[&module[..], &[first.into()]].concat());
        (is_child || ["crate", "self", "super"].contains(&first)).then_some(())?;
        for part in path.split("::") {
            match part {
                "crate" => name.clear(),
                "super" => drop(name.pop()),
                "self" => {}
                part => name.push(part.into()),
            }
        }
        Some(name)
    }

    /// The module that defines a name.
    fn home(&self, name: &Name) -> Name {
        let depth = (0..=name.len()).rfind(|depth| self.0.contains_key(&name[..*depth])).unwrap();
        let module = name[..depth].to_vec();
        let mut imports = split_imports(&self.0[&module])
            .0
            .into_iter()
            .filter_map(|(_, path)| self.absolute(&module, &path));
        let source = imports.find(|import| {
            depth < name.len() && import.last() == name.get(depth) && import[..import.len() - 1] != module
        });
        source.map_or(module, |source| self.home(&source))
    }

    fn used_by(&self, module: &Name) -> BTreeSet<Name> {
        let (imports, rest) = split_imports(&self.0[module]);
        let words: BTreeSet<_> =
            rest.split(|sign: char| !sign.is_alphanumeric() && !"_:".contains(sign)).collect();
        let is_used = |path: &str| words.iter().any(|word| word.split(':').next() == path.rsplit(':').next());
        let imported = imports
            .iter()
            .filter(|(is_public, path)| !is_public || is_used(path))
            .map(|(_, path)| path.as_str());
        let paths = imported.chain(words.iter().copied().filter(|word| word.contains("::")));
        paths
            .filter_map(|path| self.absolute(module, path))
            .map(|name| self.home(&name))
            .filter(|home| home != module)
            .collect()
    }

    /// The modules that are in a ring, or that lead to one.
    fn tangled(&self) -> Vec<String> {
        let mut graph: BTreeMap<_, _> =
            self.0.keys().map(|module| (module.clone(), self.used_by(module))).collect();
        while let Some(leaf) =
            graph.iter().find(|(_, used)| used.iter().all(|other| !graph.contains_key(other)))
        {
            graph.remove(&leaf.0.clone());
        }
        graph.into_keys().map(|module| module.join("/")).collect()
    }
}

#[test]
fn no_files_import_each_other_in_a_ring() {
    let crates = ["core", "plugins"]
        .into_iter()
        .flat_map(|top| root().join(top).read_dir().unwrap().map(move |entry| (top, entry.unwrap())));
    for (top, entry) in crates {
        let folder = format!("{top}/{}/src", entry.file_name().display());
        let module = |(path, code): (std::path::PathBuf, String)| {
            let path = path.strip_prefix(&folder).unwrap().with_extension("");
            let parts = path.iter().map(|part| part.display().to_string());
            (parts.filter(|part| !["mod", "lib", "main"].contains(&part.as_str())).collect(), code)
        };
        assert_eq!(Modules(sources(&folder).map(module).collect()).tangled(), [""; 0], "in {folder}");
    }
}

#[test]
fn ring_is_found_through_a_re_export() {
    let tangled = |b: &str| {
        let files = [
            (vec![], "mod a;\nmod b;\npub use b::B;"),
            (vec!["a".into()], "use crate::{B};\nstruct A(B);"),
            (vec!["b".into()], b),
        ];
        Modules(files.map(|(name, code)| (name, code.into())).into()).tangled()
    };
    assert_eq!(tangled("struct B;"), [""; 0]);
    assert_eq!(tangled("struct B(Box<super::a::A>);"), ["a", "b"]);
}
