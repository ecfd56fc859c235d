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

/// The rules of any kind, as lists of places in a board's text.
pub struct AnyRules {
    pub size: usize,
    pub groups: Vec<(String, Vec<usize>)>,
    /// For each group that is a cage with a sum, its place in that list and the sum.
    sums: Vec<(usize, usize)>,
}

impl AnyRules {
    /// From a line of JSON that has the fields of the rules.
    pub fn of(line: &serde_json::Value) -> Self {
        let size = line["size"].as_u64().unwrap_or(9) as usize;
        let has = |name: &str| {
            line["extra"]
                .as_array()
                .is_some_and(|extra| extra.contains(&name.into()))
        };
        let mut groups = Vec::new();
        let mut add = |name: &str, count: usize, holds: &dyn Fn(usize, usize, usize) -> bool| {
            for number in 0..count {
                let places = (0..size * size).filter(|at| holds(number, at / size, at % size));
                groups.push((format!("{name} {}", number + 1), places.collect()));
            }
        };
        add("row", size, &|number, row, _| row == number);
        add("column", size, &|number, _, column| column == number);
        let height = if size == 9 { 3 } else { 2 };
        match line["regions"].as_str() {
            Some(map) => add("region", size, &|number, row, column| {
                map.as_bytes()[row * size + column] == b'1' + number as u8
            }),
            None => add("box", size, &|number, row, column| {
                (row / height, column / (size / height)) == (number / height, number % height)
            }),
        }
        if has("diagonal") {
            add("diagonal", 2, &|number, row, column| {
                if number == 0 {
                    row == column
                } else {
                    row + column + 1 == size
                }
            });
        }
        if has("windoku") {
            let middles = [(2, 2), (2, 6), (6, 2), (6, 6)];
            add("window", 4, &|number, row, column| {
                row.abs_diff(middles[number].0) < 2 && column.abs_diff(middles[number].1) < 2
            });
        }
        let mut sums = Vec::new();
        for cage in line["cages"].as_array().into_iter().flatten() {
            let names = Vec::from_iter(
                cage["cells"]
                    .as_array()
                    .unwrap()
                    .iter()
                    .map(|name| name.as_str().unwrap()),
            );
            let place = |name: &&str| {
                usize::from(name.as_bytes()[1] - b'1') * size
                    + usize::from(name.as_bytes()[3] - b'1')
            };
            sums.extend(cage["sum"].as_u64().map(|sum| (groups.len(), sum as usize)));
            groups.push((
                format!("cage at {}", names[0]),
                names.iter().map(place).collect(),
            ));
        }
        Self { size, groups, sums }
    }

    fn digits(&self) -> impl Iterator<Item = u8> {
        b'1'..b'1' + self.size as u8
    }

    /// What is wrong with the total of the group at this place, if it has a sum.
    fn wrong_total(&self, board: &[u8], group: usize) -> Option<String> {
        let &(_, sum) = self.sums.iter().find(|(place, _)| *place == group)?;
        let (name, places) = &self.groups[group];
        let total: usize = places
            .iter()
            .filter_map(|&at| char::from(board[at]).to_digit(10))
            .sum::<u32>() as usize;
        if places.iter().all(|&at| board[at] != b'.') {
            (total != sum).then(|| format!("{name}: {total}, not {sum}"))
        } else {
            (total >= sum).then(|| format!("{name}: already {total} of {sum}"))
        }
    }

    /// Each conflict in words.
    pub fn conflicts(&self, board: &[u8]) -> Vec<String> {
        let mut found = Vec::new();
        for (group, (name, places)) in self.groups.iter().enumerate() {
            for digit in self.digits() {
                let holders = places.iter().filter(|&&at| board[at] == digit);
                let cells = Vec::from_iter(
                    holders.map(|at| format!("r{}c{}", at / self.size + 1, at % self.size + 1)),
                );
                if cells.len() > 1 {
                    found.push(format!(
                        "{name}: {} at {}",
                        char::from(digit),
                        cells.join(", ")
                    ));
                }
            }
            found.extend(self.wrong_total(board, group));
        }
        found
    }

    /// Up to `limit` solutions of a valid board.
    pub fn solutions(&self, board: &[u8], limit: usize) -> Vec<String> {
        let mut legal = vec![Vec::from_iter(self.digits()); board.len()];
        for (_, places) in &self.groups {
            for &at in places {
                legal[at].retain(|&digit| places.iter().all(|&other| board[other] != digit));
            }
        }
        let mut tried = board.to_vec();
        for &(group, _) in &self.sums {
            for &at in self.groups[group].1.iter().filter(|&&at| board[at] == b'.') {
                legal[at].retain(|&digit| {
                    tried[at] = digit;
                    self.wrong_total(&tried, group).is_none()
                });
                tried[at] = b'.';
            }
        }
        let Some(at) = (0..board.len())
            .filter(|&at| board[at] == b'.')
            .min_by_key(|&at| legal[at].len())
        else {
            return vec![String::from_utf8_lossy(board).into()];
        };
        let mut found = Vec::new();
        for &digit in &legal[at] {
            if found.len() < limit {
                let mut next = board.to_vec();
                next[at] = digit;
                found.extend(self.solutions(&next, limit - found.len()));
            }
        }
        found
    }
}
