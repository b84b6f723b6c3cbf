//! The rules of each kind of node.

use alloc::{format, vec, vec::Vec};

use pliron::result::Result;

use super::{Check, ensure, graph::*};
use crate::metadata::{debug_info::link::*, dwarf::*, *};

/// The rules that LLVM's parser applies to every node, used or not.
pub(super) fn is_well_formed(node: &MdNodeAttr) -> Check {
    let (distinct, node) = match node {
        MdNodeAttr::Debug { distinct, node } => (*distinct, node),
        MdNodeAttr::Tuple { .. } => return Ok(()),
    };
    match node {
        DINode::AssignId(_) => ensure(distinct, "it must be distinct"),
        DINode::Subprogram(subprogram) => {
            ensure(distinct || !subprogram.defines_function(), "a definition must be distinct")
        }
        DINode::CompileUnit(unit) => {
            ensure(distinct, "it must be distinct")?;
            let is_named = unit.source_language_name.is_some();
            ensure(unit.language.is_some() != is_named, "it needs either `language` or `sourceLanguageName`")?;
            ensure(
                is_named || unit.source_language_version.is_none(),
                "`sourceLanguageVersion` needs `sourceLanguageName`",
            )
        }
        DINode::File(file) => {
            ensure(file.checksum_kind.is_some() == file.checksum.is_some(), "`checksumkind` and `checksum` go together")
        }
        DINode::Enumerator(case) => {
            ensure(!(case.is_unsigned && case.value.is_negative()), "an unsigned value cannot be negative")
        }
        DINode::Subrange(range) => match range.count {
            Some(DIBound::Constant(..-1) | DIBound::Computed(MdOperandAttr::Null)) => {
                Err("`count` must be -1 or more".into())
            }
            _ => Ok(()),
        },
        _ => Ok(()),
    }
}

/// Applies the rules of LLVM's verifier to `roots` and all that they refer to, and lists those nodes.
pub(super) fn verify_reachable(graph: &Graph, roots: Vec<MdNodeId>) -> Result<Vec<MdNodeId>> {
    let mut is_reached = vec![false; graph.table.len()];
    let (mut pending, mut reached) = (roots, Vec::new());
    while let Some(id) = pending.pop() {
        let Some(node) = graph.table.get(id) else { continue };
        if core::mem::replace(&mut is_reached[id as usize], true) {
            continue;
        }
        reached.push(id);
        let mut misfit = None;
        node.visit_links(&mut |name, link, target| {
            if let Target::Node(id) = target {
                pending.push(id);
            }
            if !fits(graph, link, target) {
                misfit.get_or_insert(name);
            }
        });
        let outcome = match (misfit, node) {
            (Some(name), _) => Err(format!("`{name}` refers to the wrong kind of metadata").into()),
            (None, MdNodeAttr::Debug { node, .. }) => is_sound(graph, id, node),
            (None, MdNodeAttr::Tuple { .. }) => Ok(()),
        };
        outcome.map_err(|why| graph.invalid(id, why))?;
    }
    Ok(reached)
}

fn fits(graph: &Graph, link: Link, target: Target) -> bool {
    let node = |target| match target {
        Target::Node(id) => graph.table.get(id),
        _ => None,
    };
    match (target, node(target)) {
        (Target::Null, _) => true,
        (_, Some(MdNodeAttr::Tuple { operands, .. })) if link.is_list => {
            operands.iter().all(|item| link.takes(item.into(), item.as_node().and_then(|id| graph.table.get(id))))
        }
        (_, node) => !link.is_list && link.takes(target, node),
    }
}

fn tag_is(tag: DwTag, allowed: &[DwTag]) -> Check {
    ensure(allowed.contains(&tag), "this kind of node cannot have that tag")
}

fn one_reference_kind(flags: DIFlags) -> Check {
    ensure(
        !flags.contains(DIFlags::LValueReference | DIFlags::RValueReference),
        "it cannot be both kinds of reference",
    )?;
    ensure(!flags.contains(DIFlags::TypePassByValue | DIFlags::TypePassByReference), "it cannot be passed in both ways")
}

fn is_given(bound: &Option<DIBound>) -> bool {
    !matches!(bound, None | Some(DIBound::Computed(MdOperandAttr::Null)))
}

fn one_extent(count: &Option<DIBound>, upper_bound: &Option<DIBound>) -> Check {
    ensure(!(is_given(count) && is_given(upper_bound)), "it cannot have both `count` and `upperBound`")
}

fn is_sound(graph: &Graph, id: MdNodeId, node: &DINode) -> Check {
    match node {
        DINode::Location(location) => in_definition(graph, location.scope),
        DINode::LexicalBlock(block) => in_definition(graph, block.scope),
        DINode::LexicalBlockFile(block) => in_definition(graph, block.scope),
        DINode::Expression(expression) => ensure(expression.is_valid(), "LLVM cannot evaluate these operations"),
        DINode::File(file) => checksum(file),
        DINode::CompileUnit(unit) => compile_unit(graph, unit),
        DINode::Subprogram(node) => subprogram(graph, id, node),
        DINode::Module(module) => ensure(!module.name.is_empty(), "it needs a name"),
        DINode::BasicType(ty) => tag_is(ty.tag, &[DwTag::base_type, DwTag::unspecified_type, DwTag::string_type]),
        DINode::FixedPointType(ty) => fixed_point_type(ty),
        DINode::StringType(ty) => tag_is(ty.tag, &[DwTag::string_type]),
        DINode::DerivedType(ty) => derived_type(graph, ty),
        DINode::CompositeType(ty) => composite_type(graph, ty),
        DINode::SubroutineType(ty) => one_reference_kind(ty.flags),
        DINode::Subrange(range) => one_extent(&range.count, &range.upper_bound),
        DINode::GenericSubrange(range) => {
            one_extent(&range.count, &range.upper_bound)?;
            ensure(is_given(&range.lower_bound) && is_given(&range.stride), "it needs `lowerBound` and `stride`")
        }
        DINode::TemplateValueParameter(parameter) => tag_is(
            parameter.tag,
            &[DwTag::template_value_parameter, DwTag::GNU_template_template_param, DwTag::GNU_template_parameter_pack],
        ),
        DINode::GlobalVariable(variable) => {
            ensure(!(variable.is_definition && variable.ty.is_null()), "a definition needs a type")
        }
        DINode::GlobalVariableExpression(pair) => ensure(!pair.var.is_null(), "it needs a variable"),
        DINode::ImportedEntity(import) => tag_is(import.tag, &[DwTag::imported_module, DwTag::imported_declaration]),
        DINode::Macro(record) => {
            ensure([DwMacinfo::define, DwMacinfo::undef].contains(&record.kind), "it must define or undefine")?;
            ensure(!record.name.is_empty(), "it needs a name")
        }
        DINode::MacroFile(file) => ensure(file.kind == DwMacinfo::start_file, "it must start a file"),
        DINode::Generic(node) => ensure(node.tag != DwTag::null, "it needs a tag"),
        _ => Ok(()),
    }
}

fn in_definition(graph: &Graph, scope: MdRef) -> Check {
    ensure(graph.get(scope).is_none_or(DISubprogram::defines_function), "its scope is only a declaration")
}

fn checksum(file: &DIFile) -> Check {
    let (Some(kind), Some(digits)) = (file.checksum_kind, &file.checksum) else { return Ok(()) };
    let length = match kind {
        ChecksumKind::MD5 => 32,
        ChecksumKind::SHA1 => 40,
        _ => 64,
    };
    ensure(digits.len() == length && digits.iter().all(u8::is_ascii_hexdigit), "the checksum does not fit its kind")
}

fn compile_unit(graph: &Graph, unit: &DICompileUnit) -> Check {
    ensure(graph.get(unit.file).is_some_and(|file: &DIFile| !file.filename.is_empty()), "its file needs a name")?;
    let is_enum = |ty| graph.get(ty).is_some_and(|ty: &DICompositeType| ty.tag == DwTag::enumeration_type);
    ensure(graph.items(unit.enums).all(is_enum), "`enums` must list enumeration types")?;
    let is_definition = |ty| graph.get(ty).is_some_and(DISubprogram::defines_function);
    ensure(!graph.items(unit.retained_types).any(is_definition), "`retainedTypes` cannot list a function's definition")
}

fn subprogram(graph: &Graph, id: MdNodeId, node: &DISubprogram) -> Check {
    ensure(node.line == 0 || !node.file.is_null(), "a line needs a file")?;
    one_reference_kind(node.flags)?;
    ensure(!graph.get(node.declaration).is_some_and(DISubprogram::defines_function), "`declaration` is a definition")?;
    for retained in graph.items(node.retained_nodes) {
        let scope = match graph.debug_node(retained) {
            Some(DINode::LocalVariable(variable)) => variable.scope,
            Some(DINode::Label(label)) => label.scope,
            Some(DINode::ImportedEntity(import)) => import.scope,
            _ => MdRef::Null,
        };
        ensure(graph.subprogram_of(scope) == Some(id), "a retained node belongs to another scope")?;
    }
    if node.defines_function() {
        return ensure(!node.unit.is_null(), "a definition needs a `unit`");
    }
    ensure(node.unit.is_null() && node.declaration.is_null(), "a declaration has no `unit` and no `declaration`")?;
    ensure(!node.flags.contains(DIFlags::AllCallsDescribed), "only a definition has calls to describe")
}

fn fixed_point_type(ty: &DIFixedPointType) -> Check {
    tag_is(ty.tag, &[DwTag::base_type])?;
    ensure([DwAte::signed_fixed, DwAte::unsigned_fixed].contains(&ty.encoding), "it needs a fixed-point encoding")?;
    let has_fraction = [&ty.numerator, &ty.denominator].into_iter().flatten().any(|part| *part != DIInteger::default());
    let has_other_scale = if ty.kind == FixedPointKind::Rational { ty.factor != 0 } else { has_fraction };
    ensure(!has_other_scale, "its scale does not fit its kind")
}

fn derived_type(graph: &Graph, ty: &DIDerivedType) -> Check {
    const POINTERS: [DwTag; 3] = [DwTag::pointer_type, DwTag::reference_type, DwTag::rvalue_reference_type];
    const OTHERS: [DwTag; 13] = [
        DwTag::typedef,
        DwTag::ptr_to_member_type,
        DwTag::const_type,
        DwTag::immutable_type,
        DwTag::volatile_type,
        DwTag::restrict_type,
        DwTag::atomic_type,
        DwTag::LLVM_ptrauth_type,
        DwTag::member,
        DwTag::inheritance,
        DwTag::friend,
        DwTag::set_type,
        DwTag::template_alias,
    ];
    if POINTERS.contains(&ty.tag) {
        return Ok(());
    }
    if !(ty.tag == DwTag::variable && ty.flags.contains(DIFlags::StaticMember)) {
        tag_is(ty.tag, &OTHERS)?;
    }
    ensure(ty.dwarf_address_space.is_none(), "only a pointer or a reference has an address space")?;
    match ty.tag {
        DwTag::ptr_to_member_type => {
            ensure(fits(graph, TYPE, (&ty.extra_data).into()), "`extraData` must be the member's class")
        }
        DwTag::member | DwTag::inheritance | DwTag::variable => {
            let is_plain = match ty.extra_data.as_node().and_then(|id| graph.table.get(id)) {
                Some(MdNodeAttr::Debug { node, .. }) => matches!(node, DINode::ObjCProperty(_)),
                Some(tuple) => matches!(tuple.operands(), [MdOperandAttr::Constant(_)]),
                None => true,
            };
            ensure(is_plain, "`extraData` must be a constant, a string or a property")
        }
        DwTag::set_type => {
            const DISCRETE: [DwAte; 5] =
                [DwAte::unsigned, DwAte::signed, DwAte::unsigned_char, DwAte::signed_char, DwAte::boolean];
            let is_discrete = match graph.debug_node(ty.base_type) {
                Some(DINode::BasicType(base)) => DISCRETE.contains(&base.encoding),
                Some(DINode::CompositeType(base)) => base.tag == DwTag::enumeration_type,
                base => matches!(base, None | Some(DINode::SubrangeType(_))),
            };
            ensure(is_discrete, "a set must be of a discrete type")
        }
        _ => Ok(()),
    }
}

fn composite_type(graph: &Graph, ty: &DICompositeType) -> Check {
    const TAGS: [DwTag; 8] = [
        DwTag::array_type,
        DwTag::structure_type,
        DwTag::union_type,
        DwTag::enumeration_type,
        DwTag::class_type,
        DwTag::variant_part,
        DwTag::variant,
        DwTag::namelist,
    ];
    tag_is(ty.tag, &TAGS)?;
    one_reference_kind(ty.flags)?;
    ensure(!ty.flags.contains(DIFlags::ReservedBit4), "it has a reserved flag")?;
    ensure(ty.discriminator.is_null() || ty.tag == DwTag::variant_part, "only a variant part has a `discriminator`")?;
    if ty.flags.contains(DIFlags::Vector) {
        let mut dimensions = graph.items(ty.elements);
        let is_subrange = dimensions.next().and_then(|first| graph.get::<DISubrange>(first)).is_some();
        ensure(is_subrange && dimensions.next().is_none(), "a vector has one subrange")?;
    }
    if ty.tag == DwTag::array_type {
        return ensure(!ty.base_type.is_null(), "an array needs a `baseType`");
    }
    let is_plain =
        [&ty.data_location, &ty.associated, &ty.allocated].iter().all(|field| **field == MdOperandAttr::Null);
    ensure(is_plain && !is_given(&ty.rank), "only an array has `dataLocation`, `associated`, `allocated` or `rank`")
}
