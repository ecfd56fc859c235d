use std::time::Instant;

use crate::app::{Reply, RequestId};

/// What wakes the event loop. Every thread feeds the one channel.
pub enum Message {
    /// One read of a Unix terminal, and when it was.
    #[cfg_attr(not(unix), allow(dead_code, reason = "for Unix"))]
    Bytes(Vec<u8>, Instant),
    /// The same for a Windows console.
    Events(Vec<crossterm::event::Event>, Instant),
    Reply(RequestId, Box<Reply>),
    Resized,
    #[cfg(unix)]
    Signal(i32),
    Closed,
    /// Another thread has died.
    Panicked,
}

impl Message {
    pub fn reply(id: RequestId, reply: Reply) -> Self {
        Self::Reply(id, reply.into())
    }
}
