//! The names that a config may use without defining them.

/// The real engines that need no config.
pub const BUILT_IN: [&str; 6] = ["node", "deno", "bun", "chromium", "firefox", "webkit"];

/// The engine that stands for any browser behind an address.
pub(crate) const WEBDRIVER: &str = "webdriver";
