//! The bytes: a gzip stream of numbers. It is read as it is checked, and never held whole.

use std::io::{self, BufRead, BufReader, ErrorKind, Read, Take};

use dotbox_core::{Graph, MAX_STRINGS, MAX_VERTICES, Margin};
use flate2::read::MultiGzDecoder;

use crate::error::{Flaw, VerifyError};
use crate::format::{FAMILIES, MAGIC, MAX_NAME, ONE_GRAPH};

pub(crate) struct Reader<'a> {
    /// The `Take` sets no limit. It counts the compressed bytes.
    bytes: BufReader<MultiGzDecoder<Take<&'a mut dyn Read>>>,
}

impl<'a> Reader<'a> {
    /// Reads up to the end of the version, and gives that too.
    pub(crate) fn open(file: &'a mut dyn Read) -> Result<(Self, u32), VerifyError> {
        let mut reader = Self { bytes: BufReader::new(MultiGzDecoder::new(file.take(u64::MAX))) };
        for &expected in MAGIC {
            match reader.byte() {
                Ok(Some(byte)) if byte == expected => {}
                Err(error @ VerifyError::Read(_)) => return Err(error),
                Err(error) if reader.bytes.get_ref().header().is_some() => return Err(error),
                _ => return Err(Flaw::NotACertificate.into()),
            }
        }
        match reader.number()? {
            version @ (ONE_GRAPH | FAMILIES) => Ok((reader, version)),
            other => Err(Flaw::Version(other).into()),
        }
    }

    /// Makes sure that nothing follows. Only at the end does gzip compare its checksum.
    pub(crate) fn close(&mut self) -> Result<(), VerifyError> {
        match self.byte()? {
            None => Ok(()),
            Some(_) => Err(Flaw::Malformed("data after the end of the proof").into()),
        }
    }

    pub(crate) fn bytes_read(&self) -> u64 {
        u64::MAX - self.bytes.get_ref().get_ref().limit()
    }

    fn byte(&mut self) -> Result<Option<u8>, VerifyError> {
        loop {
            match self.bytes.fill_buf().map(|bytes| bytes.first().copied()) {
                Ok(byte) => {
                    self.bytes.consume(byte.is_some().into());
                    return Ok(byte);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(blame(error)),
            }
        }
    }

    /// Seven bits a byte, the lowest first. The top bit says that another byte follows.
    pub(crate) fn number(&mut self) -> Result<u32, VerifyError> {
        let mut number = 0_u64;
        for shift in [0, 7, 14, 21, 28] {
            let Some(byte) = self.byte()? else { return Err(Flaw::CutShort.into()) };
            number |= u64::from(byte & 0x7f) << shift;
            if let (0..0x80, Ok(number)) = (byte, u32::try_from(number)) {
                return Ok(number);
            }
        }
        Err(Flaw::Oversized("a number").into())
    }

    pub(crate) fn count(&mut self) -> Result<usize, VerifyError> {
        Ok(self.number()? as usize)
    }

    pub(crate) fn at_most(
        &mut self,
        most: usize,
        what: &'static str,
    ) -> Result<usize, VerifyError> {
        let count = self.count()?;
        if count <= most { Ok(count) } else { Err(Flaw::Oversized(what).into()) }
    }

    /// The numbers 0, 1, 2, 3, … stand for 0, −1, 1, −2, …. The limit keeps sums from overflowing.
    pub(crate) fn margin(&mut self) -> Result<Margin, VerifyError> {
        let number = self.at_most(2 * MAX_VERTICES, "a margin")? as i32;
        Ok(Margin(if number % 2 == 0 { number / 2 } else { -(number + 1) / 2 }))
    }

    pub(crate) fn name(&mut self) -> Result<String, VerifyError> {
        let length = self.at_most(MAX_NAME, "the length of the name")?;
        (0..length).map(|_| Ok(char::from(self.at_most(127, "a letter")? as u8))).collect()
    }

    pub(crate) fn graph(&mut self) -> Result<Graph, VerifyError> {
        let strings = self.at_most(MAX_STRINGS, "the number of strings")?;
        let mut vertex = || self.at_most(MAX_VERTICES - 1, "the number of a vertex");
        let edges: Result<Vec<_>, VerifyError> =
            (0..strings).map(|_| Ok((vertex()?, vertex()?))).collect();
        Graph::from_edges(edges?).map_err(|_| Flaw::Oversized("the graph").into())
    }
}

/// Tells the decompressor's complaints from those of the system.
fn blame(error: io::Error) -> VerifyError {
    match error.kind() {
        _ if error.raw_os_error().is_some() => VerifyError::Read(error),
        ErrorKind::UnexpectedEof => Flaw::CutShort.into(),
        ErrorKind::InvalidInput | ErrorKind::InvalidData => Flaw::Damaged.into(),
        _ => VerifyError::Read(error),
    }
}
