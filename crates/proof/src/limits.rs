//! What a check may cost. Nothing here can make the checker accept a certificate.

use std::fmt;
use std::sync::Arc;
use std::time::{Duration, Instant};

use crate::error::{Checked, VerifyError};
use crate::rules::Position;

/// The most memory and time that [`verify`](crate::verify) may take.
///
/// ```
/// use std::time::Duration;
/// use dotbox_proof::Limits;
///
/// let limits = Limits::default().memory(16 << 30).timeout(Duration::from_secs(3600));
/// ```
#[derive(Clone)]
#[must_use]
pub struct Limits {
    memory: u64,
    timeout: Option<Duration>,
    is_stopped: Arc<dyn Fn() -> bool + Send + Sync>,
}

impl Default for Limits {
    /// 4 GiB, and a minute with ten seconds more for each megabyte of the certificate.
    fn default() -> Self {
        Self { memory: 4 << 30, timeout: None, is_stopped: Arc::new(|| false) }
    }
}

impl Limits {
    /// Sets the most bytes that the lemmas may take.
    pub fn memory(self, bytes: u64) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Sets the most time, whatever the size of the certificate.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout: Some(timeout), ..self }
    }

    /// Ends the check with [`VerifyError::Stopped`] once `is_stopped` says so. That is asked after
    /// every few milliseconds' work.
    pub fn until(self, is_stopped: impl Fn() -> bool + Send + Sync + 'static) -> Self {
        Self { is_stopped: Arc::new(is_stopped), ..self }
    }
}

impl fmt::Debug for Limits {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Limits({} bytes, {:?})", self.memory, self.timeout)
    }
}

/// The links handled between two looks at the clock.
const CLOCK_INTERVAL: usize = 1 << 16;

/// What a lemma takes while it is being proved: its stack, and its links in three lists.
fn open_bytes(position: &Position) -> usize {
    1024 + 3 * size_of_val(&position.links[..])
}

/// What a check has cost so far.
#[derive(Clone, Debug)]
pub(crate) struct Budget {
    limits: Limits,
    start: Instant,
    held: usize,
    read: u64,
    links: usize,
}

impl Budget {
    pub(crate) fn new(limits: &Limits) -> Self {
        Self { limits: limits.clone(), start: Instant::now(), held: 0, read: 0, links: 0 }
    }

    /// Counts so many bytes of memory.
    pub(crate) fn hold(&mut self, bytes: usize) -> Checked<()> {
        self.held += bytes;
        self.fit(0)
    }

    /// Makes sure that so many more bytes would fit.
    pub(crate) fn fit(&self, more: usize) -> Checked<()> {
        let fits = (self.held + more) as u64 <= self.limits.memory;
        if fits { Ok(()) } else { Err(VerifyError::Memory(self.limits.memory)) }
    }

    /// Counts a position whose proof begins, beside lemmas of so many bytes.
    pub(crate) fn enter(&mut self, position: &Position, lemmas: usize) -> Checked<()> {
        self.held += open_bytes(position);
        self.fit(lemmas)
    }

    pub(crate) fn leave(&mut self, position: &Position) {
        self.held -= open_bytes(position);
    }

    /// Takes note that so many bytes of the file have been read, which earns time.
    pub(crate) fn has_read(&mut self, bytes: u64) {
        self.read = bytes;
    }

    /// Counts a step that handles so many links, or as much work.
    pub(crate) fn spend_time(&mut self, links: usize) -> Checked<()> {
        self.links += links + 1;
        if self.links >= CLOCK_INTERVAL {
            self.links = 0;
            let earned = Duration::from_secs(60 + self.read / 100_000);
            let allowed = self.limits.timeout.unwrap_or(earned);
            if self.start.elapsed() > allowed {
                return Err(VerifyError::Timeout(allowed));
            } else if (self.limits.is_stopped)() {
                return Err(VerifyError::Stopped);
            }
        }
        Ok(())
    }
}
