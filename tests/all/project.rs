//! The code's layers, and the docs that come from the code.

use std::fs;
use std::path::{Path, PathBuf};

use ninefold::internal::{Command, Group, Keymap};

/// A module may import only from rows below its own.
const LAYERS: [&[&str]; 13] = [
    &["cli"],
    &["terminal"],
    &["requests"],
    &["view"],
    &["app"],
    &["store", "print", "settings"],
    &["editor", "drill", "lesson"],
    &["review"],
    &["document"],
    &["scan"],
    &["solve", "format"],
    &["rules"],
    &["board"],
];

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}

fn files_under(path: PathBuf) -> Vec<PathBuf> {
    match fs::read_dir(&path) {
        Ok(listing) => listing
            .flat_map(|entry| files_under(entry.unwrap().path()))
            .collect(),
        Err(_) => vec![path],
    }
}

/// Each source file's top module, its path, and its code without comments or tests.
fn sources() -> Vec<(String, PathBuf, String)> {
    let source = |path: PathBuf| {
        let module = path
            .strip_prefix(root().join("src"))
            .unwrap()
            .iter()
            .next()
            .unwrap()
            .to_string_lossy()
            .replace(".rs", "");
        let text = fs::read_to_string(&path).unwrap();
        (
            module,
            path,
            text.lines()
                .take_while(|line| *line != "mod tests {")
                .filter(|line| !line.trim_start().starts_with("//"))
                .collect::<Vec<_>>()
                .join("\n"),
        )
    };
    files_under(root().join("src"))
        .into_iter()
        .filter(|path| !path.ends_with("tests.rs") && !path.parent().unwrap().ends_with("tests"))
        .map(source)
        .filter(|(module, ..)| module != "lib" && module != "main")
        .collect()
}

#[test]
fn imports_point_down_the_layers() {
    let layer = |module: &str| LAYERS.iter().position(|row| row.contains(&module));
    for (module, path, code) in sources() {
        assert!(layer(&module).is_some(), "{module} has no layer");
        for after in code.split("crate::").skip(1) {
            let used: String = after.chars().take_while(char::is_ascii_lowercase).collect();
            assert!(
                used == module || layer(&used) > layer(&module),
                "{} uses crate::{used}",
                path.display()
            );
        }
    }
}

#[test]
fn only_the_terminal_layer_knows_crossterm_and_the_app_has_no_io_and_no_clock() {
    for (module, path, code) in sources() {
        assert!(
            module == "terminal" || !code.contains("crossterm"),
            "{}",
            path.display()
        );
        for word in [
            "fs::",
            "Instant",
            "SystemTime",
            "thread::",
            "env::",
            "println!",
        ] {
            assert!(
                !["app", "view"].contains(&module.as_str()) || !code.contains(word),
                "{word} in {}",
                path.display()
            );
        }
    }
}

#[test]
fn at_most_sixty_commands_have_a_key_of_their_own() {
    let keymap = Keymap::default();
    let keyed = Command::all().filter(|&command| keymap.keys(command).next().is_some());
    assert!(keyed.count() <= 60);
}

#[test]
fn the_key_table_is_current() {
    let keymap = Keymap::default();
    let mut page = String::from(
        "# Keys\n\n<!-- Made from src/app/input/command.rs by `UPDATE_EXPECT=1 cargo test`. -->\n\n\
         `1` to `9` place a digit, and Esc closes a window or an aid. Any other key can be\n\
         [changed](settings.md#keys), by the name of its command.\n",
    );
    for group in Group::FOR_GIVENS {
        let title = group.title();
        page += &format!("\n## {title}\n\n| Keys | Command | What it does |\n|---|---|---|\n");
        for command in Command::all().filter(|command| command.group() == group) {
            let mut keys: Vec<String> =
                keymap.keys(command).map(|key| format!("`{key}`")).collect();
            keys.extend(command.menu_letter().map(|letter| match group {
                Group::Setting => format!("`s`, then `{letter}`"),
                _ => format!("`B`, `Tab`, then `{letter}`"),
            }));
            page += &format!(
                "| {} | {} | {} |\n",
                keys.join(" "),
                command.name(),
                command.help()
            );
        }
    }
    expect_test::expect_file![root().join("docs/keys.md")].assert_eq(&page);
}
