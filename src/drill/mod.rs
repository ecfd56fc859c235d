//! Practice: questions, their marking, and what the player's record says to ask next.

mod history;
mod kinds;
mod marking;
mod plan;
mod plant;
mod question;
mod record;
#[cfg(test)]
mod tests;

pub use history::{History, RECENT, Skill, Standing};
pub use kinds::{Drill, Level};
pub use marking::{Answer, Marking, Outcome};
pub use plan::{Coach, Effort, Levels, Plan, Round, SPRINT, TIME_FOR_A_MISS};
pub use question::{Emphasis, Lead, Material, Question};
pub use record::{Attempt, Comparison, Length, Mode, RoundResult, Score, Stats, USUAL_QUESTIONS};
