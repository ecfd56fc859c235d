//! This module looks back over the log of a game. It judges each digit, picks the moments that mattered, and
//! sums up what the player should practise. It knows nothing of screens or files.
//!
//! A digit is judged by the right digits that were on the board when it was placed. The player's marks play no
//! part in that, since the log cannot tell what they meant.

mod findings;
mod game_review;
mod judging;
mod moments;
mod way;

pub use findings::{Cause, Findings, RECENT_GAMES, StuckPosition, costliest, in_a_line};
pub use game_review::{NoReview, Review};
pub use judging::Placement;
pub use moments::{Moment, Tried};
pub use way::{Goal, Stage};
