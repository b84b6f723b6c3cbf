//! Proves that a format's parser takes the branch that its printer took.
//!
//! At each decision, how the branch starts must not overlap what is printed when it is not taken.
//! Attributes and syntaxes give their token sets as constants, so the compiler does the comparing.

use proc_macro2::{Span, TokenStream};
use quote::{ToTokens, quote};

use super::element::{Element, Group};
use crate::errors::const_check;

/// An `ods::Start`, as far as the macro can see into it.
#[derive(Clone)]
pub enum Start {
    Never,
    Empty,
    Then(String, Box<Start>),
    OneOf(Vec<Start>),
    Sequence(Box<Start>, Box<Start>),
    /// An expression, and whether it may include `Empty`.
    Constant(TokenStream, bool),
}

impl Start {
    pub fn text(text: &str) -> Start {
        Start::Then(text.into(), Box::new(Start::Empty))
    }

    /// A variant of `ods::Start` that is never empty.
    pub fn class(name: &str) -> Start {
        let name = proc_macro2::Ident::new(name, Span::call_site());
        Start::Constant(quote!(__Start::#name), false)
    }

    pub fn one_of(choices: impl IntoIterator<Item = Start>) -> Start {
        let mut choices: Vec<Start> = choices.into_iter().filter(|choice| !matches!(choice, Start::Never)).collect();
        if choices.len() > 1 { Start::OneOf(choices) } else { choices.pop().unwrap_or(Start::Never) }
    }

    pub fn or_empty(self) -> Start {
        Start::one_of([self, Start::Empty])
    }

    pub fn after(self, text: &str) -> Start {
        match self {
            _ if text.trim().is_empty() => self,
            Start::Then(more, rest) => Start::Then(format!("{} {more}", text.trim()), rest),
            rest => Start::Then(text.trim().into(), Box::new(rest)),
        }
    }

    fn before(self, rest: Start) -> Start {
        match (self, rest) {
            (Start::Empty, rest) => rest,
            (first, Start::Empty) => first,
            (first, rest) if first.may_be_empty() => Start::Sequence(Box::new(first), Box::new(rest)),
            (first, _) => first,
        }
    }

    pub fn may_be_empty(&self) -> bool {
        match self {
            Start::Never | Start::Then(..) => false,
            Start::Empty => true,
            Start::OneOf(choices) => choices.iter().any(Start::may_be_empty),
            Start::Sequence(first, rest) => first.may_be_empty() && rest.may_be_empty(),
            Start::Constant(_, may_be_empty) => *may_be_empty,
        }
    }

    /// The keyword, if the text is just one.
    pub fn as_word(&self) -> Option<&str> {
        match self {
            Start::Then(text, rest) if matches!(**rest, Start::Empty) && crate::names::is_identifier(text) => {
                Some(text)
            }
            _ => None,
        }
    }

    pub fn of(elements: &[Element]) -> Start {
        Start::followed(elements, Start::Empty)
    }

    fn followed(elements: &[Element], follow: Start) -> Start {
        elements.iter().rev().fold(follow, |rest, element| match element {
            Element::Text(text, _) => rest.after(text),
            Element::Newline => rest,
            Element::Indent(body) => Start::followed(body, rest),
            Element::Part(part) => part.start.clone().before(rest),
            Element::Optional(group) => {
                Start::one_of([Start::of(&group.body), Start::of(&group.otherwise)]).before(rest)
            }
            Element::Repeat { group, is_filled: true, .. } => Start::of(&group.body),
            Element::Repeat { group, .. } => Start::of(&group.body).or_empty().before(rest),
            Element::AnyOrder(clauses) => {
                Start::one_of(clauses.iter().map(|clause| Start::of(&clause.body))).or_empty().before(rest)
            }
            Element::Struct { is_filled: true, .. } => Start::class("Word"),
            Element::Struct { .. } => Start::class("Word").or_empty().before(rest),
        })
    }

    pub(super) fn again(group: &Group, commas: bool) -> Start {
        Start::of(&group.body).after(if commas { "," } else { "" })
    }
}

impl ToTokens for Start {
    fn to_tokens(&self, out: &mut TokenStream) {
        out.extend(match self {
            Start::Never => quote!(__Start::Never),
            Start::Empty => quote!(__Start::Empty),
            Start::Then(text, rest) if matches!(**rest, Start::Empty) => quote!(__Start::Text(#text)),
            Start::Then(text, rest) => quote!(__Start::Then(#text, &#rest)),
            Start::OneOf(choices) => quote!(__Start::OneOf(&[#(#choices),*])),
            Start::Sequence(first, rest) => quote!(__Start::Sequence(&#first, &#rest)),
            Start::Constant(constant, _) => constant.clone(),
        });
    }
}

/// The compile-time checks of one format.
pub struct Proof {
    syntax: TokenStream,
    pub checks: TokenStream,
    /// What the format may go on to read at its end, each with the place that reads it.
    pub tails: Vec<(Start, String, Span)>,
}

impl Proof {
    /// `end` is what follows the format, or `Empty` where that is up to whoever uses it.
    pub fn new(syntax: TokenStream, elements: &[Element], end: Start) -> Proof {
        let mut proof = Proof { syntax, checks: TokenStream::new(), tails: Vec::new() };
        let is_spaced = !matches!(end, Start::Empty);
        proof.sequence(elements, &end, is_spaced);
        proof
    }

    fn apart(&mut self, a: &Start, b: &Start, span: Span, message: &str) {
        let syntax = &self.syntax;
        if ![a, b].iter().any(|start| matches!(start, Start::Never | Start::Empty)) {
            self.checks.extend(const_check(span, quote!(!#a.overlaps(&#b, &#syntax)), message));
        }
    }

    /// The parser goes on reading whenever it sees `greedy`, so `follow` must never start like it.
    fn decision(&mut self, greedy: &Start, follow: &Start, label: &str, span: Span) {
        self.confusion(greedy, follow, (label, span), "add a keyword or punctuation that tells them apart");
    }

    fn confusion(&mut self, greedy: &Start, follow: &Start, (label, span): (&str, Span), mend: &str) {
        self.apart(greedy, follow, span, &format!("{label} could be confused with what follows it; {mend}"));
        if follow.may_be_empty() && !matches!(greedy, Start::Never) {
            let syntax = &self.syntax;
            let tail = match follow {
                Start::Empty => greedy.clone(),
                _ => Start::Constant(
                    quote!((if #follow.may_be_empty(&#syntax) { #greedy } else { __Start::Never })),
                    false,
                ),
            };
            self.tails.push((tail, label.into(), span));
        }
    }

    fn visible(&mut self, group: &Group) -> Start {
        let (start, syntax) = (Start::of(&group.body), &self.syntax);
        if start.may_be_empty() && !group.may_be_blank {
            let message =
                format!("{} may print nothing, and could not be read back; start it with a literal", group.label);
            self.checks.extend(const_check(group.span, quote!(!#start.may_be_empty(&#syntax)), &message));
        }
        start
    }

    /// `is_spaced` says that what comes before cannot run into a word.
    fn sequence(&mut self, elements: &[Element], end: &Start, mut is_spaced: bool) {
        for (index, element) in elements.iter().enumerate() {
            let follow = Start::followed(&elements[index + 1..], end.clone());
            match element {
                Element::Text(text, span) if text.is_empty() && !is_spaced => {
                    let wordy = Start::one_of([Start::class("Word"), Start::class("Integer"), Start::text(".")]);
                    self.confusion(
                        &wordy,
                        &follow,
                        (r#"the word before `""`"#, *span),
                        r#"remove the `""`, or add punctuation"#,
                    );
                }
                Element::Text(..) | Element::Newline => {}
                Element::Indent(body) => self.sequence(body, &follow, is_spaced),
                Element::Part(part) => {
                    self.decision(&part.tail, &follow, &format!("the end of {}", part.label), part.span)
                }
                Element::Optional(group) => {
                    let start = self.visible(group);
                    self.decision(&start, &Start::followed(&group.otherwise, follow.clone()), &group.label, group.span);
                    self.sequence(&group.body, &follow, is_spaced);
                    self.sequence(&group.otherwise, &follow, is_spaced);
                }
                Element::Repeat { group, commas, is_filled } => {
                    let (start, again) = (self.visible(group), Start::again(group, *commas));
                    let greedy =
                        if *commas && !is_filled { Start::one_of([start, again.clone()]) } else { again.clone() };
                    self.confusion(
                        &greedy,
                        &follow,
                        (&group.label, group.span),
                        r#"put it in brackets, such as `"(" .. ")"`"#,
                    );
                    self.sequence(&group.body, &Start::one_of([again, follow]), is_spaced && *commas);
                }
                Element::AnyOrder(clauses) => {
                    let starts: Vec<Start> = clauses.iter().map(|clause| self.visible(clause)).collect();
                    let next = Start::one_of(starts.iter().cloned().chain([follow.clone()]));
                    for (index, clause) in clauses.iter().enumerate() {
                        let others = Start::one_of(starts[..index].iter().cloned().chain([follow.clone()]));
                        self.decision(&starts[index], &others, &clause.label, clause.span);
                        self.sequence(&clause.body, &next, false);
                    }
                }
                Element::Struct { entries, is_filled, span, .. } => {
                    let first = if *is_filled { Start::Never } else { Start::class("Word") };
                    self.decision(&Start::one_of([first, Start::text(",")]), &follow, "this `struct(..)`", *span);
                    let next = Start::one_of([Start::class("Word").after(","), follow]);
                    for (_, _, part) in entries {
                        self.decision(&part.tail, &next, &format!("the end of {}", part.label), part.span);
                    }
                }
            }
            is_spaced = match element {
                Element::Text(text, _) if text.is_empty() => is_spaced,
                Element::Text(text, _) => {
                    !text.ends_with(|last: char| last.is_ascii_alphanumeric() || "_.-+".contains(last))
                }
                other => matches!(other, Element::Newline),
            };
        }
    }
}
