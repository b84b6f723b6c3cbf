//! One field of an op.

mod parse;

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote;
use syn::{Attribute, Expr, LitStr};

use crate::errors::Errors;
use crate::names;
use crate::term::Term;
pub use parse::parse_all;

/// Where a field is declared. Fields are numbered in this order.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Section {
    Ins,
    Forwarded,
    Outs,
    Regions,
    Args,
    Yields,
    Successors,
}

#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Arity {
    One,
    Optional,
    Defaulted,
    Variadic,
    Nested,
}

#[derive(Clone)]
pub struct Attr {
    pub kind: Term,
    pub key: Option<LitStr>,
    pub default: Option<Expr>,
    pub is_flag: bool,
    /// For a `SymbolRef`, the ops that it may name.
    pub symbol_of: Option<Vec<Term>>,
}

#[derive(Clone)]
pub struct Region {
    pub blocks: (u32, u32),
    pub has_args: bool,
    pub has_yields: bool,
    pub terminator: Option<Term>,
    pub is_terminator_implicit: bool,
}

#[derive(Clone)]
pub enum Holds {
    Values(Term),
    Attr(Attr),
    Regions(Region),
    Blocks,
}

#[derive(Clone)]
pub struct Field {
    pub name: Ident,
    /// The name without `r#`.
    pub text: String,
    pub section: Section,
    pub arity: Arity,
    pub holds: Holds,
    /// The constraints after `where`.
    pub checks: Vec<Term>,
    /// Doc comments and `#[deprecated]`.
    pub attrs: Vec<Attribute>,
    pub accessor: Option<Ident>,
    /// The getter of its type, as the kind of type that its constraint names.
    pub type_accessor: Option<Ident>,
    /// The operands that a successor forwards, or the arguments and yields of a region.
    pub inner: Vec<Field>,
    /// For one of those, the name of the successor or region.
    pub owner: Option<String>,
    /// Whether it has an error, so that what is said of it elsewhere cannot be judged.
    pub is_mistaken: bool,
}

/// The fields, after renaming each whose name is taken.
pub fn with_own_names(fields: impl IntoIterator<Item = Field>, errors: &mut Errors) -> Vec<Field> {
    let mut named: Vec<Field> = Vec::new();
    for (position, mut field) in fields.into_iter().enumerate() {
        if let Some(earlier) = named.iter_mut().find(|earlier| earlier.text == field.text) {
            field.yield_name(earlier, position, errors);
        }
        named.push(field);
    }
    named
}

impl Field {
    pub fn new(name: Ident, section: Section) -> Field {
        let holds = match section {
            Section::Regions => Holds::Regions(Region {
                blocks: (0, u32::MAX),
                has_args: false,
                has_yields: false,
                terminator: None,
                is_terminator_implicit: false,
            }),
            Section::Successors => Holds::Blocks,
            _ => Holds::Values(Term::new("AnyType", name.span(), [])),
        };
        let (text, accessor) = (names::text(&name), Some(names::usable(&name)));
        Field {
            name,
            text,
            section,
            arity: Arity::One,
            holds,
            checks: Vec::new(),
            attrs: Vec::new(),
            accessor,
            type_accessor: None,
            inner: Vec::new(),
            owner: None,
            is_mistaken: false,
        }
    }

    pub fn span(&self) -> Span {
        self.name.span()
    }

    pub fn attr(&self) -> Option<&Attr> {
        if let Holds::Attr(attr) = &self.holds { Some(attr) } else { None }
    }

    pub fn constraint(&self) -> Option<&Term> {
        if let Holds::Values(constraint) = &self.holds { Some(constraint) } else { None }
    }

    pub fn is_operand(&self) -> bool {
        self.section <= Section::Forwarded && self.constraint().is_some()
    }

    pub fn is_result(&self) -> bool {
        self.section == Section::Outs
    }

    pub fn is_flag(&self) -> bool {
        self.attr().is_some_and(|attr| attr.is_flag)
    }

    /// Whether it gives a list of types, even a list of at most one.
    pub fn is_list(&self) -> bool {
        !matches!(self.arity, Arity::One | Arity::Defaulted)
    }

    pub fn noun(&self) -> &'static str {
        match self.section {
            _ if self.attr().is_some() => "attribute",
            Section::Ins | Section::Forwarded => "operand",
            Section::Outs => "result",
            Section::Regions => "region",
            Section::Args => "region argument",
            Section::Yields => "yielded value",
            Section::Successors => "successor",
        }
    }

    /// Reports that `earlier` has its name, and takes another, so that constructors keep their parameters.
    fn yield_name(&mut self, earlier: &mut Field, position: usize, errors: &mut Errors) {
        errors.add(self.span(), format!("the {} `{}` has this name already; rename one", earlier.noun(), self.text));
        self.text = format!("{}_{position}", names::ascii(&self.text));
        (self.name, self.accessor) = (Ident::new(&self.text, self.span()), None);
        if let Holds::Attr(attr) = &mut self.holds {
            attr.key = None;
        }
        (self.is_mistaken, earlier.is_mistaken) = (true, true);
    }

    /// Every constraint and attribute kind that it names.
    pub fn terms(&self) -> impl Iterator<Item = &Term> {
        self.constraint().into_iter().chain(self.attr().map(|attr| &attr.kind)).chain(&self.checks)
    }

    /// `item`, `Option<item>`, `Vec<item>` or `Vec<Vec<item>>`.
    pub fn shaped(&self, item: TokenStream) -> TokenStream {
        match self.arity {
            Arity::One | Arity::Defaulted => item,
            Arity::Optional => quote!(__::Option<#item>),
            Arity::Variadic => quote!(__::Vec<#item>),
            Arity::Nested => quote!(__::Vec<__::Vec<#item>>),
        }
    }
}
