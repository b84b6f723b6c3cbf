//! The pliron interfaces of an op: those that it lists, and those that follow from its declaration.

use proc_macro2::{Ident, Span, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::ctx;
use super::field::Arity;
use super::model::{Op, number};
use super::passes;
use super::traits::{Listed, MEMORY_EFFECTS};
use crate::errors::Errors;
use crate::term::Term;

/// The interfaces that the signature gives, which a declaration can list without an import.
pub const DERIVED: [&str; 17] = [
    "NOpdsInterface",
    "OneOpdInterface",
    "OptionalOpdInterface",
    "NResultsInterface",
    "OneResultInterface",
    "OptionalResultInterface",
    "OperandNOfType",
    "ResultNOfType",
    "OperandSegmentInterface",
    "NRegionsInterface",
    "OneRegionInterface",
    "AtMostNRegionsInterface",
    "AtMostOneRegionInterface",
    "NSuccsInterface",
    "OneSuccInterface",
    "BranchOpInterface",
    "SymbolUserOpInterface",
];

#[derive(Default)]
pub struct Interfaces {
    pub names: Vec<String>,
    pub verifiers: Vec<TokenStream>,
    pub impls: TokenStream,
    pub casts: Vec<TokenStream>,
}

/// Gathers the interfaces of one op.
struct Gathering<'a> {
    op: &'a Op,
    found: Interfaces,
}

impl Interfaces {
    pub fn new(op: &Op, errors: &mut Errors) -> Interfaces {
        let mut gathering = Gathering { op, found: Interfaces::default() };
        op.traits.interfaces.iter().for_each(|listed| gathering.listed(listed));
        gathering.counts();
        gathering.type_kinds();
        gathering.branches();
        gathering.structure();
        gathering.symbol_uses();
        gathering.effects();
        if let Some(methods) = passes::fold_methods(op, errors) {
            gathering.derive("ConstFoldInterface", methods);
        }
        gathering.found
    }
}

impl Gathering<'_> {
    /// The op's type is named once, beside the `impl`, so that an interface which does not fit gives one error.
    fn listed(&mut self, listed: &Listed) {
        let (term, span) = (&listed.term, Span::call_site().located_at(listed.term.span()));
        let module = DERIVED.contains(&&*term.word()).then(|| quote_spanned!(span=> __::interfaces::));
        let (path, mut ident, methods) = (quote!(#module #term), self.op.item.ident.clone(), &listed.methods);
        ident.set_span(ident.span().located_at(span));
        let implementation =
            (!listed.is_implemented).then(|| quote_spanned!(span=> impl #path for #ident { #methods }));
        self.found.impls.extend(implementation);
        self.found.names.push(term.to_string());
        let cast = |op| quote_spanned!(span=> &((|__op| __::downcast::<#op>(__op)) as __::Cast<dyn #path>));
        if !listed.is_checked {
            let cast = cast(&ident);
            return self.found.casts.push(quote_spanned!(span=> __::caster::<#ident, dyn #path>(#cast)));
        }
        let (entry, generic) = (format_ident!("__LISTED{}", self.found.casts.len()), Ident::new("__Op", span));
        let cast = cast(&generic);
        self.found.impls.extend(quote_spanned! {span=>
            const #entry: __::Listed = {
                const fn listed<__Op: #path + 'static>() -> __::Listed {
                    let cast = const { #cast };
                    (__::caster::<__Op, dyn #path>(cast), || __::op_verifiers(<__Op as #path>::__all_verifiers()))
                }
                listed::<#ident>()
            };
        });
        self.found.casts.push(quote!(#entry.0));
        self.found.verifiers.push(quote!(#entry.1));
    }

    /// Implements an interface, unless the op lists it. The declaration's own checks cover it.
    fn derive_with(&mut self, name: &str, interface: &Ident, arguments: TokenStream, methods: TokenStream) {
        if !self.found.names.iter().any(|listed| listed == name) {
            let ident = &self.op.item.ident;
            self.found.impls.extend(quote!(impl __::interfaces::#interface<#arguments> for #ident { #methods }));
            self.found.casts.push(quote!(__::casts::#interface::<#ident, #arguments>()));
            self.found.names.push(name.into());
        }
    }

    fn derive(&mut self, name: &str, methods: TokenStream) -> TokenStream {
        let ident = Ident::new(name, Span::call_site());
        self.derive_with(name, &ident, quote!(), methods);
        quote!(__::interfaces::#ident)
    }

    fn derive_counted(&mut self, name: &str, count: usize) {
        let (ident, literal) = (Ident::new(name, Span::call_site()), number(count));
        self.derive_with(&format!("{name}<{count}>"), &ident, quote!(#literal), quote!());
    }

    fn counts(&mut self) {
        let [operands, results, regions, successors] = self.op.lists();
        let rows = [
            (&operands, true, ["NOpdsInterface", "OneOpdInterface", "OptionalOpdInterface"]),
            (&results, true, ["NResultsInterface", "OneResultInterface", "OptionalResultInterface"]),
            (&regions, !regions.is_empty(), ["NRegionsInterface", "OneRegionInterface", "AtMostOneRegionInterface"]),
            (&successors, !successors.is_empty(), ["NSuccsInterface", "OneSuccInterface", ""]),
        ];
        for (list, _, [exactly, one, optional]) in rows.into_iter().filter(|row| row.1) {
            let arities: Vec<Arity> = list.iter().map(|&field| self.op.fields[field].arity).collect();
            if arities.iter().all(|arity| *arity == Arity::One) {
                self.derive_counted(exactly, list.len());
            }
            match arities[..] {
                [Arity::One] => _ = self.derive(one, quote!()),
                [Arity::Optional] if !optional.is_empty() => _ = self.derive(optional, quote!()),
                _ => {}
            }
        }
        if matches!(regions[..], [only] if self.op.fields[only].arity == Arity::Optional) {
            self.derive_counted("AtMostNRegionsInterface", 1);
        }
        if self.op.is_segmented(&operands) {
            let count = quote!(
                fn expected_num_segments(&self, _: &__::Context) -> __::Option<::core::primitive::usize> {
                    __::segment_count(&__DEF)
                }
            );
            self.derive("OperandSegmentInterface", count);
        }
    }

    fn type_kinds(&mut self) {
        for (index, field) in self.op.fields.iter().enumerate() {
            if let (Some(kind), Some(position)) =
                (field.constraint().and_then(Term::type_kind), self.op.fixed_position(index))
            {
                let name = Ident::new(if field.is_result() { "ResultNOfType" } else { "OperandNOfType" }, kind.span());
                let literal = number(position);
                self.derive_with(&format!("{name}<{position}, {kind}>"), &name, quote!(#literal, #kind), quote!());
            }
        }
    }

    fn branches(&mut self) {
        if self.op.lists()[3].is_empty() {
            return;
        }
        let (ctx, index) = (ctx(), quote!(::core::primitive::usize));
        let methods = quote! {
            fn verify_successor_operand_layout(&self, #ctx: &__::Context) -> __::Result<()> { __::verify_layout(#ctx, &__DEF, self.op) }
            fn successor_operand_range(&self, #ctx: &__::Context, successor: #index) -> ::core::ops::Range<#index> {
                __::successor_range(#ctx, &__DEF, self.op, successor)
            }
            fn add_successor_operand(&self, #ctx: &mut __::Context, successor: #index, operand: __::Value) -> #index {
                __::add_forwarded(#ctx, &__DEF, self.op, successor, operand)
            }
            fn remove_successor_operand(&self, #ctx: &mut __::Context, successor: #index, index: #index) -> __::Value {
                __::remove_forwarded(#ctx, &__DEF, self.op, successor, index)
            }
        };
        self.derive("BranchOpInterface", methods);
    }

    /// The traits that are pliron interfaces, and whether pliron checks something for them.
    fn structure(&mut self) {
        let pairs = [
            ("Terminator", "IsTerminatorInterface", false),
            ("IsolatedFromAbove", "IsolatedFromAboveInterface", false),
            ("NoTerminator", "NoTerminatorInterface", false),
            ("SingleBlock", "SingleBlockRegionInterface", true),
            ("Symbol", "SymbolOpInterface", true),
            ("SymbolTable", "SymbolTableInterface", true),
        ];
        for (_, interface, is_checked) in pairs.into_iter().filter(|pair| self.op.traits.has(pair.0)) {
            let path = self.derive(interface, quote!());
            if is_checked {
                let ident = &self.op.item.ident;
                self.found.verifiers.push(quote!(<#ident as #path>::__all_verifiers));
            }
        }
        if self.op.traits.has("GraphRegion") {
            let kind = quote!(__::interfaces::RegionKind);
            self.derive(
                "RegionKindInterface",
                quote!(fn get_region_kind(&self, _: ::core::primitive::usize) -> #kind { #kind::Graph }),
            );
        }
    }

    fn symbol_uses(&mut self) {
        let (op, ctx) = (self.op, ctx());
        let hooks = &op.declared.symbol_verifiers;
        if !op.uses_symbols() {
            return;
        }
        let tables = Ident::new("tables", ctx.span());
        let hooks = hooks.iter().map(|hook| crate::hook::call("symbol_verifier", hook, quote!(*self, #ctx, #tables)));
        let methods = quote! {
            fn verify_symbol_uses(&self, #ctx: &__::Context, #tables: &mut ::pliron::symbol_table::SymbolTableCollection) -> __::Result<()> {
                __::verify_symbol_uses(#ctx, &__DEF, self.op, #tables)?;
                #(__::located_at(#ctx, self.op, #hooks)?;)*
                __::Ok(())
            }
            fn used_symbols(&self, #ctx: &__::Context) -> __::Vec<__::Identifier> { __::used_symbols(#ctx, &__DEF, self.op) }
        };
        self.derive("SymbolUserOpInterface", methods);
    }

    fn effects(&mut self) {
        if MEMORY_EFFECTS.iter().chain(&["NoMemoryEffect"]).any(|effect| self.op.traits.has(effect)) {
            let ctx = ctx();
            let method = quote!(fn has_side_effects(&self, #ctx: &__::Context) -> ::core::primitive::bool { __::has_side_effects(#ctx, &__DEF, self.op) });
            self.derive("SideEffects", method);
        }
    }
}
