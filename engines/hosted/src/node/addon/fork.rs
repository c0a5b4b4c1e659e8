//! A Node-API addon that forks Node, so that a schedule starts from a copy of a running program.
//!
//! It is safe only under `--single-threaded`, and while Node's own loop never turns: a fork has
//! none of the other threads. It uses only the standard library, so that a build script can compile it.
#![cfg(all(target_os = "linux", target_pointer_width = "64"))]

mod memory;

use std::{
    ffi::{CStr, c_char, c_int, c_void},
    os::{fd::AsRawFd, unix::net::UnixStream},
    ptr::{null, null_mut},
};

type Env = *mut c_void;
type Value = *mut c_void;
type Callback = unsafe extern "C" fn(Env, *mut c_void) -> Value;

const PR_SET_CHILD_SUBREAPER: c_int = 36;
const SIGCHLD: c_int = 17;
const SIG_IGN: usize = 1;
const SOL_SOCKET: c_int = 1;
const SCM_RIGHTS: c_int = 1;

/// `struct msghdr`
#[repr(C)]
struct Message {
    name: *const c_void,
    name_length: u32,
    parts: *const Part,
    part_count: usize,
    control: *const Rights,
    control_length: usize,
    flags: c_int,
}

/// `struct iovec`
#[repr(C)]
struct Part {
    bytes: *const u8,
    length: usize,
}

/// A `struct cmsghdr` with one descriptor.
#[repr(C)]
struct Rights {
    length: usize,
    level: c_int,
    kind: c_int,
    fd: c_int,
}

unsafe extern "C" {
    fn napi_create_function(
        env: Env,
        name: *const c_char,
        length: usize,
        callback: Callback,
        data: *mut c_void,
        result: *mut Value,
    ) -> c_int;
    fn napi_set_named_property(env: Env, object: Value, name: *const c_char, value: Value) -> c_int;
    fn napi_get_cb_info(
        env: Env,
        info: *mut c_void,
        count: *mut usize,
        arguments: *mut Value,
        this: *mut Value,
        data: *mut *mut c_void,
    ) -> c_int;
    fn napi_get_value_int32(env: Env, value: Value, result: *mut c_int) -> c_int;

    fn _exit(status: c_int) -> !;
    fn dup2(from: c_int, to: c_int) -> c_int;
    fn fork() -> c_int;
    fn prctl(option: c_int, ...) -> c_int;
    fn sendmsg(socket: c_int, message: *const Message, flags: c_int) -> isize;
    fn signal(number: c_int, handler: usize) -> usize;
}

/// Makes this process the parent of every orphaned fork, and has the kernel reap them all.
unsafe extern "C" fn adopt(_: Env, _: *mut c_void) -> Value {
    // SAFETY: neither call takes a pointer.
    unsafe {
        prctl(PR_SET_CHILD_SUBREAPER, 1usize);
        signal(SIGCHLD, SIG_IGN);
    }
    null_mut()
}

/// `fork(channel)`. In the copy, `channel` becomes a new socket. The original sends the copy's id
/// and that socket's other end down its own `channel`, or an id of -1 if it cannot fork.
unsafe extern "C" fn fork_with_channel(env: Env, info: *mut c_void) -> Value {
    let (mut count, mut argument, mut channel) = (1, null_mut(), -1);
    memory::include_in_forks();
    // SAFETY: every pointer is to a local that outlives its call.
    unsafe {
        napi_get_cb_info(env, info, &raw mut count, &raw mut argument, null_mut(), null_mut());
        napi_get_value_int32(env, argument, &raw mut channel);
        let Ok((models_end, copys_end)) = UnixStream::pair() else { _exit(1) };
        match fork() {
            0 => drop(dup2(copys_end.as_raw_fd(), channel)),
            id => send(channel, id, models_end.as_raw_fd()),
        }
    }
    null_mut()
}

fn send(channel: c_int, id: c_int, fd: c_int) {
    let bytes = id.to_ne_bytes();
    let part = Part { bytes: bytes.as_ptr(), length: bytes.len() };
    let length = std::mem::offset_of!(Rights, fd) + size_of::<c_int>();
    let rights = Rights { length, level: SOL_SOCKET, kind: SCM_RIGHTS, fd };
    let message = Message {
        name: null(),
        name_length: 0,
        parts: &raw const part,
        part_count: 1,
        control: &raw const rights,
        control_length: size_of::<Rights>(),
        flags: 0,
    };
    // SAFETY: the message points only to locals. If it fails, the next read finds the socket closed.
    unsafe { sendmsg(channel, &raw const message, 0) };
}

unsafe extern "C" fn leave(_: Env, _: *mut c_void) -> Value {
    // SAFETY: it takes no pointer.
    unsafe { _exit(0) }
}

/// Node calls this when it loads the addon.
///
/// # Safety
/// The arguments must be Node's.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn napi_register_module_v1(env: Env, exports: Value) -> Value {
    let functions: [(&CStr, Callback); 3] =
        [(c"adopt", adopt), (c"fork", fork_with_channel), (c"leave", leave)];
    for (name, callback) in functions {
        let mut function = null_mut();
        // SAFETY: the names are static, and `function` outlives both calls.
        unsafe {
            napi_create_function(
                env,
                name.as_ptr(),
                name.count_bytes(),
                callback,
                null_mut(),
                &raw mut function,
            );
            napi_set_named_property(env, exports, name.as_ptr(), function);
        }
    }
    exports
}
