//! Keeping the page within the 1 MiB that GitHub takes as a job summary.

/// The shares of the deviations, of the causes, and of each of the 16 other lists.
pub(super) const DEVIATION_BYTES: usize = 300_000;
pub(super) const CAUSE_BYTES: usize = 120_000;
pub(super) const LIST_BYTES: usize = 38_000;

/// As many whole entries as fit in `bytes`, and a note of how many do not.
pub(super) fn within(bytes: usize, entries: impl IntoIterator<Item = String>) -> String {
    let mut text = String::new();
    let mut entries = entries.into_iter().peekable();
    while let Some(entry) = entries.next_if(|entry| text.len() + entry.len() <= bytes) {
        text += &entry;
    }
    match entries.count() {
        0 => text,
        rest => format!("{text}\n*{rest} more left out for size; the HTML report has them all.*\n"),
    }
}
