//! Practice: questions, their marking, and what the player's record says to ask next.

mod coach;
mod kinds;
mod marking;
mod plant;
mod question;
mod record;
mod round;

pub use coach::Coach;
pub use kinds::{Drill, Level};
pub use marking::{Answer, Marking, Outcome};
pub use plant::Material;
pub use question::{Emphasis, Question};
pub use record::{Attempt, Score, Stats};
pub use round::{Length, Plan, Round, SPRINT, USUAL_QUESTIONS};
