//! Why a picture gave no board.

/// More than the 50 megapixels of a phone's camera.
pub const MAX_PIXELS: usize = 64_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScanError {
    #[error("no Sudoku was found in it")]
    NoSudoku,
    #[error("the grid has {0} by {0} cells, and a Sudoku here has 9 by 9")]
    OtherSize(usize),
    #[error("the grid is cut off at the edge of the picture")]
    CutOff,
    #[error("the picture is damaged or incomplete")]
    Damaged,
    #[error("a HEIC or AVIF picture cannot be read; export it as JPEG")]
    Heic,
    #[error("the picture has more than {} megapixels", MAX_PIXELS / 1_000_000)]
    TooLarge,
}
