//! A file that is dropped on the terminal, which pastes its path.

use percent_encoding::percent_decode_str;

pub enum Dropped {
    /// The ways in which the path may be meant, in the order to try them. There is at least one.
    File(Vec<String>),
    SeveralFiles,
}

/// What a paste names, if it is a path: as it is, quoted, escaped, or as a `file://` link.
pub fn dropped(paste: &str) -> Option<Dropped> {
    let paste = paste.trim();
    let bare = paste.trim_matches(['"', '\'']);
    // A shell would take the backslashes out of a Windows path.
    if bare.get(1..3) == Some(":\\") && !bare.contains('\n') {
        return Some(Dropped::File(vec![bare.into()]));
    }
    let words = if paste.starts_with("file://") {
        paste.lines().map(Into::into).collect()
    } else {
        // To a shell, a word that begins with `#` would be a comment.
        shlex::split(&paste.replace(" #", " \0#")).unwrap_or_default()
    };
    let paths = words.iter().map(|word| path_in(&word.replace('\0', "")));
    let unquoted = paths.collect::<Option<Vec<_>>>().unwrap_or_default();
    if unquoted.len() > 1 {
        return Some(Dropped::SeveralFiles);
    }
    // Some terminals paste a path as it is, with its spaces and apostrophes.
    let as_pasted = path_in(paste).filter(|_| !paste.contains('\n'));
    let is_quoted = as_pasted.is_none() || paste.contains('\\');
    let unquoted = unquoted.into_iter().filter(|_| is_quoted);
    let spellings = Vec::from_iter(as_pasted.into_iter().chain(unquoted));
    (!spellings.is_empty()).then_some(Dropped::File(spellings))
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
