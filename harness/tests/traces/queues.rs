//! Work that waits in unusual places.

use loopcheck::Program;

use crate::support::Setting;

pub fn a_message_to_a_closed_port_is_not_queued(setting: &Setting) {
    let source = "const { port1, port2 } = new MessageChannel();
        port1.on('close', () => { port2.postMessage('late'); console.log('closed'); });
        port1.close();";
    let trace = setting.model().trace(source, &["closed"]);
    assert!(trace.steps.iter().all(|step| !step.say.contains("the message")));
}

pub fn intersection_observers_wait_within_their_task(setting: &Setting) {
    let source = "for (const name of ['a', 'b']) {
        new IntersectionObserver(() => console.log(name)).observe(document.querySelector('div'));
    }";
    let logs =
        setting.model().logs(&Program { html: "<div>box</div>".to_owned(), ..Program::script(source) });
    let mut queues = logs.traces[0].steps.iter().flat_map(|step| &step.queues);
    assert!(queues.any(|queue| queue.name == "intersections" && queue.items.len() == 2));
}
