//! What each technique is, for someone who has not met it.

use crate::solve::Technique;

/// It fits the panel beside a grid with marks at 80x24.
#[rustfmt::skip]
pub fn idea_of(technique: Technique) -> &'static str {
    match technique {
        Technique::HiddenSingle => "The small digits are what a cell may still hold. If a row, column or box has just one place for a digit, it goes there.",
        Technique::NakedSingle => "The small digits are what a cell may still hold. If a cell has just one left, that is its digit.",
        Technique::Pointing => "If a box has all its places for a digit in one line, the digit is in that part of the line. So it leaves the rest of the line.",
        Technique::Claiming => "If a line has all its places for a digit in one box, the digit is in that part of the box. So it leaves the rest of the box.",
        Technique::NakedPair => "Two cells of a row, column or box hold only the same two digits. They use both up, so those leave its other cells.",
        Technique::HiddenPair => "In a row, column or box, two digits have only the same two places. They fill both, so all other digits leave those cells.",
        Technique::NakedTriple => "Three cells of a row, column or box hold only three digits between them, though each need not have all. Those digits leave its other cells.",
        Technique::HiddenTriple => "In a row, column or box, three digits have only three places between them. They fill all three, so other digits leave those cells.",
        Technique::NakedQuad => "Four cells of a row, column or box hold only four digits between them. Those digits leave its other cells.",
        Technique::HiddenQuad => "In a row, column or box, four digits have only four places between them. They fill all four, so other digits leave those cells.",
        Technique::XWing => "Two rows have a digit only in the same two columns. Each row takes one of them, so the digit leaves the rest of both columns. Rows and columns can swap parts.",
        Technique::Skyscraper => "Two parallel lines have two places each for a digit, and one end of each lines up. Those cannot both hold it, so one of the other ends does. It leaves the cells that see both.",
        Technique::TwoStringKite => "A row and a column have two places each for a digit, and one end of each shares a box. Those cannot both hold it, so one of the far ends does. It leaves the cell that sees both.",
        Technique::XyWing => "A cell of two digits, XY, sees a cell XZ and a cell YZ. Whichever digit it takes, one of those two becomes Z. So Z leaves the cells that see both.",
        Technique::WWing => "Two cells are both XY. Some row, column or box has two places for X, and each cell sees one. They cannot both be X, so one is Y. Y leaves the cells that see both.",
        Technique::XyzWing => "A cell of three digits, XYZ, sees a cell XZ and a cell YZ. One of the three must be Z. So Z leaves the cells that see all three.",
        Technique::Swordfish => "Three rows have a digit only in the same three columns, though each need not have all. The digit leaves the rest of those columns. Rows and columns can swap parts.",
        Technique::Jellyfish => "Four rows have a digit only in the same four columns, though each need not have all. The digit leaves the rest of those columns. Rows and columns can swap parts.",
        Technique::FinnedXWing => "An X-wing, but for extra places in one box: the fins. Either the X-wing holds, or a fin has the digit. It leaves the cells that both would clear.",
        Technique::EmptyRectangle => "In a box, a digit lies on a cross of one row and one column. A line outside has two places for it, one on an arm. It leaves the cell on the other arm that sees the other place.",
        Technique::UniqueRectangle => "Four cells in two rows, two columns and two boxes must not come down to the same two digits. Those could swap, and a puzzle has one solution. Whatever would force that goes.",
        Technique::HiddenRectangle => "Four cells in two rows, columns and boxes must not come down to XY, which could swap. One corner is just XY. In the opposite one's row and column, X is only in the four. So that corner is not Y.",
        Technique::Bug => "If every cell had two candidates, and every digit two places in each row, column and box, solutions would come in pairs. One cell has a third. It is the digit with three places there.",
        Technique::FinnedSwordfish => "A swordfish, but for extra places in one box: the fins. Either the swordfish holds, or a fin has the digit. It leaves the cells that both would clear.",
        Technique::FinnedJellyfish => "A jellyfish, but for extra places in one box: the fins. Either the jellyfish holds, or a fin has the digit. It leaves the cells that both would clear.",
        Technique::XChain => "A chain of one digit. Where it has only two places in a row, column or box, suppose it is not in the first. Then it is in the second, so not in a cell that sees that, and so on. One end has it, so it leaves the cells that see both ends.",
        Technique::XyChain => "Follow cells of two digits. Suppose the first is not Z. Then it is its other digit, which forces the next, until one is Z. One of the ends is Z, so Z leaves what sees both.",
        Technique::Aic => "Suppose a candidate is off. That turns one on: its cell's only other, or its digit's only other place. That turns more off, and so on. One end is on, so what both ends rule out goes.",
        Technique::AlsXz => "A set of cells with one digit more than cells is almost locked. Two such sets share an X that only one can hold. The other needs all its digits. A shared Z leaves what sees every Z in both.",
        Technique::ForcingChain => "Try each digit of one cell in turn, or each place for a digit in a row, column or box. Follow each as a chain. A candidate that every case rules out goes.",
        Technique::ForcingNet => "Suppose a candidate is true, and follow all the singles that come of it. If that ends in a contradiction, the candidate goes.",
    }
}
