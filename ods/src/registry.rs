//! Every declaration in the program, found by name or by Rust type.
#![allow(missing_docs, reason = "it has items that only generated code uses")]

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::any::TypeId;

use pliron::context::{Context, Ptr};
use pliron::op::{OP_INTERFACE_VERIFIERS_MAP, OpInterfaceVerifier};
use pliron::operation::Operation;
use pliron::std_deps::sync::LazyLock;
use pliron::utils::table::{HMap, IMap, ISet};
use pliron::utils::trait_cast::{TraitCasterInfo, get_trait_casters};

use crate::{DiscardableDef, OpDef, RecordDef, RecordKind};

pub enum Declaration {
    Op(&'static OpDef),
    Record(&'static RecordDef),
    /// A dialect's name and doc comment.
    Dialect(&'static str, &'static str),
    Discardable(&'static DiscardableDef),
}

impl Declaration {
    /// A declaration travels in pliron's table of casts, since a second table would cost each op
    /// as much again to compile.
    pub const fn entry(&'static self) -> TraitCasterInfo {
        TraitCasterInfo { from: TypeId::of::<Self>(), to: TypeId::of::<Self>(), caster: self }
    }
}

/// Registers a declaration and its casts, at link time where the target allows it.
#[cfg(not(target_family = "wasm"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __declare {
    ($declaration:expr $(, $cast:expr)*) => {
        #[::pliron::linkme::distributed_slice(::pliron::utils::trait_cast::TRAIT_CASTERS)]
        #[linkme(crate = ::pliron::linkme)]
        static __ENTRIES: ::pliron::utils::trait_cast::TraitCasterInfos = &[$declaration.entry() $(, $cast)*];
    };
}

#[cfg(target_family = "wasm")]
#[doc(hidden)]
#[macro_export]
macro_rules! __declare {
    ($declaration:expr $(, $cast:expr)*) => {
        static __ENTRIES: ::pliron::utils::trait_cast::TraitCasterInfos = &[$declaration.entry() $(, $cast)*];
        ::pliron::inventory::submit! { ::pliron::InventoryWrapper(&__ENTRIES) }
    };
}

fn declarations() -> impl Iterator<Item = &'static Declaration> {
    get_trait_casters().filter_map(|entries| entries.first()?.caster.downcast_ref())
}

type Verifiers = Vec<OpInterfaceVerifier>;

pub(crate) struct OpEntry {
    pub def: &'static OpDef,
    interface_verifiers: LazyLock<Verifiers, Box<dyn FnOnce() -> Verifiers + Send>>,
}

impl OpEntry {
    /// The checks of the interfaces that the declaration lists, and of those implemented elsewhere.
    pub fn interface_verifiers(&self) -> &[OpInterfaceVerifier] {
        &self.interface_verifiers
    }
}

fn interface_verifiers(def: &OpDef) -> Vec<OpInterfaceVerifier> {
    let listed = def.interface_verifiers.iter().flat_map(|all| all());
    let elsewhere = OP_INTERFACE_VERIFIERS_MAP.get(&def.concrete.1).into_iter().flatten().copied();
    listed.chain(elsewhere).collect::<ISet<_>>().into_iter().collect()
}

#[derive(Default)]
pub(crate) struct Registry {
    pub ops: HMap<TypeId, OpEntry>,
    pub op_names: IMap<&'static str, &'static OpDef>,
    pub types: HMap<TypeId, &'static RecordDef>,
    pub type_names: IMap<&'static str, &'static RecordDef>,
    pub attr_names: IMap<&'static str, &'static RecordDef>,
    pub dialects: IMap<&'static str, &'static str>,
    pub discardable: Vec<&'static DiscardableDef>,
}

pub(crate) static REGISTRY: LazyLock<Registry> = LazyLock::new(|| {
    let mut registry = Registry::default();
    for declaration in declarations() {
        let (noun, name, path, earlier) = match *declaration {
            Declaration::Op(def) => {
                let interface_verifiers = LazyLock::new(Box::new(|| interface_verifiers(def)) as _);
                registry.ops.insert(def.concrete.1, OpEntry { def, interface_verifiers });
                ("op", def.name, def.rust_name, registry.op_names.insert(def.name, def).map(|def| def.rust_name))
            }
            Declaration::Dialect(name, doc) => {
                // Several crates may add attributes to one dialect, and one of them documents it.
                registry.dialects.extend((!doc.is_empty()).then_some((name, doc)));
                continue;
            }
            Declaration::Discardable(def) => {
                let earlier = registry.discardable.iter().find(|earlier| earlier.key == def.key).copied();
                registry.discardable.push(def);
                ("discardable attribute", def.key.as_ref(), def.rust_name, earlier.map(|def| def.rust_name))
            }
            Declaration::Record(def) => {
                let (noun, names) = match def.kind {
                    RecordKind::Type { type_id, .. } => {
                        registry.types.insert(type_id, def);
                        ("type", &mut registry.type_names)
                    }
                    _ => ("attribute", &mut registry.attr_names),
                };
                (noun, def.name, def.rust_name, names.insert(def.name, def).map(|def| def.rust_name))
            }
        };
        if let Some(earlier) = earlier {
            panic!("the {noun} name `{name}` is declared twice, by `{earlier}` and by `{path}`; rename one");
        }
    }
    registry
});

pliron::context_registration!(register_all);

fn register_all(ctx: &mut Context) {
    REGISTRY.op_names.values().for_each(|def| (def.register)(ctx));
    for def in REGISTRY.type_names.values().chain(REGISTRY.attr_names.values()) {
        if let RecordKind::Type { register, .. } | RecordKind::Attribute { register, .. } = def.kind {
            register(ctx);
        }
    }
}

#[inline]
pub(crate) fn type_id_of(ctx: &Context, op: Ptr<Operation>) -> TypeId {
    let op = Operation::get_op_dyn(op, ctx);
    core::any::Any::type_id(op.op_ref())
}

/// The description of `op`, if it is a declared op.
#[inline]
pub fn def_of(ctx: &Context, op: Ptr<Operation>) -> Option<&'static OpDef> {
    REGISTRY.ops.get(&type_id_of(ctx, op)).map(|entry| entry.def)
}

/// The declared op with this `dialect.op` name.
pub fn op_named(name: &str) -> Option<&'static OpDef> {
    REGISTRY.op_names.get(name).copied()
}

pub(crate) fn dialect_of(name: &str) -> &str {
    name.split_once('.').map_or(name, |(dialect, _)| dialect)
}

fn by_name<T>(names: &IMap<&'static str, &'static T>) -> Vec<&'static T> {
    let mut entries: Vec<_> = names.iter().collect();
    entries.sort_by_key(|entry| entry.0);
    entries.into_iter().map(|entry| *entry.1).collect()
}

/// Every declared op of the program, in order of name.
pub fn ops() -> Vec<&'static OpDef> {
    by_name(&REGISTRY.op_names)
}

/// Every declared type of the program, in order of name.
pub fn types() -> Vec<&'static RecordDef> {
    by_name(&REGISTRY.type_names)
}

/// Every declared attribute of the program, in order of name.
pub fn attributes() -> Vec<&'static RecordDef> {
    by_name(&REGISTRY.attr_names)
}
