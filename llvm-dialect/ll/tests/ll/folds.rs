//! Compares every fold with LLVM's result, on edge values and seeded random ones.
//!
//! A case is two functions. `@valueN` holds the instruction. `@brokenN` says, in plain instructions,
//! whether its operands break the promise of a flag, since LLVM's own folder ignores most flags.

use std::{collections::HashMap, fmt::Write};

use crate::{passes::optimize, support::llvm_tool};

const SEED: u64 = 0x5EED_F01D;
const PAIRS_PER_FORM: usize = 24;
const WIDTHS: [u32; 6] = [1, 8, 33, 64, 128, 129];

/// Each float type's name, exponent bits and fraction bits.
const FLOATS: [(&str, u32, u32); 4] = [("half", 5, 10), ("bfloat", 8, 7), ("float", 8, 23), ("double", 11, 52)];

struct Case {
    ty: String,
    instruction: String,
    /// Instructions that end by defining `%broken`.
    broken: String,
    /// Whether the docs say that this is not folded.
    may_stay: bool,
}

struct Cases {
    all: Vec<Case>,
    state: u64,
}

#[derive(Clone)]
struct Float {
    text: String,
    is_denormal: bool,
}

const NEVER: &str = "%broken = or i1 false, false";

impl Cases {
    fn random(&mut self) -> u64 {
        self.state ^= self.state << 13;
        self.state ^= self.state >> 7;
        self.state ^= self.state << 17;
        self.state
    }

    fn pick<T: Clone>(&mut self, items: &[T]) -> T {
        items[self.random() as usize % items.len()].clone()
    }

    fn add(&mut self, ty: &str, instruction: String, broken: &str, may_stay: bool) {
        self.all.push(Case { ty: ty.into(), instruction, broken: broken.into(), may_stay });
    }

    fn ints(&mut self, width: u32) -> Vec<String> {
        if width == 1 {
            return ["true", "false", "poison"].map(String::from).into();
        }
        let spare = 128 - width.min(128);
        let random = (i128::from(self.random()) << 64 | i128::from(self.random())) >> spare;
        let (min, max, width) = (i128::MIN >> spare, i128::MAX >> spare, i128::from(width));
        let edges = [0, 1, 2, 3, -1, -2, min, min + 1, max, max / 2 + 1, width - 1, width, random];
        edges.iter().map(i128::to_string).chain(["poison".into()]).collect()
    }

    fn floats(&mut self, (name, exponent, fraction): (&str, u32, u32)) -> Vec<Float> {
        let infinity = ((1u64 << exponent) - 1) << fraction;
        let (one, unit) = (infinity >> 1 & infinity, 1 << fraction);
        let (half, two_to_the_7, quiet_nan) = (one - unit, one + 7 * unit, infinity | unit >> 1);
        let random = self.random() % infinity;
        let edges = [0, 1, unit, half, one, one + 1, two_to_the_7, infinity - 1, infinity, quiet_nan, random];
        let mut floats = vec![Float { text: "poison".into(), is_denormal: false }];
        for magnitude in edges {
            for bits in [magnitude, magnitude | 1 << (exponent + fraction)] {
                // Only the positive NaN is one of pliron's floats, which are what folds work on.
                if magnitude == quiet_nan && bits != magnitude {
                    continue;
                }
                let text = match name {
                    "half" => format!("0xH{bits:04X}"),
                    "bfloat" => format!("0xR{bits:04X}"),
                    "float" => format!("0x{:016X}", f64::from(f32::from_bits(bits as u32)).to_bits()),
                    _ => format!("0x{bits:016X}"),
                };
                floats.push(Float { text, is_denormal: (1..unit).contains(&magnitude) });
            }
        }
        floats
    }

    fn integer_arithmetic(&mut self, width: u32) {
        let (t, wide, values) = (format!("i{width}"), format!("i{}", 2 * width + 2), self.ints(width));
        let wrapping = ["add", "sub", "mul", "shl"].map(|op| [(op, ""), (op, "nsw"), (op, "nuw")]);
        let exact = ["udiv", "sdiv", "lshr", "ashr"].map(|op| [(op, ""), (op, "exact")]);
        let others = [("urem", ""), ("srem", ""), ("and", ""), ("xor", ""), ("or", ""), ("or", "disjoint")];
        for &(op, flag) in wrapping.as_flattened().iter().chain(exact.as_flattened()).chain(&others) {
            for _ in 0..PAIRS_PER_FORM {
                let (a, b) = (self.pick(&values), self.pick(&values));
                let plain = format!("%r = {op} {t} {a}, {b}");
                let broken = match flag {
                    "nsw" | "nuw" => {
                        let ext = if flag == "nsw" { "sext" } else { "zext" };
                        let ext_b = if op == "shl" { "zext" } else { ext };
                        format!(
                            "{plain}\n%a = {ext} {t} {a} to {wide}\n%b = {ext_b} {t} {b} to {wide}\n\
                             %true = {op} {wide} %a, %b\n%got = {ext} {t} %r to {wide}\n\
                             %broken = icmp ne {wide} %true, %got"
                        )
                    }
                    "exact" => {
                        let undo = if op.ends_with("div") { "mul" } else { "shl" };
                        format!("{plain}\n%back = {undo} {t} %r, {b}\n%broken = icmp ne {t} %back, {a}")
                    }
                    "disjoint" => format!("%both = and {t} {a}, {b}\n%broken = icmp ne {t} %both, 0"),
                    _ => NEVER.into(),
                };
                // LLVM takes the undefined `true / true`, that is -1 / -1, to be defined.
                let overflows = width == 1 && matches!(op, "sdiv" | "srem") && a == "true";
                self.add(&t, format!("{op} {flag} {t} {a}, {b}"), &broken, overflows);
            }
        }
        for predicate in ["eq", "ne", "slt", "sle", "sgt", "sge", "ult", "ule", "ugt", "uge"] {
            for _ in 0..PAIRS_PER_FORM {
                let (a, b) = (self.pick(&values), self.pick(&values));
                self.add("i1", format!("icmp {predicate} {t} {a}, {b}"), NEVER, false);
                let differ = format!("%signs = xor {t} {a}, {b}\n%broken = icmp slt {t} %signs, 0");
                self.add("i1", format!("icmp samesign {predicate} {t} {a}, {b}"), &differ, false);
            }
        }
    }

    fn integer_casts(&mut self, width: u32) {
        let t = format!("i{width}");
        for a in self.ints(width) {
            let negative = format!("%broken = icmp slt {t} {a}, 0");
            for other in WIDTHS {
                let to = format!("i{other}");
                let mut add = |op: &str, broken: &str| self.add(&to, format!("{op} {t} {a} to {to}"), broken, false);
                let lost = |ext| {
                    format!(
                        "%r = trunc {t} {a} to {to}\n%back = {ext} {to} %r to {t}\n%broken = icmp ne {t} %back, {a}"
                    )
                };
                if other > width {
                    add("sext", NEVER);
                    add("zext", NEVER);
                    add("zext nneg", &negative);
                } else if other < width {
                    add("trunc", NEVER);
                    add("trunc nsw", &lost("sext"));
                    add("trunc nuw", &lost("zext"));
                }
            }
            for (to, ..) in FLOATS {
                for (op, broken) in [("sitofp", NEVER), ("uitofp", NEVER), ("uitofp nneg", &negative)] {
                    self.add(to, format!("{op} {t} {a} to {to}"), broken, width > 128);
                }
            }
        }
    }

    /// Adds `op flag rest` for each fast-math flag that can make poison.
    fn fast_math(&mut self, op: &str, rest: &str, from: &str, inputs: &[&Float], to: &str) {
        for (flag, tests) in [("", ["false"; 2]), ("nnan", ["uno"; 2]), ("ninf", ["oeq"; 2])] {
            let mut values: Vec<_> = inputs.iter().map(|input| (from, &*input.text)).collect();
            values.extend((to != "i1").then_some((to, "%r")));
            let mut broken = format!("%r = {op} {rest}\n%any0 = or i1 false, false\n");
            let mut count = 0;
            for (ty, value) in values {
                for (test, infinity) in tests.iter().zip(["0x7FF0000000000000", "0xFFF0000000000000"]) {
                    let next = count + 1;
                    writeln!(broken, "%is{count} = fcmp {test} {ty} {value}, {infinity}").unwrap();
                    writeln!(broken, "%any{next} = or i1 %any{count}, %is{count}").unwrap();
                    count = next;
                }
            }
            write!(broken, "%broken = or i1 %any{count}, false").unwrap();
            let has_denormal = inputs.iter().any(|input| input.is_denormal);
            self.add(to, format!("{op} {flag} {rest}"), &broken, has_denormal);
        }
    }

    fn float_ops(&mut self, format: (&str, u32, u32)) {
        let (t, values) = (format.0, self.floats(format));
        for op in ["fadd", "fsub", "fmul", "fdiv", "frem"] {
            for _ in 0..PAIRS_PER_FORM {
                let (a, b) = (self.pick(&values), self.pick(&values));
                self.fast_math(op, &format!("{t} {}, {}", a.text, b.text), t, &[&a, &b], t);
            }
        }
        for predicate in "false oeq ogt oge olt ole one ord ueq ugt uge ult ule une uno true".split(' ') {
            for round in 0..PAIRS_PER_FORM / 2 {
                let a = self.pick(&values);
                let b = if round < 2 { a.clone() } else { self.pick(&values) };
                self.fast_math("fcmp", &format!("{predicate} {t} {}, {}", a.text, b.text), t, &[&a, &b], "i1");
            }
        }
        for a in &values {
            self.fast_math("fneg", &format!("{t} {}", a.text), t, &[a], t);
            for (to, exponent, fraction) in FLOATS {
                let (from_bits, to_bits) = (format.1 + format.2, exponent + fraction);
                let op = if to_bits > from_bits { "fpext" } else { "fptrunc" };
                if to_bits != from_bits {
                    self.fast_math(op, &format!("{t} {} to {to}", a.text), t, &[a], to);
                }
            }
            for (op, width) in ["fptosi", "fptoui"].into_iter().flat_map(|op| WIDTHS.map(|width| (op, width))) {
                self.add(&format!("i{width}"), format!("{op} {t} {} to i{width}", a.text), NEVER, width > 128);
            }
        }
    }

    fn aggregates(&mut self) {
        let (v, s) = ("<3 x i8>", "{ i8, [2 x i8] }");
        for a in ["<i8 1, i8 poison, i8 -3>", "splat (i8 7)"] {
            for index in ["i1 true", "i8 0", "i8 2", "i8 3", "i8 -1", "i64 4294967296"] {
                self.add("i8", format!("extractelement {v} {a}, {index}"), NEVER, false);
                self.add(v, format!("insertelement {v} {a}, i8 9, {index}"), NEVER, false);
            }
            for _ in 0..PAIRS_PER_FORM {
                let mask = format!("<2 x i32> <i32 {}, i32 {}>", self.random() % 6, 1 + self.random() % 5);
                self.add("<2 x i8>", format!("shufflevector {v} {a}, {v} <i8 4, i8 5, i8 6>, {mask}"), NEVER, false);
            }
        }
        let a = "{ i8 1, [2 x i8] [i8 poison, i8 3] }";
        for indices in ["0", "1, 0", "1, 1"] {
            self.add("i8", format!("extractvalue {s} {a}, {indices}"), NEVER, false);
            self.add(s, format!("insertvalue {s} {a}, i8 9, {indices}"), NEVER, false);
        }
        for a in ["1", "poison"] {
            self.add("i8", format!("freeze i8 {a}"), NEVER, false);
            for condition in ["true", "false"] {
                self.add("i8", format!("select i1 {condition}, i8 {a}, i8 2"), NEVER, false);
            }
        }
    }
}

/// What each function of `module` returns, as LLVM prints it after `passes`.
fn results(module: &str, passes: &str) -> HashMap<String, String> {
    let printed = llvm_tool("opt", &["-S", &format!("-passes={passes}")], module.as_bytes());
    let printed = String::from_utf8(printed).unwrap();
    let result = |function: &str| {
        let name = function.split_once('@')?.1.split_once('(')?.0;
        let returned = function.split_once("  ret ")?.1.lines().next()?;
        Some((name.to_owned(), returned.to_owned()))
    };
    printed.split("\ndefine ").skip(1).map(|function| result(function).unwrap()).collect()
}

fn is_nan(result: &str) -> bool {
    let bits = result.rsplit(' ').next().unwrap_or_default();
    ["0x7FF8", "0xFFF8", "0xH7E", "0xHFE", "0xR7FC", "0xRFFC"].iter().any(|nan| bits.starts_with(nan))
}

#[test]
#[ignore = "needs LLVM 22"]
fn every_fold_agrees_with_llvm() {
    let mut cases = Cases { all: Vec::new(), state: SEED };
    for width in WIDTHS {
        cases.integer_arithmetic(width);
        cases.integer_casts(width);
    }
    for format in FLOATS {
        cases.float_ops(format);
    }
    cases.aggregates();

    let (mut values, mut promises) = (String::new(), String::new());
    for (n, Case { ty, instruction, broken, .. }) in cases.all.iter().enumerate() {
        writeln!(values, "define {ty} @value{n}() {{\n%r = {instruction}\nret {ty} %r\n}}").unwrap();
        writeln!(promises, "define i1 @broken{n}() {{\n{broken}\nret i1 %broken\n}}").unwrap();
    }
    let ours = results(&optimize(&values, "sccp"), "verify");
    let llvm = results(&(values + &promises), "instsimplify,instcombine");

    let mut faults = Vec::new();
    for (n, case) in cases.all.iter().enumerate() {
        let (ours, theirs) = (&ours[&format!("value{n}")], &llvm[&format!("value{n}")]);
        let is_poison = theirs.ends_with(" poison") || llvm[&format!("broken{n}")] != "i1 false";
        let text = &case.instruction;
        let ignores_operands = text.starts_with("fcmp") && (text.contains(" true ") || text.contains(" false "));
        let agrees = if ours.contains('%') {
            is_poison || case.may_stay
        } else if is_poison && !ignores_operands {
            // `and` with zeros and `or` with ones may ignore poison, and LLVM may be less exact.
            ours.ends_with(" poison") || text.starts_with("and") || text.starts_with("or")
        } else {
            // LLVM leaves the sign of a computed NaN open.
            ours == theirs || (is_nan(ours) && is_nan(theirs) && !text.starts_with("fneg"))
        };
        if !agrees {
            faults.push(format!("{text}: we give {ours}, LLVM gives {theirs}"));
        }
    }
    assert!(faults.is_empty(), "{} of {} cases:\n{}", faults.len(), cases.all.len(), faults.join("\n"));
}
