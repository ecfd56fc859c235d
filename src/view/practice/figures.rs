use std::time::Duration;

use crate::drill::Score;

pub fn seconds(time: Duration) -> String {
    format!("{:.1}s", time.as_secs_f32())
}

pub fn percent(score: Score) -> String {
    score
        .percent()
        .map_or("-".into(), |percent| format!("{percent}%"))
}
