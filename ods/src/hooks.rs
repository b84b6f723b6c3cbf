//! Gives the functions that a declaration names the types that the engines need.
#![allow(missing_docs, reason = "it has items that only generated code uses")]

use pliron::context::{Context, Ptr};
use pliron::operation::Operation;
use pliron::result::Result;
use pliron::symbol_table::SymbolTableCollection;
use pliron::r#type::{Type, TypedHandle};

use crate::verify::locate_error;

/// Nothing implements it.
pub trait Impossible {}

/// A module for one kind of hook. Its trait words the error for a function with another signature.
macro_rules! hook {
    ($kind:ident::$hook:ident<T $(: $bound:path)?>($($name:ident: $input:ty),*) -> $output:ty, $message:tt, $label:tt) => {
        pub mod $kind {
            use super::*;

            pub use self::$hook as Hook;

            pub type Signature<T> = fn($($input),*) -> $output;

            #[diagnostic::on_unimplemented(message = $message, label = $label)]
            pub trait $hook<T $(: $bound)?, Choice> {
                fn call(self, $($name: $input),*) -> $output;
            }

            #[diagnostic::do_not_recommend]
            impl<T $(: $bound)?, F: Fn($($input),*) -> $output> $hook<T, ()> for F {
                #[inline(always)]
                fn call(self, $($name: $input),*) -> $output {
                    self($($name),*)
                }
            }

            // With a single impl, the compiler would report its `Fn` bound in its own words.
            #[diagnostic::do_not_recommend]
            impl<T $(: $bound)?, F: Impossible> $hook<T, bool> for F {
                fn call(self, $(_: $input),*) -> $output {
                    unreachable!()
                }
            }
        }
    };
}

hook!(op_verifier::OpVerifier<T>(op: T, ctx: &Context) -> Result<()>,
    "this `verify` function has the wrong signature",
    "must be `fn({T}, &Context) -> pliron::result::Result<()>`");
hook!(symbol_verifier::SymbolVerifier<T>(op: T, ctx: &Context, tables: &mut SymbolTableCollection) -> Result<()>,
    "this `verify_symbols` function has the wrong signature",
    "must be `fn({T}, &Context, &mut SymbolTableCollection) -> pliron::result::Result<()>`");
hook!(record_verifier::RecordVerifier<T>(value: &T, ctx: &Context) -> Result<()>,
    "this `verify` function has the wrong signature",
    "must be `fn(&{T}, &Context) -> pliron::result::Result<()>`");
hook!(interner::Interner<T: Type>(value: T, ctx: &Context) -> Result<TypedHandle<T>>,
    "this `intern` function has the wrong signature",
    "must be `fn({T}, &Context) -> pliron::result::Result<TypedHandle<{T}>>`");

/// What a string literal can be the default of.
#[diagnostic::on_unimplemented(message = "this default must be a `{Self}`", label = "is a string")]
pub trait FromLiteral {
    fn from_literal(text: &'static str) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: From<&'static str>> FromLiteral for T {
    fn from_literal(text: &'static str) -> T {
        text.into()
    }
}

pub fn located_at(ctx: &Context, op: Ptr<Operation>, result: Result<()>) -> Result<()> {
    result.map_err(|error| locate_error(error, op.deref(ctx).loc()))
}

pub fn with_context<T>(ctx: &Context, make: fn(&Context) -> T) -> T {
    make(ctx)
}

/// Holds when a directive's `Fields` are the arguments that a format gives it.
#[diagnostic::on_unimplemented(
    message = "this directive takes `{Self}`, but the format gives it `{Given}`",
    label = "its arguments do not match its `Fields`"
)]
pub trait SameFields<Given> {
    fn into_given(self) -> Given;
    fn from_given(given: Given) -> Self;
}

#[diagnostic::do_not_recommend]
impl<T> SameFields<T> for T {
    #[inline(always)]
    fn into_given(self) -> T {
        self
    }

    #[inline(always)]
    fn from_given(given: T) -> T {
        given
    }
}
