//! An op with its fields in their final order, which is what every emitter reads.

use heck::ToSnakeCase;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{format_ident, quote, quote_spanned};
use syn::LitStr;

use super::declaration::Declaration;
use super::field::{Arity, Attr, Field, Holds, Section, with_own_names};
use super::traits::{self, Traits};
use crate::errors::Errors;
use crate::names::{self, FullName};
use crate::term::Term;

/// Formats and inference keep one bit for each field.
const MOST_FIELDS: usize = 64;

const RESERVED_KEYS: [&str; 5] = [
    "builtin_operand_segment_sizes",
    "builtin_given_names",
    "ods_result_segment_sizes",
    "ods_region_segment_sizes",
    "ods_successor_segment_sizes",
];

pub struct Op {
    pub item: syn::ItemStruct,
    pub name: FullName,
    pub fields: Vec<Field>,
    pub traits: Traits,
    pub declared: Declaration,
}

/// A field's index, as a `u8` in generated code.
pub fn number(field: usize) -> Literal {
    Literal::usize_unsuffixed(field)
}

impl Op {
    pub fn new(item: syn::ItemStruct, mut declared: Declaration, errors: &mut Errors) -> Op {
        let name = FullName::new(declared.name.as_ref(), "op", &item.ident, errors);
        let mut outer = std::mem::take(&mut declared.fields);
        if let Some(symbol) = declared.traits.iter().find(|listed| listed.term.is("Symbol")) {
            outer.insert(0, symbol_name_field(symbol.term.span()));
        }
        let mut op = Op { item, name, fields: flatten(outer, errors), traits: Traits::default(), declared };
        op.traits = traits::resolve(&mut op, errors);
        op.check_keys(errors);
        super::infer::check_relations(&mut op, errors);
        op
    }

    pub fn find(&self, name: &Ident) -> Option<usize> {
        let name = names::text(name);
        self.fields.iter().position(|field| field.text == name)
    }

    pub fn lookup(&self, name: &Ident, errors: &mut Errors) -> Option<usize> {
        let found = self.find(name);
        if found.is_none() {
            errors.unknown("field", name, &self.field_names());
        }
        found
    }

    pub fn uses_symbols(&self) -> bool {
        let is_reference = |field: &Field| field.attr().is_some_and(|attr| attr.symbol_of.is_some());
        !self.declared.symbol_verifiers.is_empty() || self.fields.iter().any(is_reference)
    }

    /// Whether a field has an error, which may be why something seems to be missing.
    pub fn has_mistaken_field(&self) -> bool {
        self.fields.iter().any(|field| field.is_mistaken)
    }

    pub fn field_names(&self) -> Vec<String> {
        self.fields.iter().map(|field| field.text.clone()).collect()
    }

    pub fn indices(&self, wanted: impl Fn(&Field) -> bool) -> Vec<usize> {
        (0..self.fields.len()).filter(|&index| wanted(&self.fields[index])).collect()
    }

    pub fn section(&self, section: Section) -> Vec<usize> {
        self.indices(|field| field.section == section)
    }

    /// The operands, results, regions and successors, in the order of `OpDef::lists`.
    pub fn lists(&self) -> [Vec<usize>; 4] {
        [
            self.indices(Field::is_operand),
            self.section(Section::Outs),
            self.section(Section::Regions),
            self.section(Section::Successors),
        ]
    }

    /// Whether only segment sizes can tell the fields of a list apart.
    pub fn is_segmented(&self, list: &[usize]) -> bool {
        let open = || list.iter().map(|&index| self.fields[index].arity).filter(|arity| *arity != Arity::One);
        open().count() > 1 || open().any(|arity| arity == Arity::Nested)
    }

    /// The index of a single operand or result in the op's own list, if it never moves.
    pub fn fixed_position(&self, index: usize) -> Option<usize> {
        let field = &self.fields[index];
        let is_sibling = if field.is_operand() { Field::is_operand } else { Field::is_result };
        let mut through = self.fields[..=index].iter().filter(|other| is_sibling(other));
        let count = through.clone().count();
        (is_sibling(field) && through.all(|other| other.arity == Arity::One)).then(|| count - 1)
    }

    /// The field that holds the operands which a successor forwards.
    pub fn forwarded(&self, successor: usize) -> Option<usize> {
        self.fields.iter().position(|field| field.owner.as_ref() == Some(&self.fields[successor].text))
    }

    pub fn key(&self, field: &Field) -> String {
        let written = field.attr().and_then(|attr| attr.key.as_ref()).map(LitStr::value);
        let derived = || format!("{}_{}_{}", self.name.dialect, self.name.name, names::ascii(&field.text));
        written.filter(|key| names::is_identifier(key)).unwrap_or_else(derived)
    }

    pub fn key_module(&self) -> Ident {
        let name = names::text(&self.item.ident).to_snake_case();
        let pad = if name.starts_with(char::is_alphabetic) { "" } else { "_" };
        format_ident!("{pad}{name}_attr_names")
    }

    pub fn key_static(&self, field: &Field) -> Ident {
        format_ident!("ATTR_KEY_{}", self.key(field).to_uppercase())
    }

    /// A `&Identifier`.
    pub fn key_ref(&self, field: &Field) -> TokenStream {
        let (module, name) = (self.key_module(), self.key_static(field));
        quote!(&#module::#name)
    }

    /// A constraint's Rust type, with a marker type for each field that it names.
    pub fn resolve(&self, term: &Term) -> TokenStream {
        term.resolve(&mut |name| {
            let index = self.find(name).unwrap_or_default();
            match (number(index), self.fields[index].attr()) {
                (index, Some(attr)) => {
                    let kind = attr.kind.rust();
                    quote_spanned!(name.span()=> ::ods::__private::AttrFieldOf<#index, #kind>)
                }
                (index, None) => quote_spanned!(name.span()=> ::ods::__private::ValueField<#index>),
            }
        })
    }

    fn check_keys(&mut self, errors: &mut Errors) {
        let mut taken: Vec<String> = Vec::new();
        for index in self.indices(|field| field.attr().is_some()) {
            let field = &self.fields[index];
            let (key, written) = (self.key(field), field.attr().and_then(|attr| attr.key.as_ref()));
            let problem = match written {
                Some(written) if written.value() != key => "takes ASCII letters, digits and `_`, and no digit first",
                _ if RESERVED_KEYS.contains(&&*key) => "is reserved for the op's own bookkeeping; choose another",
                _ if taken.contains(&key.to_uppercase()) => "is taken by another attribute of this op; choose another",
                _ => {
                    taken.push(key.to_uppercase());
                    continue;
                }
            };
            let span = written.map_or(field.span(), LitStr::span);
            errors.add(span, format!("the key of `{}` {problem}", field.text));
            if let Holds::Attr(attr) = &mut self.fields[index].holds {
                attr.key = Some(LitStr::new(&format!("unusable_{index}"), span));
            }
        }
    }
}

fn symbol_name_field(span: proc_macro2::Span) -> Field {
    let key = Some(LitStr::new("builtin_sym_name", span));
    let attr = Attr { kind: Term::new("SymbolName", span, []), key, default: None, is_flag: false, symbol_of: None };
    let attrs = vec![syn::parse_quote!(#[doc = " The symbol that it defines."])];
    Field { holds: Holds::Attr(attr), attrs, ..Field::new(Ident::new("sym_name", span), Section::Ins) }
}

/// Lifts out the fields that regions and successors declare, and puts all in order.
fn flatten(outer: Vec<Field>, errors: &mut Errors) -> Vec<Field> {
    let mut fields: Vec<Field> = Vec::new();
    for mut field in outer {
        let (inner, owner) = (std::mem::take(&mut field.inner), field.text.clone());
        let inner = inner.into_iter().map(|inner| Field { owner: Some(owner.clone()), ..inner });
        fields.extend(std::iter::once(field).chain(inner));
    }
    if let Some(extra) = fields.get(MOST_FIELDS) {
        errors.add(extra.span(), format!("an op has at most {MOST_FIELDS} fields; group some in one attribute"));
        fields.truncate(MOST_FIELDS);
    }
    let mut fields = with_own_names(fields, errors);
    if let Some(second) = fields.iter().filter(|field| field.arity == Arity::Nested).nth(1) {
        errors.add(second.span(), "an op can have only one list of operand lists; flatten this one");
    }
    fields.sort_by_key(|field| field.section);
    fields
}
