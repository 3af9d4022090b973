//! Judges one case from what is proven, which may be less than exact margins.
//!
//! Where a limit has left a question open, the predicate is run once for each way to answer it, and
//! the case is settled if all the runs agree.

use crate::case::known::Known;
use crate::case::margins::{Halt, Judgement, Margins};

/// A case that is still open after so many runs is left undecided.
const MAX_RUNS: usize = 10_000;

/// The judgement that the known bounds force, or `None` if they leave the case open, or do so
/// after `patience` runs that gave one. The predicate is run again after each [`Halt::Needs`], so it
/// must have no effect but on what is known of the case.
pub(crate) fn judge(
    predicate: impl Fn(&mut Margins<'_>) -> Result<Judgement, Halt>,
    known: &mut Known,
    mut patience: usize,
) -> Result<Option<Judgement>, Halt> {
    let mut margins = Margins::new(known);
    let mut agreed = None;
    for _ in 0..MAX_RUNS {
        let result = match predicate(&mut margins) {
            Ok(judgement) => Ok(judgement),
            Err(Halt::Fault(fault)) => Err(fault),
            Err(needs) => return Err(needs),
        };
        patience -= usize::from(result.is_ok());
        let result = match (agreed, result) {
            (None, result) | (Some(result @ Err(_)), Err(_)) => result,
            (Some(Ok(before)), Ok(now)) if before == now => Ok(now),
            (Some(Ok(Judgement::Fails { .. })), Ok(Judgement::Fails { .. })) => {
                Ok(Judgement::fails("another result".to_owned()))
            }
            _ => break,
        };
        if !margins.advance() {
            return result.map(Some).map_err(Halt::Fault);
        } else if patience == 0 {
            break;
        }
        agreed = Some(result);
    }
    Ok(None)
}
