//! The named metadata that LLVM gives a meaning to.

use pliron::{op::Op, result::Result, utils::table::HMap};

use super::{Check, MetadataVerifyErr, ensure, graph::*, tbaa};
use crate::metadata::{MdNodeId, MdOperandAttr};

/// How the linker merges two flags of one name, by the number that a flag starts with.
const ERROR: u64 = 1;
const REQUIRE: u64 = 3;
const APPEND: u64 = 5;
const APPEND_UNIQUE: u64 = 6;
const MAX: u64 = 7;
const MIN: u64 = 8;

type Flags<'a> = HMap<&'a [u8], &'a MdOperandAttr>;

pub(super) fn verify(graph: &Graph, name: &str, nodes: &[MdNodeId]) -> Result<()> {
    let each = |rule: &mut dyn FnMut(MdNodeId) -> Check| {
        nodes.iter().try_for_each(|&id| {
            rule(id).map_err(|why| graph.error_at(id, MetadataVerifyErr::InvalidNamedMetadata(name.into(), why)))
        })
    };
    match name {
        "llvm.ident" | "llvm.commandline" => {
            each(&mut |id| ensure(matches!(graph.operands(id), [text] if is_string(text)), "it must hold one string"))
        }
        "llvm.errno.tbaa" if nodes.is_empty() => {
            let error = MetadataVerifyErr::InvalidNamedMetadata(name.into(), "it needs a node".into());
            Err(super::op_error(graph.ctx, graph.module.get_operation(), error))
        }
        "llvm.errno.tbaa" => each(&mut |id| tbaa::Checked::default().access_tag(graph, id)),
        "llvm.module.flags" => {
            let mut flags = Flags::default();
            each(&mut |id| module_flag(graph, id, &mut flags))?;
            each(&mut |id| relation(graph, id, &flags))
        }
        _ => Ok(()),
    }
}

fn module_flag<'a>(graph: &'a Graph, id: MdNodeId, flags: &mut Flags<'a>) -> Check {
    let [behaviour, name, value] = graph.operands(id) else {
        return Err("a flag has a behaviour, a name and a value".into());
    };
    let behaviour = unsigned(behaviour).filter(|number| (ERROR..=MIN).contains(number));
    let behaviour = behaviour.ok_or("the behaviour must be an integer from 1 to 8")?;
    let name = name.as_bytes().ok_or("the name must be a string")?;
    match behaviour {
        REQUIRE => return Ok(()),
        MIN => ensure(
            integer(value).is_some_and(|value| !value.is_negative()),
            "a minimum must be an integer of 0 or more",
        )?,
        MAX => ensure(is_integer(value), "a maximum must be an integer")?,
        APPEND | APPEND_UNIQUE => ensure(value.as_node().is_some(), "what is appended must be a node")?,
        _ => {}
    }
    ensure(flags.insert(name, value).is_none(), "another flag has the same name")?;
    match name {
        b"wchar_size" | b"SemanticInterposition" => ensure(is_integer(value), "this flag takes an integer"),
        b"Linker Options" => {
            ensure(graph.named.get("llvm.linker.options").is_some(), "use !llvm.linker.options instead")
        }
        b"CG Profile" => graph.nested(value, "this flag takes a list")?.iter().try_for_each(|edge| {
            let is_end = |end: &_| matches!(end, MdOperandAttr::Null | MdOperandAttr::Constant(_)) && !is_integer(end);
            let edge = graph.nested(edge, "each edge must be a node")?;
            let is_edge = matches!(edge, [from, to, count] if is_end(from) && is_end(to) && is_integer(count));
            ensure(is_edge, "each edge has a caller, a callee and a count")
        }),
        _ => Ok(()),
    }
}

/// What a flag demands of the others.
fn relation(graph: &Graph, id: MdNodeId, flags: &Flags) -> Check {
    const PAIR: [&[u8]; 2] = [b"aarch64-elf-pauthabi-platform", b"aarch64-elf-pauthabi-version"];
    match graph.operands(id) {
        [behaviour, _, demand] if unsigned(behaviour) == Some(REQUIRE) => {
            const FORM: &str = "a requirement holds a flag's name and a value";
            let [name, wanted] = graph.nested(demand, FORM)? else { return Err(FORM.into()) };
            let found = *flags.get(name.as_bytes().ok_or(FORM)?).ok_or("the required flag is missing")?;
            // LLVM merges equal tuples, which may have different ids here.
            let tuple = |operand: &MdOperandAttr| graph.table.get(operand.as_node()?);
            let equal = found == wanted || tuple(found).is_some_and(|found| Some(found) == tuple(wanted));
            ensure(equal, "the required flag has another value")
        }
        [_, name, _] if name.as_bytes().is_some_and(|name| PAIR.contains(&name)) => ensure(
            PAIR.iter().all(|name| flags.contains_key(name)),
            "the pointer authentication ABI needs a platform and a version",
        ),
        _ => Ok(()),
    }
}
