//! Reads on a thread of its own, so that a stalled pipe holds back neither rows nor a signal.

use std::cell::Cell;
use std::collections::VecDeque;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow};
use dotbox_graph::board::Board;
use dotbox_graph::spec::Item;

use crate::interrupt;

/// A graph, with the board that it stands for if it is one.
pub(crate) type Named = (Item, Option<Board>);

/// The messages that may wait to be taken, and the bytes of graph that each stands for.
const MESSAGES: usize = 2048;
const MESSAGE_BYTES: usize = 1024;

/// How often a wait for input looks for a signal.
const PATIENCE: Duration = Duration::from_millis(50);

thread_local! {
    /// A feed may lie under any number of iterator adaptors, so it cannot be asked directly.
    static DRY: Cell<bool> = const { Cell::new(false) };
}

/// Whether this thread can have its next graph without a wait.
pub(crate) fn is_ready() -> bool {
    !DRY.get()
}

enum Message {
    Graph(Box<Result<Named>>),
    /// Follows a large graph, so that the length of the channel bounds its memory.
    Ballast,
    /// Without it, a thread that failed would pass for the end of the input.
    End,
}

/// The items of an iterator, up to its first error.
pub(super) struct Feed {
    /// `None` after the last.
    messages: Option<Receiver<Message>>,
    taken: VecDeque<Result<Named>>,
}

fn bytes((item, _): &Named) -> usize {
    item.name.len() + 16 * (item.graph.vertex_count() + item.graph.string_count())
}

impl Feed {
    pub(super) fn start(items: impl Iterator<Item = Result<Named>> + Send + 'static) -> Self {
        let (sender, messages) = mpsc::sync_channel(MESSAGES);
        // The thread is never joined: it may be blocked on a pipe for ever.
        let _ = thread::Builder::new().spawn(move || {
            for item in items {
                let (failed, ballast) =
                    (item.is_err(), item.as_ref().map_or(0, bytes) / MESSAGE_BYTES);
                sender.send(Message::Graph(item.into()))?;
                (0..ballast).try_for_each(|_| sender.send(Message::Ballast))?;
                if failed {
                    break;
                }
            }
            sender.send(Message::End)
        });
        Self { messages: Some(messages), taken: VecDeque::new() }
    }

    /// If nothing is at hand, takes all that has been read, after a wait of at most `patience`. True if
    /// there is still nothing, but more may come.
    fn refill(&mut self, patience: Duration) -> bool {
        let Some(messages) = self.messages.as_ref().filter(|_| self.taken.is_empty()) else {
            return false;
        };
        let first = messages.recv_timeout(patience);
        let mut has_ended = matches!(first, Err(RecvTimeoutError::Disconnected));
        self.taken
            .extend(has_ended.then(|| Err(anyhow!("cannot run the thread that reads input"))));
        for message in first.into_iter().chain(messages.try_iter().take(MESSAGES)) {
            match message {
                Message::Graph(item) => self.taken.push_back(*item),
                Message::Ballast => {}
                Message::End => has_ended = true,
            }
        }
        self.messages.take_if(|_| has_ended);
        self.taken.is_empty() && !has_ended
    }
}

impl Iterator for Feed {
    type Item = Result<Named>;

    fn next(&mut self) -> Option<Result<Named>> {
        while self.refill(PATIENCE) {
            if let Err(expired) = interrupt::check() {
                return Some(Err(expired.into()));
            }
        }
        let item = self.taken.pop_front();
        DRY.set(self.refill(Duration::ZERO));
        item
    }
}

impl Drop for Feed {
    fn drop(&mut self) {
        DRY.set(false);
    }
}
