//! Time played, as files and the screen give it.

use std::time::Duration;

/// `0:12:34`
pub fn written(time: Duration) -> String {
    let seconds = time.as_secs();
    format!(
        "{}:{:02}:{:02}",
        seconds / 3600,
        seconds / 60 % 60,
        seconds % 60
    )
}

pub fn parse(text: &str) -> Option<Duration> {
    let parts = text
        .split(':')
        .map(|part| part.parse::<u32>().ok().map(u64::from));
    let [hours, minutes, seconds] = parts.collect::<Option<Vec<_>>>()?.try_into().ok()?;
    (minutes < 60 && seconds < 60)
        .then(|| Duration::from_secs(hours * 3600 + minutes * 60 + seconds))
}

/// `12:34`, with hours only once there are some.
pub fn shown(time: Duration) -> String {
    let text = written(time);
    text.strip_prefix("0:").unwrap_or(&text).into()
}
