//! Stored certificates, and files that are damaged or too costly.

use std::io::{self, Read, Write};
use std::time::Duration;

use dotbox_core::{Margin, Score};
use dotbox_proof::write::{pack, unpack};
use dotbox_proof::{Flaw, Limits, Proved, VerifyError, verify, verify_any};
use flate2::{Compression, write::GzEncoder};

use crate::{accepted, certificate, flaw};

pub(crate) const K4: &[u8] = include_bytes!("fixtures/v1-complete-4.cert");
const WHEEL: &[u8] = include_bytes!("fixtures/v1-wheel-8.cert");

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut out = GzEncoder::new(Vec::new(), Compression::fast());
    out.write_all(bytes).unwrap();
    out.finish().unwrap()
}

#[test]
fn version_1_still_opens() {
    assert_eq!(accepted(K4).score(), Some(Score { p1: 0, p2: 4 }));
    let wheel = accepted(WHEEL);
    assert_eq!((wheel.claimed_name(), wheel.score()), ("wheel:8", Some(Score { p1: 5, p2: 4 })));
}

#[test]
fn a_later_version_and_other_files_are_named_as_such() {
    assert_eq!(flaw(&gzip(b"dotbox certificate\n\x03")), Flaw::Version(3));
    for file in [&b""[..], b"0 1\n1 2\n2 0\n", &gzip(b"some other archive, long enough")] {
        assert_eq!(flaw(file), Flaw::NotACertificate);
    }
}

#[test]
fn a_file_that_is_cut_anywhere_is_rejected() {
    for length in 10..WHEEL.len() {
        assert_eq!(flaw(&WHEEL[..length]), Flaw::CutShort, "{length}");
    }
    let numbers = unpack(K4);
    for length in 0..numbers.len() {
        assert_eq!(flaw(&pack(1, &numbers[..length])), Flaw::CutShort, "{length}");
    }
}

#[test]
fn a_damaged_file_is_rejected() {
    // The first ten bytes are gzip's header, which holds a date and the like.
    for place in 10..K4.len() {
        let mut file = K4.to_vec();
        file[place] ^= 1;
        flaw(&file);
    }
    flaw(&[K4, b"some more bytes"].concat());
    flaw(&[K4, K4].concat());
}

#[test]
fn oversized_counts_are_rejected_before_anything_is_reserved() {
    let huge = u32::MAX;
    for numbers in [&[huge][..], &[0, huge], &[0, 1, huge, 0], &[0, 0, huge, huge]] {
        assert!(matches!(flaw(&pack(1, numbers)), Flaw::Oversized(_)), "{numbers:?}");
    }
    let endless = gzip(&[&b"dotbox certificate\n"[..], &[0xff; 100]].concat());
    assert_eq!(flaw(&endless), Flaw::Oversized("a number"));
    let moves = certificate(&[(0, 1), (0, 1)], (-2, 2), |out| out.every_move(huge as usize));
    assert!(matches!(flaw(&moves), Flaw::Replies { moves: 1, .. }));
}

#[test]
fn a_bomb_is_rejected_without_being_unpacked() {
    let file = [gzip(b"dotbox certificate\n\x01"), gzip(&[0; 1 << 20]).repeat(2000)].concat();
    let mut unread = &file[..];
    let result = verify(&mut unread, &Limits::default());
    assert!(matches!(result, Err(VerifyError::Rejected(Flaw::Malformed(_)))), "{result:?}");
    assert!(file.len() - unread.len() < 100_000);
}

/// A sound certificate that cuts a coin's ground strings one by one, each in a lemma of its own.
fn deep(strings: usize) -> Vec<u8> {
    certificate(&vec![(0, 0); strings], (-1, 1), |out| {
        (2..strings).for_each(|_| out.one_move(0));
        out.nothing();
        (2..strings).for_each(|_| out.conclude(Margin(-1)).unwrap());
    })
}

#[test]
fn a_deep_proof_needs_no_large_stack() {
    let thread = std::thread::Builder::new().stack_size(256 << 10);
    assert_eq!(thread.spawn(|| accepted(&deep(1500)).lemmas()).unwrap().join().unwrap(), 1498);
}

#[test]
fn the_limits_stop_a_costly_check() {
    let file = deep(30_000);
    let result = verify(&file[..], &Limits::default().memory(1 << 20));
    assert!(matches!(result, Err(VerifyError::Memory(_))), "{result:?}");
    let result = verify(&file[..], &Limits::default().timeout(Duration::ZERO));
    assert!(matches!(result, Err(VerifyError::Timeout(_))), "{result:?}");
    let result = verify(&file[..], &Limits::default().until(|| true));
    assert!(matches!(result, Err(VerifyError::Stopped)), "{result:?}");
}

#[test]
fn a_failed_read_is_no_verdict() {
    struct Failing;
    impl Read for Failing {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            Err(io::Error::other("the disk is gone"))
        }
    }
    let result = verify(WHEEL[..40].chain(Failing), &Limits::default());
    assert!(matches!(result, Err(VerifyError::Read(_))), "{result:?}");
}

#[test]
fn version_2_still_opens_and_is_no_certificate_of_one_graph() {
    let file = &include_bytes!("fixtures/v2-race.cert")[..];
    let Proved::Families(families) = verify_any(file, &Limits::default()).unwrap() else {
        panic!("it is about a family")
    };
    let proved = families[0].members.iter().map(|it| (it.copies, it.margin().unwrap().0, it.gain));
    assert_eq!(
        Vec::from_iter(proved),
        [(1, 2, None), (2, 1, None), (3, 2, Some(0)), (4, 1, Some(0))]
    );
    assert_eq!(flaw(file), Flaw::Family);
    let numbers = unpack(file);
    for length in 0..numbers.len() {
        let cut = verify_any(&pack(2, &numbers[..length])[..], &Limits::default());
        assert!(matches!(cut, Err(VerifyError::Rejected(Flaw::CutShort))), "{length}");
    }
    assert!(matches!(
        verify_any(file, &Limits::default().memory(1000)),
        Err(VerifyError::Memory(_))
    ));
}
