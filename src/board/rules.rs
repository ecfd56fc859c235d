//! The rules of a board are data: its size, the regions that may not repeat a digit, and a killer's cages.
//!
//! A board that is smaller than 9x9 lies in the top left of the same [`Grid`], so cells and digits are the
//! same types at every size. Code that must work for every kind asks the [`Rules`] which cells and digits
//! there are, and which cells see each other.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock};

use smallvec::SmallVec;

use super::{
    Cage, Cell, CellSet, Digit, DigitSet, Grid, Region, RegionKind, RulesError, SudokuKind, Variant,
};

/// The size of a board, and its regions. A clone is cheap, and the default is the classic game.
///
/// ```
/// use ninefold::{GenerateOptions, Rules, Verdict};
///
/// let rules = Rules::of_size(6)?.with_diagonals();
/// let puzzle = rules.generate(1, GenerateOptions::default()).next().unwrap();
/// assert!(matches!(rules.solve(&puzzle)?, Verdict::Unique(_)));
///
/// let twice = rules.parse_grid(&format!("1{}1", ".".repeat(34))).unwrap();
/// assert_eq!(rules.violations(&twice)[0].to_string(), "diagonal 1: 1 at r1c1, r6c6");
/// assert_eq!(rules.count_solutions(&twice, 10)?, 0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Default)]
pub struct Rules(Option<Arc<Tables>>);

/// Everything that follows from the rules, worked out once.
struct Tables {
    kind: SudokuKind,
    /// The number of each cell's box, or of its region in a jigsaw.
    map: Grid,
    cells: CellSet,
    /// The rows come first, then the columns, the boxes or a jigsaw's regions, the diagonals and the windows.
    /// After those come the groups that need not hold every digit, but may not repeat one either. The cages are last.
    regions: Vec<Region>,
    /// How many of those hold every digit.
    whole: usize,
    /// In the order of their first cells.
    cages: Vec<Cage>,
    /// For each cell, where its regions stand in that list.
    slots: [SmallVec<[u8; 8]>; 81],
    peers: [CellSet; 81],
    faults: Vec<RegionFault>,
}

static CLASSIC_TABLES: LazyLock<Tables> = LazyLock::new(|| {
    Tables::new(
        SudokuKind::CLASSIC,
        usual_boxes(SudokuKind::CLASSIC),
        Vec::new(),
    )
});

/// Why the regions of a jigsaw are not finished.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum RegionFault {
    TooLarge(Region),
    /// With the number of cells that it should have.
    TooSmall(Region, usize),
    InParts(Region),
    /// These cells are in no region.
    Left(CellSet),
}

impl fmt::Display for RegionFault {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::TooLarge(region) => {
                write!(f, "{region} is too large: {} cells", region.cells.len())
            }
            Self::TooSmall(region, size) => write!(
                f,
                "{region} is too small: {} of {size} cells",
                region.cells.len()
            ),
            Self::InParts(region) => write!(f, "{region} is in separate parts"),
            Self::Left(cells) if cells.len() == 1 => write!(f, "{} has no region", cells.join("")),
            Self::Left(cells) => write!(f, "{} cells have no region", cells.len()),
        }
    }
}

/// Empty for a size that has no boxes.
fn usual_boxes(kind: SudokuKind) -> Grid {
    let mut map = Grid::EMPTY;
    if let Some((height, width)) = kind.box_shape() {
        for cell in CellSet::within(kind.size()).iter() {
            map[cell] = Some(Digit::from_index(
                cell.row() / height * height + cell.column() / width,
            ));
        }
    }
    map
}

impl Tables {
    fn new(kind: SudokuKind, map: Grid, mut cages: Vec<Cage>) -> Self {
        let (size, cells) = (kind.size(), CellSet::within(kind.size()));
        let mut regions = Vec::new();
        let mut add = |kind, count: usize, holds: &dyn Fn(usize, Cell) -> bool| {
            regions.extend((0..count).map(|index| Region {
                kind,
                index: index as u8,
                cells: cells.filter(|cell| holds(index, cell)),
            }));
        };
        add(RegionKind::Row, size, &|row, cell| cell.row() == row);
        add(RegionKind::Column, size, &|column, cell| {
            cell.column() == column
        });
        let block = if kind.has(Variant::Jigsaw) {
            RegionKind::Jigsaw
        } else {
            RegionKind::Box
        };
        add(block, size, &|index, cell| {
            map[cell].map(Digit::index) == Some(index)
        });
        if kind.has(Variant::Diagonal) {
            add(RegionKind::Diagonal, 2, &|index, cell| {
                cell.row() == [cell.column(), size - 1 - cell.column()][index]
            });
        }
        if kind.has(Variant::Windoku) {
            let spans = [1..4, 5..8];
            add(RegionKind::Window, 4, &|index, cell| {
                spans[index / 2].contains(&cell.row()) && spans[index % 2].contains(&cell.column())
            });
        }

        cages.sort_by_key(|cage| cage.corner());
        regions.extend((0..).zip(&cages).map(|(index, cage)| Region {
            kind: RegionKind::Cage,
            index,
            cells: cage.cells,
        }));

        let mut slots: [SmallVec<[u8; 8]>; 81] = std::array::from_fn(|_| SmallVec::new());
        let mut peers = [CellSet::EMPTY; 81];
        for (slot, region) in (0..).zip(&regions) {
            for cell in region.cells.iter() {
                slots[cell.index()].push(slot);
                peers[cell.index()] |= region.cells.without(cell);
            }
        }
        let faults = faults_of(&regions[2 * size..3 * size], cells - map.filled());
        Self {
            kind,
            map,
            cells,
            whole: regions.partition_point(|region| region.kind.holds_every_digit()),
            regions,
            cages,
            slots,
            peers,
            faults,
        }
    }
}

/// A region that has not been begun is no fault of its own while cells are left for it. What can only be a
/// mistake comes before what may just be unfinished.
fn faults_of(blocks: &[Region], left: CellSet) -> Vec<RegionFault> {
    let (size, mut mistakes, mut gaps) = (blocks.len(), Vec::new(), Vec::new());
    gaps.extend((!left.is_empty()).then_some(RegionFault::Left(left)));
    for &region in blocks {
        match region.cells.len() {
            count if count > size => mistakes.push(RegionFault::TooLarge(region)),
            count if count == size && !region.cells.is_connected() => {
                mistakes.push(RegionFault::InParts(region))
            }
            count if count < size && (count > 0 || left.is_empty()) => {
                gaps.push(RegionFault::TooSmall(region, size))
            }
            _ => {}
        }
    }
    [mistakes, gaps].concat()
}

impl Rules {
    /// Nine rows, nine columns and nine boxes.
    pub const CLASSIC: Self = Self(None);

    /// A board of 4, 6, 8 or 9 cells a side, with its usual boxes. Those of the small sizes are two rows high.
    pub fn of_size(size: usize) -> Result<Self, RulesError> {
        SudokuKind::new(size, []).map(Self::of_kind)
    }

    /// A jigsaw of 4 to 9 cells a side. Each cell of `regions` has the number of its region as its digit.
    ///
    /// The regions may be unfinished, as they are while someone types them. Such rules can check a grid,
    /// but cannot solve one.
    pub fn jigsaw(size: usize, regions: &Grid) -> Result<Self, RulesError> {
        let kind = SudokuKind::new(size, [Variant::Jigsaw])?;
        let rules = Self::new(kind, *regions);
        if rules.fitted(regions) == *regions {
            Ok(rules)
        } else {
            Err(RulesError::Map(size))
        }
    }

    /// The same rules, and each long diagonal holds every digit once too.
    #[must_use]
    pub fn with_diagonals(&self) -> Self {
        self.with(Variant::Diagonal)
            .unwrap_or_else(|_| self.clone())
    }

    /// The same rules, and the four windows of a windoku hold every digit once too. The size must be 9.
    pub fn with_windows(&self) -> Result<Self, RulesError> {
        self.with(Variant::Windoku)
    }

    /// The same rules as a killer, with these cages in place of any others. They need not cover the board.
    ///
    /// ```
    /// use ninefold::{Cage, Cell, Rules};
    ///
    /// let rules = Rules::of_size(4)?.with_cages([Cage::new(Cell::all().take(2), Some(3))])?;
    /// let grid = rules.parse_grid("14..............").unwrap();
    /// assert_eq!(rules.violations(&grid)[0].to_string(), "cage at r1c1: 5, not 3");
    /// # Ok::<(), ninefold::RulesError>(())
    /// ```
    pub fn with_cages(&self, cages: impl IntoIterator<Item = Cage>) -> Result<Self, RulesError> {
        let (mut free, mut kept) = (self.cells(), Vec::new());
        for cage in cages.into_iter().filter(|cage| !cage.cells.is_empty()) {
            if !(cage.cells - free).is_empty() {
                return Err(RulesError::Cage(cage.corner()));
            }
            free = free - cage.cells;
            kept.push(cage);
        }
        Ok(Self::assembled(
            self.kind().with(Variant::Killer)?,
            *self.map(),
            kept,
        ))
    }

    /// The cages of a killer, in the order in which their first cells are read.
    pub fn cages(&self) -> &[Cage] {
        self.0.as_ref().map_or(&[], |tables| &tables.cages)
    }

    /// The number of cells in a row, which is also the highest digit.
    pub fn size(&self) -> usize {
        self.kind().size()
    }

    /// Whether these are the rules of the classic 9x9 game.
    pub fn is_classic(&self) -> bool {
        self.0.is_none()
    }

    /// The cells of the board.
    pub fn cells(&self) -> CellSet {
        self.tables().cells
    }

    /// The digits that go on the board.
    pub fn digits(&self) -> DigitSet {
        DigitSet::from_bits((1 << self.size()) - 1)
    }

    /// The rows, the columns, the boxes or a jigsaw's regions, and then any diagonals and windows.
    pub fn regions(&self) -> impl Iterator<Item = Region> + Clone + '_ {
        let tables = self.tables();
        tables.regions[..tables.whole].iter().copied()
    }

    /// The grid that `text` gives in reading order, with one digit or `.` or `0` for each cell of the board.
    pub fn parse_grid(&self, text: &str) -> Option<Grid> {
        let mut grid = Grid::EMPTY;
        for (cell, byte) in self.cells().iter().zip(text.bytes()) {
            grid[cell] = match byte {
                b'.' | b'0' => None,
                _ => Some(Digit::from_ascii(byte).filter(|&digit| self.digits().contains(digit))?),
            };
        }
        (text.len() == self.cells().len()).then_some(grid)
    }

    /// The cells of the board in reading order, each as its digit or as `.`.
    pub fn grid_text(&self, grid: &Grid) -> String {
        if self.size() == 9 {
            return grid.to_string();
        }
        let symbol = |cell| char::from(grid[cell].map_or(b'.', Digit::to_ascii));
        self.cells().iter().map(symbol).collect()
    }

    /// The rules of a kind. A jigsaw has no regions yet.
    pub(crate) fn of_kind(kind: SudokuKind) -> Self {
        Self::new(kind, Grid::EMPTY)
    }

    /// Only a jigsaw goes by `map`. One whose regions are the usual boxes is no jigsaw.
    pub(crate) fn new(kind: SudokuKind, map: Grid) -> Self {
        Self::assembled(kind, map, Vec::new())
    }

    fn assembled(kind: SudokuKind, map: Grid, cages: Vec<Cage>) -> Self {
        let boxes = usual_boxes(kind);
        let (kind, map) = match kind.without(Variant::Jigsaw) {
            Ok(plain) if plain == kind || map == boxes => (plain, boxes),
            _ => (kind, map),
        };
        Self((kind != SudokuKind::CLASSIC).then(|| Arc::new(Tables::new(kind, map, cages))))
    }

    /// The jigsaw in which cells with the same label make a region. None unless there is a label for each cell of
    /// a board, in reading order, and the regions come out finished. Labels from 1 keep their numbers.
    pub(crate) fn of_labels(labels: &[u8]) -> Option<Self> {
        let bare = Self::of_kind(SudokuKind::new(labels.len().isqrt(), [Variant::Jigsaw]).ok()?);
        let mut names = labels.to_vec();
        names.sort_unstable();
        names.dedup();
        if labels.len() != bare.cells().len() || names.len() != bare.size() {
            return None;
        }
        let mut map = Grid::EMPTY;
        for (cell, label) in bare.cells().iter().zip(labels) {
            map[cell] = names.binary_search(label).ok().map(Digit::from_index);
        }
        let rules = bare.with_map(&map);
        let renumbered = rules.renumbered();
        let rules = if renumbered.kind().has(Variant::Jigsaw) {
            rules
        } else {
            renumbered
        };
        rules.faults().is_empty().then_some(rules)
    }

    pub(crate) fn with_all(&self, variants: &[Variant]) -> Result<Self, RulesError> {
        variants
            .iter()
            .try_fold(self.clone(), |rules, &variant| rules.with(variant))
    }

    /// The grid with these symbols in reading order. Any symbol but a digit of this board is a blank.
    pub(crate) fn grid_of(&self, symbols: &[u8]) -> Grid {
        let mut grid = Grid::EMPTY;
        for (cell, &symbol) in self.cells().iter().zip(symbols) {
            grid[cell] = Digit::from_ascii(symbol).filter(|&digit| self.digits().contains(digit));
        }
        grid
    }

    pub(crate) fn with(&self, variant: Variant) -> Result<Self, RulesError> {
        Ok(Self::assembled(
            self.kind().with(variant)?,
            *self.map(),
            self.cages().into(),
        ))
    }

    /// The same rules with other regions in place of the boxes.
    pub(crate) fn with_map(&self, map: &Grid) -> Self {
        Self::assembled(
            self.kind().with(Variant::Jigsaw).unwrap_or(self.kind()),
            self.fitted(map),
            self.cages().into(),
        )
    }

    /// The rules after each cell has moved to `place` of it, as when the board is turned. The boxes of a 6x6
    /// then stand on end, which makes them a jigsaw's regions.
    pub(crate) fn moved(&self, place: impl Fn(Cell) -> Cell) -> Self {
        if self.is_classic() {
            return Self::CLASSIC;
        }
        let mut map = Grid::EMPTY;
        for (cell, number) in self.map().iter() {
            map[place(cell)] = Some(number);
        }
        let cages = self
            .cages()
            .iter()
            .map(|cage| Cage::new(cage.cells.iter().map(&place), cage.sum));
        let moved = Self::assembled(self.kind(), *self.map(), cages.collect()).with_map(&map);
        let renumbered = moved.renumbered();
        if renumbered.kind().has(Variant::Jigsaw) {
            moved
        } else {
            renumbered
        }
    }

    /// The same regions, numbered in the order in which their first cells are read.
    pub(crate) fn renumbered(&self) -> Self {
        let mut blocks = Vec::from_iter(self.blocks().filter(|block| !block.cells.is_empty()));
        blocks.sort_by_key(|block| block.cells.first());
        self.with_map(&Grid::numbering(blocks.iter().map(|block| block.cells)))
    }

    /// The lowest number that no region of a jigsaw has yet.
    pub(crate) fn unused_region_number(&self) -> Option<Digit> {
        self.digits()
            .iter()
            .find(|&number| self.map().cells_with(number).is_empty())
    }

    fn tables(&self) -> &Tables {
        self.0.as_deref().unwrap_or_else(|| &CLASSIC_TABLES)
    }

    pub(crate) fn kind(&self) -> SudokuKind {
        self.0
            .as_ref()
            .map_or(SudokuKind::CLASSIC, |tables| tables.kind)
    }

    /// The number of each cell's box or region.
    pub(crate) fn map(&self) -> &Grid {
        &self.tables().map
    }

    /// Empty once a jigsaw's regions are finished, and for every other board.
    pub(crate) fn faults(&self) -> &[RegionFault] {
        self.0.as_ref().map_or(&[], |tables| &tables.faults)
    }
}

/// The regions, and which cells see each other.
impl Rules {
    /// This count, and the slots that follow, take in the cages.
    pub(crate) fn slot_count(&self) -> usize {
        self.tables().regions.len()
    }

    /// The region or cage at this place. The regions come first, in their order.
    pub(crate) fn region_at(&self, slot: usize) -> Region {
        self.tables().regions[slot]
    }

    /// The places of the regions and the cage that hold `cell`.
    pub(crate) fn slots_of(&self, cell: Cell) -> impl Iterator<Item = usize> + Clone + '_ {
        self.tables().slots[cell.index()]
            .iter()
            .map(|&slot| slot.into())
    }

    pub(crate) fn regions_of(&self, cell: Cell) -> impl Iterator<Item = Region> + Clone + '_ {
        self.regions_and_cage_of(cell)
            .filter(|region| region.kind.holds_every_digit())
    }

    fn regions_and_cage_of(&self, cell: Cell) -> impl Iterator<Item = Region> + Clone + '_ {
        self.slots_of(cell).map(|slot| self.region_at(slot))
    }

    pub(crate) fn regions_of_kind(
        &self,
        kind: RegionKind,
    ) -> impl Iterator<Item = Region> + Clone + '_ {
        self.tables()
            .regions
            .iter()
            .copied()
            .filter(move |region| region.kind == kind)
    }

    /// The region of this kind that holds `cell`. Where the diagonals cross, that is the first.
    pub(crate) fn region_through(&self, kind: RegionKind, cell: Cell) -> Option<Region> {
        self.regions_and_cage_of(cell)
            .find(|region| region.kind == kind)
    }

    /// Whether the heavy lines make boxes, or a jigsaw's regions.
    pub(crate) fn block_kind(&self) -> RegionKind {
        self.region_at(2 * self.size()).kind
    }

    /// A row or a column by its number from 0.
    pub(crate) fn line(&self, kind: RegionKind, index: usize) -> Region {
        debug_assert!(kind.is_line() && index < self.size());
        self.region_at(kind as usize * self.size() + index)
    }

    /// The row or the column through `cell`.
    pub(crate) fn line_through(&self, kind: RegionKind, cell: Cell) -> Region {
        self.line(
            kind,
            if kind == RegionKind::Row {
                cell.row()
            } else {
                cell.column()
            },
        )
    }

    pub(crate) fn lines(&self) -> impl Iterator<Item = Region> + Clone + '_ {
        self.regions().take(2 * self.size())
    }

    /// The regions that are no row or column.
    pub(crate) fn others(&self) -> impl Iterator<Item = Region> + Clone + '_ {
        self.regions().skip(2 * self.size())
    }

    /// The boxes, or the regions of a jigsaw.
    pub(crate) fn blocks(&self) -> impl Iterator<Item = Region> + Clone + '_ {
        self.others().take(self.size())
    }

    /// None for a cell that an unfinished jigsaw has in no region.
    pub(crate) fn block_of(&self, cell: Cell) -> Option<Region> {
        Some(self.region_at(2 * self.size() + self.map()[cell]?.index()))
    }

    /// The blocks that hold any of these cells.
    pub(crate) fn blocks_with(&self, cells: CellSet) -> Vec<Region> {
        self.blocks()
            .filter(|block| !(block.cells & cells).is_empty())
            .collect()
    }

    /// The other cells that share a region or a cage with `cell`.
    pub(crate) fn peers(&self, cell: Cell) -> CellSet {
        self.tables().peers[cell.index()]
    }

    /// The cells that see every one of these.
    pub(crate) fn common_peers(&self, cells: CellSet) -> CellSet {
        cells
            .iter()
            .fold(self.cells(), |seeing, cell| seeing & self.peers(cell))
    }

    /// The regions, and the cage, that hold all of these cells. No cells have none.
    pub(crate) fn common_regions(&self, cells: CellSet) -> impl Iterator<Item = Region> + '_ {
        let regions = cells
            .first()
            .into_iter()
            .flat_map(|cell| self.regions_and_cage_of(cell));
        regions.filter(move |region| (cells - region.cells).is_empty())
    }
}

/// The cages.
impl Rules {
    pub(crate) fn is_killer(&self) -> bool {
        self.kind().has(Variant::Killer)
    }

    pub(crate) fn cage_of(&self, cell: Cell) -> Option<Cage> {
        Some(self.cages()[self.region_through(RegionKind::Cage, cell)?.index()])
    }

    pub(crate) fn cells_with_no_cage(&self) -> CellSet {
        self.cells() - self.cages().iter().map(|cage| cage.cells).collect()
    }

    /// What the digits of a region add up to, which is 45 on a 9x9.
    pub(crate) fn total_of_a_region(&self) -> usize {
        self.digits().total()
    }

    /// By how much the sums are more than all the digits of the board. None unless every cell is in a cage with a sum.
    pub(crate) fn excess_of_the_sums(&self) -> Option<isize> {
        let sums: Option<isize> = self
            .cages()
            .iter()
            .map(|cage| cage.sum.map(isize::from))
            .sum();
        Some(sums? - (self.size() * self.total_of_a_region()) as isize)
            .filter(|_| self.cells_with_no_cage().is_empty())
    }

    /// The same rules with `new` among the cages. Those that it takes cells from keep the rest, and what is left
    /// of their sum if `new` was wholly a part of them.
    pub(crate) fn with_cage(&self, new: Cage) -> Self {
        let rest_of = |old: &Cage| {
            let cells = old.cells - new.cells;
            let is_possible = |&sum: &u8| {
                (new.cells - old.cells).is_empty()
                    && Cage::possible_sums(cells.len(), self.size()).contains(&sum.into())
            };
            let left = old
                .sum
                .zip(new.sum)
                .and_then(|(old, new)| old.checked_sub(new))
                .filter(is_possible);
            if cells == old.cells {
                *old
            } else {
                Cage { cells, sum: left }
            }
        };
        self.with_cages(self.cages().iter().map(rest_of).chain([new]))
            .unwrap_or_else(|_| self.clone())
    }
}

/// Grids and cells on a board of this size.
impl Rules {
    /// The digits that no peer of `cell` holds.
    pub(crate) fn legal_digits(&self, grid: &Grid, cell: Cell) -> DigitSet {
        self.digits()
            - self
                .peers(cell)
                .iter()
                .filter_map(|peer| grid[peer])
                .collect()
    }

    pub(crate) fn empty_cells(&self, grid: &Grid) -> CellSet {
        self.cells() - grid.filled()
    }

    /// The grid without the cells and the digits that this board lacks.
    pub(crate) fn fitted(&self, grid: &Grid) -> Grid {
        let fits = |cell| {
            self.cells().contains(cell)
                && grid[cell].is_some_and(|digit| self.digits().contains(digit))
        };
        grid.without(grid.filled().filter(|cell| !fits(cell)))
    }

    /// How many cells are read before `cell`.
    pub(crate) fn position_of(&self, cell: Cell) -> usize {
        cell.row() * self.size() + cell.column()
    }

    /// The cell at this place in reading order.
    pub(crate) fn cell_at(&self, position: usize) -> Option<Cell> {
        self.cell(position / self.size(), position % self.size())
    }

    /// The cell in this row and column, both counted from zero.
    pub(crate) fn cell(&self, row: usize, column: usize) -> Option<Cell> {
        Cell::new(row, column).filter(|&cell| self.cells().contains(cell))
    }

    pub(crate) fn cell_after(&self, cell: Cell) -> Option<Cell> {
        self.cell_at(self.position_of(cell) + 1)
    }

    /// The cell itself, or for one beyond a small board the nearest on its edge.
    pub(crate) fn nearest(&self, cell: Cell) -> Cell {
        let last = self.size() - 1;
        Cell::from_index(cell.row().min(last) * 9 + cell.column().min(last))
    }

    pub(crate) fn last_cell(&self) -> Cell {
        Cell::from_index((self.size() - 1) * 10)
    }

    /// The cell so many rows down and columns right, if that is on the board.
    pub(crate) fn offset(&self, cell: Cell, down: isize, right: isize) -> Option<Cell> {
        cell.offset(down, right)
            .filter(|&cell| self.cells().contains(cell))
    }
}

impl PartialEq for Rules {
    fn eq(&self, other: &Self) -> bool {
        match (&self.0, &other.0) {
            (Some(own), Some(other)) => {
                (own.kind, &own.map, &own.cages) == (other.kind, &other.map, &other.cages)
            }
            (own, other) => own.is_none() && other.is_none(),
        }
    }
}

impl Eq for Rules {}

impl Hash for Rules {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0
            .as_ref()
            .map(|tables| (tables.kind, &tables.map, &tables.cages))
            .hash(state);
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.kind())?;
        if self.kind().has(Variant::Jigsaw) {
            write!(f, " {}", self.grid_text(self.map()))?;
        }
        self.cages()
            .iter()
            .try_for_each(|cage| write!(f, " {:?}={}", cage.cells, cage.sum.unwrap_or(0)))
    }
}
