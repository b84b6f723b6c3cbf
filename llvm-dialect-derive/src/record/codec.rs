//! The `Param` impl of a record: hooks for the engine to read and write with, and its checks.

use proc_macro2::TokenStream;
use quote::{quote, quote_spanned};
use syn::spanned::Spanned;

use super::forms::{Forms, VariantForms};
use super::hooks::{Hook, as_directive, tuple};
use super::model::{Flavor, Parameter, Record, as_param};
use super::types::is_primitive;
use crate::format::{Rule, Shape, Use, same_fields, syntax_constant};

pub fn emit(record: &Record, forms: &Forms) -> TokenStream {
    let (name, Forms { start, tail, .. }) = (record.name(), forms);
    let (read, write, verify) = match (&record.flags, record.flavor) {
        (Some(storage), _) => (
            quote!(__::Ok(Self(__FLAGS.read(__reader)? as #storage))),
            quote!(__FLAGS.write(__writer, self.0 as u64)),
            quote!(__FLAGS.verify(self.0 as u64)?;),
        ),
        (None, Flavor::Enum) => (
            quote!(__::Ok(Self::ALL[__::read_case(__reader, &__DEF)?])),
            quote!(__::write_case(__writer, &__DEF, __position(*self))),
            TokenStream::new(),
        ),
        (None, _) => (read_any(record, forms), for_each_variant(forms, write), for_each_variant(forms, verify)),
    };
    let supplied: Vec<TokenStream> = record.supplied().map(|module| syntax_constant(Some(module))).collect();
    let verifiers = record.verifiers.iter().map(|verifier| {
        let call = crate::hook::call("record_verifier", verifier, quote!(self, __ctx));
        quote!(#call?;)
    });
    quote! {
        impl ::ods::Param for #name {
            const START: __Start = #start;
            const TAIL: __Start = #tail;

            fn read(__reader: &mut dyn ::ods::Reader) -> ::ods::ReadResult<Self> {
                #(if __reader.syntax().name == #supplied.name { return __reader.supplied(); })*
                #read
            }

            fn write(&self, __writer: &mut dyn ::ods::Writer<'_>) {
                #(if __writer.syntax().name == #supplied.name { return __writer.supply(self); })*
                #write
            }

            fn verify(&self, __ctx: &__::Context, __types: &mut ::ods::NestedTypes) -> __::Result<()> {
                #verify
                #(#verifiers)*
                __::Ok(())
            }
        }
    }
}

/// A `match` on `self`, in whose arms each parameter is borrowed by its local.
fn for_each_variant(forms: &Forms, body: fn(&VariantForms) -> TokenStream) -> TokenStream {
    let patterns = forms.variants.iter().map(|forms| forms.variant.with_locals());
    let bodies = forms.variants.iter().map(body);
    quote!(match self { #(#patterns => { #bodies })* })
}

fn read_any(record: &Record, forms: &Forms) -> TokenStream {
    let mut bodies: Vec<TokenStream> = forms.variants.iter().map(read).collect();
    let last = bodies.pop();
    if !record.is_enum() {
        return quote!(#last);
    }
    let indices = 0..bodies.len();
    quote!(match __::choose_variant(__reader, &__DEF)? { #(#indices => { #bodies })* _ => { #last } })
}

/// Each parameter is read into a slot: a `Vec` for a list, and else an `Option`.
fn read(forms: &VariantForms) -> TokenStream {
    let VariantForms { index, variant, hooks, .. } = forms;
    if variant.params.is_empty() {
        let value = variant.with_locals();
        return quote!(__::read_keywords(__reader, &__DEF, #index)?; __::Ok(#value));
    }
    let slots = variant.params.iter().map(|param| {
        let (local, item) = (param.local(), param.item_type());
        match param.shape {
            Shape::List => quote!(let mut #local = __::Vec::<#item>::new();),
            _ => quote!(let mut #local = __::None::<#item>;),
        }
    });
    let arms = hooks.list.iter().map(|(number, hook)| {
        let body = read_hook(hook, forms);
        quote!(#number => #body,)
    });
    let value = variant.with(|param| {
        let local = param.local();
        slot_value(param, quote!(#local), forms)
    });
    quote! {
        #(#slots)*
        __::read_variant(__reader, &__DEF.variants[#index], &mut |__reader, __hook| {
            match __hook { #(#arms)* _ => {} }
            __::Ok(())
        })?;
        __::Ok(#value)
    }
}

/// Stores one item in a parameter's slot.
fn store_item(param: &Parameter, item: TokenStream) -> TokenStream {
    let local = param.local();
    if param.shape == Shape::List { quote!(#local.push(#item)) } else { quote!(#local = __::Some(#item)) }
}

fn read_hook(hook: &Hook, forms: &VariantForms) -> TokenStream {
    let params = &forms.variant.params;
    match *hook {
        Hook::Whole(field) if params[field].shape == Shape::List => {
            let (local, list) = (params[field].local(), as_param(&params[field].ty));
            quote!(#local = #list::read(__reader)?)
        }
        Hook::Whole(field) | Hook::Item(field) => {
            let item = as_param(params[field].item_type());
            store_item(&params[field], quote!(#item::read(__reader)?))
        }
        Hook::Qualified(field) => {
            let item = as_qualified(&params[field]);
            store_item(&params[field], quote!(#item::read(__reader)?))
        }
        Hook::Flag(field) => store_item(&params[field], quote!(true)),
        Hook::Custom(ref directive, ref arguments) => {
            let (refs, fields) = split_arguments(arguments, params);
            let refs = tuple(refs.iter().map(|param| {
                let local = param.local();
                slot_value(param, quote!(::core::clone::Clone::clone(&#local)), forms)
            }));
            let types = tuple(fields.iter().map(|Parameter { ty, .. }| quote!(#ty)));
            let stores = fields.iter().enumerate().map(|(position, param)| {
                let (local, position) = (param.local(), syn::Index::from(position));
                let value = if fields.len() == 1 { quote!(__fields) } else { quote!(__fields.#position) };
                match param.shape {
                    Shape::List | Shape::Optional => quote!(#local = #value),
                    _ => store_item(param, value),
                }
            });
            let path = as_directive(directive, arguments, forms.variant);
            let same = same_fields(&path, &types, directive.span());
            quote!({ let __refs = #refs; let __fields = #same::into_given(#path::read(__reader, __refs)?); #(#stores;)* })
        }
    }
}

fn as_qualified(param: &Parameter) -> TokenStream {
    let item = param.item_type();
    quote_spanned!(item.span()=> <#item as ::ods::__private::Qualified>)
}

/// A directive's `ref(..)` arguments, and its others.
fn split_arguments<'p>(arguments: &[Use], params: &'p [Parameter]) -> (Vec<&'p Parameter>, Vec<&'p Parameter>) {
    let of_kind =
        |is_ref| arguments.iter().filter(|used| used.is_ref == is_ref).map(|used| &params[used.field]).collect();
    (of_kind(true), of_kind(false))
}

/// The parameter's value, from what was read into `slot`.
fn slot_value(param: &Parameter, slot: TokenStream, forms: &VariantForms) -> TokenStream {
    let is_in_group =
        forms.rules.iter().any(|rule| matches!(rule, Rule::Implies((field, _), _) if *field == param.index));
    let needs_key = forms.hooks.keyed.contains(&param.index) && !is_in_group;
    let (ty, variant, field) = (&param.ty, forms.index, param.index as u8);
    let absent = match (param.shape, param.default_value(&quote!(__reader.ctx()))) {
        (Shape::List | Shape::Optional, _) => return slot,
        (_, Some(default)) => quote!({ let __value: #ty = #default; __value }),
        (Shape::Flag, None) if !needs_key => quote!(false),
        _ => quote!(return __::Err(__::missing(__reader, &__DEF, #variant, #field))),
    };
    quote!(match #slot { __::Some(__value) => __value, __::None => #absent })
}

/// The number of items of each parameter, where `ctx` is an expression for the context.
fn counts(forms: &VariantForms, ctx: TokenStream) -> TokenStream {
    let counts = forms.variant.params.iter().map(|param| {
        let (local, ty) = (param.local(), &param.ty);
        match (param.shape, param.default_value(&ctx)) {
            (Shape::List, _) => quote!(#local.len()),
            (Shape::Optional, _) => quote!(#local.is_some() as usize),
            (Shape::Flag, _) => quote!(*#local as usize),
            (_, Some(default)) => quote!({ let __value: #ty = #default; (#local != &__value) as usize }),
            (_, None) => quote!(1),
        }
    });
    quote!(&[#(#counts),*])
}

/// Runs `action` on `__value`: the parameter, unless it is absent, or else its item `__item`.
fn with_value(param: &Parameter, is_item: bool, action: TokenStream) -> TokenStream {
    let local = param.local();
    match param.shape {
        Shape::List if is_item => quote!(if let __::Some(__value) = #local.get(__item) { #action }),
        Shape::Optional => quote!(if let __::Some(__value) = #local { #action }),
        _ => quote!({ let __value = #local; #action }),
    }
}

fn write(forms: &VariantForms) -> TokenStream {
    let (index, params) = (forms.index, &forms.variant.params);
    if params.is_empty() {
        return quote!(__::write_case(__writer, &__DEF, #index));
    }
    let arms = forms.hooks.list.iter().map(|(number, hook)| {
        let written_as = |ty| {
            let param = as_param(ty);
            quote!(#param::write(__value, __writer))
        };
        let body = match *hook {
            Hook::Whole(field) => with_value(&params[field], false, written_as(params[field].whole_type())),
            Hook::Item(field) => with_value(&params[field], true, written_as(params[field].item_type())),
            Hook::Qualified(field) => {
                let item = as_qualified(&params[field]);
                with_value(&params[field], true, quote!(#item::write(__value, __writer)))
            }
            Hook::Flag(_) => return TokenStream::new(),
            Hook::Custom(ref directive, ref arguments) => {
                let cloned = |params: Vec<&Parameter>| {
                    tuple(
                        params
                            .iter()
                            .map(|param| param.local())
                            .map(|local| quote!(::core::clone::Clone::clone(#local))),
                    )
                };
                let (refs, fields) = split_arguments(arguments, params);
                let types = tuple(fields.iter().map(|Parameter { ty, .. }| quote!(#ty)));
                let (path, refs, fields) =
                    (as_directive(directive, arguments, forms.variant), cloned(refs), cloned(fields));
                let same = same_fields(&path, &types, directive.span());
                quote!(#path::write(__writer, #same::from_given(#fields), #refs))
            }
        };
        quote!(#number => #body,)
    });
    let counts = counts(forms, quote!(__writer.ctx()));
    quote! {
        let __counts = #counts;
        __::write_variant(__writer, &__DEF.variants[#index], __counts, &|__writer, __hook, __item| match __hook { #(#arms)* _ => {} })
    }
}

fn verify(forms: &VariantForms) -> TokenStream {
    let params = forms.variant.params.iter().filter(|param| param.check.is_some() || !is_primitive(param.item_type()));
    let params = params.map(|param| {
        let (ty, name) = (param.whole_type(), param.label());
        let item = as_param(param.item_type());
        let items = match param.shape {
            Shape::List => quote!(for __item in __value { #item::verify(__item, __ctx, __types)?; }),
            _ => quote!(#item::verify(__value, __ctx, __types)?;),
        };
        let check = param.check.as_ref().map(|check| {
            let (constraint, whole) = (check.rust(), as_param(ty));
            let check = quote_spanned!(check.span()=> <#constraint as ::ods::ValueConstraint<#ty>>);
            quote! {
                if !#check::holds(__ctx, __value) {
                    return __::Err(__::unfit_param(__ctx, &__DEF, #name, &|__writer| #whole::write(__value, __writer), #check::describe));
                }
            }
        });
        with_value(param, false, quote!(#items #check))
    });
    let rules = (!forms.rules.is_empty()).then(|| {
        let (index, counts, rules) = (forms.index, counts(forms, quote!(__ctx)), &forms.rules);
        quote!(__::verify_rules(&__DEF, &__DEF.variants[#index], #counts, &[#(#rules),*])?;)
    });
    quote!(#(#params)* #rules)
}
