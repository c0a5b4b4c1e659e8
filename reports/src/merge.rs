//! Joining the results of several runs.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::{Case, EngineRecord, Results, Shard, visible};

/// Why results cannot be joined. Files are named as they were given.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum MergeError {
    /// There are no files.
    #[error("there are no results to merge")]
    Nothing,
    /// Two results are for one case, engine and host.
    #[error("duplicate results: {} and {} both hold {}", visible(first), visible(second), visible(what))]
    Duplicate {
        /// The shard, or else the case, and the engine.
        what: String,
        /// One file.
        first: String,
        /// The other.
        second: String,
    },
    /// One engine ran parts of two different splits.
    #[error("{} ran shards {first} and {second}, which split the suite differently", visible(engine))]
    DifferentSplits {
        /// Its id.
        engine: String,
        /// One shard.
        first: Shard,
        /// The other.
        second: Shard,
    },
    /// One id stands for two programs.
    #[error(
        "{} and {} hold different programs for the case {}",
        visible(first),
        visible(second),
        visible(case)
    )]
    DifferentCases {
        /// The id.
        case: String,
        /// One file.
        first: String,
        /// The other.
        second: String,
    },
}

impl Results {
    /// Joins named results. Engines that share an id but not a version become `ID@VERSION`.
    pub fn merge(mut files: Vec<(String, Results)>) -> Result<Results, MergeError> {
        tell_versions_apart(&mut files);
        refuse_duplicates(&files)?;
        refuse_different_cases(&files)?;

        let mut parts = files.into_iter().map(|(_, results)| results);
        let mut merged = parts.next().ok_or(MergeError::Nothing)?;
        for part in parts {
            merged.started_ms = merged.started_ms.min(part.started_ms);
            merged.ended_ms = merged.ended_ms.max(part.ended_ms);
            merged.interrupted |= part.interrupted;
            merged.os = joined_lists(&merged.os, &part.os);
            for engine in part.engines {
                match merged.engines.iter_mut().find(|known| known.id == engine.id) {
                    Some(known) => known.add_shards(engine.shards)?,
                    None => merged.engines.push(engine),
                }
            }
            merged.cases.extend(part.cases);
            merged.results.extend(part.results);
        }
        merged.cases.sort_by(|a, b| a.id.cmp(&b.id));
        merged.cases.dedup_by(|a, b| a.id == b.id);
        merged.results.sort_by(|a, b| (&a.case, &a.engine, a.host).cmp(&(&b.case, &b.engine, b.host)));
        merged.mark_unmodelled();
        Ok(merged)
    }

    /// Sentences on what these results lack: shards, the end of a run, or any verdict on an engine.
    pub fn gaps(&self) -> Vec<String> {
        let mut lacking: BTreeMap<Shard, Vec<&str>> = BTreeMap::new();
        for engine in &self.engines {
            for shard in engine.missing_shards() {
                lacking.entry(shard).or_default().push(&engine.id);
            }
        }
        let mut by_engines: BTreeMap<Vec<&str>, Vec<String>> = BTreeMap::new();
        for (shard, engines) in lacking {
            by_engines.entry(engines).or_default().push(shard.to_string());
        }
        let shards = by_engines.into_iter().map(|(engines, shards)| {
            let noun = if shards.len() == 1 { "shard" } else { "shards" };
            format!("Missing {noun} {} for {}.", shards.join(", "), engines.join(", "))
        });
        let stopped = self.interrupted.then(|| "The run stopped before every case had run.".to_owned());
        let unjudged = self.unjudged_engines().map(|engine| format!("Nothing was judged on {}.", engine.id));
        shards.chain(stopped).chain(unjudged).collect()
    }
}

impl EngineRecord {
    fn add_shards(&mut self, shards: Vec<Shard>) -> Result<(), MergeError> {
        self.shards.extend(shards);
        self.shards.sort();
        self.shards.dedup();
        match self.shards.windows(2).find(|pair| pair[0].count != pair[1].count) {
            Some(&[first, second]) => {
                Err(MergeError::DifferentSplits { engine: self.id.clone(), first, second })
            }
            _ => Ok(()),
        }
    }

    fn missing_shards(&self) -> impl Iterator<Item = Shard> {
        let count = self.shards.first().map_or(0, |shard| shard.count);
        (1..=count).map(move |index| Shard { index, count }).filter(|shard| !self.shards.contains(shard))
    }
}

/// Two lists such as `linux, macos` as one, with each name once.
fn joined_lists(first: &str, second: &str) -> String {
    let mut names = Vec::new();
    for name in first.split(", ").chain(second.split(", ")) {
        if !name.is_empty() && !names.contains(&name) {
            names.push(name);
        }
    }
    names.join(", ")
}

fn tell_versions_apart(files: &mut [(String, Results)]) {
    let mut versions: HashMap<String, BTreeSet<String>> = HashMap::new();
    for engine in files.iter().flat_map(|(_, results)| &results.engines) {
        versions.entry(engine.id.clone()).or_default().insert(engine.version.clone());
    }
    for (_, Results { engines, results, .. }) in files {
        for engine in engines.iter_mut().filter(|engine| versions[&engine.id].len() > 1) {
            let id = format!("{}@{}", engine.product(), engine.version);
            for result in results.iter_mut().filter(|result| result.engine == engine.id) {
                result.engine.clone_from(&id);
            }
            engine.id = id;
        }
    }
}

fn refuse_duplicates(files: &[(String, Results)]) -> Result<(), MergeError> {
    let mut holders = HashMap::new();
    for (name, results) in files {
        for result in &results.results {
            let Some(first) = holders.insert((&result.case, &result.engine, result.host), name) else {
                continue;
            };
            let engine = results.engines.iter().find(|engine| engine.id == result.engine);
            let what = match engine.map(|engine| &engine.shards[..]) {
                Some([shard]) => format!("shard {shard} on {}", result.engine),
                _ => format!("the case {} on {}", result.case, result.engine),
            };
            return Err(MergeError::Duplicate { what, first: first.clone(), second: name.clone() });
        }
    }
    Ok(())
}

fn refuse_different_cases(files: &[(String, Results)]) -> Result<(), MergeError> {
    let mut holders = HashMap::new();
    for (name, results) in files {
        for case in &results.cases {
            let (first, known) = *holders.entry(&case.id).or_insert((name, case));
            if !is_same_program(known, case) {
                let (case, first, second) = (case.id.clone(), first.clone(), name.clone());
                return Err(MergeError::DifferentCases { case, first, second });
            }
        }
    }
    Ok(())
}

/// Line endings do not count, since each checkout may have its own.
fn is_same_program(a: &Case, b: &Case) -> bool {
    let is_same_text = |a: &str, b: &str| a.lines().eq(b.lines());
    is_same_text(&a.source, &b.source)
        && is_same_text(&a.html, &b.html)
        && (a.module, a.hidden, &a.input) == (b.module, b.hidden, &b.input)
        && a.files.keys().eq(b.files.keys())
        && a.files.values().zip(b.files.values()).all(|(a, b)| is_same_text(a, b))
}
