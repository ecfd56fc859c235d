use std::rc::Rc;

use crate::support::*;

fn with_config(text: &str) -> Rig {
    let sandbox = Rc::new(Sandbox::new());
    sandbox.write(".config/ninefold/config.toml", text);
    Rig::start(&sandbox, Some("a.sdk"))
}

#[test]
fn settings_of_version_1_all_take_effect() {
    let mut rig = with_config(include_str!("../fixtures/config-1.toml"));
    rig.lacks("config.toml").keys("58");
    assert_eq!((&rig.digits()[..2], rig.cursor().as_str()), ("8.", "r1c1"));
    for keys in [
        "l8ln12n",
        "?",
        "<esc>w",
        "<esc>p",
        "3r<enter>",
        "<enter><esc>",
        "s",
    ] {
        assert!(rig.keys(keys).screen().is_ascii(), "{}", rig.screen());
    }
    let svg = rig
        .keys("<esc><esc><ctrl+p><enter>~/a.svg<enter>")
        .sandbox
        .read("a.svg");
    assert!(svg.contains("612") && svg.contains("Solutions"));
}

#[test]
fn keys_patch_the_defaults_and_show_in_help_and_the_footer() {
    let mut rig = with_config("[keys]\nundo = \"z\"\nsave = [\"f2\", \"c\"]");
    rig.shows("z undo").shows("F2 save").keys("12u");
    assert!(rig.digits().starts_with("12") && rig.keys("z").digits().starts_with("1."));
    rig.keys("c")
        .shows("Saved")
        .keys("?")
        .shows("F2 c      save")
        .shows("Ctrl+O");
}

#[test]
fn a_bad_setting_is_named_with_its_value_and_the_defaults_are_used() {
    for (text, named) in [
        (
            "theme = \"neon\"",
            "theme = \"neon\": expected one of auto, dark",
        ),
        ("mouse = 3", "line 2, mouse = 3: expected true or false"),
        ("per_page = 7", "per_page = 7: expected 1 to 6"),
        ("per-page = 4", "per-page = 4: there is no such setting"),
        ("version = 2", "version = 2: expected 1"),
        ("[keys]\nundo = 3", "line 3, undo = 3: expected a key"),
        ("colour = true", "colour = true: there is no such setting"),
        ("theme = dark", "theme = dark"),
        ("[keys]\nundo = \"hyper+x\"", "undo = \"hyper+x\""),
        ("[keys]\nfly = \"x\"", "fly = \"x\""),
        ("[keys]\nundo = \"5\"", "undo = \"5\""),
        ("[keys]\nredo = \"z\"\nundo = \"z\"", "also set for redo"),
    ] {
        with_config(&format!("ascii = true\n{text}"))
            .shows(named)
            .shows("┃")
            .shows("u undo");
    }
}

#[test]
fn no_default_key_serves_two_commands() {
    let keymap = ninefold::internal::Keymap::default();
    for command in ninefold::internal::Command::all() {
        assert!(
            keymap
                .keys(command)
                .all(|key| keymap.command(key) == Some(command))
        );
    }
}

#[test]
fn keys_can_be_added_for_the_digits() {
    let row = "à&é\"'(-è_ç";
    let keys: String = row
        .chars()
        .enumerate()
        .map(|(digit, key)| format!("{digit} = {:?}\n", key.to_string()))
        .collect();
    let sandbox = std::rc::Rc::new(Sandbox::new());
    sandbox.write(".config/ninefold/config.toml", format!("[keys]\n{keys}"));
    let mut rig = Rig::start(&sandbox, None);
    assert!(rig.keys("(\"ààè9").digits().starts_with("53..79."));
    assert_eq!(
        rig.keys("J&\"<alt+é>=-").board().marks(cell("r1c3")).len(),
        2
    );
    rig.keys(":title<enter>été<enter>B<tab>a:go-to-board<enter>&<enter>")
        .shows("board 1 of 2")
        .shows("été");
}

#[test]
fn a_key_cannot_be_both_a_digit_and_a_command() {
    let problem =
        ninefold::internal::configure(Ok("[keys]\n1 = 'z'\nundo = 'z'".into())).unwrap_err();
    assert!(
        problem.to_string().contains("z is also set for 1"),
        "{problem}"
    );
}
