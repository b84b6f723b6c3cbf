//! Calling conventions, attributes and attribute groups.

use std::borrow::Cow;

use bitflags::Flags;
use llvm_dialect::{attributes::CallingConvAttr, llvm_attrs::*, types::TypeKind};
use pliron::{builtin::attributes::IntegerAttr, result::Result, utils::table::HMap};

use super::Reader;
use crate::spellings::{FIRST_RISCV_VLS, LEGACY_MEMORY, MEMORY_KINDS};

type Entry<'a> = (Cow<'a, str>, LlvmAttrValue);

#[derive(Default)]
pub(super) struct Attrs<'a> {
    groups: HMap<u32, LlvmAttributesAttr>,
    /// Sets by their text, so that equal ones share their memory.
    by_text: HMap<&'a [u8], LlvmAttributesAttr>,
    entries: Vec<Entry<'a>>,
}

impl<'a> Reader<'a> {
    /// Takes a calling convention. It is C's if none comes next.
    pub fn calling_conv(&mut self) -> Result<CallingConvAttr> {
        let (start, word) = (self.pos, self.peek_word());
        match word {
            [b'c', b'c'] | [b'c', b'c', b'0'..=b'9', ..] => {
                self.advance(2);
                self.unsigned32().map(CallingConvAttr::new)
            }
            b"riscv_vls_cc" => {
                self.advance(word.len());
                let length = if self.peek() == b'(' { self.parenthesized(Self::unsigned32)? } else { 128 };
                if !length.is_power_of_two() || !(32..=65536).contains(&length) {
                    return Err(self.error(start, "the vector length is a power of two from 32 to 65536"));
                }
                Ok(CallingConvAttr::new(FIRST_RISCV_VLS + (length / 32).ilog2()))
            }
            _ => {
                let named = CallingConvAttr::from_keyword(self.peek_str());
                Ok(named.inspect(|_| self.advance(word.len())).unwrap_or_default())
            }
        }
    }

    /// Takes the attributes of a parameter or a result.
    pub fn attrs(&mut self) -> Result<LlvmAttributesAttr> {
        let start = self.pos;
        self.attrs.entries.clear();
        while let Some(entry) = self.attribute(false)? {
            self.attrs.entries.push(entry);
        }
        if self.pos == start {
            return Ok(LlvmAttributesAttr::new());
        }
        let Attrs { by_text, entries, .. } = &mut self.attrs;
        Ok(by_text.entry(&self.src[start..self.pos]).or_insert_with(|| entries.drain(..).collect()).clone())
    }

    /// Takes the attributes of a function or a call. As in LLVM, a group that is not defined is
    /// empty.
    pub fn fn_attrs(&mut self) -> Result<LlvmAttributesAttr> {
        self.function_attributes(false)
    }

    fn function_attributes(&mut self, in_group: bool) -> Result<LlvmAttributesAttr> {
        let (mut entries, mut groups) = (Vec::new(), smallvec::SmallVec::<[_; 2]>::new());
        let mut legacy_memory = None;
        loop {
            let start = self.pos;
            if !in_group && self.peek() == b'#' && self.peek_at(1).is_ascii_digit() {
                self.pos += 1;
                let number = self.unsigned32()?;
                groups.extend(self.attrs.groups.get(&number).cloned());
            } else if let Some(&(_, effects)) = LEGACY_MEMORY.iter().find(|(word, _)| self.eat_word(word)) {
                legacy_memory = Some(legacy_memory.unwrap_or(effects).intersection(effects));
                // It keeps this place, and gets its final value below.
                entries.push(("memory".into(), effects.into()));
            } else if let Some(entry) = self.attribute(in_group)? {
                let keyword = Keyword::find(&entry.0).filter(|_| entry.1.text().is_none());
                if keyword.is_some_and(|keyword| !keyword.applies_to_functions() && keyword.name != "align") {
                    return Err(
                        self.error(start, format_args!("the attribute `{}` does not apply to a function", entry.0))
                    );
                }
                // LLVM drops a range that has no bounds.
                if entry.0 != "vscale_range" || entry.1 != LlvmAttrValue::Int(0) {
                    entries.push(entry);
                }
            } else {
                break;
            }
        }
        entries.extend(legacy_memory.map(|effects| ("memory".into(), effects.into())));
        if entries.is_empty() && groups.len() <= 1 {
            return Ok(groups.pop().unwrap_or_default());
        }
        let from_groups =
            groups.iter().flat_map(|group| group.iter()).map(|(name, value)| (name.into(), value.clone()));
        Ok(entries.into_iter().chain(from_groups).collect())
    }

    /// Takes what follows `attributes`. As in LLVM, it replaces an earlier group of its number.
    pub(super) fn attribute_group(&mut self) -> Result<()> {
        self.expect(b'#')?;
        let number = self.unsigned32()?;
        self.expect(b'=')?;
        self.expect(b'{')?;
        let start = self.pos;
        let group = self.function_attributes(true)?;
        if self.pos == start {
            return Err(self.expected("an attribute"));
        }
        self.attrs.groups.insert(number, group);
        self.expect(b'}')
    }

    fn attribute(&mut self, in_group: bool) -> Result<Option<Entry<'a>>> {
        if self.peek() == b'"' {
            return self.string_attribute().map(Some);
        }
        if self.eat_word("nocapture") {
            return Ok(Some(("captures".into(), Captures::NONE.into())));
        }
        let Some(keyword) = Keyword::find(self.peek_str()) else { return Ok(None) };
        self.advance(keyword.name.len());
        let value = match (keyword.value, keyword.name) {
            (ValueKind::Unit, _) => LlvmAttrValue::Unit,
            (_, "align" | "alignstack") if in_group => {
                LlvmAttrValue::Int(self.expect(b'=').and_then(|()| self.unsigned())?)
            }
            (_, "align") if self.peek() != b'(' => LlvmAttrValue::Int(self.unsigned()?),
            (_, "uwtable") if self.peek() != b'(' => UnwindTable::Async.into(),
            _ => self.parenthesized(|reader| reader.attribute_argument(keyword))?,
        };
        Ok(Some((keyword.name.into(), value)))
    }

    fn string_attribute(&mut self) -> Result<Entry<'a>> {
        let name = llvm_dialect::names::to_text(&self.string()?);
        let value = if self.eat(b'=') { self.string()?.into_owned() } else { Vec::new() };
        Ok((name.into(), LlvmAttrValue::from_text(value)))
    }

    fn attribute_argument(&mut self, keyword: &Keyword) -> Result<LlvmAttrValue> {
        Ok(match keyword.name {
            _ if keyword.value == ValueKind::Type => LlvmAttrValue::Type(self.ty()?),
            "memory" => self.memory_effects()?.into(),
            "captures" => self.captures()?.into(),
            "range" => self.value_range()?,
            "initializes" => {
                let mut ranges = vec![self.offset_range()?];
                while self.eat(b',') {
                    ranges.push(self.offset_range()?);
                }
                LlvmAttrValue::Ranges(ranges)
            }
            "nofpclass" if !self.at_number() => {
                let mut classes: FloatClasses = self.flag("a class of floats")?;
                while self.peek() != b')' {
                    classes |= self.flag("a class of floats")?;
                }
                classes.into()
            }
            "allockind" => {
                let start = self.pos;
                let kinds: Option<AllocKind> =
                    self.string()?.split(|&byte| byte == b',').map(flag_named::<AllocKind>).collect();
                kinds
                    .ok_or_else(|| {
                        self.error(start, "this is not a list of allocation kinds, such as \"alloc,zeroed\"")
                    })?
                    .into()
            }
            "uwtable" if self.eat_word("sync") => UnwindTable::Sync.into(),
            "uwtable" => self.expect_word("async").map(|()| UnwindTable::Async)?.into(),
            "allocsize" => self.one_or_two().map(|(size, count)| AllocSize { size, count })?.into(),
            "vscale_range" => self.one_or_two().map(|(min, max)| VScaleRange { min, max: max.unwrap_or(min) })?.into(),
            _ => LlvmAttrValue::Int(self.unsigned()?),
        })
    }

    fn one_or_two(&mut self) -> Result<(u32, Option<u32>)> {
        Ok((self.unsigned32()?, self.eat(b',').then(|| self.unsigned32()).transpose()?))
    }

    fn flag<F: Flags + Copy>(&mut self, what: &str) -> Result<F> {
        let word = self.peek_word();
        let flag = flag_named(word).ok_or_else(|| self.expected(what))?;
        self.advance(word.len());
        Ok(flag)
    }

    fn access(&mut self) -> Result<Access> {
        if self.eat_word("none") { Ok(Access::empty()) } else { self.flag("`none`, `read`, `write` or `readwrite`") }
    }

    fn memory_effects(&mut self) -> Result<MemoryEffects> {
        let mut effects = None;
        loop {
            effects = Some(match MEMORY_KINDS.iter().find(|(word, _)| self.eat_word(word)) {
                Some(&(_, kind)) => {
                    self.expect(b':')?;
                    effects.unwrap_or(MemoryEffects::everywhere(Access::empty())).with(kind, self.access()?)
                }
                None if effects.is_none() => MemoryEffects::everywhere(self.access()?),
                None => return Err(self.expected("a kind of memory, such as `argmem`")),
            });
            if let Some(effects) = effects.filter(|_| !self.eat(b',')) {
                return Ok(effects);
            }
        }
    }

    fn captures(&mut self) -> Result<Captures> {
        let otherwise = if self.at_word("ret") { CaptureParts::empty() } else { self.capture_parts()? };
        if !self.eat_word("ret") {
            return Ok(Captures { by_result: otherwise, otherwise });
        }
        self.expect(b':')?;
        Ok(Captures { by_result: self.capture_parts()?, otherwise })
    }

    /// Takes `none` or a list of parts, up to a `)` or a `ret`.
    fn capture_parts(&mut self) -> Result<CaptureParts> {
        let (is_none, mut parts) = (self.eat_word("none"), CaptureParts::empty());
        loop {
            if !is_none {
                parts |= self.flag("a part of a pointer, such as `address`")?;
            }
            if self.peek() == b')' {
                return Ok(parts);
            }
            self.expect(b',')?;
            if self.at_word("ret") {
                return Ok(parts);
            }
            if is_none {
                return Err(self.expected("`ret` after `none`"));
            }
        }
    }

    fn value_range(&mut self) -> Result<LlvmAttrValue> {
        let start = self.pos;
        let ty = self.ty()?;
        let TypeKind::Integer(width) = TypeKind::of(self.ctx, ty) else {
            return Err(self.error(start, "a range has an integer type"));
        };
        let low = self.range_bound(width)?;
        self.expect(b',')?;
        Ok(LlvmAttrValue::Range(Box::new(ValueRange { low, high: self.range_bound(width)? })))
    }

    /// Takes an integer that, unlike a constant, may not be cut to its width.
    fn range_bound(&mut self, width: u32) -> Result<IntegerAttr> {
        let start = self.pos;
        if width < i128::BITS - 1 && !(-1 << (width - 1)..1 << width).contains(&self.number::<i128>()?) {
            return Err(self.error(start, format_args!("this number does not fit in {width} bits")));
        }
        self.pos = start;
        let ty = self.int_type(width);
        self.integer(ty)
    }
}

/// The flag whose name is `word` in capitals.
fn flag_named<F: Flags + Copy>(word: &[u8]) -> Option<F> {
    let spells = |name: &str| name.bytes().map(|byte| byte.to_ascii_lowercase()).eq(word.iter().copied());
    F::FLAGS.iter().find(|flag| spells(flag.name())).map(|flag| *flag.value())
}
