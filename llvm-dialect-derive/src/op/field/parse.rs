//! Parses `name: Shape where Check + Check = default`.

use proc_macro2::{Ident, Span, TokenStream};
use quote::ToTokens;
use syn::ext::IdentExt;
use syn::parse::ParseStream;
use syn::spanned::Spanned;
use syn::{Attribute, LitInt, Token, token};

use super::{Arity, Attr, Field, Holds, Section};
use crate::errors::{Errors, nearest, unknown};
use crate::keys::{self, Entry, Form};
use crate::term::{ATTR_KINDS, BUILTIN_ATTRS, Term};

/// A field whose shape is wrong is kept with a plain one, so that its uses give no further errors.
pub fn parse_all(entry: &Entry, section: Section, errors: &mut Errors) -> Vec<Field> {
    let mut fields = Vec::new();
    entry.parse_items(errors, |input, errors| {
        let attrs = input.call(Attribute::parse_outer)?;
        let name = input.call(Ident::parse_any).map_err(|_| input.error("expected a field, as in `name: AnyType`"))?;
        let mut field = Field::new(name, section);
        let parsed = field.parse_shape(input, errors);
        field.is_mistaken = parsed.is_err();
        for attr in attrs.into_iter().filter(|_| parsed.is_ok()) {
            let applied = field.apply(attr);
            errors.keep(applied);
        }
        fields.push(field);
        parsed
    });
    fields
}

fn error<T>(span: Span, message: impl std::fmt::Display) -> syn::Result<T> {
    Err(syn::Error::new(span, message))
}

/// The word of the language that `shape` starts with. One that is misspelt is reported.
fn shape_word(shape: &Term, errors: &mut Errors) -> String {
    let word = shape.word();
    let meant = match &*word {
        _ if shape.is_vocabulary() || shape.as_field().is_some() => None,
        "Vec" => Some("Variadic"),
        "Flags" => None,
        _ if shape.args.is_empty() => nearest(&word, &["Flag"], 1).or(nearest(&word, &["SymbolRef"], 1)),
        _ => nearest(&word, &["Attr"], 1).or(nearest(&word, &["Optional", "Variadic", "SymbolRef"], 2)),
    };
    let Some(meant) = meant.filter(|meant| *meant != word) else { return word };
    errors.add(shape.span(), format!("unknown shape `{word}`; did you mean `{meant}`?"));
    meant.into()
}

fn wrapper(name: &str) -> Option<Arity> {
    [("Optional", Arity::Optional), ("Variadic", Arity::Variadic)]
        .iter()
        .find(|known| known.0 == name)
        .map(|known| known.1)
}

impl Field {
    fn apply(&mut self, attr: Attribute) -> syn::Result<()> {
        let Some(name) = attr.path().get_ident().cloned() else {
            return error(
                attr.span(),
                "a field takes only `key`, `accessor`, `type_accessor` and `deprecated`; remove this",
            );
        };
        let value = attr.meta.require_name_value().map(|meta| meta.value.to_token_stream());
        match (&*name.to_string(), &mut self.holds) {
            ("doc" | "deprecated", _) => self.attrs.push(attr),
            ("key", Holds::Attr(declared)) => match value.and_then(syn::parse2) {
                Ok(key) => declared.key = Some(key),
                Err(_) => return error(name.span(), r#"write `#[key = "text"]`"#),
            },
            ("key", _) => {
                return error(name.span(), format!("`{}` is no attribute, so it has no key; remove this", self.text));
            }
            ("accessor", _) if attr.parse_args::<Ident>().is_ok_and(|word| word == "none") => self.accessor = None,
            ("accessor", _) => match value.and_then(syn::parse2) {
                Ok(accessor) => self.accessor = Some(accessor),
                Err(_) => return error(name.span(), "write `#[accessor = name]` or `#[accessor(none)]`"),
            },
            ("type_accessor", Holds::Values(kind)) if self.arity == Arity::One && kind.type_kind().is_some() => {
                self.type_accessor = Some(syn::parse2(value?)?)
            }
            ("type_accessor", _) => {
                return error(
                    name.span(),
                    "only one value of a kind of type, as in `x: VectorType`, has such a getter",
                );
            }
            _ => return Err(unknown("field attribute", &name, &["key", "accessor", "type_accessor", "deprecated"])),
        }
        Ok(())
    }

    fn plainest_shape(&self) -> &'static str {
        match self.section {
            Section::Regions => "Region",
            Section::Successors => "Successor",
            _ => "AnyType",
        }
    }

    fn parse_shape(&mut self, input: ParseStream, errors: &mut Errors) -> syn::Result<()> {
        if input.parse::<Option<Token![:]>>()?.is_none() {
            return error(
                self.span(),
                format!("say what `{0}` holds, as in `{0}: {1}`", self.text, self.plainest_shape()),
            );
        }
        match self.section {
            Section::Regions | Section::Successors => self.parse_container(input, errors)?,
            _ if !input.peek(Ident::peek_any) && !input.peek(Token![::]) => {
                return Err(input.error("expected a constraint or a shape, such as `AnyType` or `Attr<I32Attr>`"));
            }
            _ => self.take_shape(&input.parse()?, errors)?,
        }
        if let Some(keyword) = input.parse::<Option<Token![where]>>()? {
            let checks = syn::punctuated::Punctuated::<Term, Token![+]>::parse_separated_nonempty(input)?;
            if self.section == Section::Regions {
                return error(keyword.span, "a region takes options instead of `where`, as in `Region(blocks = 1)`");
            }
            self.checks.extend(checks);
        }
        let Some(equals) = input.parse::<Option<Token![=]>>()? else { return Ok(()) };
        match (&mut self.holds, self.arity) {
            (Holds::Attr(attr), Arity::One) => (attr.default, self.arity) = (Some(input.parse()?), Arity::Defaulted),
            (Holds::Attr(_), Arity::Optional) => {
                return error(equals.span, "an attribute is optional or has a default, not both; remove one");
            }
            (Holds::Attr(_), _) => {
                return error(equals.span, "a flag is always `false` by default; write `Attr<BoolAttr> = true`");
            }
            _ => return error(equals.span, "only an attribute can have a default; remove it"),
        }
        Ok(())
    }

    fn take_shape(&mut self, mut shape: &Term, errors: &mut Errors) -> syn::Result<()> {
        let mut meant = shape_word(shape, errors);
        while let Some(arity) = wrapper(&meant) {
            self.arity = match (self.arity, arity) {
                (Arity::One, arity) => arity,
                (Arity::Variadic, Arity::Variadic) if self.section == Section::Ins => Arity::Nested,
                (Arity::Variadic, Arity::Variadic) => {
                    return error(shape.span(), "only operands can be a list of lists; remove one `Variadic`");
                }
                (Arity::Optional, Arity::Optional) => {
                    return error(shape.span(), "this is optional already; remove one `Optional`");
                }
                (Arity::Nested, Arity::Variadic) => {
                    return error(shape.span(), "lists nest only two deep; remove one `Variadic`");
                }
                _ => {
                    self.arity = Arity::Variadic;
                    return error(
                        shape.span(),
                        "a list may be empty already, so keep just one of `Optional` and `Variadic`",
                    );
                }
            };
            shape = shape.only_arg()?;
            meant = shape_word(shape, errors);
        }
        let attr = |kind| Attr { kind, key: None, default: None, is_flag: false, symbol_of: None };
        let word = |word| Term::new(word, shape.span(), []);
        let declared = match &*meant {
            "Attr" => match shape.only_arg()? {
                kind if wrapper(&kind.word()).is_some() || kind.is("Option") => {
                    return error(kind.span(), "write an optional attribute as `Optional<Attr<..>>`");
                }
                kind if kind.is("Flag") || kind.is("SymbolRef") => {
                    return error(kind.span(), format!("write `{kind}` alone, without `Attr<..>`"));
                }
                kind if kind.is_vocabulary() && !ATTR_KINDS.contains(&&*kind.word()) => {
                    let mend = match &*kind.word() {
                        word @ ("I32" | "I64") => format!("did you mean `{word}Attr`?"),
                        _ => "write `Attr<TypeAttr>` to hold a type, or drop `Attr<..>` for an operand".into(),
                    };
                    return error(kind.span(), format!("`{kind}` is a constraint, not an attribute kind; {mend}"));
                }
                kind => attr(kind.clone()),
            },
            "Flag" => Attr { is_flag: true, ..attr(word("BoolAttr")) },
            "SymbolRef" => Attr { symbol_of: Some(shape.terms().cloned().collect()), ..attr(word("SymbolName")) },
            kind if ATTR_KINDS.contains(&kind) => attr(shape.clone()),
            "Region" | "Successor" => {
                return error(shape.span(), format!("this field goes in `{}s(..)`", shape.word().to_lowercase()));
            }
            kind if BUILTIN_ATTRS.contains(&kind) => {
                let mend = match self.section {
                    Section::Ins => format!("write `Attr<{kind}>` for an attribute field"),
                    _ => "write one such as `AnyType`".into(),
                };
                return error(shape.span(), format!("`{kind}` is an attribute, not a type constraint; {mend}"));
            }
            name if shape.as_field().is_some() => {
                return error(
                    shape.span(),
                    format!("`{name}` is no constraint; for a field's type write `TypeOf<{name}>`"),
                );
            }
            _ => {
                self.holds = Holds::Values(shape.clone());
                return Ok(());
            }
        };
        if self.section != Section::Ins {
            return error(shape.span(), "an attribute goes in `ins(..)`");
        }
        let (written, is_flag) = (self.arity, declared.is_flag);
        self.holds = Holds::Attr(declared);
        self.arity = if is_flag {
            Arity::Defaulted
        } else if written == Arity::Optional {
            written
        } else {
            Arity::One
        };
        match written {
            Arity::Optional if is_flag => error(shape.span(), "a flag is optional already; write just `Flag`"),
            Arity::Variadic | Arity::Nested => {
                error(shape.span(), "an attribute cannot be variadic; declare one that holds a `Vec`")
            }
            _ => Ok(()),
        }
    }

    /// `Region(options)` or `Successor(operands)`, which may be wrapped.
    fn parse_container(&mut self, input: ParseStream, errors: &mut Errors) -> syn::Result<()> {
        let wanted = self.plainest_shape();
        let mut word: Ident = input.parse()?;
        if let Some(arity) = wrapper(&word.to_string()) {
            self.arity = arity;
            input.parse::<Token![<]>()?;
            word = input.parse()?;
        }
        if wrapper(&word.to_string()).is_some() {
            return error(word.span(), "keep just one of `Optional` and `Variadic`");
        }
        if word != wanted {
            return Err(unknown(
                "shape",
                &word,
                &[wanted, "Optional", "Variadic"][..if self.arity == Arity::One { 3 } else { 1 }],
            ));
        }
        if input.peek(token::Paren) {
            let group: proc_macro2::Group = input.parse()?;
            if self.section == Section::Regions {
                self.take_region_options(group.stream(), errors);
            } else if let Some(name) =
                errors.expect((&group.stream(), group.span()), "a name for the forwarded operands", Ident::parse_any)
            {
                let arity = if self.arity == Arity::Variadic { Arity::Nested } else { Arity::Variadic };
                self.inner.push(Field { arity, ..Field::new(name, Section::Forwarded) });
            }
        }
        if self.arity != Arity::One {
            input.parse::<Token![>]>()?;
        }
        Ok(())
    }

    fn take_region_options(&mut self, tokens: TokenStream, errors: &mut Errors) {
        let options = [
            ("blocks", Form::Value, false),
            ("terminator", Form::Value, false),
            ("implicit_terminator", Form::Value, false),
            ("args", Form::List, false),
            ("yields", Form::List, false),
        ];
        let Holds::Regions(region) = &mut self.holds else { return };
        for option in keys::known(tokens, &options, errors) {
            match &*option.key.to_string() {
                "blocks" => {
                    let range = errors.expect(
                        (&option.tokens, option.span),
                        "a number of blocks: `1`, `1..` or `0..=4`",
                        block_range,
                    );
                    region.blocks = range.unwrap_or(region.blocks);
                }
                _ if self.arity == Arity::Variadic => {
                    errors.add(option.key.span(), "a list of regions takes only the option `blocks`; remove this")
                }
                "terminator" | "implicit_terminator" if region.terminator.is_some() => errors.add(
                    option.key.span(),
                    "a region has one terminator; remove `terminator` or `implicit_terminator`",
                ),
                key @ ("terminator" | "implicit_terminator") => {
                    (region.terminator, region.is_terminator_implicit) = (option.parse(errors), key != "terminator")
                }
                key => {
                    let (section, is_declared) = match key {
                        "args" => (Section::Args, &mut region.has_args),
                        _ => (Section::Yields, &mut region.has_yields),
                    };
                    *is_declared = true;
                    let fields = parse_all(&option, section, errors);
                    if let Some(second) = fields.iter().filter(|field| field.is_list()).nth(1) {
                        errors.add(
                            second.span(),
                            format!("nothing would tell two lists in `{key}` apart; keep one field of variable length"),
                        );
                    }
                    self.inner.extend(fields);
                }
            }
        }
    }
}

fn block_range(input: ParseStream) -> syn::Result<(u32, u32)> {
    let span = input.span();
    let number = || input.parse::<LitInt>()?.base10_parse::<u32>();
    let min = number()?;
    let max = match () {
        () if input.parse::<Option<Token![..=]>>()?.is_some() => number()?,
        () if input.parse::<Option<Token![..]>>()?.is_some() => u32::MAX,
        () => min,
    };
    if min <= max { Ok((min, max)) } else { error(span, "the range is empty") }
}
