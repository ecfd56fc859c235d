//! Colours and weights. Outside the grid, the terminal's own background is kept.

use ratatui::style::{Color, Style};

use crate::board::{Colour, Rules};
use crate::settings::ThemeChoice;

/// How many colours the terminal shows. True-colour terminals all have the 256 too.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Depth {
    /// `NO_COLOR` is set.
    Unwanted,
    Sixteen,
    Many,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Background {
    Dark,
    Light,
    Unknown,
}

/// The styles from `cursor` down lie behind cells. Each that has a background also has a foreground.
#[derive(Clone, PartialEq, Eq, Debug)]
pub struct Theme {
    pub faint: Style,
    pub thin_line: Style,
    pub heavy_line: Style,
    pub accent: Style,
    pub given: Style,
    pub entry: Style,
    pub mark: Style,
    /// The sum of a cage.
    pub sum: Style,
    /// The highlighted digit, placed or marked.
    pub highlight: Style,
    pub good: Style,
    pub warning: Style,
    /// A broken rule, or a failed action.
    pub failure: Style,
    pub cursor: Style,
    /// The cursor on a clashing digit. It is one colour, unlike both the clash and the band around it.
    pub cursor_on_clash: Style,
    pub selected: Style,
    pub broken: Style,
    /// A thin line within a broken unit.
    pub broken_line: Style,
    pub clash: Style,
    /// Over `clash`, for the digit alone.
    pub clashing_digit: Style,
    /// The cursor's partner in a symmetry.
    pub partner: Style,
    /// A unit to look at.
    pub lit: Style,
    /// The same on a killer, where it is also the cursor's cage.
    pub lit_among_cages: Style,
    /// A cell that an aid or the player singles out.
    pub flagged: Style,
    /// A clash that the player has found, and one that they have missed.
    pub found: Style,
    pub missed: Style,
    /// A cell from which a hint removes candidates.
    pub removal: Style,
    /// A candidate that a chain has on, one that it has off, and one that a hint removes.
    pub on: Style,
    pub off: Style,
    pub removed: Style,
    /// The player's colours, and any other that a file has.
    colours: [Style; 4],
    other_colour: Style,
    /// The soft backgrounds, or None where the terminal has no shades soft enough.
    pub shades: Option<Shades>,
    /// Whether clashes and the player's colours have signs, as their hues cannot be relied on.
    pub has_signs: bool,
    /// Whether there is a scale of greys to draw a picture's pixels in.
    pub has_greys: bool,
    pub has_colour: bool,
}

/// The grounds of a chequered grid, which alternate from cell to cell.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub struct Shades {
    pub plain: [Style; 2],
    pub lit: [Style; 2],
    /// A diagonal or a window. A grid that is not chequered has the first.
    pub extra: [Style; 2],
    pub broken: [Style; 2],
}

impl Theme {
    /// A theme that the user has named wins over `NO_COLOR`, as that convention asks.
    pub fn new(choice: ThemeChoice, depth: Depth, background: Background) -> Self {
        let background = match choice {
            ThemeChoice::Dark => Background::Dark,
            ThemeChoice::Light => Background::Light,
            _ => background,
        };
        match (choice, depth) {
            (ThemeChoice::Mono, _) | (ThemeChoice::Auto, Depth::Unwanted) => Self::mono(),
            (ThemeChoice::ColourBlind, Depth::Sixteen) => Self {
                good: Style::new().cyan().bold(),
                has_signs: true,
                ..Self::sixteen(background)
            },
            (ThemeChoice::ColourBlind, _) => Self::colour_blind(background),
            (_, Depth::Sixteen) => Self::sixteen(background),
            _ => Self::full(background),
        }
    }

    pub fn lit_under(&self, rules: &Rules) -> Style {
        if rules.is_killer() {
            self.lit_among_cages
        } else {
            self.lit
        }
    }

    pub fn of_colour(&self, colour: Colour) -> Style {
        colour
            .named_index()
            .map_or(self.other_colour, |index| self.colours[index])
    }

    /// No colour at all, since under `NO_COLOR` each change of colour would also reset bold and reverse.
    fn mono() -> Self {
        let plain = Style::new();
        Self {
            faint: plain.dim(),
            thin_line: plain.dim(),
            heavy_line: plain,
            accent: plain.bold(),
            given: plain.bold(),
            entry: plain,
            mark: plain.dim(),
            sum: plain,
            good: plain.bold(),
            warning: plain.bold(),
            failure: plain.bold(),
            cursor: plain.reversed(),
            cursor_on_clash: plain.reversed(),
            selected: plain.reversed().dim(),
            broken: plain,
            broken_line: plain,
            clash: plain,
            clashing_digit: plain,
            partner: plain,
            highlight: plain.reversed(),
            lit: plain,
            lit_among_cages: plain,
            flagged: plain,
            found: plain,
            missed: plain.reversed(),
            removal: plain,
            on: plain.bold().reversed(),
            off: plain.bold().underlined(),
            removed: plain.bold().reversed(),
            colours: [plain; 4],
            other_colour: plain,
            shades: None,
            has_greys: false,
            has_colour: false,
            has_signs: true,
        }
    }

    fn sixteen(background: Background) -> Self {
        let plain = Style::new();
        let is_light = background == Background::Light;
        let blue = plain.fg(if is_light { Color::Blue } else { Color::Cyan });
        Self {
            accent: blue.bold(),
            entry: blue,
            sum: if background == Background::Dark {
                plain.yellow()
            } else {
                plain.magenta()
            },
            good: plain.green().bold(),
            warning: if background == Background::Dark {
                plain.yellow()
            } else {
                plain.bold()
            },
            failure: plain.red().bold(),
            cursor: plain.white().on_blue(),
            cursor_on_clash: plain.white().on_red().reversed(),
            broken: plain.white().on_red(),
            clash: plain.white().on_light_red(),
            // Two of the sixteen colours are too close for a ground alone to stand out.
            clashing_digit: plain.reversed(),
            broken_line: plain.light_red().on_red(),
            flagged: plain.black().on_yellow(),
            found: plain.black().on_light_green(),
            missed: plain.white().on_light_red(),
            removal: plain.white().on_magenta(),
            on: plain.black().on_light_green(),
            off: plain.white().on_blue().underlined(),
            removed: plain.magenta().on_white().bold(),
            highlight: if background == Background::Dark {
                plain.light_yellow()
            } else {
                plain.black().on_light_yellow()
            },
            has_colour: true,
            colours: [
                Color::Green,
                Color::LightYellow,
                Color::Cyan,
                Color::LightMagenta,
            ]
            .map(|ground| plain.black().bg(ground)),
            has_signs: false,
            ..Self::mono()
        }
    }

    fn full(background: Background) -> Self {
        let ink = |shades| ink(background, shades);
        let tint = |shades| tint(background, shades);
        let is_light = background == Background::Light;
        let ground = |shade| Style::new().bg(Color::Indexed(shade));
        let shades = if is_light {
            Shades {
                plain: [231, 254].map(ground),
                lit: [195, 159].map(ground),
                extra: [251, 250].map(ground),
                broken: [224, 217].map(|shade| solid(16, shade)),
            }
        } else {
            Shades {
                plain: [233, 236].map(ground),
                lit: [17, 18].map(ground),
                extra: [238, 240].map(ground),
                broken: [52, 88].map(|shade| solid(255, shade)),
            }
        };
        Self {
            faint: ink([246, 242, 244]),
            thin_line: ink([239, 251, 242]),
            heavy_line: ink([247, 240, 245]),
            accent: ink([75, 25, 32]).bold(),
            given: Style::new().fg(Color::Reset).bold(),
            entry: ink([81, 26, 33]),
            mark: ink([247, 241, 244]),
            sum: ink([180, 94, 137]),
            good: ink([78, 28, 34]).bold(),
            warning: ink([185, 58, 100]),
            failure: ink([203, 160, 196]).bold(),
            cursor: solid(231, 26),
            cursor_on_clash: if is_light {
                solid(231, 52)
            } else {
                solid(16, 217)
            },
            selected: tint([61, 147]),
            broken: tint([52, 224]),
            broken_line: if is_light {
                solid(217, 224)
            } else {
                solid(88, 52)
            },
            clash: solid(231, 160),
            clashing_digit: Style::new(),
            partner: tint([240, 251]),
            highlight: ink([221, 130, 172]),
            lit: tint([237, 195]),
            lit_among_cages: tint([17, 195]),
            flagged: tint([58, 229]),
            found: solid(16, 120),
            missed: solid(231, 160),
            removal: tint([90, 219]),
            on: solid(16, 120).bold(),
            off: solid(231, 25).underlined(),
            removed: solid(90, 231).bold(),
            colours: [[22, 157], [100, 227], [30, 123], [55, 183]].map(tint),
            other_colour: tint([59, 188]),
            shades: (background != Background::Unknown).then_some(shades),
            has_greys: true,
            has_colour: true,
            has_signs: false,
        }
    }

    /// Vermilion against blue, which differ in brightness too and never stand against green.
    fn colour_blind(background: Background) -> Self {
        let clash = if background == Background::Light {
            solid(231, 124)
        } else {
            solid(16, 214)
        };
        let full = Self::full(background);
        let broken = [[130, 216], [94, 223]].map(|shades| tint(background, shades));
        Self {
            // The signs beside the digit tell of the clash.
            cursor_on_clash: full.cursor,
            shades: full.shades.map(|shades| Shades { broken, ..shades }),
            good: ink(background, [117, 25, 32]).bold(),
            failure: ink(background, [208, 166, 166]).bold(),
            broken: broken[0],
            broken_line: broken[0].fg(Color::Indexed(173)),
            has_signs: true,
            clash,
            highlight: ink(background, [228, 91, 135]),
            found: solid(16, 117),
            missed: clash,
            flagged: tint(background, [97, 189]),
            ..full
        }
    }
}

/// The shades are for a dark background, a light one, and one that could be either.
fn ink(background: Background, shades: [u8; 3]) -> Style {
    Style::new().fg(Color::Indexed(shades[background as usize]))
}

fn tint(background: Background, [dark, light]: [u8; 2]) -> Style {
    if background == Background::Light {
        solid(16, light)
    } else {
        solid(255, dark)
    }
}

fn solid(foreground: u8, background: u8) -> Style {
    Style::new()
        .fg(Color::Indexed(foreground))
        .bg(Color::Indexed(background))
}
