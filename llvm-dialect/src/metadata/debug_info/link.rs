//! What each field of a node may refer to.

use super::{DIBound, DINode, DIOperands, DISize, Kind};
use crate::metadata::{MdNodeAttr, MdNodeId, MdOperandAttr, MdRef};

/// The targets that a field takes.
#[derive(Clone, Copy)]
pub(crate) struct Link {
    /// A bit for each [`Kind`], and the bits below.
    targets: u64,
    /// Whether the field may not be null.
    pub is_required: bool,
    /// Whether the field is a tuple, whose operands are the targets.
    pub is_list: bool,
}

const TUPLE_BIT: u64 = 1 << 60;
const STRING_BIT: u64 = 1 << 61;
const CONSTANT_BIT: u64 = 1 << 62;
const NULL_BIT: u64 = 1 << 63;

impl Link {
    const fn to(targets: u64) -> Self {
        Self { targets, is_required: false, is_list: false }
    }

    const fn of(mut kinds: &[Kind]) -> Self {
        let mut targets = 0;
        while let [kind, rest @ ..] = kinds {
            targets |= 1 << *kind as u8;
            kinds = rest;
        }
        Self::to(targets)
    }

    pub const fn or(self, other: Self) -> Self {
        Self::to(self.targets | other.targets)
    }

    pub const fn required(self) -> Self {
        Self { is_required: true, ..self }
    }

    pub const fn list(self) -> Self {
        Self { is_list: true, ..self }
    }

    /// Whether it takes `target`. `node` is what that refers to, if it is a node.
    pub fn takes(self, target: Target, node: Option<&MdNodeAttr>) -> bool {
        let bit = match (target, node) {
            (_, Some(MdNodeAttr::Debug { node, .. })) => 1 << DINode::kind(node) as u8,
            (Target::Node(_), _) => TUPLE_BIT,
            (Target::Other(MdOperandAttr::Constant(_)), _) => CONSTANT_BIT,
            (Target::Other(_), _) => STRING_BIT,
            (Target::Null, _) => NULL_BIT,
        };
        self.targets & bit != 0
    }
}

pub(crate) const NULL: Link = Link::to(NULL_BIT);
/// Anything; but a list of these has no null.
pub(crate) const ANY: Link = Link::to(!NULL_BIT);
pub(crate) const COMPILE_UNIT: Link = Link::of(&[Kind::CompileUnit]);
pub(crate) const COMPOSITE_TYPE: Link = Link::of(&[Kind::CompositeType]);
pub(crate) const DERIVED_TYPE: Link = Link::of(&[Kind::DerivedType]);
pub(crate) const EXPRESSION: Link = Link::of(&[Kind::Expression]);
pub(crate) const FILE: Link = Link::of(&[Kind::File]);
pub(crate) const GLOBAL_VARIABLE: Link = Link::of(&[Kind::GlobalVariable]);
pub(crate) const GLOBAL_VARIABLE_EXPRESSION: Link = Link::of(&[Kind::GlobalVariableExpression]);
pub(crate) const IMPORTED_ENTITY: Link = Link::of(&[Kind::ImportedEntity]);
pub(crate) const LABEL: Link = Link::of(&[Kind::Label]);
pub(crate) const LOCAL_VARIABLE: Link = Link::of(&[Kind::LocalVariable]);
pub(crate) const LOCATION: Link = Link::of(&[Kind::Location]);
pub(crate) const MACRO: Link = Link::of(&[Kind::Macro, Kind::MacroFile]);
pub(crate) const SUBPROGRAM: Link = Link::of(&[Kind::Subprogram]);
pub(crate) const SUBROUTINE_TYPE: Link = Link::of(&[Kind::SubroutineType]);
pub(crate) const TEMPLATE_PARAMETER: Link = Link::of(&[Kind::TemplateTypeParameter, Kind::TemplateValueParameter]);
pub(crate) const DATA_TYPE: Link = Link::of(&[
    Kind::BasicType,
    Kind::FixedPointType,
    Kind::StringType,
    Kind::DerivedType,
    Kind::SubrangeType,
    Kind::CompositeType,
]);
pub(crate) const TYPE: Link = DATA_TYPE.or(SUBROUTINE_TYPE);
pub(crate) const LOCAL_SCOPE: Link = Link::of(&[Kind::Subprogram, Kind::LexicalBlock, Kind::LexicalBlockFile]);
pub(crate) const SCOPE: Link =
    Link::of(&[Kind::File, Kind::CompileUnit, Kind::Namespace, Kind::Module, Kind::CommonBlock])
        .or(LOCAL_SCOPE)
        .or(TYPE);
/// A number that is known only at run time.
pub(crate) const COMPUTED: Link = GLOBAL_VARIABLE.or(LOCAL_VARIABLE).or(EXPRESSION);
pub(crate) const SIZE: Link = COMPUTED.or(Link::to(CONSTANT_BIT));
/// Any node that stands for a DWARF entry.
pub(crate) const ENTITY: Link = Link::to(
    (TUPLE_BIT - 1)
        & !LOCATION.or(EXPRESSION).or(GLOBAL_VARIABLE_EXPRESSION).or(MACRO).or(Link::of(&[Kind::AssignId])).targets,
);

/// What a field or an operand holds.
#[derive(Clone, Copy)]
pub(crate) enum Target<'a> {
    Null,
    Node(MdNodeId),
    /// A string or a constant.
    Other(&'a MdOperandAttr),
}

impl<'a> From<&'a MdOperandAttr> for Target<'a> {
    fn from(operand: &'a MdOperandAttr) -> Self {
        match operand {
            MdOperandAttr::Null => Self::Null,
            MdOperandAttr::Node(id) => Self::Node(*id),
            other => Self::Other(other),
        }
    }
}

/// Is shown a field's name, what it takes, and one thing that it holds.
pub(crate) type Visit<'v> = dyn FnMut(&'static str, Link, Target) + 'v;

/// A field that refers to other metadata.
pub(crate) trait Linked {
    fn visit(&self, name: &'static str, link: Link, visit: &mut Visit);
}

impl Linked for MdRef {
    fn visit(&self, name: &'static str, link: Link, visit: &mut Visit) {
        visit(name, link, self.get().map_or(Target::Null, Target::Node));
    }
}

impl Linked for MdOperandAttr {
    fn visit(&self, name: &'static str, link: Link, visit: &mut Visit) {
        visit(name, link, self.into());
    }
}

impl Linked for Option<DISize> {
    fn visit(&self, name: &'static str, link: Link, visit: &mut Visit) {
        if let Some(DISize::Computed(operand)) = self {
            operand.visit(name, link, visit);
        }
    }
}

impl Linked for Option<DIBound> {
    fn visit(&self, name: &'static str, link: Link, visit: &mut Visit) {
        if let Some(DIBound::Computed(operand)) = self {
            operand.visit(name, link, visit);
        }
    }
}

impl Linked for Option<DIOperands> {
    fn visit(&self, name: &'static str, link: Link, visit: &mut Visit) {
        for operand in self.iter().flat_map(|operands| &operands.0) {
            operand.visit(name, link, visit);
        }
    }
}
