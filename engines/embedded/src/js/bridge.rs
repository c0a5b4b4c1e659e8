//! Boa's side of the hooks: where it asks for what the standard leaves to the host.

use std::{cell::RefCell, path::Path, rc::Rc};

use boa_engine::{
    Context, JsObject, JsResult, JsString, JsValue, Module,
    builtins::promise::{OperationType, Promise},
    job::{Job, JobCallback, JobExecutor},
    module::{ModuleLoader, ModuleRequest, Referrer},
    object::builtins::JsFunction,
    realm::Realm,
};

use super::{kernel::kernel, microtasks, reactions, reuse, source, stop::refuse, tree::Tree};

pub(super) struct Bridge;

impl boa_engine::context::HostHooks for Bridge {
    fn make_job_callback(&self, callback: JsFunction, js: &mut Context) -> JobCallback {
        reactions::make(callback, js)
    }

    fn call_job_callback(
        &self,
        job: &JobCallback,
        this: &JsValue,
        args: &[JsValue],
        js: &mut Context,
    ) -> JsResult<JsValue> {
        reactions::call(job, this, args, js)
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
            Job::AsyncJob(job) => source::queue_module_load(job, js),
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
