//! The functions that a declaration names, such as `verify = f`.

use proc_macro2::{Ident, Span, TokenStream};
use quote::quote_spanned;
use syn::Expr;
use syn::spanned::Spanned;

/// Calls `hook`, which must have the signature of the module `kind` in `ods::__private`, for `Self`.
pub fn call(kind: &str, hook: &Expr, arguments: TokenStream) -> TokenStream {
    let span = Span::call_site().located_at(hook.span());
    let kind = Ident::new(kind, span);
    match hook {
        // A closure takes its parameter types from the signature, so it cannot go through a trait of ours.
        Expr::Closure(_) => {
            quote_spanned!(span=> ({ let __hook: __::#kind::Signature<Self> = #hook; __hook })(#arguments))
        }
        _ => quote_spanned!(span=> <_ as __::#kind::Hook<Self, _>>::call(#hook, #arguments)),
    }
}
