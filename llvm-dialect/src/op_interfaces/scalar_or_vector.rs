//! Operands and results that are a scalar of some kind, or a vector of such scalars.

use pliron::{
    context::Context,
    derive::op_interface,
    op::Op,
    operation::Operation,
    result::Result,
    r#type::{Type, TypeHandle, TypeInterfaceHandle, TypeInterfaceMarker, Typed, TypedHandle},
    verify_err,
};

use crate::types::{VectorType, VectorTypeKind, scalar_type};

fn operand_type(ctx: &Context, op: &Operation, index: usize) -> Option<TypeHandle> {
    op.operands().nth(index).map(|operand| operand.get_type(ctx))
}

fn result_type(_ctx: &Context, op: &Operation, index: usize) -> Option<TypeHandle> {
    op.result_types().nth(index)
}

fn shape(ctx: &Context, ty: TypeHandle) -> Option<(u32, VectorTypeKind)> {
    ty.deref(ctx).downcast_ref::<VectorType>().map(|vector| (vector.num_elements(), vector.kind()))
}

macro_rules! scalar_or_vector {
    ($(#[$doc:meta])* $name:ident<T: [$($bound:tt)*]>, $type_at:ident, $handle:ident, $role:literal) => {
        $(#[$doc])*
        #[op_interface]
        pub trait $name<T: $($bound)*, const N: usize> {
            /// The type, or its element type if it is a vector.
            ///
            /// # Panics
            /// If the op does not verify.
            fn scalar_or_vector_elem_ty(&self, ctx: &Context) -> $handle<T> {
                $type_at(ctx, &self.get_operation().deref(ctx), N)
                    .and_then(|ty| $handle::from_handle(scalar_type(ctx, ty), ctx).ok())
                    .expect("the op is verified")
            }

            /// The length and kind of the type, if it is a vector.
            fn vector_shape(&self, ctx: &Context) -> Option<(u32, VectorTypeKind)> {
                shape(ctx, $type_at(ctx, &self.get_operation().deref(ctx), N)?)
            }

            /// Checks the type.
            fn verify(op: &dyn Op, ctx: &Context) -> Result<()>
            where
                Self: Sized,
            {
                match $type_at(ctx, &op.get_operation().deref(ctx), N) {
                    Some(ty) if $handle::<T>::from_handle(scalar_type(ctx, ty), ctx).is_ok() => Ok(()),
                    _ => verify_err!(op.loc(ctx), "{} {} must be a {} or a vector of them", $role, N, core::any::type_name::<T>()),
                }
            }
        }
    };
}

scalar_or_vector! {
    /// Operand `N` is a `T` or a vector of them.
    ScalarOrVectorOpd<T: [Type]>, operand_type, TypedHandle, "operand"
}
scalar_or_vector! {
    /// Result `N` is a `T` or a vector of them.
    ScalarOrVectorRes<T: [Type]>, result_type, TypedHandle, "result"
}
scalar_or_vector! {
    /// The type of operand `N`, or of its elements, has the interface `T`.
    ScalarOrVectorOpdImpls<T: [?Sized + TypeInterfaceMarker + 'static]>, operand_type, TypeInterfaceHandle, "operand"
}
scalar_or_vector! {
    /// The type of result `N`, or of its elements, has the interface `T`.
    ScalarOrVectorResImpls<T: [?Sized + TypeInterfaceMarker + 'static]>, result_type, TypeInterfaceHandle, "result"
}
