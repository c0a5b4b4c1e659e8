//! The reports as their readers get them. The two pages are tested in a browser by `harness/tests`.

mod causes;
mod changes;
mod diffs;
mod files;
mod formats;
mod hostile;
mod lab;
mod merging;
mod samples;
