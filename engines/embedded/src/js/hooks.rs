//! Where ECMAScript calls on its host.

use std::{cell::RefCell, path::Path, rc::Rc};

use boa_engine::{
    Context, JsObject, JsResult, JsString, JsValue, Module,
    builtins::promise::{OperationType, Promise},
    job::{Job, JobCallback, JobExecutor},
    module::{ModuleLoader, ModuleRequest, Referrer},
    object::builtins::JsFunction,
    property::PropertyDescriptor,
    realm::Realm,
};

use super::{
    kernel::{kernel, refuse},
    microtasks, reuse, source,
    tree::Tree,
};

/// What a host gives to [`HostHooks::install`].
#[derive(Clone, Copy)]
pub(crate) struct HostHooks {
    /// Builds a global on its first use. `None` if it is not modelled.
    pub global: fn(&str, &mut Context) -> JsResult<Option<PropertyDescriptor>>,
    /// Finds a global that the page, and not the host, provides.
    pub unlisted_global: fn(&str, &mut Context) -> Option<JsObject>,
    /// A promise was rejected with no handler, or got its first handler afterwards.
    pub track_rejection: fn(JsObject, OperationType, &mut Context),
    /// Finds what a module at a path imports statically. It must give one module for one file.
    pub load_module: fn(&Path, &ModuleRequest, &mut Context) -> JsResult<Module>,
    /// `import()` in the file at a path, with its arguments.
    pub import: fn(&Path, &[JsValue], &mut Context) -> JsResult<JsValue>,
    /// Fills `import.meta` for the module at a path.
    pub import_meta: fn(&Path, &JsObject, &mut Context) -> JsResult<()>,
}

impl HostHooks {
    pub(super) const NONE: HostHooks = HostHooks {
        global: |_, _| Ok(None),
        unlisted_global: |_, _| None,
        track_rejection: |_, _, _| (),
        load_module: |_, _, js| Err(refuse(js, "`import`")),
        import: |_, _, js| Err(refuse(js, "`import()`")),
        import_meta: |_, _, js| Err(refuse(js, "`import.meta`")),
    };

    pub fn install(self, js: &mut Context) {
        kernel(js).hooks = self;
    }
}

/// Boa's side of the hooks.
pub(super) struct Bridge;

impl boa_engine::context::HostHooks for Bridge {
    fn make_job_callback(&self, callback: JsFunction, js: &mut Context) -> JobCallback {
        microtasks::make_reaction(callback, js)
    }

    fn call_job_callback(
        &self,
        job: &JobCallback,
        this: &JsValue,
        args: &[JsValue],
        js: &mut Context,
    ) -> JsResult<JsValue> {
        microtasks::call_reaction(job, this, args, js)
    }

    fn promise_rejection_tracker(
        &self,
        promise: &JsObject<Promise>,
        operation: OperationType,
        js: &mut Context,
    ) {
        (kernel(js).hooks.track_rejection)(promise.clone().upcast(), operation, js);
    }

    fn ensure_can_compile_strings(
        &self,
        _: Realm,
        parameters: &[JsString],
        body: &JsString,
        is_direct: bool,
        js: &mut Context,
    ) -> JsResult<()> {
        reuse::forbid(js);
        let body = body.to_std_string_lossy();
        if is_direct {
            return source::check_dynamic(&body, true, js);
        }
        // Boa does not say what the code is for: an indirect `eval`, or which kind of function.
        let parameters: Vec<_> = parameters.iter().map(JsString::to_std_string_lossy).collect();
        for kind in ["function", "function*", "async function", "async function*"] {
            let function = format!("({kind} ({}\n) {{\n{body}\n}})", parameters.join(","));
            if Tree::parse(&function, false).is_ok() {
                return source::check_dynamic(&function, false, js);
            }
        }
        source::check_dynamic(&body, false, js)
    }
}

impl JobExecutor for Bridge {
    fn enqueue_job(self: Rc<Self>, job: Job, js: &mut Context) {
        match job {
            Job::PromiseJob(job) => microtasks::queue_promise_job(job, js),
            Job::AsyncJob(job) => kernel(js).microtasks.module_loads.push_back(job),
            // No object is ever collected, which the standard permits. See `language`.
            Job::FinalizationRegistryCleanupJob(_) => {}
            _ => drop(refuse(js, "`Atomics.waitAsync`")),
        }
    }

    fn run_jobs(self: Rc<Self>, _: &mut Context) -> JsResult<()> {
        Ok(())
    }
}

impl ModuleLoader for Bridge {
    async fn load_imported_module(
        self: Rc<Self>,
        referrer: Referrer,
        request: ModuleRequest,
        js: &RefCell<&mut Context>,
    ) -> JsResult<Module> {
        let js = &mut js.borrow_mut();
        let referrer = referrer.path().unwrap_or(Path::new(""));
        source::note_import(referrer, &request.specifier().to_std_string_lossy(), js);
        (kernel(js).hooks.load_module)(referrer, &request, js)
    }

    fn init_import_meta(self: Rc<Self>, meta: &JsObject, module: &Module, js: &mut Context) {
        // A failure here has stopped the run, which is noticed when the command ends.
        (kernel(js).hooks.import_meta)(module.path().unwrap_or(Path::new("")), meta, js).ok();
    }
}
