//! Why a picture, or one grid in it, gave no board.

/// More than the 108 megapixels of a phone's camera.
pub const MAX_PIXELS: usize = 120_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ScanError {
    #[error("no Sudoku was found in it")]
    NoSudoku,
    #[error("the grid has {0} by {0} cells, and the sizes go from 4 to 9")]
    OtherSize(usize),
    #[error("the grid has {0} by {0} cells, but no boxes or regions of {0} cells")]
    NoBoxes(usize),
    #[error("the grid has cages but no boxes, as a KenKen does, which is not supported")]
    KenKen,
    #[error("this is a samurai or another Sudoku of overlapping grids, which is not supported")]
    Overlapping,
    #[error("only one diagonal is marked, and ninefold's diagonal Sudoku has both")]
    OneDiagonal,
    #[error(
        "the grid has dots or signs between its cells, as a Kropki, XV or greater-than Sudoku does, which is not supported"
    )]
    SignsBetweenCells,
    #[error(
        "the grid has lines through its cells, as a thermometer or arrow Sudoku does, which is not supported"
    )]
    LinesThroughCells,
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

/// Fails unless so many bytes can be had now. An allocation that failed later would end the program.
pub fn ensure_memory(bytes: usize) -> Result<(), ScanError> {
    let mut trial = Vec::<u8>::new();
    let reserved = trial.try_reserve_exact(bytes);
    std::hint::black_box(&trial);
    reserved.map_err(|_| ScanError::NoMemory)
}
