//! The rule and a solver in the plainest way, sharing no logic with the product.

use ninefold::{Cell, Digit, Grid};

fn place(cell: Cell) -> [(&'static str, usize); 3] {
    let (row, column) = (cell.index() / 9, cell.index() % 9);
    let block = [[0, 1, 2], [3, 4, 5], [6, 7, 8]][row / 3][column / 3];
    [("row", row), ("column", column), ("box", block)]
}

pub fn sees(one: Cell, other: Cell) -> bool {
    one != other && (0..3).any(|kind| place(one)[kind] == place(other)[kind])
}

pub fn legal(grid: &Grid, cell: Cell) -> Vec<Digit> {
    let seen: Vec<Digit> = grid
        .iter()
        .filter(|&(other, _)| sees(cell, other))
        .map(|(_, digit)| digit)
        .collect();
    Digit::all().filter(|digit| !seen.contains(digit)).collect()
}

/// Each conflict in words, with all nine cells of its unit.
pub fn conflicts(grid: &Grid) -> Vec<(String, Vec<Cell>)> {
    let mut found = Vec::new();
    for (kind, index) in (0..27).map(|unit| (unit / 9, unit % 9)) {
        let unit: Vec<Cell> = Cell::all()
            .filter(|&cell| place(cell)[kind].1 == index)
            .collect();
        for digit in Digit::all() {
            let holders = unit.iter().filter(|&&cell| grid[cell] == Some(digit));
            let names: Vec<String> = holders.map(Cell::to_string).collect();
            if names.len() > 1 {
                let text = format!(
                    "{} {}: {digit} at {}",
                    place(unit[0])[kind].0,
                    index + 1,
                    names.join(", ")
                );
                found.push((text, unit.clone()));
            }
        }
    }
    found
}

/// Up to `limit` solutions of a valid grid.
pub fn solutions(grid: &Grid, limit: usize) -> Vec<Grid> {
    let open = Cell::all()
        .filter(|&cell| grid[cell].is_none())
        .map(|cell| (cell, legal(grid, cell)));
    let Some((cell, digits)) = open.min_by_key(|(_, digits)| digits.len()) else {
        return vec![*grid];
    };
    let mut found = Vec::new();
    for digit in digits {
        if found.len() < limit {
            let mut next = *grid;
            next[cell] = Some(digit);
            found.extend(solutions(&next, limit - found.len()));
        }
    }
    found
}
