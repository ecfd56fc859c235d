//! What the terminal can show, and what it shows it on.

use std::env::var;

use crate::view::{Background, Depth};

/// The answer comes among the keys, if at all, so that starting never waits for it.
pub const ASK_FOR_BACKGROUND: &str = "\x1b]11;?\x07";

pub const BACKGROUND_ANSWER: &[u8] = b"\x1b]11;";

pub fn depth() -> Depth {
    let term = var("TERM").unwrap_or_default();
    let is_rich = [
        "256",
        "direct",
        "kitty",
        "alacritty",
        "foot",
        "ghostty",
        "wezterm",
    ]
    .iter()
    .any(|name| term.contains(name));
    if std::env::var_os("NO_COLOR").is_some_and(|value| !value.is_empty()) {
        Depth::Unwanted
    } else if is_rich
        || cfg!(windows)
        || var("COLORTERM").is_ok_and(|value| value == "truecolor" || value == "24bit")
    {
        Depth::Many
    } else {
        Depth::Sixteen
    }
}

/// These terminals would print the question, and on Windows the answer does not come as keys.
pub fn can_be_asked() -> bool {
    cfg!(unix) && !var("TERM").is_ok_and(|term| term.starts_with("linux") || term.starts_with("vt"))
}

/// From `COLORFGBG`, which ends with the background's place among the 16 colours.
pub fn stated_background() -> Background {
    match var("COLORFGBG")
        .ok()
        .and_then(|value| value.rsplit(';').next()?.parse::<u8>().ok())
    {
        Some(7 | 9..=15) => Background::Light,
        Some(_) => Background::Dark,
        None => Background::Unknown,
    }
}

/// The background in an answer such as `rgb:ffff/ffff/dddd`.
pub fn answered_background(answer: &str) -> Option<Background> {
    let level = |hex: &str| Some(u32::from_str_radix(hex.get(..1)?, 16).ok()? as f32 / 15.0);
    let mut levels = answer.split_once(':')?.1.split('/').map(level);
    let brightness = 0.3 * levels.next()?? + 0.59 * levels.next()?? + 0.11 * levels.next()??;
    Some(if brightness > 0.5 {
        Background::Light
    } else {
        Background::Dark
    })
}

/// Whether the locale says that the terminal shows UTF-8. Windows consoles always do.
pub fn shows_unicode() -> bool {
    let names = ["LC_ALL", "LC_CTYPE", "LANG"].map(|name| var(name).unwrap_or_default());
    let locale = names
        .into_iter()
        .find(|value| !value.is_empty())
        .unwrap_or_default();
    cfg!(windows) || locale.to_lowercase().replace('-', "").contains("utf8")
}
