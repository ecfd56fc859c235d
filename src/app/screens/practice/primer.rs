//! A worked example of the rule, for someone who has never played.

use super::menu::StageOutcome;
use crate::app::input::{Code, EditCommand, Input, Keymap, Table};
use crate::app::parts::stepped;
use crate::board::{Board, Digit, Unit, UnitKind};
use crate::drill::{Drill, RoundKind};
use crate::format::Reader;

const VALID: &str = include_str!("../../../../assets/classic.sdk");
/// The same board with 8 at r1c1.
const BROKEN: &str = include_str!("../../../../assets/classic-twin.sdk");

/// A valid killer, one with a repeat in a cage, and one with wrong totals.
const KILLERS: &str = include_str!("../../../../assets/killer-rule.jsonl");

pub struct PrimerPage {
    pub title: &'static str,
    pub text: &'static str,
    /// For a screen that has two short lines to spare.
    pub brief: &'static str,
    /// A file, and the place of the board in it.
    board: (&'static str, usize),
    pub lit: &'static [Unit],
    pub scanned: Option<Digit>,
    pub shows_conflicts: bool,
}

const PLAIN: PrimerPage = PrimerPage {
    title: "",
    text: "",
    brief: "",
    board: (VALID, 0),
    lit: &[],
    scanned: None,
    shows_conflicts: false,
};

const PAGES: [PrimerPage; 7] = [
    PrimerPage {
        title: "Rows and columns",
        text: "A row is nine cells across, and a column is nine cells down.\n\n\
            Neither may hold a digit twice. Row 2 has 6, 1, 9 and 5, each once, so it is fine.\n\n\
            The cell in row 2 and column 5 is called r2c5.",
        brief: "No row (across) or column (down) may hold a digit twice.",
        lit: &[Unit::of(UnitKind::Row, 1), Unit::of(UnitKind::Column, 4)],
        ..PLAIN
    },
    PrimerPage {
        title: "Boxes",
        text: "A box is a block of three cells by three, inside the heavy lines. The nine boxes are \
            numbered as you read, from the top left.\n\n\
            A box may not hold a digit twice either. Box 1 has 5, 3, 6, 9 and 8.\n\n\
            That is the whole rule. Empty cells do not count.",
        brief: "Nor may a box: three cells by three, inside the heavy lines.",
        lit: &[Unit::of(UnitKind::Box, 0)],
        ..PLAIN
    },
    PrimerPage {
        title: "Scan for one digit",
        text: "There is no need to read all 27 rows, columns and boxes. Pick one digit, and look only at \
            that.\n\n\
            Here are the five 8s. No two share a row, a column or a box, so the 8s are fine.\n\n\
            Do so for each digit from 1 to 9.",
        brief: "Scan for one digit at a time. No two 8s share a row, column or box.",
        scanned: Digit::new(8),
        ..PLAIN
    },
    PrimerPage {
        title: "Your turn",
        text: "One digit of the board has now been mistyped.\n\n\
            Scan the 8s. Take each in turn: look along its row, down its column, and around its box.\n\n\
            Do you meet another 8?",
        brief: "Now one digit is mistyped. Scan the 8s: do any two meet?",
        board: (BROKEN, 0),
        scanned: Digit::new(8),
        ..PLAIN
    },
    PrimerPage {
        title: "From the first 8",
        text: "Start at the 8 in the corner, r1c1.\n\n\
            Along row 1 there is no other.\n\n\
            Down column 1 there is one, at r4c1.\n\n\
            Around box 1 there is one too, at r3c3. A box is the easiest to overlook.",
        brief: "From r1c1, column 1 has another 8 at r4c1, and box 1 has one at r3c3.",
        board: (BROKEN, 0),
        lit: &[
            Unit::of(UnitKind::Row, 0),
            Unit::of(UnitKind::Column, 0),
            Unit::of(UnitKind::Box, 0),
        ],
        scanned: Digit::new(8),
        ..PLAIN
    },
    PrimerPage {
        title: "One slip, two conflicts",
        text: "Column 1 and box 1 are broken, and the three 8s clash.\n\n\
            The 8 at r1c1 is in both conflicts, so it is the slip. Empty that cell, and the board is \
            valid again.",
        brief: "Column 1 and box 1 are broken. The 8 at r1c1 is in both: it is the slip.",
        board: (BROKEN, 0),
        shows_conflicts: true,
        ..PLAIN
    },
    PrimerPage {
        title: "Valid",
        text: "A board that repeats no digit in any row, column or box is valid. It need not be full, \
            or even solvable.\n\n\
            Now try some. If a question is too hard, its hint tells you where to look.",
        brief: "With no repeat a board is valid, even if it cannot be solved. Now try some.",
        ..PLAIN
    },
];

const SMALL: &str = "1234341221434321\n";
/// The same board with its last digit changed, and with one digit left to find.
const SMALL_BROKEN: &str = "1234341221434323\n";
const SMALL_UNFINISHED: &str = "12343.1221434321\n";

const SMALL_PAGES: [PrimerPage; 4] = [
    PrimerPage {
        title: "A finished Sudoku",
        text: "Every row has 1, 2, 3 and 4, each just once. So has every column.\n\n\
    So has every box. A box is a block of cells inside the heavy lines.\n\n\
    That is the whole rule.",
        brief: "Every row, column and box has 1, 2, 3 and 4, each just once.",
        board: (SMALL, 0),
        ..PLAIN
    },
    PrimerPage {
        title: "A broken rule",
        text: "Now the last digit is a 3.\n\n\
    The bottom row has two 3s. So has the last column, and so has the box. They turn red.",
        brief: "Two 3s in a row, a column or a box break the rule.",
        board: (SMALL_BROKEN, 0),
        shows_conflicts: true,
        ..PLAIN
    },
    PrimerPage {
        title: "Your turn",
        text: "In a puzzle, some cells are empty, and you fill them in.\n\n\
    Which digit is missing here? Look along its row.",
        brief: "Which digit is missing? Look along its row.",
        board: (SMALL_UNFINISHED, 0),
        ..PLAIN
    },
    PrimerPage {
        title: "It is the 4",
        text: "Its row had 3, 1 and 2 already.\n\n\
    That cell is in row 2 and column 2, so it is called r2c2.\n\n\
    Now try three questions.",
        brief: "It is the 4. That cell is r2c2: row 2, column 2.",
        board: (SMALL, 0),
        ..PLAIN
    },
];

const KILLER_PAGES: [PrimerPage; 5] = [
    PrimerPage {
        title: "Cages",
        text: "A killer keeps the rule of rows, columns and boxes, and adds cages.\n\n\
               The number on a cage is its sum. The cage at r3c3 has 4, 6 and 5, which make 15.\n\n\
               A box's line is dashed where it runs through a cage.",
        brief: "A cage's digits add up to its sum. At r3c3, 4, 6 and 5 make 15.",
        board: (KILLERS, 0),
        ..PLAIN
    },
    PrimerPage {
        title: "Your turn",
        text: "Now that cage has 4, 7 and 4, which also make 15.\n\n\
               The two 4s share no row, no column and no box.\n\n\
               Is this allowed?",
        brief: "4, 7 and 4 make 15. The 4s share no row, column or box. Is it allowed?",
        board: (KILLERS, 1),
        scanned: Digit::new(4),
        ..PLAIN
    },
    PrimerPage {
        title: "No repeats in a cage",
        text: "It is not. A cage may not hold a digit twice, even where no row, column or box forbids it.\n\n\
               This is the rule that players miss most often.",
        brief: "It is not. A cage may never hold a digit twice.",
        board: (KILLERS, 1),
        shows_conflicts: true,
        ..PLAIN
    },
    PrimerPage {
        title: "Wrong totals",
        text: "The cage at r5c7 is full, and makes 21 in place of 19.\n\n\
               The cage at r7c2 has an empty cell, but has reached its 7 already.\n\n\
               Both are broken.",
        brief: "One cage makes 21, not 19. Another has its 7 before it is full.",
        board: (KILLERS, 2),
        shows_conflicts: true,
        ..PLAIN
    },
    PrimerPage {
        title: "Valid",
        text: "Nothing else breaks the rule. A cage that is still short of its sum is valid, even if no \
               digits could finish it.\n\n\
               Now try some.",
        brief: "Nothing else breaks the rule. Now try some.",
        board: (KILLERS, 0),
        ..PLAIN
    },
];

impl PrimerPage {
    pub fn board(&self) -> Board {
        let (file, place) = self.board;
        let record = Reader::new(file.as_bytes())
            .with_all_rules()
            .flatten()
            .nth(place);
        record.map(|record| record.board).unwrap_or_default()
    }
}

pub struct Primer {
    pub pages: &'static [PrimerPage],
    /// The page on show, from zero.
    pub at: usize,
}

#[derive(Clone, Copy)]
pub(super) enum PageAction {
    /// Turns this many pages on.
    Turn(isize),
    Start,
    Close,
}

/// The keys of a worked example, whose last page leads to a round.
pub(super) fn page_keys(is_last: bool) -> Table<PageAction> {
    let (words, onward) = if is_last {
        ("try it", PageAction::Start)
    } else {
        ("next", PageAction::Turn(1))
    };
    Table::new()
        .offer(Code::Enter, words, onward)
        .accept(' ', onward)
        .accept(EditCommand::Right, PageAction::Turn(1))
        .offer(EditCommand::Left, "back", PageAction::Turn(-1))
        .accept(Code::Backspace, PageAction::Turn(-1))
        .offer(Code::Esc, "close", PageAction::Close)
}

impl Primer {
    pub(super) fn new(of_killers: bool) -> Self {
        Self {
            pages: if of_killers { &KILLER_PAGES } else { &PAGES },
            at: 0,
        }
    }

    pub(super) fn on_a_small_board() -> Self {
        Self {
            pages: &SMALL_PAGES,
            at: 0,
        }
    }

    pub fn page(&self) -> &'static PrimerPage {
        &self.pages[self.at]
    }

    pub(super) fn table(&self) -> Table<PageAction> {
        page_keys(self.at + 1 == self.pages.len())
    }

    pub(super) fn input(&mut self, input: &Input, keymap: &Keymap) -> StageOutcome {
        match self.table().action(input, keymap) {
            Some(PageAction::Turn(pages)) => {
                self.at = stepped(self.at, pages, self.pages.len());
                StageOutcome::Taken
            }
            Some(PageAction::Start) => StageOutcome::Start(RoundKind::Drill(Drill::Judge)),
            Some(PageAction::Close) => StageOutcome::ToMenu,
            None => StageOutcome::Ignored,
        }
    }
}
