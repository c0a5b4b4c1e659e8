//! Where browsers are installed, and which versions they are.

use std::{
    env, io,
    path::{Path, PathBuf},
};

use super::driver::Target;
use crate::{OpenError, process};

/// Names on `PATH`, and paths under the folders of macOS applications. The first found is taken.
const CHROMIUM: &[&str] = &[
    "chromium-headless-shell",
    "chrome-headless-shell",
    // Ubuntu lets Chrome have a sandbox, but not a Chromium from outside its packages, such as GitHub's.
    "google-chrome",
    "google-chrome-stable",
    "chromium",
    "chromium-browser",
    "Chromium.app/Contents/MacOS/Chromium",
    "Google Chrome.app/Contents/MacOS/Google Chrome",
];
const FIREFOX: &[&str] = &["firefox", "firefox-esr", "Firefox.app/Contents/MacOS/firefox"];

const CHROMIUM_HINT: &str =
    "install Chromium or Chrome (Debian: `apt install chromium-headless-shell`), or give `chromium=PATH`";
const FIREFOX_HINT: &str = "install Firefox (Debian: `apt install firefox-esr`), or give `firefox=PATH`";
const WEBKIT_HINT: &str = "install WebKitGTK's driver and Xvfb (Debian: `apt install webkit2gtk-driver xvfb`); \
    for Safari, start `safaridriver --port 4444` and give `webdriver=http://127.0.0.1:4444`";

/// The browser with this id: at `binary`, or in its usual places.
pub(super) fn find(id: &str, binary: Option<&Path>) -> Result<Target, OpenError> {
    let given = binary.map(|binary| process::find(id, binary)).transpose()?;
    let (target, hint) = match id {
        "chromium" => (given.or_else(|| first_of(CHROMIUM)).map(Target::Chromium), CHROMIUM_HINT),
        "firefox" => (given.or_else(|| first_of(FIREFOX)).map(Target::Firefox), FIREFOX_HINT),
        _ => (webkit(given), WEBKIT_HINT),
    };
    target.ok_or_else(|| OpenError::NotFound { id: id.to_owned(), hint: hint.to_owned() })
}

fn first_of(names: &[&str]) -> Option<PathBuf> {
    let applications = [Some("/".into()), env::home_dir()].into_iter().flatten();
    let applications: Vec<PathBuf> = applications.map(|root| root.join("Applications")).collect();
    names.iter().find_map(|name| match name.contains('/') {
        true => applications.iter().map(|folder| folder.join(name)).find(|path| path.is_file()),
        false => which::which(name).ok(),
    })
}

/// `given` is either the driver or the browser that it drives.
fn webkit(given: Option<PathBuf>) -> Option<Target> {
    let is_driver = |path: &PathBuf| path.file_name().is_some_and(|name| name == "WebKitWebDriver");
    Some(Target::WebKit {
        driver: given.clone().filter(is_driver).or_else(|| first_of(&["WebKitWebDriver"]))?,
        browser: given.filter(|path| !is_driver(path)).or_else(mini_browser)?,
        display_server: first_of(&["Xvfb"])?,
    })
}

fn mini_browser() -> Option<PathBuf> {
    let debian = format!("/usr/lib/{}-linux-gnu", env::consts::ARCH);
    let folders = [debian.as_str(), "/usr/libexec", "/usr/lib"].map(Path::new);
    let ports = ["webkit2gtk-4.1", "webkitgtk-6.0", "webkit2gtk-4.0"];
    let mut paths = folders.iter().flat_map(|folder| ports.map(|port| folder.join(port).join("MiniBrowser")));
    paths.find(|path| path.exists())
}

/// Asks the binary for its version.
pub(super) fn version(target: &Target) -> io::Result<String> {
    let mut processes = target.processes()?;
    let mut command = target.version_command(&mut processes)?;
    processes.spawn(command.arg("--version"))?;
    processes.wait_for_line(version_in_banner).map_err(|cause| {
        io::Error::other(format!("`{target}` gave no version: {}", processes.explain(&cause)))
    })
}

/// A browser may print warnings with numbers in them too, so the line must name a browser.
fn version_in_banner(line: &str) -> Option<String> {
    if !["Chrom", "Edge", "Brave", "Firefox", "WebKit"].iter().any(|name| line.contains(name)) {
        return None;
    }
    let is_version =
        |word: &&str| word.contains('.') && word.starts_with(|first: char| first.is_ascii_digit());
    line.split_whitespace().find(is_version).map(str::to_owned)
}
