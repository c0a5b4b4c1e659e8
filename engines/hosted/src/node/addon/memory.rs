//! V8 asks the kernel to leave its pages out of a fork. A fork that lacks one of them crashes.

use std::{ffi::c_int, fs, ops::Range, sync::LazyLock};

const MADV_DOFORK: c_int = 11;

unsafe extern "C" {
    fn madvise(start: usize, length: usize, advice: c_int) -> c_int;
}

/// The address space, less the mappings that refuse the advice, since `madvise` stops at the first of those.
/// Which they are depends on the kernel: its own pages and libuv's io_uring rings can be. All of them are
/// there before the first fork. The ranges span the gaps too, so they hold what V8 maps later.
static ORDINARY_MEMORY: LazyLock<Vec<Range<usize>>> = LazyLock::new(|| {
    let maps = fs::read_to_string("/proc/self/maps").unwrap_or_default();
    let mut ranges = Vec::new();
    let mut ordinary = 0..0;
    for mapping in maps.lines().filter_map(addresses_in) {
        if include(&mapping) {
            ordinary.end = mapping.end;
        } else {
            ranges.push(ordinary.start..mapping.start);
            ordinary = mapping.end..mapping.end;
        }
    }
    ranges.push(ordinary);
    ranges
});

/// Undoes that request, for all of this process's memory.
pub fn include_in_forks() {
    for range in ORDINARY_MEMORY.iter() {
        // A gap is reported as an error, but does not stop the call.
        include(range);
    }
}

/// Whether the kernel took the advice for the whole range.
fn include(range: &Range<usize>) -> bool {
    // SAFETY: the advice changes no contents.
    unsafe { madvise(range.start, range.len(), MADV_DOFORK) == 0 }
}

/// The addresses with which a line of `/proc/self/maps` starts.
pub fn addresses_in(line: &str) -> Option<Range<usize>> {
    let (start, end) = line.split_once(' ')?.0.split_once('-')?;
    Some(usize::from_str_radix(start, 16).ok()?..usize::from_str_radix(end, 16).ok()?)
}
