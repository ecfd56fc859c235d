//! Practice: questions, their marking, and what the player's record says to ask next.

mod history;
mod kinds;
mod marking;
mod material;
mod plan;
mod plant;
mod question;
mod record;
mod round;
#[cfg(test)]
mod tests;

pub use history::{History, RECENT, Skill, Standing};
pub use kinds::{Drill, Level};
pub use marking::{Answer, Marking, Outcome};
pub use material::Material;
pub use plan::{Coach, Levels, Plan};
pub use question::{Emphasis, Lead, Question};
pub use record::{Attempt, Comparison, Length, Mode, RoundResult, Score, Stats, USUAL_QUESTIONS};
pub use round::{Effort, Round, SPRINT, TIME_FOR_A_MISS};
