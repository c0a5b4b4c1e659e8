//! JavaScript, on Boa: all that the hosts' APIs have in common.
//!
//! A host's API is native functions, built on first use, that call into this module to print, to
//! queue microtasks and to tell the loop what they did.
//!
//! Imports go one way. Each of these layers knows only those before it:
//!
//! 1. What needs no run: `surface`, `text`, `objects`, and reading and changing sources (`rewrite`).
//! 2. The state of a run: `kernel`, `compiled`, `location`, `reuse` and `stop`.
//! 3. What a run reports: `readings`, `text_watch`, `recording`, `output`, `jobs` and `microtasks`.
//! 4. What a program sees: `gaps`, `classes`, `console`, `shims`, `globals` and `language`.
//! 5. Running it: `source`, `bridge` and `realm`.

mod base64;
mod boa_messages;
mod bridge;
mod classes;
mod clone;
mod collections;
mod compiled;
mod console;
mod delegation;
mod dialect;
mod discarded;
mod engine_details;
mod error_stack;
mod facts;
mod gaps;
mod globals;
mod hooks;
mod inspect;
mod jobs;
mod kernel;
mod language;
mod location;
mod microtasks;
mod objects;
mod observer;
mod output;
mod precautions;
mod promise_rules;
mod reactions;
mod readings;
mod realm;
mod recording;
mod reflection;
mod reuse;
mod rewrite;
mod runaway;
mod shims;
mod snapshot;
mod source;
mod stop;
mod subsets;
mod surface;
mod syntax;
mod text;
mod text_watch;
mod thrown;
pub(crate) mod tree;

pub(crate) use classes::{Class, add_members, add_methods, hide_length, host_function};
pub(crate) use clone::{structured_clone, structured_clone_with};
pub(crate) use console::{
    Stream, format_arguments, is_console_callback, relay as call_console, watch_streams,
};
pub(crate) use discarded::is_only_read_for_effect;
pub(crate) use facts::Imported;
pub use facts::can_see_arguments;
pub(crate) use gaps::{
    LazyMembers, fill_gaps, guard, guard_with, hide_keys, inherit, key_name, member_or_stand_in, namespace,
    reflect, refusal, stand_in,
};
pub(crate) use globals::{accessor_global, build as build_global, value_global};
pub(crate) use hooks::HostHooks;
pub(crate) use inspect::{CUSTOM_INSPECT, inspect_with};
pub(crate) use jobs::{end_job, new_job, new_quiet_job};
pub(crate) use kernel::{HostState, host, note_file_write, state, state_or_else};
pub(crate) use microtasks::{
    count_microtask, has_microtasks, inherited, queue_microtask, run_microtask, set_inherited,
};
pub(crate) use objects::{
    Accessor, Method, Native, call, closure, define_hidden, enumerable_keys, function, get, invoke,
    new_object, own_property, own_value, registered_symbol, set, tag,
};
pub(crate) use observer::{
    function_source, is_observed, is_result_dropped, note_accesses, note_unknown_access, observe_callback,
    trust_global,
};
pub(crate) use output::{flush, print, write};
pub(crate) use readings::{
    advance_clock_to, arbitrary_id, by_variant, clock_now, either, pass_time, performance_now,
};
pub(crate) use realm::OnBoa;
pub(crate) use recording::{
    announce, announce_event, announce_from, announce_job, current_line, is_recording, painted, resume, rule,
    threw, tick_queued, tick_started,
};
pub(crate) use reflection::refuse_reflection;
pub(crate) use source::{evaluate_module, imported_by, link_module, load_module, parse_module, run_script};
pub(crate) use stop::{caught, incomplete, refuse, refuse_at, stop};
pub(crate) use subsets::{is_global_left_out, refuse_left_out};
pub(crate) use surface::{has_member, member_names};
pub(crate) use syntax::{check_module, check_script};
pub(crate) use text::{is_unknowable, string, unknowable};
pub(crate) use text_watch::hand_over;
pub(crate) use thrown::note_fatal_error;
pub(crate) use tree::{Declared, declared_names};
