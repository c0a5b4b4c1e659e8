//! A log that depends on a time, or on text that the model cannot know, is never given as the whole answer.

use loopcheck_core::Completeness;

use crate::{HOST, common::sampled_logs, script, status};

#[test]
fn logs_that_depend_on_a_reading_are_incomplete() {
    for source in [
        "requestAnimationFrame((time) => log(time))",
        "requestAnimationFrame(function () { log(arguments[0]) })",
        "new Promise(requestAnimationFrame).then(log)",
        "requestAnimationFrame((a) => requestAnimationFrame((b) => log(b - a > 10)))",
        "const start = performance.now(); requestAnimationFrame((time) => log(time >= start))",
        "requestIdleCallback((idle) => log(idle.timeRemaining() > 0))",
        "log(new Event('a').timeStamp === new Event('b').timeStamp)",
        "const start = Date.now(); fetch('none').then(() => log(Date.now() - start < 20))",
    ] {
        assert!(matches!(status(&script("", source)), Completeness::Incomplete(_)), "{source}");
    }
}

#[test]
fn logs_that_depend_on_a_search_in_unknown_text_are_incomplete() {
    for source in [
        "onerror = (text) => log(text.includes('boom')); throw new Error('boom')",
        "document.body.style.transform = 'scale(2)'; log(document.body.style.cssText.includes('scale'))",
    ] {
        assert!(matches!(status(&script("", source)), Completeness::Incomplete(_)), "{source}");
    }
}

#[test]
fn facts_about_readings_hold_for_every_value_tried() {
    for source in [
        "requestAnimationFrame((time) => log(time <= performance.now()))",
        "requestIdleCallback((idle) => log(idle.timeRemaining() <= 50))",
        "const event = new Event('a'); setTimeout(() => log(event.timeStamp <= performance.now()))",
    ] {
        assert_eq!(sampled_logs(&script("", source), HOST), ["true"], "{source}");
    }
}
