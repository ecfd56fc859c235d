//! The command table. It feeds the keymap, help, the command search, the man page and the docs.

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Group {
    Moving,
    Typing,
    Playing,
    Mending,
    Setting,
    Collection,
    Files,
    General,
}

impl Group {
    pub const TITLES: [(Self, &str); 8] = [
        (Self::Typing, "Typing"),
        (Self::Moving, "Moving"),
        (Self::Files, "Files"),
        (Self::General, "General"),
        (Self::Playing, "Playing"),
        (Self::Mending, "Mending a slip"),
        (Self::Setting, "Setting a puzzle"),
        (Self::Collection, "A collection"),
    ];
}

struct Row {
    command: Command,
    group: Group,
    name: &'static str,
    keys: &'static [&'static str],
    help: &'static str,
}

macro_rules! commands {
    ($($group:ident { $($command:ident $name:literal $keys:tt $help:literal,)* })*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum Command { $($($command,)*)* }

        const TABLE: &[Row] = &[$($(
            Row { command: Command::$command, group: Group::$group, name: $name, keys: &$keys, help: $help },
        )*)*];
    };
}

// The names are written in users' settings, so they stay.
commands! {
    Typing {
        Blank "blank" [".", ",", "0", "space"] "empty the cell and go on",
        Backspace "backspace" ["backspace"] "take back the last cell",
        Delete "delete" ["delete"] "empty the cell",
        NextRow "next-row" ["enter"] "go to the next row",
        Mode "mode" ["tab"] "Givens or Play mode",
        Pencil "pencil" ["n"] "digits or pencil marks",
        Mark "mark" ["="] "one mark; or Alt+digit",
        Undo "undo" ["u", "ctrl+z"] "undo",
        Redo "redo" ["U", "ctrl+y"] "redo",
    }
    Files {
        Save "save" ["ctrl+s"] "save",
        SaveAs "save-as" ["S"] "save under another name",
        Open "open" ["ctrl+o"] "open a file",
        New "new" ["ctrl+n"] "start an empty board",
        Examples "examples" ["e"] "open an example",
        Generate "generate" ["G"] "generate a new puzzle",
        Print "print" ["ctrl+p"] "print to PDF or SVG",
        Copy "copy" ["y"] "copy the puzzle",
        Share "share" [] "share as text or a link",
        Recover "recover" ["ctrl+r"] "recover unsaved work",
        VimWrite "w" [] "save; or :w NAME",
        VimQuit "q" [] "quit, as in vim",
        VimWriteQuit "wq" [] "save and quit",
        VimExit "x" [] "save any work and quit",
        VimDiscard "q!" [] "quit without saving",
    }
    General {
        NextConflict "next-conflict" ["c"] "go to the next conflict",
        HideConflicts "hide-conflicts" ["v"] "hide or show conflicts",
        Watch "watch-validator" ["w"] "step through the validator",
        Practice "practice" ["p"] "practise spotting clashes",
        Help "help" ["?", "f1"] "show the keys",
        Search "commands" [":"] "search all commands",
        Quit "quit" ["q", "ctrl+q", "ctrl+c"] "quit",
    }
    Moving {
        Left "left" ["left", "h"] "move left",
        Down "down" ["down", "j"] "move down",
        Up "up" ["up", "k"] "move up",
        Right "right" ["right", "l"] "move right",
        SelectLeft "select-left" ["shift+left"] "select to the left",
        SelectDown "select-down" ["shift+down"] "select downwards",
        SelectUp "select-up" ["shift+up"] "select upwards",
        SelectRight "select-right" ["shift+right"] "select to the right",
        NextEmpty "next-empty" [";"] "go to the next empty cell",
        GoToCell "go-to-cell" ["J"] "jump to a row and column",
        PreviousBoard "previous-board" ["[", "pageup"] "previous board of the file",
        NextBoard "next-board" ["]", "pagedown"] "next board of the file",
        GoToBoard "go-to-board" ["g"] "go to a board by number",
    }
    Playing {
        Hint "hint" ["i"] "hint; again for more",
        NextStep "next-step" ["W"] "walk through every step",
        Colour "colour" ["o"] "colour the cell",
        Highlight "highlight" ["/"] "highlight a digit",
        Timer "timer" ["t"] "start or pause the timer",
        Spoilers "spoilers" ["I"] "show or hide spoilers",
        CheckEntries "check-entries" ["C"] "check my entries",
        BackToMistake "back-to-mistake" ["b"] "back to before a mistake",
        FillCandidates "fill-candidates" ["f"] "fill in all candidates",
        TidyMarks "tidy-marks" ["a"] "toggle clearing of marks",
        RevealCell "reveal-cell" ["r"] "reveal this cell",
        RevealSolution "reveal-solution" ["R"] "reveal the whole solution",
        Restart "restart" ["X"] "clear entries and marks",
    }
    Mending {
        Suspects "suspect-clues" ["m"] "find the typing slip",
        InsertCell "insert-cell" [">", "insert"] "insert a blank here",
        RemoveCell "remove-cell" ["<"] "take this cell out",
        InsertRow "insert-row" ["O"] "insert an empty row here",
        RemoveRow "remove-row" ["D"] "take this row out",
    }
    Setting {
        Symmetry "symmetry" ["s"] "keep a symmetry, or none",
        Partner "partner" ["P"] "go to a missing partner",
        Undetermined "undetermined-cells" ["d"] "mark undetermined cells",
        Redundant "redundant-clues" ["x"] "mark redundant clues",
        Finish "finish-puzzle" ["F"] "finish this puzzle",
        Rotate "rotate" [] "turn the board clockwise",
        Mirror "mirror" [] "mirror it left to right",
        Relabel "relabel" [] "swap or relabel the digits",
    }
    Collection {
        Boards "boards" ["B"] "list the boards",
        NextUnsolved "next-unsolved" ["N"] "go to an unsolved board",
        AddBoard "add-board" ["A"] "add an empty board",
        AddGenerated "add-generated" [] "add a generated puzzle",
        AddFile "add-file" [] "add the boards of a file",
        DuplicateBoard "duplicate-board" [] "duplicate this board",
        DeleteBoard "delete-board" [] "delete this board",
        MoveEarlier "move-board-earlier" ["{"] "move this board earlier",
        MoveLater "move-board-later" ["}"] "move this board later",
        Title "title" ["T"] "give this board a title",
        Author "author" [] "name its author",
        Date "date" [] "give it a date",
    }
}

impl Command {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        TABLE.iter().map(|row| row.command)
    }

    fn row(self) -> &'static Row {
        &TABLE[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.row().name
    }

    pub fn help(self) -> &'static str {
        self.row().help
    }

    pub fn group(self) -> Group {
        self.row().group
    }

    pub(super) fn default_keys(self) -> &'static [&'static str] {
        self.row().keys
    }

    /// Rows down and columns right, for a command that moves the cursor.
    pub fn direction(self) -> Option<(isize, isize)> {
        match self {
            Self::Left | Self::SelectLeft => Some((0, -1)),
            Self::Down | Self::SelectDown => Some((1, 0)),
            Self::Up | Self::SelectUp => Some((-1, 0)),
            Self::Right | Self::SelectRight => Some((0, 1)),
            _ => None,
        }
    }
}
