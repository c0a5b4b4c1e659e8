//! The flags that give a plain page its user, in every command that takes a program.

use clap::{ArgMatches, Args, Command, FromArgMatches, builder::NonEmptyStringValueParser};
use loopcheck_core::{Input, Watch};

use crate::{Entry, InputError, suite::Visit};

#[derive(Args)]
#[command(next_help_heading = "A page's user (clicks and keys come after `load`, in the order given)")]
struct Flags {
    /// Click the first element that matches
    #[arg(long, value_name = "SELECTOR", value_parser = NonEmptyStringValueParser::new())]
    click: Vec<String>,
    /// Press a key on the focused element: one character, or a name such as `Enter`
    #[arg(long, value_name = "KEY", value_parser = key)]
    key: Vec<String>,
    /// Press the key of each character in turn; click the field first
    #[arg(long = "type", value_name = "TEXT", value_parser = text_to_type)]
    text: Vec<String>,
    /// Answer the next `confirm` or `prompt`: `ok`, `cancel`, or a text to type [default: ok]
    #[arg(long, value_name = "ANSWER")]
    answer: Vec<String>,
    /// Keep the page hidden, as in a background tab
    #[arg(long)]
    hidden: bool,
    /// Log `[paint] TEXT` when a frame shows new text in this element
    #[arg(long, value_name = "SELECTOR", value_parser = NonEmptyStringValueParser::new())]
    watch_paint: Option<String>,
    /// Log `[layout]` for each forced layout
    #[arg(long)]
    watch_layout: bool,
}

fn key(name: &str) -> Result<String, &'static str> {
    let is_name = name.starts_with(|first: char| first.is_ascii_uppercase())
        && name.chars().all(|character| character.is_ascii_alphanumeric());
    if is_name || name.chars().count() == 1 {
        Ok(name.to_owned())
    } else {
        Err("expected one character, or a name such as `Enter` or `ArrowUp`; --type presses several keys")
    }
}

fn text_to_type(text: &str) -> Result<String, &'static str> {
    if text.is_empty() || text.contains(char::is_control) {
        return Err("expected one line of text; for Enter or Tab, use --key");
    }
    Ok(text.to_owned())
}

/// [`Flags`], with the order between `--click`, `--key` and `--type`, which a derived parser loses.
#[derive(Debug, Clone)]
pub(super) struct PageArgs(pub(super) Visit);

impl PageArgs {
    pub(super) fn apply(&self, entry: Entry) -> Result<Entry, InputError> {
        self.0.apply(entry)
    }

    /// The visit of these flags or, if there are none, the one that a schedule was found with.
    pub(super) fn or<'a>(&'a self, stored: &'a Visit) -> &'a Visit {
        if self.0.is_empty() { stored } else { &self.0 }
    }

    /// The same flags, for a command that repeats this one.
    pub(super) fn flags(&self) -> Vec<String> {
        let Visit { input, answers, hidden, watch } = &self.0;
        let flag_of = |input: &Input| match input {
            Input::Click(selector) => format!("--click={selector}"),
            Input::Key(key) => format!("--key={key}"),
        };
        let mut flags: Vec<_> = input.iter().map(flag_of).collect();
        flags.extend(answers.iter().map(|answer| format!("--answer={answer}")));
        flags.extend(hidden.then(|| "--hidden".to_owned()));
        flags.extend(watch.paint.iter().map(|selector| format!("--watch-paint={selector}")));
        flags.extend(watch.layout.then(|| "--watch-layout".to_owned()));
        flags
    }
}

impl FromArgMatches for PageArgs {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let flags = Flags::from_arg_matches(matches)?;
        let positions = |id: &str| matches.indices_of(id).into_iter().flatten();
        let mut input = Vec::new();
        input.extend(positions("click").zip(flags.click.into_iter().map(Input::Click)));
        input.extend(positions("key").zip(flags.key.into_iter().map(Input::Key)));
        for (position, text) in positions("text").zip(flags.text) {
            input.extend(text.chars().map(|character| (position, Input::Key(character.into()))));
        }
        input.sort_by_key(|(position, _)| *position);
        Ok(PageArgs(Visit {
            input: input.into_iter().map(|(_, input)| input).collect(),
            answers: flags.answer,
            hidden: flags.hidden,
            watch: Watch { paint: flags.watch_paint, layout: flags.watch_layout },
        }))
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}

impl Args for PageArgs {
    fn augment_args(command: Command) -> Command {
        Flags::augment_args(command)
    }

    fn augment_args_for_update(command: Command) -> Command {
        Flags::augment_args_for_update(command)
    }
}
