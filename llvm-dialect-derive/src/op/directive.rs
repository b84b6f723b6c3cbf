//! `custom<D>(..)` in an op's format: the glue between a directive and the op's fields.

use proc_macro2::{Ident, TokenStream};
use quote::{format_ident, quote, quote_spanned};

use super::accessors::{get, get_items, item_type, slot};
use super::ctx;
use super::field::{Arity, Holds};
use super::model::{Op, number};
use crate::format::{self, Part, Show, Start, Use};
use crate::record::tuple;
use crate::term::Term;

fn argument_type(op: &Op, used: &Use) -> TokenStream {
    let field = &op.fields[used.field];
    field.shaped(if used.show == Show::Type { quote!(__::TypeHandle) } else { item_type(field) })
}

/// A `ref(..)` argument, from the fields that are read so far.
fn read_so_far(op: &Op, used: &Use, draft: &Ident) -> TokenStream {
    let (field, index, ctx) = (&op.fields[used.field], number(used.field), ctx());
    let items = match &field.holds {
        Holds::Attr(attr) => {
            let kind = attr.kind.rust();
            let plain = quote!(__::plain_value::<#kind>(#ctx, &__DEF, #index, #draft.get(#index).attr()));
            quote!(__::Vec::from_iter(#plain))
        }
        _ if used.show == Show::Type => quote!(#draft.types(#ctx, #index).unwrap_or_default()),
        Holds::Blocks => quote!(#draft.get(#index).blocks().to_vec()),
        _ if field.arity == Arity::Nested => quote!(#draft.get(#index).rows().to_vec()),
        _ => quote!(#draft.get(#index).values().to_vec()),
    };
    match field.arity {
        Arity::One | Arity::Defaulted => quote!(__::only(#items)),
        Arity::Optional => quote!(#items.pop()),
        Arity::Variadic | Arity::Nested => items,
    }
}

pub fn part(op: &Op, directive: &Term, arguments: &[Use]) -> syn::Result<Part> {
    for used in arguments {
        let field = &op.fields[used.field];
        if matches!(field.holds, Holds::Regions(_)) || (field.arity == Arity::Nested && used.show == Show::Type) {
            return Err(syn::Error::new(
                used.span,
                format!(
                    "a directive takes no region, nor the types of a list of lists; print `${}` beside it",
                    field.text
                ),
            ));
        }
    }
    let (span, ctx) = (directive.span(), ctx());
    let [io, draft, this] = ["io", "draft", "op"].map(|name| Ident::new(name, ctx.span()));
    let (refs, owned): (Vec<&Use>, Vec<&Use>) = arguments.iter().partition(|used| used.is_ref);
    let (ref_types, types) = (
        tuple(refs.iter().map(|used| argument_type(op, used))),
        tuple(owned.iter().map(|used| argument_type(op, used))),
    );
    let implementation = quote_spanned!(span=> <#directive as ::ods::Directive<#ref_types>>);
    let same = format::same_fields(&implementation, &types, span);

    let variables: Vec<Ident> =
        (0..owned.len()).map(|index| format_ident!("field{index}", span = ctx.span())).collect();
    let pattern = tuple(variables.iter().map(|variable| quote!(#variable)));
    let stores = owned.iter().zip(&variables).map(|(used, variable)| {
        let (index, slot) = (number(used.field), slot(&op.fields[used.field], variable, false));
        if used.show == Show::Type {
            quote!(*#draft.type_slot(#index) = #slot;)
        } else {
            quote!(*#draft.slot(#index) = #slot;)
        }
    });
    let earlier = tuple(refs.iter().map(|used| read_so_far(op, used, &draft)));
    let current = |uses: &[&Use]| {
        tuple(
            uses.iter()
                .map(|used| (if used.show == Show::Type { get_items } else { get })(op, used.field, &quote!(#this))),
        )
    };
    let (fields, current_refs) = (current(&owned), current(&refs));
    let read = quote_spanned!(span=> #implementation::read(#io, #this));
    let write = quote_spanned!(span=> #implementation::write(#io, #same::from_given(#fields), #current_refs));
    let table = quote! {
        Custom(&__::OpDirective {
            read: |#io, #draft| {
                let #ctx = &*#io.ctx();
                let #this = #earlier;
                let #pattern = #same::into_given(#read?);
                let #ctx = &*#io.ctx();
                #(#stores)*
                __::Ok(())
            },
            write: |#io, #this| {
                let #ctx = #io.ctx();
                #write
            },
        })
    };
    let (start, tail) =
        (Start::Constant(quote!(#implementation::START), true), Start::Constant(quote!(#implementation::TAIL), false));
    Ok(Part { table, start, tail, label: format!("`custom<{directive}>`"), span })
}
