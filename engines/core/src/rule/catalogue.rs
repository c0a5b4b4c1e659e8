//! Every rule, with its source.

use serde::{Deserialize, Serialize};

use super::{basis::Basis, scope::RuleScope};

macro_rules! catalogue {
    ($($scope:ident { $($name:ident = $id:literal, $basis:ident, $text:literal, $source:literal, $url:literal;)* })*) => {
        /// A rule of ordering.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        #[serde(try_from = "String", into = "&'static str")]
        pub enum Rule {
            $($(#[doc = $text] $name,)*)*
        }

        impl Rule {
            /// The whole catalogue.
            pub const ALL: &[Rule] = &[$($(Rule::$name,)*)*];

            /// The name that cases use, such as `loop-phases`.
            pub fn id(self) -> &'static str {
                match self { $($(Rule::$name => $id,)*)* }
            }

            /// Where it holds.
            pub fn scope(self) -> RuleScope {
                match self { $($(Rule::$name => RuleScope::$scope,)*)* }
            }

            /// What it rests on.
            pub fn basis(self) -> Basis {
                match self { $($(Rule::$name => Basis::$basis,)*)* }
            }

            /// What it says.
            pub fn text(self) -> &'static str {
                match self { $($(Rule::$name => $text,)*)* }
            }

            /// The standard or code that it comes from.
            pub fn source(self) -> &'static str {
                match self { $($(Rule::$name => $source,)*)* }
            }

            /// Where to read that source.
            pub fn url(self) -> &'static str {
                match self { $($(Rule::$name => $url,)*)* }
            }
        }
    };
}

catalogue! {
    Language {
        RunToCompletion = "run-to-completion", Standard,
            "A script or callback runs to its end before any queued work starts.",
            "ECMAScript, Jobs", "https://tc39.es/ecma262/#sec-jobs";
        PromiseJobs = "promise-jobs", Standard,
            "Promise reactions and `queueMicrotask` callbacks share one first-in, first-out queue. A reaction joins it when its promise settles, or at once if it has.",
            "ECMAScript, HostEnqueuePromiseJob", "https://tc39.es/ecma262/#sec-hostenqueuepromisejob";
        Await = "await", Standard,
            "`await` queues the rest of the function as one reaction of the awaited promise, even if the value is ready.",
            "ECMAScript, Await", "https://tc39.es/ecma262/#await";
        PromiseResolution = "promise-resolution", Standard,
            "Resolving a promise with a promise or thenable calls its `then` in a job of its own, so adopting a settled promise costs two more microtasks.",
            "ECMAScript, Promise Resolve Functions", "https://tc39.es/ecma262/#sec-promise-resolve-functions";
        PromiseFinally = "promise-finally", Standard,
            "`finally` waits on what its callback returns, so the result passes on two microtasks later than through `then`.",
            "ECMAScript, Promise.prototype.finally", "https://tc39.es/ecma262/#sec-promise.prototype.finally";
        PromiseCombinators = "promise-combinators", Standard,
            "`all`, `allSettled`, `any` and `race` put one reaction on each input, and settle inside the deciding one.",
            "ECMAScript, Promise.all", "https://tc39.es/ecma262/#sec-promise.all";
        AsyncGenerators = "async-generators", Standard,
            "An async generator serves its requests in order, and awaits what it yields or returns.",
            "ECMAScript, AsyncGenerator Abstract Operations", "https://tc39.es/ecma262/#sec-asyncgenerator-abstract-operations";
        AsyncIteration = "async-iteration", Standard,
            "`for await` awaits each result of `next` and of `return`. Over a plain iterator it awaits each value first.",
            "ECMAScript, Async-from-Sync Iterator Objects", "https://tc39.es/ecma262/#sec-async-from-sync-iterator-objects";
        ModuleEvaluation = "module-evaluation", Standard,
            "Modules run once, depth first. Top-level `await` holds back importers, not siblings.",
            "ECMAScript, Cyclic Module Records", "https://tc39.es/ecma262/#sec-cyclic-module-records";
        AbortSignals = "abort-signals", Standard,
            "Aborting marks a signal and its dependants, then fires `abort` on each at once. Before Node 22 a dependant is marked only at its own turn.",
            "DOM, signal abort", "https://dom.spec.whatwg.org/#abortsignal-signal-abort";
        MinimumDelay = "minimum-delay", Standard,
            "No timer of any kind fires before its delay has passed, counted from the call that set it. Node counts whole milliseconds, so it can be up to one short.",
            "HTML, run steps after a timeout", "https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#run-steps-after-a-timeout";
        WebStreamReads = "web-stream-reads", Standard,
            "A readable web stream starts at once, and pulls once `start` has settled, one pull at a time. Reads settle in order, and an end or an error settles `closed` before them.",
            "Streams, readable streams", "https://streams.spec.whatwg.org/#rs";
        WebStreamWrites = "web-stream-writes", Standard,
            "A writable web stream gives its sink one chunk at a time, once `start` has settled. Closing waits for every write, and aborting for the one in progress.",
            "Streams, writable streams", "https://streams.spec.whatwg.org/#ws";
        WebStreamPipes = "web-stream-pipes", Standard,
            "A transform stream works only when its output is wanted. A pipe passes on a close, an error or an abort, and settles after that.",
            "Streams, ReadableStreamPipeTo", "https://streams.spec.whatwg.org/#readable-stream-pipe-to";
    }
    Browser {
        TaskSources = "task-sources", Standard,
            "Each task source is first in, first out. Between sources there is neither order nor fairness.",
            "HTML, event loop processing model", "https://html.spec.whatwg.org/multipage/webappapis.html#event-loop-processing-model";
        MicrotaskCheckpoint = "microtask-checkpoint", Standard,
            "All microtasks, new ones included, run after each task and whenever a callback returns to an empty stack.",
            "HTML, perform a microtask checkpoint", "https://html.spec.whatwg.org/multipage/webappapis.html#perform-a-microtask-checkpoint";
        RejectionEvents = "rejection-events", Standard,
            "A checkpoint ends by queuing one task that fires `unhandledrejection` for each promise still unhandled by then. A later handler queues `rejectionhandled`.",
            "HTML, unhandled promise rejections", "https://html.spec.whatwg.org/multipage/webappapis.html#unhandled-promise-rejections";
        ErrorReporting = "error-reporting", Standard,
            "An uncaught exception fires `error` on the window, and stops nothing but its own callback. A classic script's is reported before its microtasks run, and a callback's after them.",
            "HTML, report an exception", "https://html.spec.whatwg.org/multipage/webappapis.html#report-an-exception";
        EventDispatch = "event-dispatch", Standard,
            "Listeners run in capture, then bubble order, from a copy taken per node and phase. Microtasks run between them only when no script is on the stack.",
            "DOM, dispatch", "https://dom.spec.whatwg.org/#concept-event-dispatch";
        UserInput = "user-input", Standard,
            "A user's clicks and keys arrive in order, as tasks that race all others.",
            "HTML, generic task sources", "https://html.spec.whatwg.org/multipage/webappapis.html#user-interaction-task-source";
        Dialogs = "dialogs", Standard,
            "`alert`, `confirm` and `prompt` pause their task until the user answers, which takes any time. No microtask, task or frame runs meanwhile.",
            "HTML, simple dialogs", "https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#simple-dialogs";
        MutationObservers = "mutation-observers", Standard,
            "The first mutation queues one microtask. It calls the pending observers with no microtasks between them, oldest first as in every engine. DOM would go by when they became pending.",
            "DOM, notify mutation observers", "https://dom.spec.whatwg.org/#notify-mutation-observers";
        MessageOrder = "message-order", Standard,
            "Each message is a task, and messages of one source keep their order. A port holds its messages until it is started. A broadcast reaches the oldest channel first. As in every engine, and against HTML, each port is a source of its own, and so are broadcasts.",
            "HTML, Message ports", "https://html.spec.whatwg.org/multipage/web-messaging.html#message-ports";
        TimerConversion = "timer-conversion", Standard,
            "A delay is cut to a signed 32-bit integer. A negative delay, or one that is not finite, is 0.",
            "HTML, timer initialization steps", "https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timer-initialisation-steps";
        TimerNesting = "timer-nesting", Standard,
            "From the seventh timer of a chain, a delay under 4 ms becomes 4 ms. As in every engine, and against HTML, a timer's microtasks stay in its chain.",
            "HTML, timer initialization steps", "https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timer-initialisation-steps";
        TimerOrder = "timer-order", Standard,
            "A timer waits at least its delay, and for every earlier timer whose delay is no longer. Nothing else is promised.",
            "HTML, run steps after a timeout", "https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#run-steps-after-a-timeout";
        IntervalRearm = "interval-rearm", Standard,
            "An interval is set again one level deeper, and missed turns are not made up. HTML counts from the end of its callback and every engine from earlier, so the next turn races the timers that the callback set, and any that were set after the last turn was due. Clearing a timer also cancels its queued task.",
            "HTML, timer initialization steps", "https://html.spec.whatwg.org/multipage/timers-and-user-prompts.html#timer-initialisation-steps";
        RenderingOrder = "rendering-order", Standard,
            "A frame is one task that races the others: events, frame callbacks, layout and resize observers, intersections, then paint.",
            "HTML, update the rendering", "https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering";
        AnimationFrames = "animation-frames", Standard,
            "A frame runs the callbacks requested before it, in order and with one timestamp. Later requests wait for the next frame.",
            "HTML, run the animation frame callbacks", "https://html.spec.whatwg.org/multipage/imagebitmap-and-animations.html#run-the-animation-frame-callbacks";
        ResizeObservers = "resize-observers", Standard,
            "Resize observers run after frame callbacks, and again in the same frame only for deeper elements.",
            "Resize Observer, processing model", "https://drafts.csswg.org/resize-observer/#processing-model";
        IntersectionObservers = "intersection-observers", Standard,
            "A frame computes intersections, and queues one task that calls the observers in any order.",
            "Intersection Observer, processing model", "https://w3c.github.io/IntersectionObserver/#processing-model";
        Paint = "paint", Standard,
            "Only the state at the end of a frame reaches the screen.",
            "HTML, update the rendering", "https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering";
        ForcedLayout = "forced-layout", Standard,
            "Reading geometry lays the page out at once, if it has changed since the last layout. Frames lay it out too, and so may loading and a user's input.",
            "CSSOM View, extensions to HTMLElement", "https://drafts.csswg.org/cssom-view/#extensions-to-the-htmlelement-interface";
        IdleCallbacks = "idle-callbacks", Standard,
            "An idle period starts only when no task can run. Its callbacks run in order, one a task, and new ones wait for the next period. A timeout races it.",
            "requestIdleCallback, processing", "https://w3c.github.io/requestidlecallback/#processing";
        SchedulerPriority = "scheduler-priority", Standard,
            "Scheduler tasks run strictly by priority, continuations first, then oldest first. They race every other source.",
            "Prioritized Task Scheduling, processing model", "https://wicg.github.io/scheduling-apis/#sec-scheduling-tasks-processing-model";
        FetchTasks = "fetch-tasks", Standard,
            "A response, and each reading of a body, takes at least one task. Fetches finish in any order.",
            "Fetch, fetch method", "https://fetch.spec.whatwg.org/#fetch-method";
        HiddenPages = "hidden-pages", Standard,
            "A hidden page has no frames. Throttling delays its timers, and adds no new order.",
            "HTML, update the rendering", "https://html.spec.whatwg.org/multipage/webappapis.html#update-the-rendering";
        ScriptOrder = "script-order", Standard,
            "Classic scripts run in document order, then deferred and module scripts, `DOMContentLoaded` and `load`. Tasks and frames may come between. `import()` takes a task only for a file that has not arrived, and all who wait for a file go on in that task.",
            "HTML, the end", "https://html.spec.whatwg.org/multipage/parsing.html#the-end";
        WebWorkers = "web-workers", Standard,
            "A worker has a loop of its own. Its messages are tasks, in order, and wait for its script. `close` lets the current task finish, and `terminate` drops the messages on their way.",
            "HTML, run a worker", "https://html.spec.whatwg.org/multipage/workers.html#run-a-worker";
        ChildFrames = "child-frames", Standard,
            "A same-origin iframe shares its parent's loop and microtask queue. It loads before its parent does, renders after it, and runs nothing once removed.",
            "HTML, the iframe element", "https://html.spec.whatwg.org/multipage/iframe-embed-object.html#the-iframe-element";
        WindowChanges = "window-changes", Standard,
            "A frame fires at most one `resize`, then `scroll`, then `change` on each media query, oldest first, all ahead of its frame callbacks.",
            "CSSOM View, events", "https://drafts.csswg.org/cssom-view/#events";
        AnimationEvents = "animation-events", Standard,
            "A frame updates animations, runs microtasks, and then fires their events in order of time, ahead of its frame callbacks.",
            "Web Animations, update animations and send events", "https://drafts.csswg.org/web-animations-1/#update-animations-and-send-events";
    }
    Node {
        LoopPhases = "loop-phases", Documented,
            "The loop cycles through timers, poll, check and close. Whether a timer is due on arrival depends on the clock.",
            "libuv, uv_run", "https://github.com/libuv/libuv/blob/v1.x/src/unix/core.c";
        TickDrain = "tick-drain", Documented,
            "After a callback all ticks run, then all microtasks, and again until both queues are empty.",
            "Node, processTicksAndRejections", "https://github.com/nodejs/node/blob/main/lib/internal/process/task_queues.js";
        EntryPoint = "entry-point", Documented,
            "CommonJS is followed by ticks first. An ES module runs inside a microtask, so its microtasks come first.",
            "Node, executeUserEntryPoint", "https://github.com/nodejs/node/blob/main/lib/internal/modules/run_main.js";
        ModuleLoading = "module-loading", Documented,
            "`require` runs a module at once. `import()` takes microtasks, and before Node 22 also trips to the thread pool.",
            "Node, ModuleLoader", "https://github.com/nodejs/node/blob/main/lib/internal/modules/esm/loader.js";
        TimerDelay = "timer-delay", Documented,
            "A delay loses its fraction. One outside 1 to 2147483647 becomes 1.",
            "Node, Timeout", "https://github.com/nodejs/node/blob/main/lib/internal/timers.js";
        TimerClock = "timer-clock", Internal,
            "Each timer reads the clock anew, in whole milliseconds, so two timers set side by side can start at different times.",
            "Node, insert", "https://github.com/nodejs/node/blob/main/lib/internal/timers.js";
        TimerLists = "timer-lists", Internal,
            "Timers of one duration share a first-in, first-out list. A pass reads the clock once, takes the lists by expiry, and runs all that is due in one before the next.",
            "Node, processTimers", "https://github.com/nodejs/node/blob/main/lib/internal/timers.js";
        TimerDrain = "timer-drain", Documented,
            "Ticks and microtasks run between two timers, after the second has been picked. Node 10 runs them only between lists.",
            "Node, listOnTimeout", "https://github.com/nodejs/node/blob/main/lib/internal/timers.js";
        TimerRearm = "timer-rearm", Internal,
            "After a pass, the next is at least 1 ms away. Before libuv 1.48 it can still come in the same phase.",
            "Node, Environment::RunTimers", "https://github.com/nodejs/node/blob/main/src/env.cc";
        IntervalRestart = "interval-restart", Internal,
            "An interval reads its new start before its callback, and rejoins its list after it, ahead of the drain.",
            "Node, listOnTimeout", "https://github.com/nodejs/node/blob/main/lib/internal/timers.js";
        TimerHandles = "timer-handles", Documented,
            "`refresh` moves a timer to the end of its list, with a new start. Clearing cancels. Unreferenced work runs only while something else keeps the loop alive.",
            "Node, Timeout and unenroll", "https://github.com/nodejs/node/blob/main/lib/timers.js";
        Immediates = "immediates", Documented,
            "The check phase runs the immediates queued before it, in order, with a drain between them. New ones wait for the next turn.",
            "Node, processImmediate", "https://github.com/nodejs/node/blob/main/lib/internal/timers.js";
        ThreadPool = "thread-pool", Documented,
            "File requests finish in any order, and the poll phase delivers them. A call that needs several trips needs a turn for each.",
            "libuv, uv__work_done", "https://github.com/libuv/libuv/blob/v1.x/src/threadpool.c";
        PortDelivery = "port-delivery", Internal,
            "Poll visits ports in the order of their creation. Each delivers all its messages, up to 1,000 or its backlog, with a drain after each.",
            "Node, MessagePort::OnMessage", "https://github.com/nodejs/node/blob/main/src/node_messaging.cc";
        SocketPolling = "socket-polling", Internal,
            "Poll visits the sockets that were ready when it began, in any order. A visit accepts one connection, or reads what has arrived, which may be several writes.",
            "libuv, uv__io_poll and uv__stream_io", "https://github.com/libuv/libuv/blob/v1.x/src/unix/stream.c";
        PendingCallbacks = "pending-callbacks", Internal,
            "A socket that has nothing left to write is shut down just before the next poll or just after the current one, in the order asked.",
            "libuv, uv__run_pending", "https://github.com/libuv/libuv/blob/v1.x/src/unix/core.c";
        CloseCallbacks = "close-callbacks", Internal,
            "The close phase follows check, and reports the last closed handle first.",
            "libuv, uv__run_closing_handles", "https://github.com/libuv/libuv/blob/v1.x/src/unix/core.c";
        PromiseTimers = "promise-timers", Documented,
            "`timers/promises` sets ordinary timers and immediates that resolve a promise. A signal adds microtasks.",
            "Node, timers/promises", "https://github.com/nodejs/node/blob/main/lib/timers/promises.js";
        EventEmitter = "event-emitter", Documented,
            "`emit` calls a copy of the listeners, at once and in order. `once` and `on` turn events into promises.",
            "Node, EventEmitter", "https://github.com/nodejs/node/blob/main/lib/events.js";
        EventTarget = "event-target", Documented,
            "`dispatchEvent` calls listeners at once, in the order added. A listener's exception is thrown again from a tick.",
            "Node, EventTarget", "https://github.com/nodejs/node/blob/main/lib/internal/event_target.js";
        CallbackWrappers = "callback-wrappers", Documented,
            "`promisify` settles inside the callback. `callbackify` calls back from a tick, after a reaction.",
            "Node, util", "https://github.com/nodejs/node/blob/main/lib/util.js";
        UncaughtExceptions = "uncaught-exceptions", Documented,
            "An uncaught exception ends the process, unless a handler takes it. Then the queues survive, but the drain after the thrower can be put off.",
            "Node, createOnGlobalUncaughtException", "https://github.com/nodejs/node/blob/main/lib/internal/process/execution.js";
        UnhandledRejections = "unhandled-rejections", Documented,
            "Once ticks and microtasks are done, Node reports late handlers, then unhandled rejections in order. Without a listener each is an uncaught exception.",
            "Node, processPromiseRejections", "https://github.com/nodejs/node/blob/main/lib/internal/process/promises.js";
        ProcessExit = "process-exit", Documented,
            "A loop with no work emits `beforeExit`, and restarts if that adds some. After `exit` only microtasks run, and only if the end was natural.",
            "Node, SpinEventLoopInternal", "https://github.com/nodejs/node/blob/main/src/api/embed_helpers.cc";
        ReadableStreams = "readable-streams", Documented,
            "A readable stream emits `data` in order while it flows or is read, and `end` once all of it has been consumed. It asks for more only after the last request was met.",
            "Node, readable streams", "https://nodejs.org/api/stream.html#readable-streams";
        WritableStreams = "writable-streams", Documented,
            "A writable stream does one write at a time, and calls back in order. It emits `drain` when a full buffer has emptied, and `finish` after `end`, every write and `final`.",
            "Node, writable streams", "https://nodejs.org/api/stream.html#writable-streams";
        DuplexStreams = "duplex-streams", Documented,
            "The two sides of a duplex stream end separately. A transform takes one chunk at a time, and flushes before its `end`.",
            "Node, duplex and transform streams", "https://nodejs.org/api/stream.html#duplex-and-transform-streams";
        StreamDestroy = "stream-destroy", Documented,
            "Destroying marks a stream at once. Once it has cleaned up, it emits any `error` and then `close`, which is its last event.",
            "Node, writable.destroy", "https://nodejs.org/api/stream.html#writabledestroyerror";
        StreamPipes = "stream-pipes", Documented,
            "`pipe` passes on data and the end, at the destination's pace, but no errors. `pipeline` destroys every stream when one fails, and like `finished` calls back once.",
            "Node, stream.pipeline", "https://nodejs.org/api/stream.html#streampipelinesource-transforms-destination-callback";
        StreamTicks = "stream-ticks", Internal,
            "What a stream puts off, such as the start of its flow, a quick write's callback, `end`, `finish` and `close`, it puts off by a tick.",
            "Node, Readable and Writable", "https://github.com/nodejs/node/tree/main/lib/internal/streams";
        AsyncContext = "async-context", Documented,
            "A callback or a reaction runs with the `AsyncLocalStorage` stores of the call that scheduled it. A listener runs with those of `emit`.",
            "Node, asynchronous context tracking", "https://nodejs.org/api/async_context.html";
        HandleContext = "handle-context", Internal,
            "The events of a socket, a port, a child or a worker come with the stores that were current when its handle was made.",
            "Node, AsyncWrap", "https://github.com/nodejs/node/blob/main/src/async_wrap.cc";
        ServerEvents = "server-events", Documented,
            "A server emits `listening` or `error` after `listen` has returned, and `close` once it has been closed and its last connection has ended.",
            "Node, net.Server", "https://nodejs.org/api/net.html#class-netserver";
        SocketEvents = "socket-events", Documented,
            "A socket emits `lookup`, `connect` and `ready`, then its data and `end`, and `close` last, after any `error`. Unless it may be half open, its peer's end ends it too.",
            "Node, net.Socket", "https://nodejs.org/api/net.html#class-netsocket";
        HttpClient = "http-client", Documented,
            "A request emits `socket`, then `response` or `error`, and `close`. A response that is cut short emits `aborted`, `error` and `close`, and no `end`.",
            "Node, http.request", "https://nodejs.org/api/http.html#httprequesturl-options-callback";
        HttpServer = "http-server", Documented,
            "A server emits `request` with the headers, and the body follows. Responses on one connection go out in order. Each emits `close`, after `finish` if it was sent whole.",
            "Node, http.Server", "https://nodejs.org/api/http.html#class-httpserver";
        ChildProcesses = "child-processes", Documented,
            "A child emits `spawn` or `error` first. Its output races its `exit`, and `close` follows both. Its messages keep their order.",
            "Node, ChildProcess", "https://nodejs.org/api/child_process.html#class-childprocess";
        WorkerThreads = "worker-threads", Documented,
            "A worker has a loop of its own. Its messages keep their order, and all come before its `exit`, which is its last event and follows any `error`.",
            "Node, Worker", "https://nodejs.org/api/worker_threads.html#class-worker";
        SignalEvents = "signal-events", Documented,
            "A signal is an event of the process, which the loop delivers. A listener replaces the signal's default action.",
            "Node, signal events", "https://nodejs.org/api/process.html#signal-events";
        ZlibStreams = "zlib-streams", Documented,
            "A zlib stream works on the thread pool, one write or flush at a time and in order.",
            "Node, zlib", "https://nodejs.org/api/zlib.html#threadpool-usage-and-performance-considerations";
        Readline = "readline", Documented,
            "An interface emits the lines of a chunk as that arrives, even if it is paused or closed meanwhile. The end of its input gives the last line and then `close`.",
            "Node, readline", "https://nodejs.org/api/readline.html#class-interfaceconstructor";
        FileStreams = "file-streams", Documented,
            "A file stream emits `open` and `ready` before it reads or writes, and `close` once its file has been closed.",
            "Node, fs.ReadStream", "https://nodejs.org/api/fs.html#class-fsreadstream";
    }
}
