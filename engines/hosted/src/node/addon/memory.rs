//! V8 asks the kernel to leave its pages out of a fork. A fork that lacks one of them crashes.

use std::{
    ffi::c_int,
    fs,
    io::{self, ErrorKind},
    ops::Range,
    sync::LazyLock,
};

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
        // Any other error means that the mapping has gone meanwhile, and V8 may yet use its addresses.
        let refuses = include(&mapping).is_err_and(|error| error.kind() == ErrorKind::InvalidInput);
        if refuses {
            ranges.push(ordinary.start..mapping.start);
            ordinary.start = mapping.end;
        }
        ordinary.end = mapping.end;
    }
    ranges.push(ordinary);
    ranges
});

/// Has the kernel copy all of this process's memory into the next fork.
pub fn include_in_forks() {
    for range in ORDINARY_MEMORY.iter() {
        // A gap is reported as an error, but does not stop the call.
        include(range).ok();
    }
}

fn include(range: &Range<usize>) -> io::Result<()> {
    // SAFETY: the advice changes no contents.
    let result = unsafe { madvise(range.start, range.len(), MADV_DOFORK) };
    if result == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

/// The addresses with which a line of `/proc/self/maps` starts.
pub fn addresses_in(line: &str) -> Option<Range<usize>> {
    let (start, end) = line.split_once(' ')?.0.split_once('-')?;
    Some(usize::from_str_radix(start, 16).ok()?..usize::from_str_radix(end, 16).ok()?)
}
