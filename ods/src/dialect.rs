//! What a dialect declares besides its ops, types and attributes.

use alloc::format;
use core::marker::PhantomData;

use pliron::context::{Context, Ptr};
use pliron::identifier::Identifier;
use pliron::operation::Operation;
use pliron::printable::Printable;
use pliron::result::{Result, StringError};
use pliron::verify_err;

use crate::registry::REGISTRY;
use crate::{AttrDef, AttrKind};

/// Documents a dialect, and declares the attributes that it may put on an op of any dialect.
/// A dialect needs neither. See [Dialects](index.html#dialects).
#[macro_export]
macro_rules! def_dialect {
    (
        $(#[doc = $doc:expr])*
        $dialect:literal
        $({$(
            $(#[doc = $attr_doc:expr])*
            $vis:vis static $name:ident: $kind:ty = $key:literal $(, verify = $verify:expr)?;
        )*})?
    ) => {
        const _: () = {
            $crate::__declare!($crate::__private::Declaration::Dialect($dialect, ::core::concat!($($doc, "\n"),*)));
        };
        $($(
            $(#[doc = $attr_doc])*
            $vis static $name: $crate::Discardable<$kind> = {
                static __DEF: $crate::DiscardableDef = $crate::DiscardableDef {
                    dialect: $dialect,
                    key: $crate::__private::Identifier::new($key),
                    rust_name: ::core::concat!(::core::module_path!(), "::", ::core::stringify!($name)),
                    doc: ::core::concat!($($attr_doc, "\n"),*),
                    attr: &<$kind as $crate::AttrKind>::DEF,
                    verifiers: &[$($verify)?],
                };
                $crate::__declare!($crate::__private::Declaration::Discardable(&__DEF));
                $crate::Discardable::new(&__DEF)
            };
        )*)?
    };
}

/// Everything that is known of a [`Discardable`].
pub struct DiscardableDef {
    /// The dialect that declares it.
    pub dialect: &'static str,
    /// Its key in an op's attribute dictionary.
    pub key: Identifier,
    /// The path of its static.
    pub rust_name: &'static str,
    /// Its doc comment.
    pub doc: &'static str,
    /// Its kind.
    pub attr: &'static AttrDef,
    #[doc(hidden)]
    pub verifiers: &'static [crate::def::OpVerifier],
}

/// An attribute of kind `K` that any op may have. [`verify`](crate::verify()) checks it wherever it is.
pub struct Discardable<K> {
    def: &'static DiscardableDef,
    kind: PhantomData<fn() -> K>,
}

impl<K: AttrKind> Discardable<K> {
    #[doc(hidden)]
    pub const fn new(def: &'static DiscardableDef) -> Self {
        Discardable { def, kind: PhantomData }
    }

    /// Its description.
    pub fn def(&self) -> &'static DiscardableDef {
        self.def
    }

    /// Its value on `op`.
    pub fn get(&self, ctx: &Context, op: Ptr<Operation>) -> Option<K::Plain> {
        K::plain(ctx, K::view(op.deref(ctx).attributes.0.get(&self.def.key)?)?)
    }

    /// Gives `op` this value.
    pub fn set(&self, ctx: &Context, op: Ptr<Operation>, value: K::Plain) {
        let attr = K::store(ctx, value);
        op.deref_mut(ctx).attributes.0.insert(self.def.key.clone(), attr);
    }

    /// Takes it off `op`.
    pub fn remove(&self, ctx: &Context, op: Ptr<Operation>) {
        op.deref_mut(ctx).attributes.0.remove(&self.def.key);
    }
}

/// Checks each declared discardable attribute that `op` has.
#[inline]
pub(crate) fn verify_discardable(ctx: &Context, op: Ptr<Operation>) -> Result<()> {
    REGISTRY.discardable.iter().try_for_each(|def| {
        let operation = op.deref(ctx);
        let Some(attr) = operation.attributes.0.get(&def.key) else { return Ok(()) };
        if !(def.attr.accepts)(ctx, &**attr) {
            let problem = format!("attribute `{}` must be {}, found {}", def.key, def.attr.describe(), attr.disp(ctx));
            return verify_err!(operation.loc(), StringError(problem));
        }
        def.verifiers.iter().try_for_each(|verify| verify(op, ctx))
    })
}
