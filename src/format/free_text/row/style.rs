/// What parts the fields of a sheet or a LaTeX table. Of two that are as common, the later wins.
pub const DELIMITERS: [u8; 4] = *b",;\t&";
/// Half of a row's. Fewer may be the commas of a sentence, or stand between boxes.
const FEWEST_DELIMITERS: usize = 4;

/// The punctuation of a line. It says how the cells are parted, and the rows of a grid share it.
#[derive(Clone, Copy, PartialEq, Eq, Debug, Default)]
pub struct Style {
    pub delimiter: Option<u8>,
    pub has_brackets: bool,
}

impl Style {
    pub fn of(text: &[u8]) -> Self {
        let mut counts = [0; DELIMITERS.len()];
        let mut has_brackets = false;
        for byte in text {
            has_brackets |= matches!(byte, b'[' | b'{' | b'(');
            for (count, delimiter) in counts.iter_mut().zip(DELIMITERS) {
                *count += usize::from(*byte == delimiter);
            }
        }
        let commonest = DELIMITERS
            .into_iter()
            .zip(counts)
            .max_by_key(|&(_, count)| count);
        Self {
            delimiter: commonest
                .filter(|&(_, count)| count >= FEWEST_DELIMITERS)
                .map(|(delimiter, _)| delimiter),
            has_brackets,
        }
    }
}
