//! Where ECMAScript calls on its host.

use std::path::Path;

use boa_engine::{
    Context, JsObject, JsResult, JsValue, Module, builtins::promise::OperationType, module::ModuleRequest,
    property::PropertyDescriptor,
};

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
