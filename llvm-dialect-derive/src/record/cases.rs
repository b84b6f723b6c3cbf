//! What `def_enum` adds: the list of cases, conversions, and flag sets.

use proc_macro2::{Ident, TokenStream};
use quote::quote;
use syn::spanned::Spanned;
use syn::{Expr, LitInt};

use super::forms::{Forms, VariantForms};
use super::model::{Flavor, Override, Record};
use crate::errors::{Errors, const_check};
use crate::format::{Element, syntax_constant};

pub fn extras(record: &Record, forms: &Forms, errors: &mut Errors) -> TokenStream {
    if record.flavor != Flavor::Enum {
        return TokenStream::new();
    }
    let (name, texts) = (record.name(), forms.variants.iter().map(spelling));
    let Conversions { items, display, from_str, from_number } = match &record.flags {
        Some(storage) => flag_set(record, storage, errors),
        None => keywords(record),
    };
    quote! {
        const __TEXTS: &[&str] = &[#(#texts),*];
        #items

        impl ::core::fmt::Display for #name {
            #[inline]
            fn fmt(&self, __out: &mut ::core::fmt::Formatter<'_>) -> ::core::fmt::Result { #display }
        }

        impl ::core::str::FromStr for #name {
            type Err = ::pliron::result::Error;

            #[inline]
            fn from_str(__text: &str) -> __::Result<Self> { #from_str }
        }

        impl ::core::convert::TryFrom<u64> for #name {
            type Error = ::pliron::result::Error;

            #[inline]
            fn try_from(__number: u64) -> __::Result<Self> { #from_number }
        }
    }
}

/// A case in pliron text, which is all literals.
fn spelling(forms: &VariantForms) -> String {
    let texts = forms.forms[0]
        .elements
        .iter()
        .filter_map(|element| if let Element::Text(text, _) = element { Some(text.trim()) } else { None });
    texts.filter(|text| !text.is_empty()).collect::<Vec<_>>().join(" ")
}

/// The bodies of the conversions, and the items that they use.
struct Conversions {
    items: TokenStream,
    display: TokenStream,
    from_str: TokenStream,
    from_number: TokenStream,
}

fn keywords(record: &Record) -> Conversions {
    let (name, vis, count) = (record.name(), &record.item.vis, record.variants.len());
    let (cases, positions): (Vec<&Ident>, _) = (record.variants.iter().map(|case| &case.name).collect(), 0..count);
    Conversions {
        items: quote! {
            impl #name {
                /// Every case, in declared order.
                #vis const ALL: [Self; #count] = [#(Self::#cases),*];
            }

            #[inline]
            fn __position(__case: #name) -> usize {
                match __case { #(#name::#cases => #positions,)* }
            }
        },
        display: quote!(__out.pad(__TEXTS[__position(*self)])),
        from_str: quote!(__::Ok(Self::ALL[__::case_named(&__DEF, __TEXTS, __text)?])),
        from_number: quote!(__::Ok(Self::ALL[__::case_numbered(&__DEF, &[#(Self::#cases as i128),*], __number)?])),
    }
}

fn literal(value: &Expr) -> Option<u128> {
    match value {
        Expr::Binary(syn::ExprBinary { left, op: syn::BinOp::Shl(_), right, .. }) => {
            Some(literal(left)?.saturating_mul(1 << literal(right)?.min(127)))
        }
        _ => syn::parse2::<LitInt>(quote!(#value)).ok()?.base10_parse().ok(),
    }
}

/// Each flag's value, with a stand-in for one that is wrong.
fn flag_values(record: &Record, storage: &Ident, errors: &mut Errors) -> Vec<TokenStream> {
    let width: u32 = storage.to_string()[1..].parse().unwrap_or(u64::BITS);
    let values = record.variants.iter().enumerate().map(|(index, case)| {
        let Some(value) = &case.value else {
            errors.add(
                case.name.span(),
                format!("a flag needs its bits, as in `{} = {}`", case.name, 1u64 << index.min(63)),
            );
            return quote!(0);
        };
        let Some(bits) = literal(value) else { return quote!(#value) };
        if bits >> width != 0 {
            errors.add(
                value.span(),
                format!("this does not fit in `{storage}`; choose a lower bit, or widen `flags = {storage}`"),
            );
            return quote!(0);
        }
        if let Some(earlier) =
            record.variants[..index].iter().find(|earlier| earlier.value.as_ref().and_then(literal) == Some(bits))
        {
            errors.add(value.span(), format!("`{}` already has this value; choose another", earlier.name));
        }
        quote!(#value)
    });
    values.collect()
}

fn flag_set(record: &Record, storage: &Ident, errors: &mut Errors) -> Conversions {
    let errors_before = errors.count();
    let (name, values) = (record.name(), flag_values(record, storage, errors));
    let cases: Vec<&Ident> = record.variants.iter().map(|case| &case.name).collect();
    let attrs = record.variants.iter().map(|case| &case.attrs);
    let separators = record.overrides.iter().filter_map(|(module, whole)| {
        let (syntax, Override::Separator(separator)) = (syntax_constant(Some(module)), whole) else { return None };
        Some(quote!((#syntax.name, #separator)))
    });
    let written = || record.variants.iter().filter_map(|case| case.value.as_ref());
    let needs_compiler = errors.count() == errors_before && written().any(|value| literal(value).is_none());
    let checks = written().enumerate().filter(|_| needs_compiler).map(|(index, value)| {
        const_check(
            value.span(),
            quote!(__FLAGS.is_new(#index)),
            "an earlier flag already has this value; choose another",
        )
    });
    Conversions {
        items: quote! {
            __::bitflags::bitflags! {
                impl #name: #storage { #(#(#attrs)* const #cases = #values;)* }
            }

            const __FLAGS: __::FlagSet = __::FlagSet { def: &__DEF, bits: &[#(#name::#cases.0 as u64),*], separators: &[#(#separators),*] };
            #(#checks)*
        },
        display: quote!(__FLAGS.display(__TEXTS, self.0 as u64, __out)),
        from_str: quote!(__::Ok(Self(__FLAGS.parse(__TEXTS, __text)? as #storage))),
        from_number: quote!(__FLAGS.verify(__number)?; __::Ok(Self(__number as #storage))),
    }
}
