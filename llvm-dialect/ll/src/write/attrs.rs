//! Calling conventions, attributes and attribute groups, in spellings that LLVM 15 reads too
//! wherever there is one.

use bitflags::Flags;
use llvm_dialect::{attributes::CallingConvAttr, llvm_attrs::*};
use pliron::utils::table::ISet;

use super::Writer;
use crate::spellings::{LEGACY_MEMORY, MEMORY_KINDS};

pub(super) type Groups = ISet<LlvmAttributesAttr>;

impl Writer<'_> {
    /// Writes a convention and a space, unless it is C's.
    pub fn calling_conv(&mut self, convention: CallingConvAttr) {
        match convention.keyword() {
            _ if convention == CallingConvAttr::C => {}
            Some(keyword) => self.between(keyword, " ", |_| {}),
            None => self.between("cc ", " ", |w| w.unsigned(convention.number().into())),
        }
    }

    /// Writes the attributes of a parameter or a result, each followed by a space.
    pub fn attrs(&mut self, attrs: &LlvmAttributesAttr) {
        for (name, value) in attrs.iter() {
            self.attribute(name, value, false);
            self.byte(b' ');
        }
    }

    /// Writes ` #N` for the attributes of a function or a call, if there are any.
    pub fn fn_attrs(&mut self, attrs: &LlvmAttributesAttr) {
        if !attrs.is_empty() {
            let (number, _) = self.attr_groups.insert_full(attrs.clone());
            self.text(" #");
            self.unsigned(number as u64);
        }
    }

    pub(super) fn attribute_groups(&mut self) {
        for (number, group) in std::mem::take(&mut self.attr_groups).iter().enumerate() {
            self.between("attributes #", " = { ", |w| w.unsigned(number as u64));
            for (name, value) in group.iter() {
                self.attribute(name, value, true);
                self.byte(b' ');
            }
            self.text("}\n");
        }
    }

    fn attribute(&mut self, name: &str, value: &LlvmAttrValue, in_group: bool) {
        match value {
            LlvmAttrValue::Unit => self.text(name),
            &LlvmAttrValue::Int(number) => self.number_attribute(name, number, in_group),
            &LlvmAttrValue::Type(ty) => self.call(name, |w| w.ty(ty)),
            LlvmAttrValue::Ranges(ranges) => self.call(name, |w| w.list(ranges, Self::param)),
            LlvmAttrValue::Range(range) => self.call(name, |w| {
                w.ty(range.low.get_type().into());
                w.byte(b' ');
                w.list([&range.low, &range.high], Self::integer);
            }),
            LlvmAttrValue::Str(_) | LlvmAttrValue::Bytes(_) => {
                self.string(&llvm_dialect::names::to_bytes(name));
                if let Some(text @ [_, ..]) = value.text() {
                    self.between("=", "", |w| w.string(text));
                }
            }
        }
    }

    /// Writes `name(..)`.
    fn call(&mut self, name: &str, argument: impl FnOnce(&mut Self)) {
        self.text(name);
        self.between("(", ")", argument);
    }

    fn number_attribute(&mut self, name: &str, number: u64, in_group: bool) {
        let numbers =
            |w: &mut Self, numbers: &[Option<u32>]| w.list(numbers.iter().flatten(), |w, &n| w.unsigned(n.into()));
        match name {
            "align" | "alignstack" if in_group => {
                self.text(name);
                self.between("=", "", |w| w.unsigned(number));
            }
            "align" => self.between("align ", "", |w| w.unsigned(number)),
            "memory" => self.memory(number.into()),
            "captures" => self.captures(number.into()),
            "uwtable" => self.text(if UnwindTable::from(number) == UnwindTable::Sync { "uwtable(sync)" } else { name }),
            "nofpclass" => self.call(name, |w| w.flags(FloatClasses::from(number), " ")),
            "allockind" => self.between("allockind(\"", "\")", |w| w.flags(AllocKind::from(number), ",")),
            "allocsize" => {
                let AllocSize { size, count } = number.into();
                self.call(name, |w| numbers(w, &[Some(size), count]));
            }
            "vscale_range" => {
                let VScaleRange { min, max } = number.into();
                self.call(name, |w| numbers(w, &[Some(min), Some(max)]));
            }
            _ => self.call(name, |w| w.unsigned(number)),
        }
    }

    /// Writes the names of the flags in small letters, or `none`.
    fn flags(&mut self, flags: impl Flags, separator: &str) {
        if flags.is_empty() {
            self.text("none");
        }
        for (index, (name, _)) in flags.iter_names().enumerate() {
            self.text(if index > 0 { separator } else { "" });
            self.out.extend(name.bytes().map(|byte| byte.to_ascii_lowercase()));
        }
    }

    fn memory(&mut self, effects: MemoryEffects) {
        let mut pairs = LEGACY_MEMORY.iter().flat_map(|first| LEGACY_MEMORY.iter().map(move |second| (first, second)));
        if let Some((word, _)) = LEGACY_MEMORY.iter().find(|entry| entry.1 == effects) {
            return self.text(word);
        }
        if let Some((first, second)) = pairs.find(|(first, second)| first.1.intersection(second.1) == effects) {
            return self.between(first.0, second.0, |w| w.byte(b' '));
        }
        let default = effects.access(MemoryKind::Other);
        self.call("memory", |w| {
            w.flags(default, "");
            for (word, kind) in MEMORY_KINDS.into_iter().filter(|entry| effects.access(entry.1) != default) {
                w.between(", ", ": ", |w| w.text(word));
                w.flags(effects.access(kind), "");
            }
        });
    }

    fn captures(&mut self, captures: Captures) {
        if captures == Captures::NONE {
            return self.text("nocapture");
        }
        self.call("captures", |w| {
            w.flags(captures.otherwise, ", ");
            if captures.by_result != captures.otherwise {
                w.text(", ret: ");
                w.flags(captures.by_result, ", ");
            }
        });
    }
}
