//! A declared type, attribute, enum or parameter.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::spanned::Spanned;
use syn::{Attribute, DeriveInput, Expr, Member, Type, Visibility};

use super::types::wrapped_type;
use crate::format::{Declared, Shape};
use crate::names::{FullName, text};
use crate::term::Term;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Flavor {
    Type,
    Attr,
    Enum,
    Param,
}

impl Flavor {
    pub fn noun(self) -> &'static str {
        match self {
            Flavor::Type => "type",
            Flavor::Attr | Flavor::Enum => "attribute",
            Flavor::Param => "parameter",
        }
    }
}

pub struct Record {
    pub flavor: Flavor,
    /// The user's item, without our helper attributes.
    pub item: DeriveInput,
    /// Types and attributes have one.
    pub full_name: Option<FullName>,
    pub variants: Vec<Variant>,
    /// The further syntaxes that treat the record as a whole.
    pub overrides: Vec<(Term, Override)>,
    pub verifiers: Vec<Expr>,
    pub builder: Option<(Visibility, Ident)>,
    pub intern: Option<Expr>,
    pub derives_identity: bool,
    /// The integer that a flag set is stored in.
    pub flags: Option<Ident>,
}

pub enum Override {
    /// The syntax's own crate reads and writes the record, which has this start and tail.
    Supplied(TokenStream, TokenStream),
    /// What stands between flags.
    Separator(String),
}

impl Record {
    pub fn name(&self) -> &Ident {
        &self.item.ident
    }

    pub fn is_enum(&self) -> bool {
        matches!(self.item.data, syn::Data::Enum(_))
    }

    /// The only variant of a struct.
    pub fn as_struct(&self) -> Option<&Variant> {
        self.variants.first().filter(|_| !self.is_enum())
    }

    pub fn supplied(&self) -> impl Iterator<Item = &Term> {
        self.overrides.iter().filter(|entry| matches!(entry.1, Override::Supplied(..))).map(|entry| &entry.0)
    }
}

/// A struct, or one case of an enum.
pub struct Variant {
    pub name: Ident,
    /// `Self` or `Self::Case`.
    pub path: TokenStream,
    pub attrs: Vec<Attribute>,
    pub params: Vec<Parameter>,
    /// Its form in pliron text, then in each further syntax.
    pub formats: Vec<Declared>,
    pub value: Option<Expr>,
}

impl Variant {
    /// A pattern or an expression, with each parameter in its [`Parameter::local`].
    pub fn with_locals(&self) -> TokenStream {
        self.with(|param| {
            let local = param.local();
            quote!(#local)
        })
    }

    pub fn with(&self, value: impl Fn(&Parameter) -> TokenStream) -> TokenStream {
        let (path, members) = (&self.path, self.params.iter().map(|param| &param.member));
        let values = self.params.iter().map(value);
        quote!(#path { #(#members: #values),* })
    }
}

pub enum Getter {
    /// One for a named private field.
    Usual,
    Named(Ident),
    None,
}

pub struct Parameter {
    pub index: usize,
    pub member: Member,
    /// The field's name, or `_0` in a tuple.
    pub name: Ident,
    pub vis: Visibility,
    pub attrs: Vec<Attribute>,
    pub ty: Type,
    pub shape: Shape,
    pub default: Option<Expr>,
    pub check: Option<Term>,
    pub getter: Getter,
    pub is_copy: bool,
    pub key: Option<String>,
}

impl Parameter {
    /// Its name in messages.
    pub fn label(&self) -> String {
        match &self.member {
            Member::Named(name) => text(name),
            Member::Unnamed(_) => self.index.to_string(),
        }
    }

    /// The variable that holds it in generated code.
    pub fn local(&self) -> Ident {
        format_ident!("__param{}", self.index)
    }

    /// The type of one item of an optional parameter or a list, and else its own.
    pub fn item_type(&self) -> &Type {
        match self.shape {
            Shape::Optional => wrapped_type(&self.ty, "Option"),
            Shape::List => wrapped_type(&self.ty, "Vec"),
            _ => None,
        }
        .unwrap_or(&self.ty)
    }

    /// The type that is read when it is read in one piece, and that its constraint sees.
    pub fn whole_type(&self) -> &Type {
        if self.shape == Shape::List { &self.ty } else { self.item_type() }
    }

    /// Its default, where `ctx` is an expression for the context.
    pub fn default_value(&self, ctx: &TokenStream) -> Option<TokenStream> {
        let (ty, default) = (&self.ty, self.default.as_ref()?);
        Some(match default {
            Expr::Closure(_) => quote!(::core::convert::identity::<fn(&__::Context) -> #ty>(#default)(#ctx)),
            _ => quote!(#default),
        })
    }
}

/// `<ty as Param>`, so that an error lands on the type.
pub fn as_param(ty: &Type) -> TokenStream {
    quote_spanned!(ty.span()=> <#ty as ::ods::Param>)
}
