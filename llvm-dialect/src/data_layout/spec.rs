//! The layout string, parsed.

use alloc::{
    collections::{BTreeMap, BTreeSet},
    format,
    string::String,
    vec::Vec,
};

type Parsed<T> = Result<T, String>;

/// Widths and address spaces have 24 bits.
const MAX_NUMBER: u32 = (1 << 24) - 1;

/// Alignments in bytes.
#[derive(Clone, Copy, Debug)]
pub(super) struct Alignment {
    pub abi: u32,
    pub preferred: u32,
}

impl Alignment {
    pub const fn both(bytes: u32) -> Self {
        Self { abi: bytes, preferred: bytes }
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Pointer {
    pub bits: u32,
    pub index_bits: u32,
    pub alignment: Alignment,
}

/// What a layout string says, on top of LLVM's defaults. Alignments are keyed by width in bits.
#[derive(Clone, Debug)]
pub(super) struct Spec {
    pub big_endian: bool,
    pub alloca_space: u32,
    pub program_space: u32,
    pub globals_space: u32,
    pub aggregate: Alignment,
    pub integers: BTreeMap<u32, Alignment>,
    pub floats: BTreeMap<u32, Alignment>,
    pub vectors: BTreeMap<u32, Alignment>,
    pub pointers: BTreeMap<u32, Pointer>,
    pub space_names: BTreeMap<String, u32>,
    pub non_integral: BTreeSet<u32>,
}

impl Default for Spec {
    fn default() -> Self {
        let natural = |bits: u32| (bits, Alignment::both(bits / 8));
        let pointer = Pointer { bits: 64, index_bits: 64, alignment: Alignment::both(8) };
        let long = (64, Alignment { abi: 4, preferred: 8 });
        Self {
            big_endian: false,
            alloca_space: 0,
            program_space: 0,
            globals_space: 0,
            aggregate: Alignment { abi: 1, preferred: 8 },
            integers: [natural(8), natural(16), natural(32), long].into(),
            floats: BTreeMap::new(),
            vectors: BTreeMap::new(),
            pointers: [(0, pointer)].into(),
            space_names: BTreeMap::new(),
            non_integral: BTreeSet::new(),
        }
    }
}

impl Spec {
    pub fn parse(layout: &str) -> Parsed<Self> {
        let mut spec = Self::default();
        if !layout.is_empty() {
            for item in layout.split('-') {
                spec.add(item).map_err(|why| format!("in {item:?}, {why}"))?;
            }
        }
        Ok(spec)
    }

    pub fn pointer(&self, address_space: u32) -> Pointer {
        *self.pointers.get(&address_space).unwrap_or(&self.pointers[&0])
    }

    /// That of the next width that is listed, or else of the widest.
    pub fn integer_alignment(&self, bits: u32) -> Alignment {
        let listed = self.integers.range(bits..).next().or(self.integers.last_key_value());
        listed.map_or(Alignment::both(1), |(_, alignment)| *alignment)
    }

    fn add(&mut self, item: &str) -> Parsed<()> {
        if let Some(spaces) = item.strip_prefix("ni") {
            return self.add_non_integral(spaces);
        }
        let mut letters = item.chars();
        let kind = letters.next().ok_or("a specification is missing")?;
        let rest = letters.as_str();
        let parts: Vec<&str> = rest.split(':').collect();
        match (kind, &parts[..]) {
            ('e' | 'E', [""]) => self.big_endian = kind == 'E',
            ('A', _) => self.alloca_space = address_space(rest)?,
            ('P', _) => self.program_space = address_space(rest)?,
            ('G', _) => self.globals_space = address_space(rest)?,
            ('i' | 'f' | 'v', [bits, abi, preferred @ ..]) if preferred.len() < 2 => {
                let (bits, alignment) = (width(bits)?, alignments(bytes(abi)?, preferred.first())?);
                match kind {
                    'i' if bits == 8 && alignment.abi != 1 => return Err("i8 must be aligned to 8 bits".into()),
                    'i' => self.integers.insert(bits, alignment),
                    'f' => self.floats.insert(bits, alignment),
                    _ => self.vectors.insert(bits, alignment),
                };
            }
            ('a', [size, abi, preferred @ ..])
                if preferred.len() < 2 && (size.is_empty() || number(size) == Some(0)) =>
            {
                let abi = if number(abi) == Some(0) { 1 } else { bytes(abi)? };
                self.aggregate = alignments(abi, preferred.first())?;
            }
            ('p', [head, bits, abi, optional @ ..]) if optional.len() < 3 => {
                let bits = width(bits)?;
                let index_bits = optional.get(1).map_or(Ok(bits), |index| width(index))?;
                if index_bits > bits {
                    return Err("the index is wider than the pointer".into());
                }
                let alignment = alignments(bytes(abi)?, optional.first())?;
                let space = self.add_pointer_head(head)?;
                self.pointers.insert(space, Pointer { bits, index_bits, alignment });
            }
            // The rest have no bearing on the layout of a type.
            ('n', widths) => widths.iter().try_for_each(|bits| width(bits).map(drop))?,
            ('S', _) => drop(bytes(rest)?),
            ('F', _) if rest.starts_with(['i', 'n']) => drop(bytes(&rest[1..])?),
            ('m', ["", "e" | "l" | "o" | "m" | "x" | "w" | "a"]) | ('s', _) => {}
            _ => return Err("the specification is unknown or has the wrong parts".into()),
        }
        Ok(())
    }

    fn add_non_integral(&mut self, spaces: &str) -> Parsed<()> {
        for space in spaces.strip_prefix(':').ok_or("`ni` takes `:` and address spaces")?.split(':') {
            self.mark_non_integral(address_space(space)?)?;
        }
        Ok(())
    }

    fn mark_non_integral(&mut self, space: u32) -> Parsed<()> {
        if space == 0 {
            return Err("pointers in address space 0 must be plain integers".into());
        }
        self.non_integral.insert(space);
        Ok(())
    }

    /// Reads `[flags][address space][(name)]`, and gives the address space.
    fn add_pointer_head(&mut self, head: &str) -> Parsed<u32> {
        let unflagged = head.trim_start_matches(['e', 'u']);
        let named = unflagged.strip_suffix(')').and_then(|text| text.split_once('('));
        let digits = named.map_or(unflagged, |(digits, _)| digits);
        let space = if digits.is_empty() { 0 } else { address_space(digits)? };
        if unflagged != head {
            self.mark_non_integral(space)?;
        }
        if let Some((_, name)) = named {
            let is_word = name.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            if !is_word || matches!(name, "" | "A" | "G" | "P") || self.space_names.insert(name.into(), space).is_some()
            {
                return Err("the name of the address space is malformed or taken".into());
            }
        }
        Ok(space)
    }
}

fn number(text: &str) -> Option<u32> {
    text.parse().ok().filter(|&number| number <= MAX_NUMBER && !text.starts_with('+'))
}

fn address_space(text: &str) -> Parsed<u32> {
    number(text).ok_or_else(|| format!("an address space must be a number up to {MAX_NUMBER}"))
}

fn width(text: &str) -> Parsed<u32> {
    number(text).filter(|&bits| bits > 0).ok_or_else(|| format!("a width must be a number from 1 to {MAX_NUMBER}"))
}

/// An alignment that is written in bits.
fn bytes(text: &str) -> Parsed<u32> {
    let bits = number(text).filter(|bits| bits.is_power_of_two() && (8..1 << 16).contains(bits));
    Ok(bits.ok_or("an alignment must be a power of two from 8 to 32768")? / 8)
}

fn alignments(abi: u32, preferred: Option<&&str>) -> Parsed<Alignment> {
    let preferred = preferred.map_or(Ok(abi), |text| bytes(text))?;
    if preferred < abi {
        return Err("the preferred alignment is less than the ABI's".into());
    }
    Ok(Alignment { abi, preferred })
}
