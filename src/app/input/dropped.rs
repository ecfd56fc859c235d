//! A file that is dropped on the terminal, which pastes its path.

use percent_encoding::percent_decode_str;

/// The paths in a paste, each quoted, escaped or a `file://` link. Empty if it is anything else.
pub fn dropped_paths(paste: &str) -> Vec<String> {
    let paste = paste.trim();
    let bare = paste.trim_matches(['"', '\'']);
    // A shell would take the backslashes out of a Windows path.
    if bare.get(1..3) == Some(":\\") && !bare.contains('\n') {
        return vec![bare.into()];
    }
    let paths = |words: Vec<String>| {
        words
            .iter()
            .map(|word| path_in(word))
            .collect::<Option<Vec<_>>>()
    };
    // Some terminals paste a path as it is, with its spaces and quotes.
    let as_it_is = || paths(vec![paste.into()]).filter(|_| !paste.contains('\n'));
    let links = || {
        paste
            .starts_with("file://")
            .then(|| paths(paste.lines().map(Into::into).collect()))?
    };
    links()
        .or_else(|| paths(shlex::split(paste)?))
        .or_else(as_it_is)
        .unwrap_or_default()
}

fn path_in(word: &str) -> Option<String> {
    let Some(link) = word.strip_prefix("file://") else {
        // One slash is a key, and two begin a comment.
        let is_path = word.rfind('/').is_some_and(|last| last > 1) || word.contains('.');
        let is_rooted = word.starts_with("~/") || word.starts_with('/') && !word.starts_with("//");
        return (is_rooted && is_path && word.contains(char::is_alphabetic)).then(|| word.into());
    };
    let path = percent_decode_str(&link[link.find('/')?..]).decode_utf8_lossy();
    let has_drive = path.get(2..3) == Some(":");
    Some(path[usize::from(has_drive)..].into())
}
