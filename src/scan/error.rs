//! Why a picture, or one grid in it, gave no board.

use std::fmt;

/// More than the 108 megapixels of a phone's camera.
pub const MAX_PIXELS: usize = 120_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScanError {
    #[error("no Sudoku was found in it")]
    NoSudoku,
    #[error("the grid has {0} by {0} cells, and only 9 by 9 is read from pictures")]
    OtherSize(usize),
    #[error("this is {0}, and only classic ones are read from pictures")]
    OtherRules(Variant),
    #[error("the grid is cut off at the edge of the picture")]
    CutOff,
    #[error("what is in the cells of this grid cannot be read as digits")]
    Illegible,
    #[error("the picture is damaged or incomplete")]
    Damaged,
    #[error("a HEIC or AVIF picture cannot be read; export it as JPEG")]
    Heic,
    #[error("a TIFF picture cannot be read; export it as PNG, JPEG or PDF")]
    Tiff,
    #[error("the picture has more than {} megapixels", MAX_PIXELS / 1_000_000)]
    TooLarge,
    #[error("there is not enough memory to read so large a picture; crop it to the grid")]
    NoMemory,
}

/// A kind of Sudoku that a picture shows, and that is not the classic one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Variant {
    Jigsaw,
    Diagonal,
    Windoku,
    Killer,
    Overlapping,
}

impl fmt::Display for Variant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Jigsaw => "a jigsaw Sudoku, with regions that are not boxes",
            Self::Diagonal => "a diagonal Sudoku, with its diagonals marked",
            Self::Windoku => "a windoku, with four windows marked",
            Self::Killer => "a killer Sudoku, with cages",
            Self::Overlapping => "a samurai or another Sudoku of overlapping grids",
        })
    }
}

/// Fails unless so many bytes can be had now. An allocation that failed later would end the program.
pub fn ensure_memory(bytes: usize) -> Result<(), ScanError> {
    let mut trial = Vec::<u8>::new();
    let reserved = trial.try_reserve_exact(bytes);
    std::hint::black_box(&trial);
    reserved.map_err(|_| ScanError::NoMemory)
}
