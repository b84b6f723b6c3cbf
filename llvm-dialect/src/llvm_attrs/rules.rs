//! LLVM's rules on which attributes go where, and together.

use pliron::{context::Context, printable::Printable, result::Result, r#type::TypeHandle, verify_err_noloc};

use super::{
    keywords::{FUNCTION, PARAMETER, RESULT, Subject},
    *,
};
use crate::{
    attributes::AlignmentAttr,
    data_layout::DataLayout,
    require,
    types::{self, TypeKind},
};

/// Groups of attributes of which one set has at most one.
const EXCLUSIVE: [&[&str]; 14] = [
    &["byval", "inalloca", "preallocated", "nest", "byref", "sret"],
    &["byval", "inalloca", "preallocated", "nest", "byref", "inreg"],
    &["readnone", "readonly", "writeonly"],
    &["readnone", "readonly", "writable"],
    &["inalloca", "readonly"],
    &["sret", "returned"],
    &["zeroext", "signext"],
    &["noinline", "alwaysinline"],
    &["optnone", "optsize"],
    &["optnone", "minsize"],
    &["optnone", "optdebug"],
    &["optdebug", "optsize"],
    &["optdebug", "minsize"],
    &["sanitize_realtime", "sanitize_realtime_blocking"],
];

/// Attributes that at most one parameter has.
const ON_ONE_PARAMETER: [&str; 6] = ["nest", "returned", "sret", "swiftself", "swiftasync", "swifterror"];

/// What a set must satisfy wherever it is.
pub(super) fn verify_set(entries: &[Entry], ctx: &Context) -> Result<()> {
    entries.iter().try_for_each(|entry| verify_value(ctx, entry))?;
    let names = || entries.iter().filter_map(Entry::keyword).map(|keyword| keyword.name);
    let has = |name| names().any(|found| found == name);
    for group in EXCLUSIVE {
        let mut present = names().filter(|name| group.contains(name));
        if let (Some(first), Some(second)) = (present.next(), present.next()) {
            return verify_err_noloc!("the attributes `{first}` and `{second}` exclude each other");
        }
    }
    require(!has("optnone") || has("noinline"), "the attribute `optnone` needs `noinline`")?;
    let is_alone = entries.iter().all(|entry| matches!(entry.name.as_str(), "immarg" | "range"));
    require(!has("immarg") || is_alone, "the attribute `immarg` goes only with `range`")
}

fn verify_value(ctx: &Context, entry: &Entry) -> Result<()> {
    let name = entry.name.as_str();
    let expected = match (&entry.name, &entry.value) {
        (_, value) if value.text().is_some() => return Ok(()),
        (Name::Other(_), _) => return verify_err_noloc!("LLVM has no attribute `{name}`; give it a string value"),
        (Name::Keyword(keyword), value) => match (keyword.value, value) {
            (ValueKind::Unit, LlvmAttrValue::Unit) => None,
            (ValueKind::Int, &LlvmAttrValue::Int(number)) => number_fault(name, number),
            (ValueKind::Type, &LlvmAttrValue::Type(ty)) => type_fault(ctx, name, ty),
            (ValueKind::Range, LlvmAttrValue::Range(bounds)) => range_fault(bounds),
            (ValueKind::Ranges, LlvmAttrValue::Ranges(ranges)) => {
                let ascending = ranges.iter().flat_map(|range| [range.start, range.end]).is_sorted_by(|a, b| a < b);
                (ranges.is_empty() || !ascending).then_some("ranges that are in order, apart and not empty")
            }
            (ValueKind::Unit, _) => Some("no value"),
            (ValueKind::Int, _) => Some("a number"),
            (ValueKind::Type, _) => Some("a type"),
            (ValueKind::Range, _) => Some("a range"),
            (ValueKind::Ranges, _) => Some("a list of ranges"),
        },
    };
    expected.map_or(Ok(()), |expected| verify_err_noloc!("the attribute `{name}` takes {expected}"))
}

fn number_fault(name: &str, number: u64) -> Option<&'static str> {
    let (holds, expected) = match name {
        "align" => (AlignmentAttr::from_bytes(number).is_some(), "a power of two up to 2^32"),
        "alignstack" => (number.is_power_of_two() && number <= 1 << 31, "a power of two"),
        "dereferenceable" | "dereferenceable_or_null" => (number > 0, "a number above 0"),
        "nofpclass" => ((1..=FloatClasses::ALL.bits().into()).contains(&number), "at least one class of floats"),
        "uwtable" => (matches!(number, 1 | 2), "1 for `sync` or 2 for `async`"),
        "memory" => (number < 1 << 12, "a `MemoryEffects`"),
        "captures" => (number < 1 << 8, "a `Captures`"),
        "allocsize" => {
            let AllocSize { size, count } = number.into();
            (count != Some(size), "two different parameters")
        }
        "vscale_range" => {
            let VScaleRange { min, max } = number.into();
            let max_fits = max == 0 || (max.is_power_of_two() && min <= max);
            (min.is_power_of_two() && max_fits, "powers of two, the lesser first")
        }
        "allockind" => {
            use AllocKind as Kind;
            let kind = Kind::from(number);
            let one_action = (kind & (Kind::ALLOC | Kind::REALLOC | Kind::FREE)).bits().is_power_of_two();
            let only_frees = !kind.contains(Kind::FREE) || kind == Kind::FREE;
            let holds = one_action && only_frees && !kind.contains(Kind::ZEROED | Kind::UNINITIALIZED);
            (holds, "one of `alloc`, `realloc` and `free`, with modifiers that fit it")
        }
        _ => return None,
    };
    (!holds).then_some(expected)
}

fn type_fault(ctx: &Context, name: &str, ty: TypeHandle) -> Option<&'static str> {
    let is_huge = || DataLayout::default().type_alloc_size(ctx, ty).is_ok_and(|bytes| bytes >= 1 << 32);
    match name {
        _ if TypeKind::of(ctx, ty) == TypeKind::Void => Some("a type other than `void`"),
        "byval" if !types::fits_on_stack(ctx, ty) => Some("a type that can be on the stack"),
        "byval" | "byref" | "inalloca" | "preallocated" if !types::is_sized(ctx, ty) => Some("a sized type"),
        "byval" | "byref" | "inalloca" | "preallocated" if is_huge() => Some("a type of less than 4 GiB"),
        _ => None,
    }
}

fn range_fault(ValueRange { low, high }: &ValueRange) -> Option<&'static str> {
    let fits = low.get_type() == high.get_type() && (low != high || low.value().is_zero());
    (!fits).then_some("two bounds of one type that differ, or are both 0")
}

/// Checks the attributes of a function or a call against its types. A call passes the types of
/// all its arguments, of which the first `fixed_params` are not variadic.
pub(crate) fn verify_call(
    ctx: &Context,
    fn_attrs: &LlvmAttributesAttr,
    param_attrs: &ParamAttrsAttr,
    result: TypeHandle,
    args: &[TypeHandle],
    fixed_params: usize,
) -> Result<()> {
    verify_function_set(ctx, fn_attrs, &args[..fixed_params.min(args.len())])?;
    verify_value_set(ctx, param_attrs.result(), RESULT, result)?;
    require(param_attrs.params().len() <= args.len(), "there are attributes after the last parameter")?;
    let mut taken = [false; ON_ONE_PARAMETER.len()];
    for (index, (attrs, &ty)) in param_attrs.params().iter().zip(args).enumerate() {
        verify_value_set(ctx, attrs, PARAMETER, ty)
            .map_err(|error| pliron::verify_error_noloc!("parameter {index}: {}", error.err))?;
        for (&Keyword { name, .. }, _) in attrs.keywords() {
            let is_repeated = ON_ONE_PARAMETER
                .iter()
                .position(|&once| once == name)
                .is_some_and(|slot| core::mem::replace(&mut taken[slot], true));
            let expected = match name {
                "nest" | "returned" if is_repeated => "only one parameter",
                // A statepoint yields a token, and passes on the arguments of another call.
                "sret" if index >= fixed_params && TypeKind::of(ctx, result) == TypeKind::Token => continue,
                _ if is_repeated && index < fixed_params => "only one parameter",
                "sret" if index > 1 || index >= fixed_params => "the first or second fixed parameter",
                "inalloca" if index + 1 != args.len() => "the last parameter",
                "returned" if !casts_without_loss(ctx, ty, result) => "a parameter of the result's type",
                "writable" if !writes_arguments(fn_attrs) => "a parameter of a function that may write through it",
                _ => continue,
            };
            return verify_err_noloc!("the attribute `{name}` belongs on {expected}");
        }
    }
    Ok(())
}

fn writes_arguments(fn_attrs: &LlvmAttributesAttr) -> bool {
    let effects = fn_attrs.number::<MemoryEffects>("memory");
    effects.is_none_or(|effects| effects.access(MemoryKind::Argument).contains(Access::WRITE))
}

fn casts_without_loss(ctx: &Context, from: TypeHandle, to: TypeHandle) -> bool {
    let is_vector = |ty| matches!(TypeKind::of(ctx, ty), TypeKind::Vector { .. } | TypeKind::X86Amx);
    from == to
        || (is_vector(from) && is_vector(to) && types::primitive_bits(ctx, from) == types::primitive_bits(ctx, to))
}

fn verify_place(keyword: &Keyword, place: u8) -> Result<()> {
    if keyword.places & place != 0 {
        return Ok(());
    }
    let place = match place {
        FUNCTION => "a function",
        PARAMETER => "a parameter",
        _ => "a result",
    };
    verify_err_noloc!("the attribute `{}` does not apply to {place}", keyword.name)
}

fn verify_function_set(ctx: &Context, attrs: &LlvmAttributesAttr, params: &[TypeHandle]) -> Result<()> {
    attrs.keywords().try_for_each(|(keyword, _)| verify_place(keyword, FUNCTION))?;
    if let Some(AllocSize { size, count }) = attrs.number("allocsize") {
        let is_integer = |index: u32| {
            params.get(index as usize).is_some_and(|&ty| matches!(TypeKind::of(ctx, ty), TypeKind::Integer(_)))
        };
        require(is_integer(size) && count.is_none_or(is_integer), "`allocsize` must name integer parameters")?;
    }
    super::string_rules::verify(attrs)
}

fn verify_value_set(ctx: &Context, attrs: &LlvmAttributesAttr, place: u8, ty: TypeHandle) -> Result<()> {
    for (keyword, value) in attrs.keywords() {
        verify_place(keyword, place)?;
        let scalar = || TypeKind::of(ctx, types::scalar_type(ctx, ty));
        let fits = match (keyword.subject, value) {
            (Subject::Any, _) => true,
            (Subject::Value, _) => TypeKind::of(ctx, ty) != TypeKind::Void,
            (Subject::Integer, _) => matches!(TypeKind::of(ctx, ty), TypeKind::Integer(_)),
            (Subject::Pointer, _) => matches!(TypeKind::of(ctx, ty), TypeKind::Pointer(_)),
            (Subject::Pointers, _) => matches!(scalar(), TypeKind::Pointer(_)),
            (Subject::Floats, _) => crate::constraints::takes_fastmath(ctx, ty),
            (Subject::Integers, LlvmAttrValue::Range(bounds)) => {
                scalar() == TypeKind::of(ctx, bounds.low.get_type().into())
            }
            (Subject::Integers, _) => false,
        };
        if !fits {
            return verify_err_noloc!("the attribute `{}` does not apply to the type {}", keyword.name, ty.disp(ctx));
        }
    }
    Ok(())
}
