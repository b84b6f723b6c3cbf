//! Nodes for the types of the source language.

use super::{debug_nodes, fields::*, link::*};
use crate::metadata::{MdOperandAttr, MdRef, dwarf::*};

debug_nodes! {
    /// A primitive type, such as `int`.
    DIBasicType {
        /// A base type or an unspecified one.
        tag: DwTag = DwTag::base_type,
        /// Its name.
        name: ByteString = NO_TEXT,
        /// Its size.
        size: Option<DISize> => SIZE,
        /// Its alignment in bits, if forced.
        align: u32 = 0,
        /// The bits that hold its value, if fewer than `size`.
        data_size: u32 = 0,
        /// How it encodes values.
        encoding: DwAte = DwAte(0),
        /// How many bit patterns are no value of it.
        #[param(key = "num_extra_inhabitants")]
        num_extra_inhabitants: u32 = 0,
        /// Its properties.
        flags: DIFlags = DIFlags::Zero,
    }

    /// An integer type that is scaled by a fixed factor.
    DIFixedPointType {
        /// Always a base type.
        tag: DwTag = DwTag::base_type,
        /// Its name.
        name: ByteString = NO_TEXT,
        /// Its size.
        size: Option<DISize> => SIZE,
        /// Its alignment in bits, if forced.
        align: u32 = 0,
        /// Signed or unsigned.
        encoding: DwAte = DwAte(0),
        /// Its properties.
        flags: DIFlags = DIFlags::Zero,
        /// Whether `factor` or the fraction gives the scale.
        kind: FixedPointKind = FixedPointKind::Binary,
        /// The power of 2 or 10.
        factor: i32 = 0,
        /// Of a rational scale.
        numerator: Option<DIInteger>,
        /// Of a rational scale.
        denominator: Option<DIInteger>,
    }

    /// A character string of Fortran.
    DIStringType {
        /// Always a string type.
        tag: DwTag = DwTag::string_type,
        /// Its name.
        name: ByteString = NO_TEXT,
        /// The variable that holds its length.
        string_length: MdOperandAttr = MdOperandAttr::Null => ANY,
        /// Computes its length.
        string_length_expression: MdRef = MdRef::Null => ANY,
        /// Computes the address of its characters.
        string_location_expression: MdRef = MdRef::Null => ANY,
        /// Its size.
        size: Option<DISize> => ANY,
        /// Its alignment in bits, if forced.
        align: u32 = 0,
        /// How it encodes characters.
        encoding: DwAte = DwAte(0),
    }

    /// A type made from one other type: a pointer, a qualifier, a typedef or a member.
    DIDerivedType {
        /// Which of those it is.
        tag: DwTag,
        /// Its name.
        name: ByteString = NO_TEXT,
        /// What it is declared in.
        scope: MdRef = MdRef::Null => SCOPE,
        /// The file of its declaration.
        file: MdRef = MdRef::Null => FILE,
        /// The line of its declaration.
        line: u32 = 0,
        /// The type that it is made from; null for `void`.
        base_type: MdRef => TYPE,
        /// Its size.
        size: Option<DISize> => SIZE,
        /// Its alignment in bits, if forced.
        align: u32 = 0,
        /// The offset of a member.
        offset: Option<DISize> => ANY,
        /// Its properties.
        flags: DIFlags = DIFlags::Zero,
        /// By tag: a class, a constant value, a discriminant or a bit field's storage offset.
        extra_data: MdOperandAttr = MdOperandAttr::Null => ANY,
        /// The address space of a pointer.
        dwarf_address_space: Option<u32>,
        /// Pairs of a name and a value.
        annotations: MdRef = MdRef::Null => ANY,
        /// The key that signs the pointer.
        #[param(check = InRange<0, 7>)]
        ptr_auth_key: u8 = 0,
        /// Whether the signature covers the pointer's own address.
        ptr_auth_is_address_discriminated: bool = false,
        /// A constant that the signature covers.
        ptr_auth_extra_discriminator: u16 = 0,
        /// Whether it is an Objective-C `isa` pointer.
        ptr_auth_isa_pointer: bool = false,
        /// Whether null is signed too.
        ptr_auth_authenticates_null_values: bool = false,
    }

    /// A type that is limited to a range of another, as in Ada.
    DISubrangeType {
        /// Its name.
        name: ByteString = NO_TEXT,
        /// The file of its declaration.
        file: MdRef = MdRef::Null => ANY,
        /// The line of its declaration.
        line: u32 = 0,
        /// What it is declared in.
        scope: MdRef = MdRef::Null => ANY,
        /// Its size.
        size: Option<DISize> => SIZE,
        /// Its alignment in bits, if forced.
        align: u32 = 0,
        /// Its properties.
        flags: DIFlags = DIFlags::Zero,
        /// The type that it limits.
        base_type: MdRef = MdRef::Null => TYPE,
        /// Its least value.
        lower_bound: Option<DIBound> => SIZE.or(DERIVED_TYPE),
        /// Its greatest value.
        upper_bound: Option<DIBound> => SIZE.or(DERIVED_TYPE),
        /// The bits between the elements that it indexes.
        stride: Option<DIBound> => SIZE,
        /// What is added to the stored value.
        bias: Option<DIBound> => SIZE,
    }

    /// A type with elements: a struct, class, union, array, enum or variant part.
    DICompositeType {
        /// Which of those it is.
        tag: DwTag,
        /// Its name.
        name: ByteString = NO_TEXT,
        /// What it is declared in.
        scope: MdRef = MdRef::Null => SCOPE,
        /// The file of its declaration.
        file: MdRef = MdRef::Null => FILE,
        /// The line of its declaration.
        line: u32 = 0,
        /// The element type of an array, or the integer type of an enum.
        base_type: MdRef = MdRef::Null => TYPE,
        /// Its size.
        size: Option<DISize> => SIZE,
        /// Its alignment in bits, if forced.
        align: u32 = 0,
        /// Its offset in what holds it.
        offset: Option<DISize> => ANY,
        /// How many bit patterns are no value of it.
        #[param(key = "num_extra_inhabitants")]
        num_extra_inhabitants: u32 = 0,
        /// Its properties.
        flags: DIFlags = DIFlags::Zero,
        /// Its members, dimensions or cases.
        elements: MdRef = MdRef::Null => ANY.list(),
        /// The language of its runtime.
        runtime_lang: DwLang = DwLang(0),
        /// The type that holds the pointer to its virtual table.
        vtable_holder: MdRef = MdRef::Null => TYPE,
        /// Its template arguments.
        template_params: MdRef = MdRef::Null => TEMPLATE_PARAMETER.list(),
        /// A name by which equal types of different modules are merged.
        identifier: ByteString = NO_TEXT,
        /// The member that selects a variant.
        discriminator: MdRef = MdRef::Null => DERIVED_TYPE,
        /// Where an array's elements are.
        data_location: MdOperandAttr = MdOperandAttr::Null => ANY,
        /// Whether a pointer array has a target.
        associated: MdOperandAttr = MdOperandAttr::Null => ANY,
        /// Whether an array is allocated.
        allocated: MdOperandAttr = MdOperandAttr::Null => ANY,
        /// The number of an array's dimensions.
        rank: Option<DIBound> => ANY,
        /// Pairs of a name and a value.
        annotations: MdRef = MdRef::Null => ANY,
        /// The generic type that it is an instance of.
        specification: MdRef = MdRef::Null => ANY,
        /// Whether an enum is open or closed.
        enum_kind: Option<DwEnumKind>,
        /// The bits between an array's elements.
        bit_stride: MdOperandAttr = MdOperandAttr::Null => ANY,
    }

    /// The signature of a function.
    DISubroutineType {
        /// Its properties.
        flags: DIFlags = DIFlags::Zero,
        /// Its calling convention.
        cc: DwCc = DwCc(0),
        /// The result type, then the parameters' types. Null is `void`, or at the end `...`.
        types: MdRef => TYPE.or(NULL).list(),
    }

    /// One dimension of an array.
    DISubrange {
        /// The number of elements; -1 if unknown.
        count: Option<DIBound> => SIZE,
        /// The first index.
        lower_bound: Option<DIBound> => SIZE,
        /// The last index, unless there is a `count`.
        upper_bound: Option<DIBound> => SIZE,
        /// The distance between elements.
        stride: Option<DIBound> => SIZE,
    }

    /// Every dimension of an array whose rank is known only at run time.
    DIGenericSubrange {
        /// The number of elements.
        count: Option<DIBound> => COMPUTED,
        /// The first index.
        lower_bound: Option<DIBound> => COMPUTED,
        /// The last index, unless there is a `count`.
        upper_bound: Option<DIBound> => COMPUTED,
        /// The distance between elements.
        stride: Option<DIBound> => COMPUTED,
    }

    /// One case of an enum.
    DIEnumerator {
        /// Its name.
        name: ByteString,
        /// Its value.
        value: DIInteger,
        /// Whether the value is unsigned.
        is_unsigned: bool = false,
    }

    /// A type that a template is given.
    DITemplateTypeParameter {
        /// The parameter's name.
        name: ByteString = NO_TEXT,
        /// The type.
        #[param(key = "type")]
        ty: MdRef => TYPE,
        /// Whether it is the default argument.
        defaulted: bool = false,
    }

    /// A value, a template or a pack that a template is given.
    DITemplateValueParameter {
        /// Which of those it is.
        tag: DwTag = DwTag::template_value_parameter,
        /// The parameter's name.
        name: ByteString = NO_TEXT,
        /// The value's type.
        #[param(key = "type")]
        ty: MdRef = MdRef::Null => TYPE,
        /// Whether it is the default argument.
        defaulted: bool = false,
        /// A constant, a template's name or a list of parameters.
        value: MdOperandAttr => ANY,
    }
}
