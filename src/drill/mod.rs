//! Practice: questions, their marking, and what the player's record says to ask next.

mod coach;
mod history;
mod kinds;
mod marking;
mod material;
mod plan;
mod plant;
mod question;
mod record;
mod results;
mod round;
mod skill;
mod slip;
#[cfg(test)]
mod tests;

pub use coach::Coach;
pub use history::{History, RECENT, Standing};
pub use kinds::{Drill, Level};
pub use marking::{Answer, Marking, Outcome};
pub use material::Material;
pub use plan::{Levels, Plan};
pub use question::{Emphasis, Lead, Question};
pub use record::{Attempt, Length, Mode, Score, Stats, USUAL_QUESTIONS};
pub use results::{Comparison, RoundResult};
pub use round::{Effort, Round, SPRINT, TIME_FOR_A_MISS};
pub use skill::Skill;
