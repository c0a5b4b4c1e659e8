//! Scripts of another crate's that take the place of the runner.

/// What runs in the page that stays open.
#[derive(Debug)]
pub struct Guest {
    /// The name and text of each module. They are served in a folder inside the runner's, so they can
    /// import its modules. `main.js` is loaded first, and must open a `Link`.
    pub modules: &'static [(&'static str, &'static str)],
    /// More flags for Chromium.
    pub flags: &'static [&'static str],
}

/// A script that the site may serve.
pub struct AllowedScript {
    /// From the site's folder, with any query.
    pub path: String,
    /// Whether the browser may keep it for later runs, which then get it without asking.
    pub may_be_cached: bool,
    /// What to change in it.
    pub edit: ScriptEdit,
}

/// Gives the text to serve in place of a script's own, if that differs.
type ScriptEdit = Box<dyn Fn(&str) -> Option<String> + Send>;

/// Allows no file and only reports, so that the page hears of every one that it starts to load.
pub(super) const REPORTING_POLICY: &str =
    "default-src 'unsafe-inline' 'unsafe-eval'; connect-src * data: blob:";

const FOLDER: &str = ".loopcheck/guest/";

impl Guest {
    /// The module at this path of the site.
    pub(super) fn module(&self, path: &str) -> Option<&'static str> {
        let name = path.strip_prefix(FOLDER)?;
        self.modules.iter().find(|(known, _)| *known == name).map(|(_, text)| *text)
    }

    /// The runner's page, changed to load a guest.
    pub(super) fn host_page(runners_page: &str) -> String {
        runners_page.replace(".loopcheck/host.js", &format!("{FOLDER}main.js"))
    }
}
