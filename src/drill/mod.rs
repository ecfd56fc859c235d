//! Practice: questions, their marking, and what the player's record says to ask next.

mod course;
mod exercise;
mod history;
mod ideas;
mod kinds;
mod marking;
mod plan;
mod plant;
pub mod positions;
mod question;
mod record;
mod round;
#[cfg(test)]
mod tests;

pub use course::{Course, Fluency};
pub use exercise::{Exercise, Judgement, Move};
pub use history::{History, RECENT, Skill, Standing};
pub use ideas::idea_of;
pub use kinds::{Drill, Level, Topic};
pub use marking::{Answer, Marking, Outcome};
pub use plan::{Coach, Levels, Plan};
pub use question::{Emphasis, Lead, Material, Question};
pub use record::{Attempt, Comparison, Length, Mode, RoundResult, Score, Stats, USUAL_QUESTIONS};
pub use round::{Effort, Game, Round, SPRINT, Syllabus, TIME_FOR_A_MISS, Task};
