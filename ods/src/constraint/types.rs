//! The type constraints that come with the language.

use core::marker::PhantomData;

use pliron::builtin::type_interfaces::{FloatTypeInterface, FunctionTypeInterface};
use pliron::builtin::types::{BF16Type, FP16Type, FP32Type, FP64Type, IntegerType, Signedness};
use pliron::context::Context;
use pliron::r#type::{Type, TypeHandle, TypeInterfaceMarker, type_cast, type_impls};

use super::inputs::{AnyField, Arg, Input};
use super::{Constraint, Container, TypeConstraint, TypeList, bit_width};

macro_rules! constraints {
    ($($(#[$doc:meta])* $name:ident $([$($generics:tt)*] [$($arguments:tt)*] ($marker:ty))? = $def:expr;)*) => {$(
        $(#[$doc])*
        pub struct $name $(<$($generics)*>(PhantomData<$marker>))?;

        impl $(<$($generics)*>)? TypeConstraint for $name $(<$($arguments)*>)? {
            const DEF: Constraint = $def;
        }
    )*};
}

constraints! {
    /// Any type.
    AnyType = Constraint::Any;
    /// Any integer type.
    AnyInteger = Constraint::Test("an integer", |ctx, ty| ty.deref(ctx).is::<IntegerType>());
    /// Any signless integer type.
    AnySignlessInteger = Constraint::Test("a signless integer", |ctx, ty| {
        ty.deref(ctx).downcast_ref().is_some_and(IntegerType::is_signless)
    });
    /// Any floating-point type.
    AnyFloat = Constraint::Test("a float", |ctx, ty| type_impls::<dyn FloatTypeInterface>(&*ty.deref(ctx)));
    /// `builtin.fp16`.
    F16 = Constraint::Fixed("fp16", |ctx| FP16Type::get(ctx).into());
    /// `builtin.bf16`.
    BF16 = Constraint::Fixed("bf16", |ctx| BF16Type::get(ctx).into());
    /// `builtin.fp32`.
    F32 = Constraint::Fixed("fp32", |ctx| FP32Type::get(ctx).into());
    /// `builtin.fp64`.
    F64 = Constraint::Fixed("fp64", |ctx| FP64Type::get(ctx).into());
    /// The signless integer of `N` bits.
    I[const N: u32][N](()) = Constraint::Integer(N, Signedness::Signless);
    /// The signed integer of `N` bits.
    SI[const N: u32][N](()) = Constraint::Integer(N, Signedness::Signed);
    /// The unsigned integer of `N` bits.
    UI[const N: u32][N](()) = Constraint::Integer(N, Signedness::Unsigned);
    /// Any integer of `MIN` to `MAX` bits.
    IntegerOfWidth[const MIN: u32, const MAX: u32][MIN, MAX](()) = Constraint::Width(MIN, MAX);
    /// Any `T`.
    Is[T: Type][T](T) = <T as TypeConstraint>::DEF;
    /// The one type that `C` stands for, which builders and parsers then infer.
    Exactly[C: TypeConstraint][C](C) = C::DEF;
    /// Any type with the interface `I`.
    Implements[I: ?Sized + TypeInterfaceMarker + 'static][I](I) =
        Constraint::Implements(core::any::type_name::<I>, |ctx, ty| type_impls::<I>(&*ty.deref(ctx)));
    /// A `T` whose elements satisfy `C`.
    ContainerOf[T: Container, C: TypeConstraint][T, C]((T, C)) =
        Constraint::Container(T::get_type_id_static, element::<T>, &C::DEF);
    /// `C`, or a `T` whose elements satisfy it.
    ScalarOr[T: Container, C: TypeConstraint][T, C]((T, C)) = Constraint::AnyOf(&[C::DEF, ContainerOf::<T, C>::DEF]);
    /// The type of the field `F`.
    TypeOf[F: AnyField][F](F) = Constraint::Same(F::INDEX);
    /// The element type of the `T` in field `F`.
    ElementOf[T: Container, F: AnyField][T, F]((T, F)) =
        Constraint::Computed("the element type of {0}", &[Input::Type(F::INDEX)], |ctx, args| element::<T>(ctx, args[0].ty()?));
    /// The inputs of the function type in field `F`.
    InputsOf[F: AnyField][F](F) = Constraint::List("the input types of {0}", &[Input::Type(F::INDEX)], |ctx, args| {
        signature(ctx, args, <dyn FunctionTypeInterface>::arg_types)
    });
    /// The results of the function type in field `F`.
    ResultsOf[F: AnyField][F](F) = Constraint::List("the result types of {0}", &[Input::Type(F::INDEX)], |ctx, args| {
        signature(ctx, args, <dyn FunctionTypeInterface>::res_types)
    });
    /// An integer or float with more bits than the field `F`.
    WiderThan[F: AnyField][F](F) = Constraint::Relation("wider than {0}", &[Input::Type(F::INDEX)], |ctx, ty, args| {
        Some(bit_width(ctx, ty)? > bit_width(ctx, args[0].ty()?)?)
    });
    /// An integer or float with fewer bits than the field `F`.
    NarrowerThan[F: AnyField][F](F) = Constraint::Relation("narrower than {0}", &[Input::Type(F::INDEX)], |ctx, ty, args| {
        Some(bit_width(ctx, ty)? < bit_width(ctx, args[0].ty()?)?)
    });
}

/// `i1`.
pub type I1 = I<1>;
/// `i8`.
pub type I8 = I<8>;
/// `i16`.
pub type I16 = I<16>;
/// `i32`.
pub type I32 = I<32>;
/// `i64`.
pub type I64 = I<64>;

/// What `A` or `B` accepts. A declaration may list more.
pub struct AnyOf<A, B>(PhantomData<(A, B)>);

/// What both `A` and `B` accept. A declaration may list more.
pub struct AllOf<A, B>(PhantomData<(A, B)>);

/// What `A` does not accept.
pub struct Not<A>(PhantomData<A>);

impl<A: TypeConstraint, B: TypeConstraint> TypeConstraint for AnyOf<A, B> {
    const DEF: Constraint = Constraint::AnyOf(&[A::DEF, B::DEF]);
}

impl<A: TypeConstraint, B: TypeConstraint> TypeConstraint for AllOf<A, B> {
    const DEF: Constraint = Constraint::AllOf(&[A::DEF, B::DEF]);
}

impl<A: TypeConstraint> TypeConstraint for Not<A> {
    const DEF: Constraint = Constraint::Not(&A::DEF);
}

fn element<T: Container>(ctx: &Context, ty: TypeHandle) -> Option<TypeHandle> {
    ty.deref(ctx).downcast_ref().map(T::element)
}

fn signature(
    ctx: &Context,
    args: &[Arg],
    side: fn(&dyn FunctionTypeInterface) -> alloc::vec::Vec<TypeHandle>,
) -> Option<TypeList> {
    Some(side(type_cast::<dyn FunctionTypeInterface>(&*args[0].ty()?.deref(ctx))?).into())
}
