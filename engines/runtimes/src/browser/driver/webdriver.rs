//! Classic WebDriver, which WebKit, Safari and Selenium Grid speak.

use std::{io, time::Duration};

use serde_json::{Value, json};
use ureq::{Agent, RequestBuilder, http::StatusCode};

use super::{
    chromium,
    control::{ANSWER_TIMEOUT, Action, Driver},
    firefox,
    input_sources::input_sources,
    server::Server,
};
use crate::browser::site::Site;

const CLOSING_TIMEOUT: Duration = Duration::from_secs(20);

pub(super) struct Session {
    agent: Agent,
    server: Server,
    url: String,
    name: String,
    /// Whether ending our processes leaves the browser running.
    is_remote: bool,
}

pub(super) fn start_remote(server: &Server, site: &Site) -> io::Result<Session> {
    // A driver reads its own vendor's options, and passes over the others.
    let capabilities = json!({
        "goog:chromeOptions": {
            "args": chromium::flags(),
            "excludeSwitches": ["disable-background-timer-throttling", "disable-backgrounding-occluded-windows"],
        },
        "moz:firefoxOptions": { "args": ["--headless"], "prefs": firefox::preferences(site.address()) },
    });
    let session = Session { is_remote: true, ..Session::new(server, capabilities)? };
    session.open(site).inspect_err(|_| session.close())?;
    Ok(session)
}

impl Session {
    pub(super) fn new(server: &Server, capabilities: Value) -> io::Result<Session> {
        let config = Agent::config_builder().http_status_as_error(false).proxy(None).max_redirects(0);
        let agent = config.timeout_global(Some(ANSWER_TIMEOUT)).build().into();
        let mut session = Session {
            agent,
            server: server.clone(),
            url: server.to_string(),
            name: String::new(),
            is_remote: false,
        };
        let mut capabilities = server.capabilities(capabilities);
        capabilities["pageLoadStrategy"] = "none".into();
        capabilities["unhandledPromptBehavior"] = "accept".into();
        let answer = session.post("/session", json!({ "capabilities": { "alwaysMatch": capabilities } }))?;
        let id =
            answer["sessionId"].as_str().ok_or_else(|| io::Error::other("it is not a WebDriver server"))?;
        let capability = |name: &str| answer["capabilities"][name].as_str().unwrap_or("unknown");
        session.name = format!("{} {}", capability("browserName"), capability("browserVersion"));
        session.url = format!("{server}/session/{id}");
        Ok(session)
    }

    pub(super) fn open(&self, site: &Site) -> io::Result<()> {
        self.post("/url", json!({ "url": site.host_url() })).map(drop)
    }

    fn post(&self, path: &str, body: Value) -> io::Result<Value> {
        let unanswered = |cause| {
            io::Error::other(match cause {
                ureq::Error::Timeout(_) => {
                    format!("WebDriver did not answer `{path}` within {ANSWER_TIMEOUT:?}")
                }
                _ => format!("WebDriver did not answer `{path}`: {cause}"),
            })
        };
        let request = self.authorized(self.agent.post(format!("{}{path}", self.url)));
        let mut response = request.send_json(body).map_err(unanswered)?;
        let answer = response.body_mut().read_to_vec().map_err(unanswered)?;
        // What stands in front of a server may answer in HTML.
        let mut answer: Value = serde_json::from_slice(&answer).unwrap_or_default();
        let value = answer.get_mut("value").map(Value::take).unwrap_or_default();
        let status = response.status();
        let reason = match (status, value["message"].as_str()) {
            _ if status.is_success() => return Ok(value),
            _ if value["error"] == "no such alert" => return Err(io::ErrorKind::NotFound.into()),
            (StatusCode::UNAUTHORIZED, _) if self.server.authorization().is_some() => {
                format!("{status}: it refused the user name and password")
            }
            (StatusCode::UNAUTHORIZED, _) => {
                format!("{status}: start the address with `http://USER:PASSWORD@`")
            }
            (_, Some(message)) => self.server.censor(message),
            (_, None) => status.to_string(),
        };
        Err(io::Error::other(format!("WebDriver refused `{path}`: {reason}")))
    }

    fn authorized<Body>(&self, request: RequestBuilder<Body>) -> RequestBuilder<Body> {
        match self.server.authorization() {
            Some(authorization) => request.header("Authorization", authorization),
            None => request,
        }
    }
}

impl Driver for Session {
    fn act(&self, action: Action) -> io::Result<()> {
        self.post("/actions", json!({ "actions": input_sources(action) })).map(drop)
    }

    fn set_hidden(&self, hidden: bool) -> io::Result<()> {
        match hidden {
            true => self.post("/window/minimize", json!({})).map(drop),
            false => self.post("/window/rect", json!({ "width": 800, "height": 600 })).map(drop),
        }
    }

    fn close_dialog(&self) -> io::Result<()> {
        match self.post("/alert/accept", json!({})) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
            answer => answer.map(drop),
        }
    }

    fn name(&self) -> Option<&str> {
        Some(&self.name)
    }

    fn close(&self) {
        if self.is_remote {
            // If the server has gone, so has the session.
            let _ = self
                .authorized(self.agent.delete(&self.url))
                .config()
                .timeout_global(Some(CLOSING_TIMEOUT))
                .build()
                .call();
        }
    }
}
