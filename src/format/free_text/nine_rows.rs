//! Which nine lines of a run are the board, when empty ones may be rows, spacers or padding.

pub enum Unclear {
    TooFew,
    TooMany,
    /// There are empty rows to spare both above and below.
    Edges,
}

/// Picks from a run of rows, of which `doubtful` marks the empty ones. `opens_file` says that
/// nothing stands above the run, and `goes_on` that it was cut short.
pub fn pick(doubtful: &[bool], opens_file: bool, goes_on: bool) -> Result<Vec<usize>, Unclear> {
    let count = doubtful.len();
    let sure: Vec<usize> = (0..count).filter(|&row| !doubtful[row]).collect();
    let first = sure.first().copied().unwrap_or(0);
    let end = sure.last().map_or(0, |last| last + 1);
    let nine_from = |start: usize| Ok((start..start + 9).collect());
    match count {
        ..9 => Err(Unclear::TooFew),
        9 => nine_from(0),
        _ if sure.len() == 9
            && (end - first == 9 || (sure[2] + 2 == sure[3] && sure[5] + 2 == sure[6])) =>
        {
            Ok(sure)
        }
        _ if end - first == 9 => nine_from(first),
        _ if end <= 9 && (first == 0 || opens_file) => nine_from(0),
        _ if end - first < 9 && end == count => nine_from(count - 9),
        _ if end - first < 9 => Err(Unclear::Edges),
        // Several boards: a spacer follows the first, or they follow one another directly.
        _ if doubtful[first + 9] && !doubtful[first + 8] && end - first >= 19 => nine_from(first),
        _ if end.is_multiple_of(9) || (!goes_on && count.is_multiple_of(9)) => nine_from(0),
        _ if (end - first).is_multiple_of(9) || (goes_on && sure.len() == count) => {
            nine_from(first)
        }
        _ => Err(Unclear::TooMany),
    }
}

impl Unclear {
    pub fn cause(&self, rows: usize) -> String {
        match self {
            Self::TooFew if rows == 1 => "this grid has 1 row, not 9".into(),
            Self::TooFew | Self::TooMany => format!("this grid has {rows} rows, not 9"),
            Self::Edges => {
                "empty rows stand above and below this grid, so it may begin with one or end with one: \
                            remove those that are not part of it"
                    .into()
            }
        }
    }
}
