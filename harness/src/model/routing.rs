//! Which executor gets a question, and which gets it next if that one refuses.
//!
//! An answer comes whole from one executor, and says which.

use loopcheck_core::Host;
use loopcheck_hosted::node::{Installed, Runner};

use super::{
    ModelError, ModelPool,
    answer::Answer,
    chromium,
    executors::{EMBEDDED, Executor},
    protocol::{Question, Request, Runtime},
};

impl ModelPool {
    /// The answer, and the name of the executor that gave it.
    pub(super) fn ask<T: Answer>(&self, request: Request) -> Result<(T, String), ModelError> {
        self.ask_on(self.executor.of(&request.program), request)
    }

    pub(super) fn ask_on<T: Answer>(
        &self,
        executor: Executor,
        request: Request,
    ) -> Result<(T, String), ModelError> {
        let host = request.host;
        if host == Host::Browser {
            return self.ask_of_page(request, executor);
        }
        if matches!(executor, Executor::Auto | Executor::Real)
            && let Some(node) = self.nodes.of(host, &request.program)
        {
            return self.ask_real(request, node);
        }
        if executor == Executor::Real {
            let advice =
                self.nodes.advice(host, &request.program).map(|advice| format!("; it takes {advice}"));
            return Err(ModelError::Start(format!(
                "there is no real executor for {host}{}",
                advice.unwrap_or_default()
            )));
        }
        let mut answer: T = self.ask_embedded(&request)?;
        if let Some(reason) = answer.refusal().filter(|_| executor != Executor::Embedded) {
            if let Some(node) = self.nodes.of(host, &request.program) {
                return self.ask_real(request, node);
            }
            if let Some(advice) = self.nodes.advice(host, &request.program) {
                answer = T::refused(format!("{reason}; a real Node may answer: it takes {advice}"));
            }
        }
        Ok((answer, EMBEDDED.to_owned()))
    }

    /// The embedded executor goes first, since it keeps to the standards where Chromium does not.
    fn ask_of_page<T: Answer>(
        &self,
        request: Request,
        executor: Executor,
    ) -> Result<(T, String), ModelError> {
        if executor != Executor::Real {
            let answer: T = match request.question {
                Question::Check(_) => T::refused("checking a page, on the embedded executor".to_owned()),
                _ => self.ask_embedded(&request)?,
            };
            // Chromium is never its own judge in a built-in case.
            let may_ask_chromium = executor == Executor::Auto && !request.program.is_typescript;
            match answer.refusal().filter(|_| may_ask_chromium) {
                Some(reason) if self.chromium.find().is_none() => {
                    let advice = chromium::ADVICE;
                    let reason =
                        format!("{reason}; installing Chromium may give an answer: it takes {advice}");
                    return Ok((T::refused(reason), EMBEDDED.to_owned()));
                }
                Some(_) => {}
                None => return Ok((answer, EMBEDDED.to_owned())),
            }
        }
        let (binary, version) = self.chromium.find().ok_or_else(|| {
            ModelError::Start(format!("there is no real executor for browser; it takes {}", chromium::ADVICE))
        })?;
        let answer = self.ask_worker(&Request { runtime: Runtime::Chromium(binary.clone()), ..request })?;
        Ok((answer, format!("Chromium {version}")))
    }

    pub(super) fn ask_embedded<T: Answer>(&self, request: &Request) -> Result<T, ModelError> {
        if request.program.is_typescript {
            return Ok(T::refused("TypeScript, which takes Node 22.18 or later".to_owned()));
        }
        if request.invocation.runner == Some(Runner::Mocha) || !request.invocation.arguments.is_empty() {
            return Ok(T::refused("mocha and arguments, on the embedded executor".to_owned()));
        }
        self.ask_worker(request)
    }

    pub(super) fn ask_real<T: Answer>(
        &self,
        request: Request,
        node: &Installed,
    ) -> Result<(T, String), ModelError> {
        let answer = self.ask_worker(&Request { runtime: Runtime::Node(node.binary.clone()), ..request })?;
        Ok((answer, format!("Node {}", node.version)))
    }
}
