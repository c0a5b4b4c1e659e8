//! JavaScript, on Boa: all that the hosts' APIs have in common.
//!
//! A host's API is native functions, built on first
//! use, that call into this module to print, to queue microtasks and to tell the loop what they did.

mod clone;
mod collections;
mod console;
mod dialect;
mod discarded;
mod engine_details;
mod facts;
mod gaps;
mod globals;
mod hooks;
mod inspect;
mod kernel;
mod language;
mod location;
mod microtasks;
mod objects;
mod observer;
mod precautions;
mod promise_rules;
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
mod subsets;
mod surface;
mod syntax;
mod text;
mod thrown;
pub(crate) mod tree;

pub(crate) use clone::{enumerable_keys, structured_clone, structured_clone_with};
pub(crate) use console::{
    ReplacedStreams, Stream, format_arguments, is_console_callback, relay as call_console,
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
pub(crate) use kernel::{
    emit, end_job, flush, host, incomplete, insert_state, new_job, new_quiet_job, note_file_write, print,
    refuse, refuse_at, rule, state, stop, write,
};
pub(crate) use microtasks::{
    count_microtask, has_microtasks, inherited, queue_microtask, run_microtask, set_inherited,
};
pub(crate) use objects::{
    Accessor, Class, Method, Native, add_members, add_methods, call, caught, closure, define_hidden,
    function, get, new_object, own_property, own_value, registered_symbol, set,
};
pub(crate) use observer::{
    function_source, is_observed, is_result_dropped, note_accesses, note_unknown_access, observe_callback,
    trust_global,
};
pub(crate) use readings::{
    advance_clock_to, arbitrary_id, by_variant, clock_now, either, pass_time, performance_now,
};
pub(crate) use realm::OnBoa;
pub(crate) use recording::{
    announce, announce_event, announce_from, announce_job, current_line, is_recording, painted, resume,
    threw, tick_queued, tick_started,
};
pub(crate) use reflection::refuse_reflection;
pub(crate) use source::{evaluate_module, imported_by, link_module, load_module, parse_module, run_script};
pub(crate) use subsets::{is_global_left_out, refuse_left_out};
pub(crate) use surface::{has_member, member_names};
pub(crate) use syntax::{check_module, check_script};
pub(crate) use text::{hand_over, is_unknowable, string, unknowable};
pub(crate) use thrown::note_fatal_error;
pub(crate) use tree::{Declared, declared_names};
