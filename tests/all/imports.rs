//! No source file imports itself by way of others.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::Path;

use syn::{Item, ItemMod, UseTree};

/// From the crate's root, such as `["app", "stack"]`.
type ModulePath = Vec<String>;

/// For each module, the full path of everything that it imports.
fn gather(folder: &Path, module: ModulePath, imports: &mut BTreeMap<ModulePath, Vec<ModulePath>>) {
    let file = match module.last() {
        None => folder.join("lib.rs"),
        Some(_) if folder.is_dir() => folder.join("mod.rs"),
        Some(_) => folder.with_extension("rs"),
    };
    let mut used = Vec::new();
    for item in syn::parse_file(&fs::read_to_string(file).unwrap())
        .unwrap()
        .items
    {
        match item {
            Item::Use(item) => flatten(&item.tree, module.clone(), &mut used),
            Item::Mod(item) if item.content.is_none() && !is_for_tests(&item) => {
                let name = item.ident.to_string();
                gather(
                    &folder.join(&name),
                    [&module[..], &[name]].concat(),
                    imports,
                );
            }
            _ => {}
        }
    }
    imports.insert(module, used);
}

fn is_for_tests(module: &ItemMod) -> bool {
    module.ident == "tests" || module.ident == "common"
}

fn flatten(tree: &UseTree, mut path: ModulePath, used: &mut Vec<ModulePath>) {
    let mut follow = |name: String| match name.as_str() {
        "crate" => path.clear(),
        "super" => path.truncate(path.len() - 1),
        "self" => {}
        _ => path.push(name),
    };
    match tree {
        UseTree::Path(step) => {
            follow(step.ident.to_string());
            flatten(&step.tree, path, used);
        }
        UseTree::Name(name) => {
            follow(name.ident.to_string());
            used.push(path);
        }
        UseTree::Group(group) => {
            for tree in &group.items {
                flatten(tree, path.clone(), used);
            }
        }
        UseTree::Glob(_) if path.ends_with(&["prelude".into()]) => {}
        UseTree::Rename(_) | UseTree::Glob(_) => panic!("{path:?} hides what it imports"),
    }
}

/// The module that defines what `path` names, looking through re-exports.
fn home<'a>(path: &[String], imports: &'a BTreeMap<ModulePath, Vec<ModulePath>>) -> &'a ModulePath {
    let longest = (0..=path.len())
        .rev()
        .find_map(|length| imports.get_key_value(&path[..length]));
    let (module, used) = longest.unwrap();
    let name = path.get(module.len());
    let is_re_export = |other: &&ModulePath| other.last() == name && other[..] != *path;
    used.iter()
        .find(is_re_export)
        .map_or(module, |other| home(other, imports))
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut imports = BTreeMap::new();
    gather(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("src"),
        Vec::new(),
        &mut imports,
    );
    let mut needs: BTreeMap<&ModulePath, BTreeSet<&ModulePath>> = BTreeMap::new();
    for (module, used) in &imports {
        let homes = used.iter().map(|path| home(path, &imports));
        needs.insert(module, homes.filter(|&home| home != module).collect());
    }
    // A cell, a unit and a set of cells are defined by one another.
    needs.retain(|module, _| module.first().is_none_or(|top| top != "board"));
    assert!(
        needs.values().flatten().count() > 300,
        "the imports were found"
    );

    // A file that needs nothing, or that nothing needs, is in no circle.
    loop {
        let left = needs.clone();
        needs.retain(|module, needed| {
            needed.retain(|other| left.contains_key(other));
            !needed.is_empty() && left.values().any(|others| others.contains(module))
        });
        if needs == left {
            break;
        }
    }
    let name = |module: &&ModulePath| module.join("/");
    let line = |(module, needed): (_, &BTreeSet<_>)| {
        format!(
            "{} -> {:?}\n",
            name(module),
            needed.iter().map(name).collect::<Vec<_>>()
        )
    };
    assert!(
        needs.is_empty(),
        "\n{}",
        needs.iter().map(line).collect::<String>()
    );
}
