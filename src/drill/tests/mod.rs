mod exercises;
mod players;
mod questions;

use jiff::tz::TimeZone;

use super::{Drill, History, Length, Levels, Material, Plan};

fn plan(drill: Drill, levels: Levels) -> Plan {
    Plan {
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
