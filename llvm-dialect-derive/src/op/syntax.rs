//! An op's formats: what each mention of a field means, and the proof that nothing is left out.

use proc_macro2::{Span, TokenStream};
use quote::{format_ident, quote};

use super::field::{Arity, Attr, Field, Holds, Section};
use super::infer::{FieldSet, contains, set_of};
use super::model::{Op, number};
use super::tables::attr_kind;
use super::{default_format, directive};
use crate::errors::{Errors, const_check};
use crate::format::{self, Declared, Lowered, Node, Part, Proof, Rule, Shape, Show, Start, Subject, Use};
use crate::term::Term;

#[derive(Default)]
pub struct Syntaxes {
    /// pliron's comes first.
    pub declared: Vec<Declared>,
    pub tables: Vec<TokenStream>,
    pub rules: Vec<Rule>,
    pub checks: TokenStream,
}

impl Syntaxes {
    pub fn new(op: &Op, errors: &mut Errors) -> Syntaxes {
        let (own, further): (Vec<&Declared>, Vec<&Declared>) =
            op.declared.formats.iter().partition(|declared| declared.syntax.is_none());
        let own = own.first().map_or_else(|| default_format::of(op), |own| (*own).clone());
        let mut syntaxes = Syntaxes::default();
        for declared in [own].into_iter().chain(further.into_iter().cloned()) {
            syntaxes.add(op, declared, errors);
        }
        syntaxes
    }

    fn add(&mut self, op: &Op, declared: Declared, errors: &mut Errors) {
        let before = errors.count();
        let mut nodes = format::parse_nodes(&declared.tokens, declared.span, errors);
        if declared.syntax.is_none() && !nodes.iter().any(has_dictionary) {
            nodes.push(Node::Dict("#".into(), false, declared.span));
        }
        let mut subject = Formatted::new(op, &declared, true);
        let mut lowered = format::lower(&nodes, &mut subject, errors);
        // An attribute that is printed out of line comes too late to infer a type from.
        if subject.outlined != 0 && !subject.untyped_results(&lowered, 0).is_empty() {
            subject = Formatted::new(op, &declared, false);
            lowered = format::lower(&nodes, &mut subject, &mut Errors::default());
        }
        if errors.count() == before && !lowered.is_partial {
            subject.check_complete(&lowered, errors);
            check_region_order(op, &lowered, errors);
        }
        if errors.count() == before && !op.has_mistaken_field() {
            self.checks.extend(Proof::new(subject.syntax(), &lowered.elements, Start::class("End")).checks);
            self.checks.extend(std::mem::take(&mut subject.checks));
        }
        let printed =
            set_of(lowered.uses.iter().map(|used| used.field).filter(|&field| op.fields[field].attr().is_some()));
        self.tables.push(format::table(&declared, &lowered.elements, printed, subject.listed));
        for rule in lowered.rules {
            if !self.rules.contains(&rule) {
                self.rules.push(rule);
            }
        }
        self.declared.push(declared);
    }
}

/// pliron's parser appends each region to its op, so the text must have them in their declared order.
fn check_region_order(op: &Op, lowered: &Lowered, errors: &mut Errors) {
    let regions: Vec<&Use> =
        lowered.uses.iter().filter(|used| op.fields[used.field].section == Section::Regions).collect();
    for pair in regions.windows(2) {
        let (first, second) = (&op.fields[pair[0].field].text, &op.fields[pair[1].field].text);
        if pair[0].field > pair[1].field {
            let message = format!("regions are written in their declared order; put `${second}` before `${first}`");
            return errors.add(pair[1].span, message);
        }
        if pair[0].oilist.is_some() && pair[0].oilist == pair[1].oilist {
            let message = format!("regions are read in their declared order; move `${second}` out of the `oilist`");
            return errors.add(pair[1].span, message);
        }
    }
}

fn has_dictionary(node: &Node) -> bool {
    matches!(node, Node::Dict(..)) || matches!(node, Node::Indent(body) if body.iter().any(has_dictionary))
}

/// One op in one syntax.
struct Formatted<'a> {
    op: &'a Op,
    declared: &'a Declared,
    may_outline: bool,
    outlined: FieldSet,
    listed: FieldSet,
    /// The operands that directives read, whose types the format does not see.
    in_directives: FieldSet,
    has_dictionary: bool,
    checks: TokenStream,
}

fn error<T>(span: Span, message: String) -> syn::Result<T> {
    Err(syn::Error::new(span, message))
}

impl<'a> Formatted<'a> {
    fn new(op: &'a Op, declared: &'a Declared, may_outline: bool) -> Self {
        let may_outline = may_outline && declared.syntax.is_none();
        Formatted {
            op,
            declared,
            may_outline,
            outlined: 0,
            listed: 0,
            in_directives: 0,
            has_dictionary: false,
            checks: TokenStream::new(),
        }
    }

    fn syntax(&self) -> TokenStream {
        format::syntax_constant(self.declared.syntax.as_ref())
    }

    /// Refuses a way to show a field that makes no sense for it.
    fn check_show(&self, Use { field, show, span, .. }: Use) -> syn::Result<()> {
        let field = &self.op.fields[field];
        let (name, noun) = (&field.text, field.noun());
        match show {
            _ if matches!(field.section, Section::Args | Section::Yields) => {
                error(span, format!("the {noun} `{name}` is printed by its region; remove it here"))
            }
            _ if field.section == Section::Forwarded && self.declared.syntax.is_none() && show != Show::Type => {
                error(span, format!("`{name}` is printed with its successor; remove it here"))
            }
            Show::Type | Show::Typed if field.constraint().is_none() => {
                error(span, format!("only an operand or result has a type to print; write `${name}` for this {noun}"))
            }
            Show::Type => Ok(()),
            _ if field.is_result() => {
                error(span, format!("a result's name stands before `=`; for its type write `type(${name})`"))
            }
            Show::Value if !field.is_flag() => {
                error(span, format!("`value(..)` takes a flag; write `${name}` for this {noun}"))
            }
            Show::Qualified if field.attr().is_none() => {
                error(span, format!("`qualified(..)` takes an attribute; write `${name}` for this {noun}"))
            }
            _ => Ok(()),
        }
    }

    /// The table, start and tail of an attribute.
    fn attribute(&mut self, used: Use, attr: &Attr, in_repeat: bool) -> (TokenStream, Start, Start) {
        let (index, kind) = (number(used.field), attr_kind(attr));
        if in_repeat {
            self.listed |= 1 << used.field;
            let message = format!(
                "`{}` is not a list, so it cannot be in a repeat group; declare it as a tuple struct of one `Vec`",
                attr.kind
            );
            self.checks.extend(const_check(used.span, quote!(#kind::DEF.list.is_some()), &message));
            let bounds = quote!(__::item_bounds(&#kind::DEF));
            return (
                quote!(Item(#index)),
                Start::Constant(quote!(#bounds.0), true),
                Start::Constant(quote!(#bounds.1), false),
            );
        }
        let (start, tail) = match &*attr.kind.word() {
            _ if used.show == Show::Qualified => {
                return (quote!(Qualified(#index)), Start::class("Attr"), Start::Never);
            }
            "AnyAttr" | "AnyTypedAttr" if self.may_outline => {
                self.outlined |= 1 << used.field;
                return (
                    quote!(Outlinable(#index)),
                    Start::one_of([Start::class("Attr"), Start::text("!outlined")]),
                    Start::Never,
                );
            }
            // What is known here spares the compiler a check.
            "AnyAttr" | "AnyTypedAttr" => (Start::class("Attr"), Start::Never),
            "I32Attr" | "I64Attr" | "U32Attr" | "U64Attr" => (Start::class("Integer"), Start::Never),
            "TypeAttr" | "TypeAttrOf" => (Start::class("Type"), Start::Never),
            "SymbolName" => (Start::text("@"), Start::Never),
            "BoolAttr" | "StringAttr" => (Start::Constant(quote!(#kind::DEF.start), false), Start::Never),
            _ => (Start::Constant(quote!(#kind::DEF.start), true), Start::Constant(quote!(#kind::DEF.tail), false)),
        };
        (quote!(Field(#index)), start, tail)
    }

    /// The fields whose types these mentions give.
    fn typed_by(&self, uses: &[Use]) -> FieldSet {
        let gives_type = |used: &&Use| match used.show {
            Show::Type => true,
            Show::Typed => self.declared.syntax.is_some() || !contains(self.in_directives, used.field),
            _ => self.op.fields[used.field].attr().is_some(),
        };
        set_of(uses.iter().filter(gives_type).map(|used| used.field))
    }

    fn untyped_results(&self, lowered: &Lowered, also_known: FieldSet) -> Vec<usize> {
        let attrs = set_of(self.op.indices(|field| field.attr().is_some())) & !self.outlined;
        let omitted = set_of(lowered.omitted.iter().map(|used| used.field));
        let known = self.op.inferable(self.typed_by(&lowered.uses) & !self.outlined | attrs | omitted | also_known);
        self.op.section(Section::Outs).into_iter().filter(|&result| !contains(known, result)).collect()
    }

    fn check_complete(&mut self, lowered: &Lowered, errors: &mut Errors) {
        let (op, span, is_further) = (self.op, self.declared.span, self.declared.syntax.is_some());
        let place =
            if is_further { format!("the `{}` syntax", self.declared.syntax_name()) } else { "the format".into() };
        if let Some(omitted) = lowered.omitted.first().filter(|_| !is_further) {
            return errors
                .add(omitted.span, "pliron text holds every field, so print it; `omit(..)` is for further syntaxes");
        }
        let shown = set_of(
            lowered.uses.iter().filter(|used| used.show != Show::Type).chain(&lowered.omitted).map(|used| used.field),
        );
        let is_needed = |field: &Field| match field.section {
            _ if field.is_mistaken => false,
            Section::Ins => field.attr().is_none() || !self.has_dictionary,
            section => matches!(section, Section::Regions | Section::Successors),
        };
        for field in
            op.indices(is_needed).into_iter().filter(|&field| !contains(shown, field)).map(|field| &op.fields[field])
        {
            let or_omit = if is_further { format!(", or `omit(${})`", field.text) } else { String::new() };
            errors.add(span, format!("{place} leaves out the {} `{1}`; add `${1}`{or_omit}", field.noun(), field.text));
        }
        let advice = |result: usize| {
            format!(
                "the type of `{0}` is not in {place}, and does not follow from what is; add `type(${0})`",
                op.fields[result].text
            )
        };
        if op.has_mistaken_field() {
            return;
        }
        let operands = if is_further { op.inputs() } else { 0 };
        let untyped = self.untyped_results(lowered, operands);
        // Giving one type may give others.
        let mut given = operands;
        while let Some(&result) = self.untyped_results(lowered, given).first() {
            errors.add(span, advice(result));
            given |= 1 << result;
        }
        if !is_further || !untyped.is_empty() {
            return;
        }
        // Whether values are read with their types is a constant of the syntax, so the compiler decides.
        let needs_types = {
            let syntax = self.syntax();
            quote!(#syntax.values_need_types)
        };
        for result in self.untyped_results(lowered, 0) {
            self.checks.extend(const_check(span, needs_types.clone(), &advice(result)));
        }
        for (position, used) in lowered.uses.iter().enumerate() {
            let (field, is_plain) =
                (&op.fields[used.field], used.show == Show::Itself && !contains(self.in_directives, used.field));
            if is_plain
                && field.is_operand()
                && !contains(op.inferable(self.typed_by(&lowered.uses[..position])), used.field)
            {
                let message =
                    format!("{place} needs the type of `{0}` before its value; write `typed(${0})`", field.text);
                self.checks.extend(const_check(used.span, quote!(!#needs_types), &message));
            }
        }
    }
}

impl Subject for Formatted<'_> {
    fn names(&self) -> Vec<String> {
        self.op.field_names()
    }

    fn shape(&self, field: usize) -> Shape {
        let field = &self.op.fields[field];
        match field.arity {
            _ if field.is_flag() => Shape::Flag,
            Arity::One if field.attr().is_some() => Shape::ListAttr,
            Arity::One => Shape::One,
            Arity::Optional => Shape::Optional,
            Arity::Defaulted => Shape::Defaulted,
            Arity::Variadic => Shape::List,
            Arity::Nested => Shape::Nested,
        }
    }

    fn all(&self, word: &str) -> Option<Vec<usize>> {
        Some(match word {
            "operands" => self.op.indices(|field| field.is_operand() && field.section == Section::Ins),
            "results" => self.op.section(Section::Outs),
            "regions" => self.op.section(Section::Regions),
            "successors" => self.op.section(Section::Successors),
            _ => return None,
        })
    }

    fn flags_are_keywords(&self) -> bool {
        true
    }

    fn dangles(&self, field: usize) -> bool {
        self.op.fields[field].attr().is_some() && self.declared.syntax.is_none()
    }

    fn is_mistaken(&self, field: usize) -> bool {
        self.op.fields[field].is_mistaken
    }

    fn default(&self, field: usize) -> Option<&syn::Expr> {
        self.op.fields[field].attr()?.default.as_ref()
    }

    fn is_listed(&self, field: usize) -> bool {
        contains(self.listed, field)
    }

    fn part(&mut self, used: Use, in_repeat: bool) -> syn::Result<Part> {
        self.check_show(used)?;
        let (field, index) = (&self.op.fields[used.field], number(used.field));
        let (table, start, tail) = match &field.holds {
            Holds::Attr(attr) => self.attribute(used, attr, in_repeat),
            Holds::Regions(_) => (quote!(Field(#index)), Start::text("{"), Start::Never),
            Holds::Blocks => (quote!(Field(#index)), Start::class("Block"), Start::Never),
            Holds::Values(_) => {
                let (show, start) = match used.show {
                    Show::Type => ("Type", "Type"),
                    Show::Typed => ("Both", "TypedValue"),
                    _ => ("Value", "Value"),
                };
                let (show, start) = (format_ident!("{show}"), Start::class(start));
                match field.arity {
                    Arity::Nested => (
                        quote!(Row(#index, __::Show::#show)),
                        start.clone().or_empty(),
                        Start::one_of([start.clone().after(","), start]),
                    ),
                    _ => (quote!(Value(#index, __::Show::#show)), start, Start::Never),
                }
            }
        };
        Ok(Part { table, start, tail, label: format!("`${}`", field.text), span: used.span })
    }

    fn flag(&mut self, field: usize, span: Span) -> Part {
        let index = number(field);
        Part { table: quote!(Flag(#index)), start: Start::Empty, tail: Start::Never, label: String::new(), span }
    }

    fn custom(&mut self, directive: &Term, arguments: &[Use]) -> syn::Result<Part> {
        arguments.iter().try_for_each(|used| self.check_show(*used))?;
        self.in_directives |= set_of(arguments.iter().filter(|used| !used.is_ref).map(|used| used.field));
        directive::part(self.op, directive, arguments)
    }

    fn dictionary(&mut self, prefix: &str, always: bool, span: Span) -> syn::Result<Part> {
        if std::mem::replace(&mut self.has_dictionary, true) {
            return error(span, "`attr-dict` appears twice in the format; remove one".into());
        }
        let (start, tail) = if always {
            (Start::text("["), Start::Never)
        } else {
            (Start::text(prefix).or_empty(), Start::text(prefix))
        };
        Ok(Part { table: quote!(Dict(#prefix, #always)), start, tail, label: "the attribute dictionary".into(), span })
    }

    fn entry(&mut self, used: Use) -> syn::Result<Part> {
        let field = &self.op.fields[used.field];
        if field.attr().is_none() || used.show != Show::Itself {
            return error(
                used.span,
                format!("an op's `struct(..)` holds plain attributes; print `{}` beside it", field.text),
            );
        }
        let may_outline = std::mem::take(&mut self.may_outline);
        let part = self.part(used, false);
        self.may_outline = may_outline;
        part
    }
}
