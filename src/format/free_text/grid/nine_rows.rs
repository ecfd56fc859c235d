//! Which nine lines of a run are the board, when empty ones may be rows, spacers or padding.

pub enum Ambiguity {
    TooFew,
    TooMany,
    /// There are empty rows to spare both above and below.
    Edges,
}

/// Picks from a run of rows, of which `is_empty` marks those that may be no rows. `opens_file` says
/// that nothing stands above the run, and `goes_on` that it was cut short.
pub fn pick(is_empty: &[bool], opens_file: bool, goes_on: bool) -> Result<[usize; 9], Ambiguity> {
    let count = is_empty.len();
    let nine_from = |start: usize| Ok(std::array::from_fn(|row| start + row));
    match count {
        ..9 => return Err(Ambiguity::TooFew),
        9 => return nine_from(0),
        _ => {}
    }
    let filled: Vec<usize> = (0..count).filter(|&row| !is_empty[row]).collect();
    if let Ok(nine) = <[usize; 9]>::try_from(&filled[..])
        && nine[2] + 2 == nine[3]
        && nine[5] + 2 == nine[6]
    {
        // The empty lines part the bands.
        return Ok(nine);
    }
    let first = filled.first().copied().unwrap_or(0);
    let end = filled.last().map_or(0, |last| last + 1);
    match end - first {
        9 => nine_from(first),
        // One board with empty edge rows, which can be placed if one side has none to spare.
        ..9 if end <= 9 && (first == 0 || opens_file) => nine_from(0),
        ..9 if end == count => nine_from(count - 9),
        ..9 => Err(Ambiguity::Edges),
        // Several boards, with a spacer after the first.
        19.. if is_empty[first + 9] && !is_empty[first + 8] => nine_from(first),
        // Several boards that follow one another directly.
        _ if end.is_multiple_of(9) || (!goes_on && count.is_multiple_of(9)) => nine_from(0),
        height if height.is_multiple_of(9) || (goes_on && filled.len() == count) => {
            nine_from(first)
        }
        _ => Err(Ambiguity::TooMany),
    }
}

impl Ambiguity {
    pub fn cause(&self, rows: usize) -> String {
        match self {
            Self::TooFew if rows == 1 => "this grid has 1 row, not 9".into(),
            Self::TooFew | Self::TooMany => format!("this grid has {rows} rows, not 9"),
            Self::Edges => "empty rows stand above and below this grid, so it may begin with one \
                or end with one: remove those that are not part of it"
                .into(),
        }
    }
}
