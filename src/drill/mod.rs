//! This module makes the questions of practice, marks the answers, and decides from the player's
//! history what to ask next. It knows nothing of screens or files.
//!
//! Practice uses these words:
//!
//! - A *drill* is a kind of question about the rule, such as "Is this board valid?".
//! - A *technique* is a way to find a digit or to rule one out, such as an X-Wing.
//! - A *question* is one board with one thing to do on it, for a drill or for a technique.
//! - A *round* is a run of questions that ends in a summary.
//! - A *plan* says where the questions of a round come from, so the same plan gives the same round.
//! - An *attempt* is one answer as it is stored, and the *history* is all of the attempts.

mod daily_puzzle;
mod drill_question;
mod from_games;
mod history;
mod ideas;
mod kinds;
mod marking;
mod plan;
mod plant;
pub mod positions;
mod record;
mod round;
mod technique_question;
mod technique_set;
#[cfg(test)]
mod tests;

pub use daily_puzzle::{daily_puzzle, run_of_days};
pub use drill_question::{DrillQuestion, Emphasis, Lead, Material};
pub use history::{History, RECENT, Skill, Standing};
pub use ideas::idea_of;
pub use kinds::{Drill, Level, Topic};
pub use marking::{Answer, Marking, Outcome};
pub use plan::{Coach, DrillPlan, Levels};
pub use record::{Attempt, Comparison, Length, Mode, RoundResult, Score, Stats, USUAL_QUESTIONS};
pub use round::{Effort, Plan, Question, Round, RoundKind, SPRINT, TIME_FOR_A_MISS};
pub use technique_question::{Judgement, Move, TechniqueQuestion};
pub use technique_set::{Fluency, TechniqueSet};
