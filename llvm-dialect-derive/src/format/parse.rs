//! Parses a format's tokens, before anything is known of the fields.

use proc_macro2::{Delimiter, Ident, Spacing, Span, TokenStream, TokenTree};
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::{LitStr, Token, parenthesized, token};

use crate::errors::{Errors, nearest, unknown};
use crate::keys::is_punct;
use crate::term::Term;

const DIRECTIVES: [&str; 17] = [
    "type",
    "typed",
    "value",
    "qualified",
    "operands",
    "results",
    "regions",
    "successors",
    "params",
    "functional-type",
    "oilist",
    "struct",
    "attr-dict",
    "custom",
    "newline",
    "indent",
    "omit",
];

/// What is printed of a field.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Show {
    Itself,
    Type,
    Typed,
    /// `true` or `false`, for a flag.
    Value,
    Qualified,
}

/// `$field`, or a word such as `operands` for every field of a kind.
#[derive(Clone)]
pub struct Argument {
    /// A tuple's `$0` is `_0`.
    pub name: Ident,
    pub is_all: bool,
    pub show: Show,
    /// Only passed to a directive.
    pub is_ref: bool,
}

#[derive(Clone)]
pub enum Node {
    Text(String, Span),
    Newline,
    Indent(Vec<Node>),
    Field(Argument),
    Custom(Term, Vec<Argument>),
    Anchor(Box<Node>),
    Optional {
        body: Vec<Node>,
        otherwise: Vec<Node>,
        span: Span,
    },
    Repeat {
        body: Vec<Node>,
        commas: bool,
        span: Span,
    },
    AnyOrder(Vec<Vec<Node>>, Span),
    Struct {
        fields: Vec<Argument>,
        assign: String,
        camel_case: bool,
        span: Span,
    },
    /// The text before `[`, and whether it prints when empty.
    Dict(String, bool, Span),
    Omit(Vec<Argument>),
}

/// Parses every element. One that is wrong is reported and skipped.
pub fn parse_nodes(tokens: &TokenStream, span: Span, errors: &mut Errors) -> Vec<Node> {
    let mut nodes = Vec::new();
    let mut problems = Vec::new();
    errors.parse(tokens, span, |input| {
        while !input.is_empty() {
            let before = input.cursor();
            if let Err(problem) = element(input, &mut nodes, &mut problems) {
                problems.push(problem);
                if input.cursor() == before {
                    input.parse::<TokenTree>()?;
                }
            }
        }
        Ok(())
    });
    problems.into_iter().for_each(|problem| errors.push(problem));
    nodes
}

fn nested(tokens: TokenStream, span: Span, problems: &mut Vec<syn::Error>) -> Vec<Node> {
    let mut errors = Errors::default();
    let nodes = parse_nodes(&tokens, span, &mut errors);
    problems.extend(errors.into_list());
    nodes
}

fn parentheses(input: ParseStream) -> syn::Result<(TokenStream, Span)> {
    let content;
    let parentheses = parenthesized!(content in input);
    Ok((content.parse()?, parentheses.span.join()))
}

fn within<T>(input: ParseStream, parser: impl FnOnce(ParseStream) -> syn::Result<T>) -> syn::Result<T> {
    let (tokens, span) = parentheses(input)?;
    let mut errors = Errors::default();
    errors.parse(&tokens, span, parser).ok_or_else(|| errors.into_list().remove(0))
}

fn element(input: ParseStream, nodes: &mut Vec<Node>, problems: &mut Vec<syn::Error>) -> syn::Result<()> {
    let span = input.span();
    if input.peek(LitStr) {
        let text = input.parse::<LitStr>()?.value();
        if text.split('$').skip(1).any(|rest| rest.starts_with(char::is_alphanumeric)) {
            return Err(syn::Error::new(span, r#"only what is printed goes in quotes, as in `$lhs "," $rhs`"#));
        }
        if !text.chars().all(|c| c.is_ascii_graphic() || c == ' ' || c == '\n') || text.contains('"') {
            return Err(syn::Error::new(span, "a literal may only hold printable ASCII, and no quote; respell it"));
        }
        nodes.push(Node::Text(text, span));
    } else if input.peek(Token![$]) {
        nodes.push(Node::Field(argument(input)?));
    } else if input.parse::<Option<Token![^]>>()?.is_some() {
        match nodes.pop() {
            Some(node @ (Node::Field(_) | Node::Custom(..))) => nodes.push(Node::Anchor(Box::new(node))),
            other => {
                nodes.extend(other);
                return Err(syn::Error::new(span, "`^` must follow the field that decides whether a group is printed"));
            }
        }
    } else if input.peek(token::Paren) {
        nodes.push(group(input, problems)?);
    } else if input.peek(Ident::peek_any) {
        directive(input, nodes, problems)?;
    } else {
        return Err(syn::Error::new(span, unquoted(input)?));
    }
    Ok(())
}

/// Skips what should have been a literal, and says so.
fn unquoted(input: ParseStream) -> syn::Result<String> {
    let mut token: TokenTree = input.parse()?;
    let mut text = token.to_string();
    while matches!(&token, TokenTree::Punct(punct) if punct.spacing() == Spacing::Joint)
        && !input.is_empty()
        && !input.peek(Token![$])
    {
        token = input.parse()?;
        text += &token.to_string();
    }
    Ok(match token {
        TokenTree::Group(_) => r#"brackets that are printed go in quotes, as in `"[" $x "]"`"#.into(),
        _ if text == "?" => r#"`?` follows a group, as in `("to" $x^)?`; write `"?"` to print it"#.into(),
        _ => format!("text that is printed goes in quotes: `\"{}\"`", text.trim_matches('\'')),
    })
}

fn group(input: ParseStream, problems: &mut Vec<syn::Error>) -> syn::Result<Node> {
    let (tokens, span) = parentheses(input)?;
    let body = nested(tokens, span, problems);
    let commas = input.peek(Token![,]) && input.peek2(Token![*]);
    if commas || input.peek(Token![*]) {
        input.parse::<Option<Token![,]>>()?;
        input.parse::<Token![*]>()?;
        return Ok(Node::Repeat { body, commas, span });
    }
    let mut otherwise = Vec::new();
    if input.peek(Token![:]) && input.peek2(token::Paren) {
        input.parse::<Token![:]>()?;
        let (tokens, span) = parentheses(input)?;
        otherwise = nested(tokens, span, problems);
    }
    match input.parse::<Option<Token![?]>>()? {
        Some(_) => Ok(Node::Optional { body, otherwise, span }),
        None => {
            Err(syn::Error::new(span, "a group ends in `?`, `*` or `,*`; parentheses that are printed go in quotes"))
        }
    }
}

fn argument(input: ParseStream) -> syn::Result<Argument> {
    let plain = |name, is_all| Argument { name, is_all, show: Show::Itself, is_ref: false };
    if input.parse::<Option<Token![$]>>()?.is_some() {
        if let Some(position) = input.parse::<Option<syn::LitInt>>()? {
            return Ok(plain(Ident::new(&format!("_{}", position.base10_parse::<u8>()?), position.span()), false));
        }
        return Ok(plain(
            input.call(Ident::parse_any).map_err(|_| input.error("expected a field's name after `$`"))?,
            false,
        ));
    }
    let word = input.call(Ident::parse_any).map_err(|_| input.error("expected `$field`"))?;
    let show = match &*word.to_string() {
        "operands" | "results" | "regions" | "successors" | "params" => return Ok(plain(word, true)),
        "ref" | "type" | "typed" | "value" | "qualified" if !input.peek(token::Paren) => {
            let message =
                format!("write `{word}($x)` for the directive, `${word}` for a field, or `\"{word}\"` for a keyword");
            return Err(syn::Error::new(word.span(), message));
        }
        "ref" => return Ok(Argument { is_ref: true, ..within(input, argument)? }),
        "type" => Show::Type,
        "typed" => Show::Typed,
        "value" => Show::Value,
        "qualified" => Show::Qualified,
        _ => return Err(syn::Error::new(word.span(), format!("a field takes a dollar sign: `${word}`"))),
    };
    match within(input, argument)? {
        inner if inner.show == Show::Itself && !inner.is_ref => Ok(Argument { show, ..inner }),
        inner => Err(syn::Error::new(inner.name.span(), format!("`{word}(..)` takes just a field"))),
    }
}

fn arguments(input: ParseStream) -> syn::Result<Vec<Argument>> {
    within(input, |input| Ok(input.parse_terminated(argument, Token![,])?.into_iter().collect()))
}

fn directive(input: ParseStream, nodes: &mut Vec<Node>, problems: &mut Vec<syn::Error>) -> syn::Result<()> {
    let first = input.fork().call(Ident::parse_any)?;
    let (span, mut name) = (first.span(), first.to_string());
    if DIRECTIVES[..9].contains(&&*name) || name == "ref" {
        nodes.push(Node::Field(argument(input)?));
        return Ok(());
    }
    input.call(Ident::parse_any)?;
    while input.peek(Token![-]) && input.peek2(Ident::peek_any) {
        input.parse::<Token![-]>()?;
        name = format!("{name}-{}", input.call(Ident::parse_any)?.unraw());
    }
    let text = |text: &str| Node::Text(text.into(), span);
    let example = match &*name {
        "indent" => Some("indent(newline $x)"),
        "omit" => Some("omit($a, $b)"),
        "functional-type" => Some("functional-type(operands, results)"),
        "oilist" => Some(r#"oilist("a" $a | "b" $b)"#),
        "struct" => Some("struct($a, $b)"),
        _ => None,
    };
    if let Some(example) = example.filter(|_| !input.peek(token::Paren)) {
        return Err(syn::Error::new(span, format!("`{name}` takes arguments, as in `{example}`")));
    }
    match &*name {
        "newline" => nodes.push(Node::Newline),
        "indent" => {
            let (tokens, span) = parentheses(input)?;
            nodes.push(Node::Indent(nested(tokens, span, problems)));
        }
        "omit" => nodes.push(Node::Omit(arguments(input)?)),
        "custom" => {
            let path = |input: ParseStream| {
                input.parse::<Token![<]>()?;
                let path: Term = input.parse()?;
                input.parse::<Token![>]>().map(|_| path)
            };
            let Some(path) = path(input).ok().filter(|_| input.peek(token::Paren)) else {
                skip_arguments(input)?;
                return Err(syn::Error::new(span, "write a directive of your own as `custom<Name>($a, $b)`"));
            };
            nodes.push(Node::Custom(path, arguments(input)?));
        }
        "functional-type" => {
            let sides: [Argument; 2] = arguments(input)?.try_into().map_err(|_| {
                syn::Error::new(span, "`functional-type` takes two arguments, as in `(operands, results)`")
            })?;
            let [inputs, results] = sides.map(|side| Node::Field(Argument { show: Show::Type, ..side }));
            nodes.extend([text("("), inputs, text(") -> ("), results, text(")")]);
        }
        "oilist" => {
            let (tokens, span) = parentheses(input)?;
            let tokens: Vec<TokenTree> = tokens.into_iter().collect();
            let clauses = tokens.split(|token| is_punct(Some(token), '|'));
            nodes.push(Node::AnyOrder(
                clauses.map(|clause| nested(clause.iter().cloned().collect(), span, problems)).collect(),
                span,
            ));
        }
        "struct" => nodes.push(within(input, |input| key_values(input, span))?),
        "attr-dict" => nodes.push(dictionary(input, span)?),
        _ => {
            let hint = match nearest(&name, &DIRECTIVES, name.len().div_ceil(4)) {
                Some(nearest) => format!("did you mean `{nearest}`?"),
                None => format!("write `\"{name}\"` for a keyword, or `${name}` for a field"),
            };
            skip_arguments(input)?;
            input.parse::<Option<Token![^]>>()?;
            return Err(syn::Error::new(span, format!("unknown directive `{name}`; {hint}")));
        }
    }
    Ok(())
}

/// Parentheses that `?`, `*` or `:` follows are the next group, not arguments.
fn has_arguments(input: ParseStream) -> bool {
    let is_group = input.peek2(Token![?]) || input.peek2(Token![*]) || input.peek2(Token![:]) || input.peek2(Token![,]);
    input.peek(token::Paren) && !is_group
}

fn skip_arguments(input: ParseStream) -> syn::Result<()> {
    if has_arguments(input) { parentheses(input).map(drop) } else { Ok(()) }
}

fn dictionary(input: ParseStream, span: Span) -> syn::Result<Node> {
    if !has_arguments(input) {
        return Ok(Node::Dict("#".into(), false, span));
    }
    within(input, |input| match input.parse::<Option<LitStr>>()? {
        Some(keyword) if crate::names::is_identifier(&keyword.value()) => Ok(Node::Dict(keyword.value(), false, span)),
        None if input.parse::<Ident>().is_ok_and(|word| word == "always") => Ok(Node::Dict(String::new(), true, span)),
        _ => Err(syn::Error::new(span, "`attr-dict` takes a quoted keyword, or `always`")),
    })
}

fn key_values(input: ParseStream, span: Span) -> syn::Result<Node> {
    let (mut fields, mut assign, mut camel_case) = (Vec::new(), "=".to_string(), false);
    while !input.is_empty() {
        if input.peek2(Token![=]) {
            let option: Ident = input.parse()?;
            input.parse::<Token![=]>()?;
            match &*option.to_string() {
                "assign" => {
                    let written: LitStr = input.parse()?;
                    assign = written.value();
                    let is_sign = |c: char| c.is_ascii_punctuation() && !"_\"".contains(c);
                    if assign.trim().is_empty() || !assign.trim_matches(' ').chars().all(is_sign) {
                        return Err(syn::Error::new(written.span(), r#"`assign` takes punctuation, such as `":"`"#));
                    }
                }
                "keys" if input.parse::<Ident>()? == "camelCase" => camel_case = true,
                "keys" => return Err(syn::Error::new(option.span(), "the only choice is `keys = camelCase`")),
                _ => return Err(unknown("option", &option, &["assign", "keys"])),
            }
        } else {
            fields.push(argument(input)?);
        }
        if !input.is_empty() {
            input.parse::<Token![,]>()?;
        }
    }
    Ok(Node::Struct { fields, assign, camel_case, span })
}

/// A format's tokens as people write them, for documentation.
pub fn render(tokens: &TokenStream) -> String {
    let mut text = String::new();
    let mut after_name = false;
    for token in tokens.clone() {
        let (piece, is_tight) = match &token {
            TokenTree::Group(group) if group.delimiter() == Delimiter::Parenthesis => {
                (format!("({})", render(&group.stream())), after_name)
            }
            TokenTree::Punct(punct) => (punct.to_string(), !"$|=".contains(punct.as_char())),
            other => (other.to_string(), false),
        };
        let is_field = text.ends_with('$');
        if !(text.is_empty() || is_tight || text.ends_with(['$', '-', '<', ':'])) {
            text.push(' ');
        }
        text += &piece;
        after_name = !is_field && (piece == ">" || (matches!(token, TokenTree::Ident(_)) && piece != "newline"));
    }
    text
}
