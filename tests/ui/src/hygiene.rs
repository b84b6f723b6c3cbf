//! Every kind of declaration, with no imports, beside items that shadow the prelude.

macro_rules! shadow {
    ($($name:ident)*) => {$(
        #[allow(dead_code, non_camel_case_types)]
        struct $name;
    )*};
}
shadow!(Result Option Vec Box String Some None Ok Err Default Clone Copy From Into Iterator Sized PartialEq);
shadow!(Context Op Value Type Attribute Region Start Format AnyType I32 StringAttr core alloc ods pliron);

/// Whether a type is that of another field.
#[::ods::def_constraint("the same as {args}")]
pub fn same_as(
    _: &::pliron::context::Context,
    ty: ::pliron::r#type::TypeHandle,
    args: ::pliron::r#type::TypeHandle,
) -> bool {
    ty == args
}

/// Whether a number is even.
#[::ods::def_constraint("even")]
pub fn even(_: &::pliron::context::Context, value: &u32) -> bool {
    value.is_multiple_of(2)
}

/// Fields with the names that generated code might use.
#[::ods::def_class(ins(ctx: AnyType, op: I32, value: Optional<AnyType>), outs(built: TypeOf<ctx>))]
pub struct Awkward;

/// An op that uses every key.
#[::ods::def_op(
    name = "hygiene.everything",
    class(Awkward),
    ins(
        r#type: Attr<StringAttr> = "plain",
        r#in: Variadic<Variadic<AnyType>> where SameAs<ctx>,
        items: Attr<U32Attr> where Even = 2,
        draft: Flag,
        callee: Optional<SymbolRef>,
        mode: Optional<Attr<ModeAttr>>,
    ),
    regions(body: Region(args(io: TypeOf<op>)), other: Optional<Region>),
    successors(next: Successor(forwarded)),
    traits(Symbol, Reads<ctx>, GraphRegion, SingleBlock),
    builders(new, try checked(sym_name, ctx, op, next)),
    verify = verify,
    verify = |_, _| ::core::result::Result::Ok(()),
    verify_symbols = |_, _, _| ::core::result::Result::Ok(()),
    fold = fold(ctx, items),
    adaptor,
    data($op),
)]
pub struct EverythingOp;

fn verify(_: EverythingOp, _: &::pliron::context::Context) -> ::pliron::result::Result<()> {
    ::core::result::Result::Ok(())
}

fn fold(
    _: &::pliron::context::Context,
    constant: &::pliron::builtin::attributes::IntegerAttr,
    _: u32,
) -> ::core::option::Option<::pliron::builtin::attributes::IntegerAttr> {
    ::core::option::Option::Some(constant.clone())
}

/// An op with a directive.
#[::ods::def_op(
    name = "hygiene.directed",
    ins(io: Attr<U32Attr>, field0: Attr<U32Attr>),
    format($field0 custom<Offset>($io, ref($field0))),
)]
pub struct DirectedOp;

/// A number, written as its difference from another.
pub struct Offset;

impl ::ods::Directive<u32> for Offset {
    type Fields = u32;
    const START: ::ods::Start = ::ods::Start::Integer;

    fn read(reader: &mut dyn ::ods::Reader, base: u32) -> ::ods::ReadResult<u32> {
        <u32 as ::ods::Param>::read(reader).map(|offset| offset.wrapping_add(base))
    }

    fn write(writer: &mut dyn ::ods::Writer, value: u32, base: u32) {
        writer.integer(value.wrapping_sub(base).into());
    }
}

/// A type with awkward parameters.
#[::ods::def_type(name = "hygiene.awkward", format("<" $ctx custom<Offset>($op, ref($ctx)) struct($r#type, $value) ">"))]
pub struct AwkwardType {
    #[param(check = Even)]
    ctx: u32,
    op: u32,
    r#type: ::core::option::Option<::pliron::r#type::TypeHandle>,
    #[param(default = 1)]
    value: u8,
}

/// A list.
#[::ods::def_attr(name = "hygiene.list")]
pub struct ListAttr(pub ::alloc::vec::Vec<Choice>);

/// Cases with data.
#[::ods::def_param]
pub enum Choice {
    /// Nothing.
    None,
    /// Something.
    Some(::alloc::string::String),
}

/// Keywords.
#[::ods::def_enum(name = "hygiene.mode")]
pub enum ModeAttr {
    /// Fine.
    Ok,
    /// Not so.
    Err,
    /// Worse.
    Error,
}

/// Flags.
#[::ods::def_enum(flags = u8)]
pub enum Bits {
    /// The lowest.
    Low = 1,
    /// The next.
    High = 1 << 1,
}
