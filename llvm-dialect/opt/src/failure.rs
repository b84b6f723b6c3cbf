//! How the tool reports what went wrong.

use std::{
    io::{self, Write},
    process::ExitCode,
};

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use pliron::{
    context::Context,
    location::{Location, Source},
    printable::Printable,
    result::Error,
    uniqued_any,
};

use crate::files::Input;

const LONGEST_MESSAGE: usize = 4096;

pub enum Failure {
    /// Wrong arguments, or a request for help.
    Usage(clap::Error),
    Rendered(String),
}

impl Failure {
    pub fn plain(message: String) -> Self {
        Self::render(Group::with_title(Level::ERROR.primary_title(message)))
    }

    /// An error in the module, shown on its line if that is in `input`.
    pub fn in_ir(ctx: &Context, error: &Error, input: &Input) -> Self {
        let title = Level::ERROR.primary_title(message(ctx, error));
        let Location::SrcPos { src: source @ Source::File(path), pos } = error.loc else {
            return Self::render(match &error.loc {
                Location::Unknown => title.element(Origin::path(input.name.to_string_lossy())),
                other => title.element(Origin::path(other.disp(ctx).to_string())),
            });
        };
        let path = uniqued_any::get(ctx, path).to_string_lossy().into_owned();
        let [number, column] = [pos.line, pos.column].map(|number| usize::try_from(number).unwrap_or(0).max(1));
        let text = String::from_utf8_lossy(&input.bytes);
        let line =
            text.trim_start_matches('\u{FEFF}').split('\n').nth(number - 1).filter(|_| source == input.source(ctx));
        let Some(line) = line.map(|line| line.trim_end_matches('\r')) else {
            return Self::render(title.element(Origin::path(path).line(number).char_column(column)));
        };
        let at = line.char_indices().nth(column - 1).map_or(line.len(), |(at, _)| at);
        let snippet = Snippet::source(line).line_start(number).path(path);
        Self::render(title.element(snippet.annotation(AnnotationKind::Primary.span(at..at))))
    }

    fn render(group: Group) -> Self {
        Self::Rendered(Renderer::plain().render(&[group]))
    }

    pub fn report(self) -> ExitCode {
        // There is nowhere left to report a closed stream.
        let (_, failed) = match self {
            Self::Usage(error) => (error.print(), error.use_stderr()),
            Self::Rendered(text) => (writeln!(io::stderr(), "{text}"), true),
        };
        if failed { ExitCode::FAILURE } else { ExitCode::SUCCESS }
    }
}

/// What pliron prints for `error`, without the line that heads it.
fn message(ctx: &Context, error: &Error) -> String {
    let text = error.disp(ctx).to_string();
    let detail = text.split_once('\n').map_or(&*text, |(_, detail)| detail);
    let detail = detail.split("\nError backtrace:").next().unwrap_or(detail);
    // A type in it may be as long as the module.
    match detail.char_indices().nth(LONGEST_MESSAGE) {
        Some((end, _)) => format!("{} ...", &detail[..end]),
        None => detail.into(),
    }
}
