//! LLVM's rules on each symbol alone.

use pliron::{
    attribute::{Attribute, attr_type},
    context::Context,
    op::Op,
    printable::Printable,
    result::Result,
    r#type::{TypeHandle, Typed},
    value::Value,
    verify_err_noloc,
};

use super::GlobalValue;
use crate::{
    attributes::{CallingConvAttr, ConstantRef, DllStorageAttr, LinkageAttr, VisibilityAttr},
    llvm_attrs,
    metadata::is_debug_record,
    names,
    ops::{FuncOp, GlobalOp},
    require,
    types::{self, Facts, FuncType, StructType, TypeKind},
};

/// Checks that `attr` is made of LLVM's constants alone.
pub(crate) fn as_constant<'a>(ctx: &Context, attr: &'a dyn Attribute) -> Result<ConstantRef<'a>> {
    let Some(constant) = ConstantRef::of(ctx, attr) else {
        return verify_err_noloc!("{} is not an LLVM constant", attr.get_attr_id());
    };
    constant.operands().iter().try_for_each(|operand| as_constant(ctx, &**operand).map(drop))?;
    Ok(constant)
}

pub(crate) fn global_value(op: impl Op, ctx: &Context) -> Result<()> {
    GlobalValue::of(ctx, op.get_operation()).map_or(Ok(()), |symbol| linking(symbol, ctx))
}

fn linking(symbol: GlobalValue, ctx: &Context) -> Result<()> {
    use LinkageAttr::*;
    let properties = symbol.properties(ctx);
    let (linkage, is_declaration) = (properties.linkage, symbol.is_declaration(ctx));
    let fits = match linkage {
        ExternalLinkage => true,
        ExternalWeakLinkage => is_declaration,
        _ if is_declaration => false,
        AppendingLinkage | CommonLinkage => matches!(symbol, GlobalValue::Variable(_)),
        AvailableExternallyLinkage => !matches!(symbol, GlobalValue::IFunc(_)),
        LinkOnceAnyLinkage | LinkOnceODRLinkage | WeakAnyLinkage | WeakODRLinkage | InternalLinkage
        | PrivateLinkage => true,
        _ => return verify_err_noloc!("LLVM no longer has the linkage {linkage}"),
    };
    if !fits {
        let what = if is_declaration { "a declaration" } else { "this definition" };
        return verify_err_noloc!("{what} cannot have the linkage {linkage}");
    }
    require(TypeKind::of(ctx, symbol.value_type(ctx)) != TypeKind::Void, "a symbol cannot point to `void`")?;
    let is_visible = properties.visibility == VisibilityAttr::Default;
    let is_defined_elsewhere = is_declaration || linkage == AvailableExternallyLinkage;
    require(
        !linkage.is_local() || (is_visible && properties.dll_storage.is_none()),
        "a symbol with local linkage has neither a visibility nor a DLL storage class",
    )?;
    require(!is_defined_elsewhere || symbol.comdat(ctx).is_none(), "a declaration cannot be in a comdat")?;
    require(!symbol.name(ctx).contains(&0), "the name of a symbol cannot hold a zero byte")?;
    match properties.dll_storage {
        Some(DllStorageAttr::Export) => {
            require(properties.visibility != VisibilityAttr::Hidden, "a `dllexport` symbol cannot be hidden")
        }
        Some(DllStorageAttr::Import) => require(
            is_visible && is_defined_elsewhere && !properties.dso_local,
            "a `dllimport` symbol is a declaration with default visibility that is not `dso_local`",
        ),
        None => Ok(()),
    }
}

pub(crate) fn variable(op: GlobalOp, ctx: &Context) -> Result<()> {
    use TypeKind::*;
    let (symbol, ty) = (GlobalValue::Variable(op), op.value_type(ctx));
    let (kind, facts) = (TypeKind::of(ctx, ty), Facts::of(ctx, ty));
    if matches!(kind, Void | Func | Label | Metadata | Token | X86Amx)
        || facts.intersects(Facts::SCALABLE | Facts::NOT_GLOBAL)
    {
        return verify_err_noloc!("a global variable cannot have the type {}", ty.disp(ctx));
    }
    require(
        symbol.is_declaration(ctx) || types::is_sized(ctx, ty),
        "a variable with an initializer must have a sized type",
    )?;

    let initializer = op.get_attr_llvm_global_initializer(ctx);
    let initial_type = match (&initializer, op.get_initializer_region(ctx)) {
        (Some(_), Some(_)) => return verify_err_noloc!("a variable has an initializer or a region, not both"),
        (Some(value), None) => attr_type(&***value, ctx),
        (None, Some(_)) => Some(op.returned_value(ctx)?.get_type(ctx)),
        (None, None) => None,
    };
    if let Some(found) = initial_type.filter(|&found| found != ty) {
        return verify_err_noloc!("the initializer must have the type {}, found {}", ty.disp(ctx), found.disp(ctx));
    }
    let constant = initializer.as_ref().map(|value| as_constant(ctx, &***value)).transpose()?;
    match op.linkage(ctx) {
        LinkageAttr::AppendingLinkage => require(matches!(kind, Array { .. }), "only an array has appending linkage")?,
        LinkageAttr::CommonLinkage => require(
            constant.is_none_or(|value| value.is_zero(ctx)) && !op.constant(ctx) && op.comdat(ctx).is_none(),
            "a `common` variable starts as zero, is not constant and is in no comdat",
        )?,
        _ => {}
    }
    special_variable(op, ctx, kind, constant)
}

/// Checks the arrays that LLVM itself reads.
fn special_variable(op: GlobalOp, ctx: &Context, kind: TypeKind, constant: Option<ConstantRef>) -> Result<()> {
    let symbol = GlobalValue::Variable(op);
    let is_pointer = |ty: &TypeHandle| matches!(TypeKind::of(ctx, *ty), TypeKind::Pointer(_));
    match (&symbol.name(ctx)[..], kind) {
        (b"llvm.used" | b"llvm.compiler.used", TypeKind::Array { elem, len }) => {
            let is_symbol = |part: ConstantRef| matches!(part.strip_pointer_casts(ctx), ConstantRef::Symbol(address) if !names::decode(address.symbol()).is_empty());
            let lists_symbols = |list: ConstantRef| {
                let members = list.operands().iter().filter_map(|member| ConstantRef::of(ctx, &**member));
                members.filter(|&member| is_symbol(member)).count() as u64 == len.max(1)
            };
            require(
                is_pointer(&elem) && constant.is_none_or(lists_symbols),
                "`llvm.used` is an array of symbols that have names",
            )?;
        }
        (b"llvm.global_ctors" | b"llvm.global_dtors", TypeKind::Array { elem, .. }) => {
            let fits = elem.deref(ctx).downcast_ref().is_some_and(|entry: &StructType| match entry.field_types() {
                [priority, rest @ ..] => {
                    TypeKind::of(ctx, *priority) == TypeKind::Integer(32)
                        && rest.len() == 2
                        && rest.iter().all(is_pointer)
                }
                [] => false,
            });
            require(fits, "constructors and destructors are listed as `{ i32, ptr, ptr }`")?;
        }
        (b"llvm.used" | b"llvm.compiler.used" | b"llvm.global_ctors" | b"llvm.global_dtors", _) => {}
        _ => return Ok(()),
    }
    require(
        symbol.is_declaration(ctx) || op.linkage(ctx) == LinkageAttr::AppendingLinkage,
        "this variable, which LLVM itself reads, must have appending linkage",
    )
}

pub(crate) fn function_header(op: FuncOp, ctx: &Context) -> Result<()> {
    let ty = op.func_type(ctx);
    let ty = ty.deref(ctx);
    let (result, params) = (ty.result_type(), ty.params());
    let is_intrinsic = GlobalValue::Function(op).name(ctx).starts_with(b"llvm.");
    let (fn_attrs, param_attrs) = (op.fn_attrs(ctx), op.param_attrs(ctx));

    if let Some(entry) = op.get_entry_block(ctx) {
        require(!is_intrinsic, "a function whose name starts with `llvm.` cannot have a body")?;
        let takes_params = entry.deref(ctx).arguments().map(|arg| arg.get_type(ctx)).eq(params.iter().copied());
        require(takes_params, "the arguments of the entry block must have the types of the function's parameters")?;
        let is_used = |arg: Value| arg.uses(ctx).iter().any(|used| !is_debug_record(ctx, used.user_op()));
        require(
            !fn_attrs.is_set("naked") || !entry.deref(ctx).arguments().any(is_used),
            "a `naked` function cannot use its arguments",
        )?;
    } else {
        require(op.personality(ctx).is_none(), "a declaration cannot have a personality")?;
    }
    for constant in [op.prefix(ctx), op.prologue(ctx), op.personality(ctx)].iter().flatten() {
        as_constant(ctx, &**constant)?;
    }
    for &part in params.iter().chain([&result]) {
        let is_reserved = matches!(TypeKind::of(ctx, part), TypeKind::Metadata | TypeKind::X86Amx);
        if !is_intrinsic && (is_reserved || types::is_token_like(ctx, part)) {
            return verify_err_noloc!("only an intrinsic takes or returns {}", part.disp(ctx));
        }
    }
    require(params.iter().all(|&param| types::is_first_class(ctx, param)), "a parameter cannot be an opaque struct")?;

    llvm_attrs::verify_call(ctx, &fn_attrs, &param_attrs, result, params, params.len())?;
    let on_param = |name| param_attrs.params().iter().any(|attrs| attrs.is_set(name));
    require(!fn_attrs.is_set("builtin"), "the attribute `builtin` belongs on a call")?;
    require(!fn_attrs.has("aarch64_zt0_undef"), "the attribute `aarch64_zt0_undef` belongs on a call")?;
    require(!on_param("elementtype"), "the attribute `elementtype` belongs on a call")?;
    require(is_intrinsic || !on_param("immarg"), "the attribute `immarg` belongs on an intrinsic")?;
    require(!on_param("sret") || TypeKind::of(ctx, result) == TypeKind::Void, "a function with `sret` returns void")?;
    require(
        !fn_attrs.is_set("jumptable") || op.unnamed_addr(ctx) == Some(crate::attributes::UnnamedAddrAttr::Global),
        "the attribute `jumptable` needs `unnamed_addr`",
    )?;
    calling_convention(op, ctx, &ty, &on_param)
}

fn calling_convention(op: FuncOp, ctx: &Context, ty: &FuncType, on_param: &dyn Fn(&'static str) -> bool) -> Result<()> {
    use CallingConvAttr as Cc;
    let convention = op.calling_conv(ctx);
    let is_kernel =
        matches!(convention, Cc::AMDGPU_KERNEL | Cc::SPIR_KERNEL | Cc::AMDGPU_CS_CHAIN | Cc::AMDGPU_CS_CHAIN_PRESERVE);
    let is_shader = is_kernel
        || matches!(convention, Cc::AMDGPU_VS | Cc::AMDGPU_HS | Cc::AMDGPU_GS | Cc::AMDGPU_PS | Cc::AMDGPU_CS);
    let has_fixed_arity = is_shader
        || matches!(
            convention,
            Cc::AMDGPU_GFX_WHOLE_WAVE | Cc::FAST | Cc::COLD | Cc::INTEL_OCL_BI | Cc::PTX_KERNEL | Cc::PTX_DEVICE
        );
    require(
        !is_kernel || TypeKind::of(ctx, ty.result_type()) == TypeKind::Void,
        "a function with this calling convention returns void",
    )?;
    require(!is_shader || !on_param("sret"), "this calling convention does not allow `sret`")?;
    require(
        !is_shader || convention == Cc::SPIR_KERNEL || !["byval", "preallocated", "inalloca"].into_iter().any(on_param),
        "this calling convention passes no argument on the stack",
    )?;
    require(!has_fixed_arity || !ty.is_var_arg(), "this calling convention does not allow variadic functions")?;
    require(
        convention != Cc::AMDGPU_GFX_WHOLE_WAVE
            || (ty.params().first().is_some_and(|&first| TypeKind::of(ctx, first) == TypeKind::Integer(1))
                && !op.param_attrs(ctx).param(0).is_set("inreg")),
        "the first parameter of a whole-wave function must be an `i1` that is not `inreg`",
    )?;
    require(
        convention != Cc::X86_INTR || ty.params().is_empty() || op.param_attrs(ctx).param(0).is_set("byval"),
        "the first parameter of an x86 interrupt handler must be `byval`",
    )
}
