use super::Digit;

/// A player's colour for a cell. Files number them from 1 to 9, and the editor offers the first few.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Debug)]
pub struct Colour(pub Digit);

impl Colour {
    pub const NAMES: [&str; 4] = ["green", "yellow", "teal", "purple"];

    /// Its place among [`Self::NAMES`]. None for a further one that another program has used.
    pub fn named_index(self) -> Option<usize> {
        Some(self.0.index()).filter(|&index| index < Self::NAMES.len())
    }
}
