//! The fixed table's memory: zeroed pages that cost nothing until they are touched.
#![allow(unsafe_code)]

use std::io;

use memmap2::{MmapOptions, MmapRaw};

use super::bucket::Bucket;

#[derive(Debug)]
pub(super) struct Buckets(MmapRaw);

impl Buckets {
    pub(super) fn reserve(count: usize) -> io::Result<Self> {
        let bytes = count.checked_mul(size_of::<Bucket>()).ok_or(io::ErrorKind::OutOfMemory)?;
        let map = MmapOptions::new().len(bytes).map_anon()?;
        // Huge pages are only advice: without them the table is slower, and no less right.
        #[cfg(target_os = "linux")]
        let _ = map.advise(memmap2::Advice::HugePage);
        Ok(Self(map.into()))
    }

    #[inline(always)]
    pub(super) fn all(&self) -> &[Bucket] {
        // SAFETY: the mapping lives as long as `self`, is aligned to a page and starts as zeros,
        // which are valid buckets. Buckets are all atomics, so shared access may change them.
        unsafe {
            std::slice::from_raw_parts(self.0.as_ptr().cast(), self.0.len() / size_of::<Bucket>())
        }
    }
}

/// Asks the processor to bring some memory into its cache. Any address will do.
#[inline(always)]
pub(super) fn prefetch<T>(address: *const T) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch has no effect that a program can see, and every x86-64 has SSE.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    #[cfg(target_arch = "aarch64")]
    // SAFETY: a prefetch has no effect that a program can see.
    unsafe {
        std::arch::asm!("prfm pldl1keep, [{}]", in(reg) address, options(nostack, readonly, preserves_flags));
    }
    #[cfg(not(any(target_arch = "x86_64", target_arch = "aarch64")))]
    let _ = address;
}
