use crate::app::{Event, Reply, RequestId};
use crate::view::Background;

/// What wakes the event loop. Every thread feeds the one channel.
pub enum Message {
    Event(Event),
    Click {
        x: u16,
        y: u16,
    },
    Resized,
    Background(Background),
    #[cfg(unix)]
    Signal(i32),
    /// The terminal has closed, or a thread has died.
    Lost(&'static str),
}

impl Message {
    pub fn reply(id: RequestId, reply: Reply) -> Self {
        Self::Event(Event::Reply(id, reply.into()))
    }
}
