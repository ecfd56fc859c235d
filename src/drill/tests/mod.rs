mod drill_questions;
mod players;
mod technique_questions;

use jiff::tz::TimeZone;

use super::{Drill, DrillPlan, History, Length, Levels, Material};

fn plan(drill: Drill, levels: Levels) -> DrillPlan {
    DrillPlan {
        drills: vec![drill],
        levels,
        length: Length::Endless,
        material: Material::default(),
        seed: 3,
        day: None,
    }
}

fn no_history() -> History {
    History::new(Vec::new(), TimeZone::UTC)
}
