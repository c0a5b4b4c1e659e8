//! The addon must get all of Node's memory into a fork, wherever that lies.
//!
//! The test changes its whole process, so it has one to itself.
#![cfg(all(target_os = "linux", target_pointer_width = "64"))]

#[path = "../src/node/addon/memory.rs"]
mod memory;

use std::{fs, ptr::null_mut};

const PAGE_BYTES: usize = 4096;

/// Maps a ring, as libuv does. Where io_uring is switched off, only the kernel's own pages are in the way.
fn map_a_ring() {
    const PARAMETERS_BYTES: usize = 120;
    let mut parameters = [0u8; PARAMETERS_BYTES];
    // SAFETY: the kernel writes one `struct io_uring_params`, and the mapping replaces no other.
    unsafe {
        let ring = libc::syscall(libc::SYS_io_uring_setup, 1, parameters.as_mut_ptr());
        if ring >= 0 {
            let address =
                libc::mmap(null_mut(), PAGE_BYTES, libc::PROT_READ, libc::MAP_SHARED, ring as i32, 0);
            assert_ne!(address, libc::MAP_FAILED);
        }
    }
}

/// Does what V8 does to its pages, to the stack and to every file's mapping. Those lie on both sides of the ring.
fn leave_memory_out_of_forks() {
    let maps = fs::read_to_string("/proc/self/maps").unwrap();
    for line in maps.lines().filter(|line| line.contains(" /") || line.ends_with("[stack]")) {
        let addresses = memory::addresses_in(line).unwrap();
        // SAFETY: the advice changes no contents.
        let result =
            unsafe { libc::madvise(addresses.start as *mut _, addresses.len(), libc::MADV_DONTFORK) };
        assert_eq!(result, 0, "{line}");
    }
}

/// The kernel's flag for such a mapping is `dc`, for "do not copy".
fn mappings_left_out() -> usize {
    let details = fs::read_to_string("/proc/self/smaps").unwrap();
    let flags = details.lines().filter_map(|line| line.strip_prefix("VmFlags:"));
    flags.filter(|flags| flags.split(' ').any(|flag| flag == "dc")).count()
}

#[test]
fn memory_past_a_ring_of_io_uring_is_in_a_fork() {
    map_a_ring();
    // The first fork looks at each mapping, and later ones rely on what it found.
    for fork in ["first", "second"] {
        leave_memory_out_of_forks();
        assert!(mappings_left_out() > 0);
        memory::include_in_forks();
        assert_eq!(mappings_left_out(), 0, "in the {fork} fork");
    }
}
