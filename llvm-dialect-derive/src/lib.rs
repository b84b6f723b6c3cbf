//! The procedural macros behind the `ods` crate, which re-exports and documents them.
//!
//! Each macro parses its declaration into a model, checks the model, and emits tables and thin
//! wrappers. Mistakes are gathered, and what can still be emitted is, so that one mistake gives one error.

mod class;
mod constraint;
mod errors;
mod format;
mod hook;
mod keys;
mod names;
mod op;
mod record;
mod term;

use proc_macro::TokenStream;

use record::Flavor;

/// Declares an op. See [Ops](index.html#ops).
#[proc_macro_attribute]
pub fn def_op(keys: TokenStream, item: TokenStream) -> TokenStream {
    class::start_op(keys.into(), item.into()).into()
}

/// Declares what a family of ops shares. See [Classes](index.html#classes).
#[proc_macro_attribute]
pub fn def_class(keys: TokenStream, item: TokenStream) -> TokenStream {
    let place = proc_macro::Span::call_site();
    class::define(keys.into(), item.into(), (place.file(), place.line())).into()
}

#[doc(hidden)]
#[proc_macro]
pub fn __apply_class(input: TokenStream) -> TokenStream {
    class::apply(input.into()).into()
}

/// Declares a type. See [Types, attributes and enums](index.html#types-attributes-and-enums).
#[proc_macro_attribute]
pub fn def_type(keys: TokenStream, item: TokenStream) -> TokenStream {
    record::expand(Flavor::Type, keys.into(), item.into()).into()
}

/// Declares an attribute. See [Types, attributes and enums](index.html#types-attributes-and-enums).
#[proc_macro_attribute]
pub fn def_attr(keys: TokenStream, item: TokenStream) -> TokenStream {
    record::expand(Flavor::Attr, keys.into(), item.into()).into()
}

/// Declares an enum of keywords or a set of flags. See
/// [Types, attributes and enums](index.html#types-attributes-and-enums).
#[proc_macro_attribute]
pub fn def_enum(keys: TokenStream, item: TokenStream) -> TokenStream {
    record::expand(Flavor::Enum, keys.into(), item.into()).into()
}

/// Declares a struct or enum that types and attributes hold. See
/// [Types, attributes and enums](index.html#types-attributes-and-enums).
#[proc_macro_attribute]
pub fn def_param(keys: TokenStream, item: TokenStream) -> TokenStream {
    record::expand(Flavor::Param, keys.into(), item.into()).into()
}

/// Makes a constraint from a function. See [Constraints](index.html#constraints).
#[proc_macro_attribute]
pub fn def_constraint(words: TokenStream, item: TokenStream) -> TokenStream {
    constraint::expand(words.into(), item.into()).into()
}
