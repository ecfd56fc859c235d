//! This is the table of the editor's commands. The keymap, help, the menus, the command search, the man
//! page and the docs are all made from it.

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
    /// The order of help in Givens mode, and of the manual. Each pair fills a column of help.
    pub const FOR_GIVENS: [Self; 8] = [
        Self::Typing,
        Self::Moving,
        Self::Files,
        Self::General,
        Self::Playing,
        Self::Mending,
        Self::Setting,
        Self::Collection,
    ];
    pub const FOR_PLAY: [Self; 8] = [
        Self::Playing,
        Self::Mending,
        Self::Typing,
        Self::Moving,
        Self::Files,
        Self::General,
        Self::Collection,
        Self::Setting,
    ];

    pub fn title(self) -> &'static str {
        match self {
            Self::Typing => "Typing",
            Self::Moving => "Moving",
            Self::Files => "Files",
            Self::General => "General",
            Self::Playing => "Playing",
            Self::Mending => "Mending a slip",
            Self::Setting => "Setting a puzzle",
            Self::Collection => "A collection",
        }
    }
}

/// A command, by who handles it. Each handler matches all of its own, so none can be forgotten.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Command {
    /// A command that opens or closes something, which `Stack::run` handles.
    App(AppCommand),
    /// A command that acts on the document at once, which `Editing::run` handles.
    Edit(EditCommand),
    /// A command that needs the solver's verdict, which `Aids::run` handles.
    Aid(AidCommand),
}

/// How a command's key must be pressed.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Press {
    /// The key counts in a burst too.
    Quick,
    /// The key counts only by itself, since a stray paste must not save, quit, clear or reveal.
    Deliberate,
}

struct Row {
    command: Command,
    group: Group,
    name: &'static str,
    keys: &'static [&'static str],
    /// The command's key in the menu of its group, if it is in that menu.
    letter: Option<char>,
    press: Press,
    help: &'static str,
}

/// Makes the table, and from the same rows an enum for each handler.
macro_rules! commands {
    ($($group:ident { $(
        $(App::$app:ident)? $(Edit::$edit:ident)? $(Aid::$aid:ident)?
        $name:literal $keys:tt $($letter:literal)? $press:ident $help:literal,
    )* })*) => {
        commands!(@enum AppCommand in App: $($($($app)?)*)*);
        commands!(@enum EditCommand in Edit: $($($($edit)?)*)*);
        commands!(@enum AidCommand in Aid: $($($($aid)?)*)*);

        const TABLE: &[Row] = &[$($(Row {
            command: $(Command::App(AppCommand::$app))?
                $(Command::Edit(EditCommand::$edit))?
                $(Command::Aid(AidCommand::$aid))?,
            group: Group::$group, name: $name, keys: &$keys,
            letter: commands!(@option $($letter)?), press: Press::$press, help: $help,
        },)*)*];
    };
    (@option) => { None };
    (@option $value:literal) => { Some($value) };
    (@enum $kind:ident in $handler:ident: $($command:ident)*) => {
        #[derive(Clone, Copy, PartialEq, Eq, Debug)]
        pub enum $kind { $($command,)* }

        impl From<$kind> for Command {
            fn from(command: $kind) -> Self { Self::$handler(command) }
        }
    };
}

// The names are written in users' settings, so they stay.
commands! {
    Typing {
        Edit::Blank "blank" [".", ",", "0", "space"] Quick "empty the cell and go on",
        Edit::Backspace "backspace" ["backspace"] Quick "take back the last cell",
        Edit::Delete "delete" ["delete"] Quick "empty the cell",
        Edit::NextRow "next-row" ["enter"] Quick "go to the next row",
        Edit::Mode "mode" ["tab"] Quick "switch: Givens or Play",
        Edit::Pencil "pencil" ["n"] Quick "switch: digits or marks",
        App::Mark "mark" ["="] Quick "one mark; == corner marks",
        Edit::Undo "undo" ["u", "ctrl+z"] Quick "undo",
        Edit::Redo "redo" ["U", "ctrl+y"] Quick "redo",
    }
    Files {
        App::Save "save" ["ctrl+s"] Deliberate "save",
        App::SaveAs "save-as" ["S"] Quick "save under another name",
        App::Open "open" ["ctrl+o"] Quick "open a file",
        App::Continue "continue" ["L"] Quick "continue the last game",
        App::New "new" ["ctrl+n"] Quick "start an empty board",
        App::Examples "examples" ["e"] Quick "open an example",
        App::Generate "generate" ["G"] Quick "generate a new puzzle",
        App::Daily "daily" [] Quick "play today's puzzle",
        App::Print "print" ["ctrl+p"] Quick "print to PDF or SVG",
        Edit::Copy "copy" ["y"] Quick "copy the puzzle",
        App::Share "share" [] Quick "share as text or a link",
        App::Recover "recover" ["ctrl+r"] Quick "recover unsaved work",
        App::VimWrite "w" [] Deliberate "save; or :w NAME",
        App::VimQuit "q" [] Deliberate "quit, as in vim",
        App::VimWriteQuit "wq" [] Deliberate "save and quit",
        App::VimExit "x" [] Deliberate "save any work and quit",
        App::VimDiscard "q!" [] Deliberate "quit without saving",
    }
    General {
        Edit::NextConflict "next-conflict" ["c"] Quick "go to the next conflict",
        Edit::HideConflicts "hide-conflicts" ["v"] Quick "hide or show conflicts",
        App::Watch "watch-validator" ["w"] Quick "step through the validator",
        App::Practice "practice" ["p"] Quick "practise with drills",
        App::Help "help" ["?", "f1"] Quick "show the keys",
        App::Search "commands" [":"] Quick "search all commands",
        App::Quit "quit" ["q", "ctrl+q", "ctrl+c"] Deliberate "quit",
    }
    Moving {
        Edit::Left "left" ["left", "h"] Quick "move left",
        Edit::Down "down" ["down", "j"] Quick "move down",
        Edit::Up "up" ["up", "k"] Quick "move up",
        Edit::Right "right" ["right", "l"] Quick "move right",
        Edit::SelectLeft "select-left" ["shift+left"] Quick "select to the left",
        Edit::SelectDown "select-down" ["shift+down"] Quick "select downwards",
        Edit::SelectUp "select-up" ["shift+up"] Quick "select upwards",
        Edit::SelectRight "select-right" ["shift+right"] Quick "select to the right",
        Edit::Select "select" ["+"] Quick "select as you move",
        Edit::NextEmpty "next-empty" [";"] Quick "go to the next empty cell",
        App::GoToCell "go-to-cell" ["J"] Quick "jump to a row and column",
        Edit::PreviousBoard "previous-board" ["[", "pageup"] Quick "previous board of the file",
        Edit::NextBoard "next-board" ["]", "pagedown"] Quick "next board of the file",
        App::GoToBoard "go-to-board" [] Quick "go to a board by number",
    }
    Playing {
        Aid::Hint "hint" ["i"] Quick "hint; press again for more",
        Aid::NextStep "next-step" ["W"] Quick "walk through every step",
        App::Colour "colour" ["o"] Quick "colour the cell",
        App::Highlight "highlight" ["/"] Quick "highlight a digit",
        Edit::CornerMarks "corner-marks" [] Quick "switch: digits or corner marks",
        Edit::HoldDigit "hold-digit" [] Quick "click a digit, then its cells",
        App::Timer "timer" ["t"] Quick "show the clock, or pause",
        App::Games "games" [] Quick "list your games",
        App::Results "results" [] Quick "your times, by grade",
        App::ReviewGame "review-game" [] Quick "review this game",
        Edit::Spoilers "spoilers" ["I"] Quick "show or hide spoilers",
        Aid::CheckEntries "check-entries" ["C"] Quick "check my entries",
        Aid::BackToMistake "back-to-mistake" ["b"] Quick "undo to before a mistake",
        Edit::FillCandidates "fill-candidates" ["f"] Quick "fill in all candidates",
        Edit::TidyMarks "tidy-marks" [] Quick "clear marks as you go or not",
        App::RevealCell "reveal-cell" ["r"] Quick "reveal this cell",
        App::RevealSolution "reveal-solution" ["R"] Deliberate "reveal the whole solution",
        Edit::Restart "restart" ["X"] Deliberate "start this puzzle again",
    }
    Mending {
        Aid::Suspects "suspect-clues" ["m"] Quick "find the typing slip",
        Edit::InsertCell "insert-cell" [">", "insert"] Quick "insert a blank here",
        Edit::RemoveCell "remove-cell" ["<"] Quick "take this cell out",
        Edit::InsertRow "insert-row" ["O"] Deliberate "insert an empty row here",
        Edit::RemoveRow "remove-row" ["D"] Deliberate "take this row out",
        Edit::CheckDoubts "review" ["V"] Quick "check a picture's doubts",
    }
    Setting {
        App::SetterTools "setter-tools" ["s"] Quick "open the setter's tools",
        App::Rules "rules" [] 'k' Quick "choose a size and variants",
        Edit::Symmetry "symmetry" [] 's' Quick "choose a symmetry to keep",
        Edit::Partner "partner" [] 'p' Quick "go to a clue's partner",
        Aid::Undetermined "undetermined-cells" [] 'd' Quick "mark undetermined cells",
        Aid::Redundant "redundant-clues" [] 'x' Quick "mark redundant clues",
        App::Finish "finish-puzzle" [] 'f' Quick "add clues to finish it",
        App::FillPattern "fill-pattern" [] 'h' Quick "find digits for these cells",
        Edit::GivenOrEntry "given-or-entry" [] 'e' Quick "make a digit given or entry",
        Edit::Rotate "rotate" [] 'r' Quick "turn the board clockwise",
        Edit::Mirror "mirror" [] 'm' Quick "mirror it left to right",
        App::Relabel "relabel" [] 'l' Quick "swap or relabel the digits",
    }
    Collection {
        App::Boards "boards" ["B"] Quick "list and change the boards",
        Edit::NextUnsolved "next-unsolved" ["N"] Quick "go to an unsolved board",
        Edit::AddBoard "add-board" [] 'a' Quick "add an empty board",
        App::AddGenerated "add-generated" [] 'g' Quick "add a generated puzzle",
        App::AddFile "add-file" [] 'f' Quick "add the boards of a file",
        Edit::DuplicateBoard "duplicate-board" [] 'c' Quick "add a copy of this board",
        Edit::DeleteBoard "delete-board" [] 'd' Deliberate "delete this board",
        Edit::MoveEarlier "move-board-earlier" [] '{' Quick "move this board earlier",
        Edit::MoveLater "move-board-later" [] '}' Quick "move this board later",
        App::Title "title" [] 't' Quick "give this board a title",
        App::Author "author" [] 'n' Quick "name its author",
        App::Date "date" [] 'e' Quick "give it a date",
    }
}

impl Command {
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        TABLE.iter().map(|row| row.command)
    }

    fn row(self) -> &'static Row {
        let row = TABLE.iter().find(|row| row.command == self);
        row.expect("each command is made from its row")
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

    /// The command's key in the menu of its group, if it is in that menu.
    pub fn menu_letter(self) -> Option<char> {
        self.row().letter
    }

    pub fn needs_deliberate_key(self) -> bool {
        self.row().press == Press::Deliberate
    }

    /// Rows down and columns right, for a command that moves the cursor.
    pub fn direction(self) -> Option<(isize, isize)> {
        let Self::Edit(command) = self else {
            return None;
        };
        match command {
            EditCommand::Left | EditCommand::SelectLeft => Some((0, -1)),
            EditCommand::Down | EditCommand::SelectDown => Some((1, 0)),
            EditCommand::Up | EditCommand::SelectUp => Some((-1, 0)),
            EditCommand::Right | EditCommand::SelectRight => Some((0, 1)),
            _ => None,
        }
    }
}
