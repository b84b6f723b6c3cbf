//! Properties that ops of several families hold under one key. A default is not stored.

use pliron::{
    attribute::Attribute,
    builtin::attributes::BoolAttr,
    context::{Context, Ptr},
    identifier::Identifier,
    operation::Operation,
};

use crate::attributes::{AlignmentAttr, FastmathFlagsAttr, SyncScopeAttr};

/// The key of an op's wrap flags.
pub static ATTR_KEY_INTEGER_OVERFLOW_FLAGS: Identifier = Identifier::new("llvm_integer_overflow_flags");
/// The key behind [`FastMathFlags`].
pub static ATTR_KEY_FAST_MATH_FLAGS: Identifier = Identifier::new("llvm_fast_math_flags");
/// The key behind [`SyncScopeInterface`].
pub static ATTR_KEY_SYNC_SCOPE: Identifier = Identifier::new("llvm_syncscope");
/// The key behind [`NNegFlag`].
pub static ATTR_KEY_NNEG_FLAG: Identifier = Identifier::new("llvm_nneg_flag");
/// The key behind [`AlignableOpInterface`].
pub static ATTR_KEY_LLVM_ALIGNMENT: Identifier = Identifier::new("llvm_alignment");
/// The key behind [`VolatilityOpInterface`].
pub static ATTR_KEY_LLVM_VOLATILE: Identifier = Identifier::new("llvm_volatile");

pub(super) fn stored<A: Attribute + Clone>(ctx: &Context, op: Ptr<Operation>, key: &Identifier) -> Option<A> {
    op.deref(ctx).attributes.get::<A>(key).cloned()
}

fn store<A: Attribute>(ctx: &Context, op: Ptr<Operation>, key: &Identifier, value: Option<A>) {
    let attributes = &mut op.deref_mut(ctx).attributes;
    match value {
        Some(value) => attributes.set(key.clone(), value),
        None => drop(attributes.0.remove(key)),
    }
}

pub(super) fn store_unless_default<A: Attribute + Default + PartialEq>(
    ctx: &Context,
    op: Ptr<Operation>,
    key: &Identifier,
    value: A,
) {
    store(ctx, op, key, (value != A::default()).then_some(value));
}

fn flag(ctx: &Context, op: Ptr<Operation>, key: &Identifier) -> bool {
    stored::<BoolAttr>(ctx, op, key).is_some_and(bool::from)
}

fn set_flag(ctx: &Context, op: Ptr<Operation>, key: &Identifier, set: bool) {
    store(ctx, op, key, set.then(|| BoolAttr::new(true)));
}

interface! {
    /// An op with fast-math flags.
    pub trait FastMathFlags {
        /// The op's flags.
        fn fast_math_flags(&self, ctx: &Context) -> FastmathFlagsAttr {
            stored(ctx, self.get_operation(), &ATTR_KEY_FAST_MATH_FLAGS).unwrap_or_default()
        }

        /// Replaces the op's flags.
        fn set_fast_math_flags(&self, ctx: &Context, flag: FastmathFlagsAttr) {
            store_unless_default(ctx, self.get_operation(), &ATTR_KEY_FAST_MATH_FLAGS, flag);
        }
    }
}

interface! {
    /// An atomic op.
    pub trait SyncScopeInterface {
        /// The threads that the op synchronises with.
        fn syncscope(&self, ctx: &Context) -> SyncScopeAttr {
            stored(ctx, self.get_operation(), &ATTR_KEY_SYNC_SCOPE).unwrap_or_default()
        }

        /// Replaces the op's scope.
        fn set_syncscope(&self, ctx: &Context, syncscope: SyncScopeAttr) {
            store_unless_default(ctx, self.get_operation(), &ATTR_KEY_SYNC_SCOPE, syncscope);
        }
    }
}

interface! {
    /// An op that can promise an operand that is not negative.
    pub trait NNegFlag {
        /// Whether a negative operand gives poison.
        fn nneg(&self, ctx: &Context) -> bool {
            flag(ctx, self.get_operation(), &ATTR_KEY_NNEG_FLAG)
        }

        /// Makes or withdraws the promise.
        fn set_nneg(&self, ctx: &Context, flag: bool) {
            set_flag(ctx, self.get_operation(), &ATTR_KEY_NNEG_FLAG, flag);
        }
    }
}

interface! {
    /// An op that can state an alignment.
    pub trait AlignableOpInterface {
        /// The alignment, as [`AlignmentAttr`] holds it. Without one, the type's own applies.
        fn alignment(&self, ctx: &Context) -> Option<u32> {
            stored::<AlignmentAttr>(ctx, self.get_operation(), &ATTR_KEY_LLVM_ALIGNMENT).map(|attr| attr.0)
        }

        /// States the alignment in bytes, a power of two.
        fn set_alignment(&self, ctx: &Context, alignment: u32) {
            store(ctx, self.get_operation(), &ATTR_KEY_LLVM_ALIGNMENT, Some(AlignmentAttr(alignment)));
        }
    }
}

interface! {
    /// A memory access that can be volatile.
    pub trait VolatilityOpInterface {
        /// Whether the access must happen exactly as written.
        fn is_volatile(&self, ctx: &Context) -> bool {
            flag(ctx, self.get_operation(), &ATTR_KEY_LLVM_VOLATILE)
        }

        /// Makes the access volatile or not.
        fn set_volatile(&self, ctx: &Context, is_volatile: bool) {
            set_flag(ctx, self.get_operation(), &ATTR_KEY_LLVM_VOLATILE, is_volatile);
        }
    }
}
