use std::time::Duration;

use jiff::civil::Date;

use crate::drill::{Level, Score};

pub fn seconds(time: Duration) -> String {
    format!("{:.1}s", time.as_secs_f32())
}

pub fn percent(score: Score) -> String {
    score
        .percent()
        .map_or("-".into(), |percent| format!("{percent}%"))
}

/// `26 Dec`
pub fn day(date: Date) -> String {
    date.strftime("%-d %b").to_string()
}

/// `2`, `1-3`
pub fn levels((lowest, highest): (Level, Level)) -> String {
    if lowest == highest {
        lowest.to_string()
    } else {
        format!("{lowest}-{highest}")
    }
}

/// Nothing, if there is none.
pub fn streak(days: usize) -> String {
    if days == 0 {
        String::new()
    } else {
        format!("{days}-day streak")
    }
}
