//! Why a certificate is not accepted.

use std::io;
use std::time::Duration;

use dotbox_core::{Bounds, Margin};

use crate::format::FAMILIES;

pub(crate) type Checked<T> = Result<T, VerifyError>;

/// A certificate was rejected, or could not be checked to its end.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum VerifyError {
    /// The certificate does not prove its claim. The claim itself may be true or false.
    #[error(transparent)]
    Rejected(#[from] Flaw),
    /// The check needs more than so many bytes.
    #[error("the check needs more than {0} bytes of memory")]
    Memory(u64),
    /// The check needs more than this time.
    #[error("the check needs more than {0:?}")]
    Timeout(Duration),
    /// The caller [stopped](crate::Limits::until) the check.
    #[error("the check was stopped before its end")]
    Stopped,
    /// The certificate could not be read.
    #[error(transparent)]
    Read(io::Error),
}

/// The first thing that is wrong with a certificate. Lemmas and moves are numbered from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Flaw {
    /// The file does not begin as a certificate does.
    #[error("it is not a dotbox certificate")]
    NotACertificate,
    /// The file has a format version that this release does not know.
    #[error("it has format version {0}, and this release reads versions 1 and {FAMILIES}")]
    Version(u32),
    /// The file ends before the proof does.
    #[error("it is cut short")]
    CutShort,
    /// The file does not decompress, or fails its checksum.
    #[error("its compressed data is damaged")]
    Damaged,
    /// A number is larger than the format allows.
    #[error("{0} is larger than the format allows")]
    Oversized(&'static str),
    /// The file departs from the format in some other way.
    #[error("it holds {0}")]
    Malformed(&'static str),
    /// The evidence does not give the claim about the graph.
    #[error("it claims a margin of {claimed}, but its evidence gives {proved}")]
    Claim {
        /// What the certificate claims.
        claimed: Bounds,
        /// What follows from its evidence.
        proved: Bounds,
    },
    /// A lemma's move does not reach its lower bound.
    #[error("lemma {lemma} claims at least {claimed}, but its move secures only {proved}")]
    Lower {
        /// The lemma's number.
        lemma: usize,
        /// What the lemma claims.
        claimed: Margin,
        /// What follows from its evidence.
        proved: Margin,
    },
    /// One of a lemma's moves is not held to its upper bound.
    #[error("lemma {lemma} claims at most {claimed}, but leaves a move that may be worth {proved}")]
    Upper {
        /// The lemma's number.
        lemma: usize,
        /// What the lemma claims.
        claimed: Margin,
        /// What follows from its evidence.
        proved: Margin,
    },
    /// A lemma makes a move that its position does not have.
    #[error("a lemma makes move {chosen}, which its position does not have")]
    NoSuchMove {
        /// The move's number.
        chosen: usize,
    },
    /// A lemma does not answer each move of its position once.
    #[error("a lemma answers {answered} moves, but its position has {moves}")]
    Replies {
        /// The moves that the lemma answers.
        answered: usize,
        /// The moves that there are.
        moves: usize,
    },
    /// A citation is not of a lemma whose proof is complete, as in a circular argument.
    #[error("it cites a lemma that is not yet proved ({back} back, with {proved} proved)")]
    Unproved {
        /// How far back the citation points.
        back: usize,
        /// The lemmas proved so far.
        proved: usize,
    },
    /// A cited lemma is about another position.
    #[error("it cites lemma {cited} for a position that the lemma is not about")]
    OtherPosition {
        /// The lemma's number.
        cited: usize,
    },
    /// A relabelling is not a permutation of the joints.
    #[error("a relabelling does not give each joint a number of its own")]
    Relabelling,
    /// The certificate is about a family, and one about a graph was asked for.
    #[error("it is about a whole family, and not one graph")]
    Family,
    /// A family's play reaches a part that is like none of those listed.
    #[error("a cut or a symmetry gives a part that it does not list")]
    Unlisted,
    /// A claim about a class, that its margin is `at least` or `at most` this, does not follow.
    #[error("a claim that a margin is {0} {1} does not follow from the other claims")]
    Unfounded(&'static str, Margin),
}
