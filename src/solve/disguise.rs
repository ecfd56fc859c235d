//! The changes that leave a puzzle the same puzzle: transposing, relabelling, and reordering bands,
//! stacks and the lines within them.

use super::Dice;
use crate::board::{Board, Cell, Digit};

/// The board after a random one of those changes, with its entries and marks.
pub fn disguised(board: &Board, dice: &mut Dice) -> Board {
    let [rows, columns] = [(); 2].map(|()| {
        let bands = dice.shuffled([0, 3, 6]);
        Vec::from_iter(
            bands
                .into_iter()
                .flat_map(|first| dice.shuffled(first..first + 3)),
        )
    });
    let names = dice.shuffled(Digit::all());
    let is_transposed = dice.coin();
    let place = |cell: Cell| {
        let (row, column) = (rows[cell.row()], columns[cell.column()]);
        Cell::from_index(if is_transposed {
            column * 9 + row
        } else {
            row * 9 + column
        })
    };
    board.mapped(place, |digit| names[digit.index()])
}
